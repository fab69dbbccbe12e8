package game

import (
	"iter"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/schedule"
)

// Events sends and reads one type of event.
type Events[T any] struct {
	queue world.Events[T]
	kind  string
}

// Event registers T as an event, if it is not yet, and returns its handle. Every system sees every event
// once, the next time that it runs, whether that is in this tick or after a pause. Tests see them too.
func Event[T any](g *Game) Events[T] {
	queue := world.RegisterEvent[T](g.world)
	return Events[T]{queue, inspect.EventPrefix + world.TypeOf(queue).Name}
}

// Send queues an event: a shared one from the step, a local one from the input and late phases.
func (e Events[T]) Send(t *Tick, event T) {
	side := t.side
	if t.phase != PhaseEdit {
		side = schedule.SideOf(t.phase) // a queue expires with its phase, even for a scene's hook that a menu set off
	}
	stored := e.queue.Send(side, event)
	if g := t.game; t.Wants(e.kind) {
		g.scratch = stored.AppendJSON(g.scratch[:0])
		t.Emit(e.kind, g.scratch)
	}
}

// All yields the events that the running system has not seen yet.
func (e Events[T]) All() iter.Seq[T] { return e.queue.All() }

// Any reports whether All would yield anything. It can be a system's condition: game.If(died.Any).
func (e Events[T]) Any(*Tick) bool { return e.queue.Any() }
