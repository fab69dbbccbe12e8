package game

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/controls"
)

// Action is a named thing that a player can do. The step reads player 0's unless [Action.Of] says whose.
// The input and late phases read that of the player at this machine, which online is a little ahead.
type Action struct {
	declared *controls.Action
	player   int // -1 for the default
}

// Button declares an action that is down or up.
func (g *Game) Button(name string, bindings ...Bindings) Action {
	return addAction(g, name, controls.Button, bindings)
}

// Axis declares an action that runs from -1 to 1.
func (g *Game) Axis(name string, bindings ...Bindings) Action {
	return addAction(g, name, controls.Axis, bindings)
}

// Vector declares an action that points somewhere: a direction no longer than 1, or an [Aim].
func (g *Game) Vector(name string, bindings ...Bindings) Action {
	return addAction(g, name, controls.Vector, bindings)
}

func addAction(g *Game, name string, kind controls.Kind, bindings []Bindings) Action {
	g.declaring("action " + name)
	declared, err := g.input.actions.Declare(name, kind, slices.Concat(bindings...))
	g.Refuse(err)
	return Action{declared, -1}
}

// Action finds an action by name.
func (g *Game) Action(name string) (Action, bool) {
	declared := g.input.actions.Find(name)
	return Action{declared, -1}, declared != nil
}

// Actions lists the actions declared so far.
func (g *Game) Actions() (all []Action) {
	for _, declared := range g.input.actions.Declared {
		all = append(all, Action{declared, -1})
	}
	return all
}

// Ungated makes the action work even while a menu has the input, as the key that closes the menu must.
// Call it during set-up.
func (a Action) Ungated() Action {
	a.declared.Ungated = true
	return a
}

// OnScreen gives the action a control on a phone's screen: a button with a label, a pair of arrows for an axis,
// or a stick for a vector. Call it during set-up.
func (a Action) OnScreen(label string) Action {
	a.declared.OnScreen = true
	a.declared.Label = label
	return a
}

// Name returns the action's name.
func (a Action) Name() string { return a.declared.Name }

// Of returns the same action for another player.
func (a Action) Of(player int) Action {
	a.player = player
	return a
}

func (a Action) state(t *Tick) (s controls.State) {
	g := t.game
	player := max(a.player, 0)
	if a.player < 0 && t.side == Local || t.phase == PhaseInput && !g.input.actions.Local.Read().InSession {
		s = g.input.actions.State(a.declared, player)
	} else {
		s = g.input.seats.State(a.declared, player)
	}
	if g.run.atLoad {
		return controls.State{Value: s.Value}
	}
	return s.Since(g.schedule.Idle())
}

// Down reports whether the action is held, or was tapped since the last tick.
func (a Action) Down(t *Tick) bool { return a.state(t).Down() }

// Pressed reports whether the action went down in this tick.
func (a Action) Pressed(t *Tick) bool { return a.state(t).Pressed }

// Released reports whether the action came up in this tick.
func (a Action) Released(t *Tick) bool { return a.state(t).Released }

// Value returns an axis, from -1 to 1, or how far a button is down.
func (a Action) Value(t *Tick) float32 { return a.state(t).Value.X }

// Vector returns a vector action.
func (a Action) Vector(t *Tick) Vec2 { return a.state(t).Value }

// Set holds an action at a value, on top of the devices, until it is set to zero: for on-screen controls
// and bots. An input system that is [First] affects this tick; other local code, the next.
func (a Action) Set(t *Tick, value Vec2) {
	t.game.input.actions.Set(a.declared, max(a.player, 0), value)
}

// Bindings returns what the action is bound to now. It is local state, and must not be changed in place.
func (a Action) Bindings(t *Tick) Bindings { return t.game.input.actions.Bindings(a.declared) }

// Label returns what the player presses for the action, such as "E", "WASD" or "RB": on the sort of device that they
// used last, and as it is printed there. For a finger, that is its [Action.OnScreen] control. It is local state.
func (a Action) Label(t *Tick) string {
	label, _ := t.game.input.actions.AppendLabel(nil, t.Devices(), a.declared, max(a.player, 0))
	return string(label)
}

// Rebind replaces the action's bindings for this machine. Nil brings back those that it was declared with.
func (a Action) Rebind(t *Tick, bindings Bindings) { t.game.input.actions.Rebind(a.declared, bindings) }
