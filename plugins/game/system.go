package game

import (
	"cmp"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// maxSystems is the most systems in a game.
const maxSystems = 4096

// Phase is a part of a tick.
type Phase uint8

// The phases, in order.
const (
	PhaseInput Phase = iota // local: devices and menus become the player's record
	PhaseStep               // shared: the simulation, which a rollback runs again
	PhaseLate               // local: camera, particles, layout
	PhaseEdit               // between ticks: start functions, commands, edits and served calls
	phaseCount = PhaseEdit
)

// String returns the phase's name in lower case.
func (p Phase) String() string { return [...]string{"input", "step", "late", "edit"}[p] }

// side is the partition that a phase's systems belong to.
func (p Phase) side() world.Partition {
	if p == PhaseStep {
		return Shared
	}
	return Local
}

type system struct {
	name       string
	phase      Phase
	rank       int // see First and Last
	pausable   bool
	atLoad     bool
	conditions []func(*Tick) bool
	run        func(*Tick)

	index       int
	scope       world.Scope
	last, total time.Duration
}

// Option changes when a system runs.
type Option func(*system)

// If runs a system only in the ticks in which the condition holds.
func If(condition func(t *Tick) bool) Option {
	return func(s *system) { s.conditions = append(s.conditions, condition) }
}

// Every runs a system once in so many ticks.
func Every(ticks uint64) Option { return If(func(t *Tick) bool { return t.Tick()%max(ticks, 1) == 0 }) }

// WhilePaused keeps a step system running while the game is paused.
func WhilePaused() Option { return func(s *system) { s.pausable = false } }

// Pausable stops an input or late system while the game is paused, as step systems do.
func Pausable() Option { return func(s *system) { s.pausable = true } }

// AtLoad also runs a system once when the game has started, and when an edit or a late system has loaded a
// scene, so that the first picture is right. That run is between ticks: no time passes, and it sees no
// events, presses or one-shots.
func AtLoad() Option { return func(s *system) { s.atLoad = true } }

// First puts a system before the others of its phase. In the input phase that is before devices become
// actions, which is where a menu calls [Tick.GateInput].
func First() Option { return func(s *system) { s.rank = -1 } }

// Last puts a system after the others of its phase.
func Last() Option { return func(s *system) { s.rank = 1 } }

// System adds a system to the step phase. It does not run while the game is paused.
func (g *Game) System(name string, run func(t *Tick), options ...Option) {
	g.addSystem(&system{name: name, phase: PhaseStep, pausable: true, run: run}, options)
}

// Input adds a system to the input phase. It sees the devices and this player's actions, and may change
// the actions and send one-shots before the step reads them.
func (g *Game) Input(name string, run func(t *Tick), options ...Option) {
	g.addSystem(&system{name: name, phase: PhaseInput, run: run}, options)
}

// Late adds a system to the late phase, which follows the step and is never rolled back.
func (g *Game) Late(name string, run func(t *Tick), options ...Option) {
	g.addSystem(&system{name: name, phase: PhaseLate, run: run}, options)
}

func (g *Game) addSystem(s *system, options []Option) {
	g.declaring("system " + s.name)
	if slices.ContainsFunc(g.systems, func(other *system) bool { return other.name == s.name }) {
		g.duplicate("system", s.name)
	}
	if len(g.systems) == maxSystems {
		g.Refuse(fault.New("game-limit", "there are more than %d systems", maxSystems).Fix("merge some"))
	}
	for _, option := range options {
		option(s)
	}
	g.systems = append(g.systems, s)
}

func (g *Game) orderSystems() {
	slices.SortStableFunc(g.systems, func(a, b *system) int {
		return cmp.Or(cmp.Compare(a.phase, b.phase), cmp.Compare(a.rank, b.rank))
	})
	for i, s := range g.systems {
		s.index, s.scope.Rule = i, g.ruleOf(s.phase)
		g.phases[s.phase] = append(g.phases[s.phase], s)
	}
}

func (g *Game) ruleOf(phase Phase) world.Rule {
	switch {
	case !g.online:
		return world.AnyPartition
	case phase == PhaseStep:
		return world.SharedOnly
	}
	return world.WriteLocal
}

func (s *system) due(t *Tick) bool {
	if s.pausable && t.paused {
		return false
	}
	for _, condition := range s.conditions {
		if !condition(t) {
			return false
		}
	}
	return true
}

// InLanes returns a system that calls work with a query's rows, in chunks spread over several threads.
// The result is the same for any number of threads as long as work writes only its own chunk. It may
// read resources, but not spawn, despawn, send, query or draw random numbers.
func InLanes[Chunk any](query interface{ Parallel(func(Chunk)) }, work func(t *Tick, chunk Chunk)) func(*Tick) {
	var tick *Tick
	bound := func(chunk Chunk) { work(tick, chunk) }
	return func(t *Tick) {
		tick = t
		query.Parallel(bound)
	}
}

// traceLane records one lane's share of the running system.
func (g *Game) traceLane(lane int, share func()) {
	defer g.run.spans.On(span.FirstLane + span.Track(lane)).Begin(g.run.system).End()
	share()
}
