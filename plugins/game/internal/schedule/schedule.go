// Package schedule runs a game's systems: in which order, whether in this tick, and what a skipped one is owed.
package schedule

import (
	"cmp"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxSystems is the most systems in a game.
const maxSystems = 4096

// Phase is a part of a tick.
type Phase uint8

// The phases, in order.
const (
	Input Phase = iota
	Step
	Late
	Edit // between ticks
)

// String returns the phase's name in lower case.
func (p Phase) String() string { return [...]string{"input", "step", "late", "edit"}[p] }

// SideOf returns the partition that a phase's systems belong to.
func SideOf(p Phase) world.Partition {
	if p == Step {
		return world.Shared
	}
	return world.Local
}

// System is a function that runs in a phase of each tick.
type System struct {
	Name       string
	Phase      Phase
	Run        func()
	Rank       int // lower ones run first
	Pausable   bool
	AtLoad     bool
	Periods    []uint64 // it runs in the ticks that are multiples of them all
	Conditions []func() bool

	// The schedule sets these.
	Index       int
	Scope       world.Scope
	Last, Total time.Duration

	key world.Text // its name
}

// Host is the game that a schedule runs.
type Host interface {
	// Begin prepares for a system's turn, and says whether the game is paused.
	Begin(s *System, atLoad bool) (paused bool)
	// Finish follows a system that has run, in its scope.
	Finish()
	Warn(err error)
}

// Schedule holds a game's systems.
type Schedule struct {
	// Systems are in the order in which they run, once the schedule is sealed.
	Systems []*System
	// Observe, if set, is called after each system's turn in a tick.
	Observe func(s *System)

	world   world.Driver
	host    Host
	phases  [Edit][]*System
	skips   skipCounts
	running *System
	idle    uint32
	waited  uint64 // frames since the last step
}

// New returns an empty schedule, and registers its resources.
func New(w world.Driver, host Host) *Schedule {
	return &Schedule{world: w, host: host, skips: newSkipCounts(w)}
}

// Add adds a system.
func (s *Schedule) Add(system *System) error {
	system.key = s.world.Text(system.Name)
	if _, taken := s.skips.sides[system.key]; taken {
		return fault.New("game-duplicate", "there are two systems called %q", system.Name).Fix("rename one")
	}
	if len(s.Systems) == maxSystems {
		return fault.New("game-limit", "there are more than %d systems", maxSystems).Fix("merge some")
	}
	s.skips.sides[system.key] = SideOf(system.Phase)
	s.Systems = append(s.Systems, system)
	return nil
}

// Seal puts the systems in order. In an online game it holds each to its partition.
func (s *Schedule) Seal(online bool) {
	slices.SortStableFunc(s.Systems, func(a, b *System) int {
		return cmp.Or(cmp.Compare(a.Phase, b.Phase), cmp.Compare(a.Rank, b.Rank))
	})
	for i, system := range s.Systems {
		system.Index = i
		system.Scope.Side = SideOf(system.Phase)
		if online && system.Phase == Step {
			system.Scope.Rule = world.SharedOnly
		} else if online {
			system.Scope.Rule = world.WriteLocal
		}
		s.phases[system.Phase] = append(s.phases[system.Phase], system)
	}
}

// Running returns the system whose turn it is, or that panicked in it; else nil.
func (s *Schedule) Running() *System { return s.running }

// Idle returns how many ticks the running system has just sat out only because of its period.
func (s *Schedule) Idle() uint32 { return s.idle }

// Reset says that no system is running, as after a panic.
func (s *Schedule) Reset() {
	s.running = nil
	s.idle = 0
}

// SetWaited says how many frames the local systems have run since the last step. They count towards periods.
func (s *Schedule) SetWaited(frames uint64) {
	s.waited = frames
	s.world.SetWaited(frames > 0)
}

// Run gives each system of a phase its turn.
func (s *Schedule) Run(phase Phase, tick uint64, spans span.Recorder) {
	if len(s.phases[phase]) == 0 {
		return
	}
	whole := spans.Begin(phase.String())
	start := span.Now() // one reading ends a system and starts the next, for its time and its span alike
	for _, system := range s.phases[phase] {
		ran := s.turn(system, tick)
		end := span.Now()
		if ran {
			spans.Span(system.Name, start, end)
		}
		system.Last = end.Sub(start)
		system.Total += system.Last
		start = end
		if s.Observe != nil {
			s.Observe(system)
			start = span.Now()
		}
	}
	whole.End()
}

func (s *Schedule) turn(system *System, tick uint64) (ran bool) {
	w := s.world
	owed := s.skips.of(system)
	s.running = system
	s.idle = owed.Idle
	system.Scope.Missed = owed.Ticks
	paused := s.host.Begin(system, false)
	w.SetMoment(tick, uint16(system.Index+1))
	beat := tick
	if system.Phase != Step {
		beat += s.waited
	}
	why := s.attempt(system, &system.Scope, beat, paused)
	if lost := system.Scope.Lost; lost != nil {
		s.host.Warn(fault.New("events-dropped", "system %s was skipped while too many %s events were sent, "+
			"and missed the oldest", system.Name, lost.Name).
			Fix("read them in a system that is not skipped for so long"))
	}
	s.Reset()
	if why != none || owed.Ticks > 0 {
		s.skips.record(system, why)
	}
	if why != none && system.Scope.Side == world.Local {
		w.HoldEvents()
	}
	return why == none
}

// attempt runs a system in a scope, unless there is a reason to skip it.
func (s *Schedule) attempt(system *System, scope *world.Scope, tick uint64, paused bool) reason {
	s.world.Enter(scope)
	why := system.reasonToSkip(tick, paused)
	if why == none {
		system.Run()
		s.host.Finish()
	}
	s.world.Leave()
	return why
}

func (s *System) reasonToSkip(tick uint64, paused bool) reason {
	if s.Pausable && paused {
		return pause
	}
	for _, ticks := range s.Periods {
		if tick%ticks != 0 {
			return period
		}
	}
	for _, holds := range s.Conditions {
		if !holds() {
			return condition
		}
	}
	return none
}

// RunAtLoad runs the systems marked AtLoad, between ticks. They see no events, and are owed nothing for it.
func (s *Schedule) RunAtLoad() {
	tick := s.world.Tick()
	s.world.SetMoment(tick, 0)
	for _, system := range s.Systems {
		if system.AtLoad {
			paused := s.host.Begin(system, true)
			s.attempt(system, &world.Scope{Rule: system.Scope.Rule, Deaf: true}, tick, paused)
		}
	}
}

// BeginStep sets the moment between the input phase and the step, at which the players' input arrives.
func (s *Schedule) BeginStep(tick uint64) { s.world.SetMoment(tick, uint16(len(s.phases[Input]))) }

// ExpireEvents drops the events of a partition that no system has yet to see.
func (s *Schedule) ExpireEvents(p world.Partition) {
	behind := s.skips.eventLag(world.Shared, world.EventLag{})
	if p == world.Local { // which step systems read too, unless the game is online
		behind = s.skips.eventLag(world.Local, behind)
	}
	s.world.ExpireEvents(p, behind)
}
