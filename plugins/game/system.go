package game

import "github.com/ogkernel/ogkernel/plugins/game/internal/schedule"

// Phase is a part of a tick.
type Phase = schedule.Phase

// The phases, in order.
const (
	PhaseInput = schedule.Input // local: devices and menus become the player's record
	PhaseStep  = schedule.Step  // shared: the simulation, which a rollback runs again
	PhaseLate  = schedule.Late  // local: camera, particles, layout
	PhaseEdit  = schedule.Edit  // between ticks: start functions, commands, edits and served calls
)

// Option changes when a system runs. The events and one-shots of the ticks in which a system is skipped wait for it.
type Option func(*system)

// A system is one that is being declared.
type system struct {
	spec schedule.System
	tick *Tick
}

// If runs a system only in the ticks in which the condition holds.
func If(condition func(t *Tick) bool) Option {
	return func(s *system) {
		s.spec.Conditions = append(s.spec.Conditions, func() bool { return condition(s.tick) })
	}
}

// Every runs a system once in so many ticks. It sees the presses and releases of those in between too.
func Every(ticks uint64) Option {
	return func(s *system) { s.spec.Periods = append(s.spec.Periods, max(ticks, 1)) }
}

// WhilePaused keeps a step system running while the game is paused.
func WhilePaused() Option { return func(s *system) { s.spec.Pausable = false } }

// Pausable stops an input or late system while the game is paused, as step systems do.
func Pausable() Option { return func(s *system) { s.spec.Pausable = true } }

// AtLoad also runs a system once when the game has started, and when an edit or a late system has loaded a
// scene, so that the first picture is right. That run is between ticks: no time passes, and it sees no
// events, presses or one-shots.
func AtLoad() Option { return func(s *system) { s.spec.AtLoad = true } }

// First puts a system before the others of its phase. In the input phase that is before devices become
// actions, which is where a menu calls [Tick.GateInput].
func First() Option { return func(s *system) { s.spec.Rank = -1 } }

// Last puts a system after the others of its phase.
func Last() Option { return func(s *system) { s.spec.Rank = 1 } }

// System adds a system to the step phase. It does not run while the game is paused.
func (g *Game) System(name string, run func(t *Tick), options ...Option) {
	addSystem(g, name, PhaseStep, run, options)
}

// Input adds a system to the input phase. It sees the devices and this player's actions, and may change
// the actions and send one-shots before the step reads them.
func (g *Game) Input(name string, run func(t *Tick), options ...Option) {
	addSystem(g, name, PhaseInput, run, options)
}

// Late adds a system to the late phase, which follows the step and is never rolled back.
func (g *Game) Late(name string, run func(t *Tick), options ...Option) {
	addSystem(g, name, PhaseLate, run, options)
}

func addSystem(g *Game, name string, phase Phase, run func(*Tick), options []Option) {
	g.declaring("system " + name)
	t := &g.tick
	s := &system{schedule.System{Name: name, Phase: phase, Pausable: phase == PhaseStep, Run: func() { run(t) }}, t}
	for _, option := range options {
		option(s)
	}
	g.Refuse(g.schedule.Add(&s.spec))
}

// InLanes returns a system that calls work with a query's rows, in chunks spread over several threads.
// The result is the same for any number of threads, because work may write only its own chunk's entities. It
// may read resources, but not change them, spawn, despawn, send, query or draw the tick's random numbers.
func InLanes[Chunk any](query interface{ Parallel(func(Chunk)) }, work func(t *Tick, chunk Chunk)) func(*Tick) {
	var tick *Tick
	bound := func(chunk Chunk) { work(tick, chunk) }
	return func(t *Tick) {
		tick = t
		query.Parallel(bound)
	}
}
