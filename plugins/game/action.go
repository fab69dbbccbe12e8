package game

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxActions is the most actions in a game, and the most types of one-shot.
const maxActions = 256

type actionKind uint8

const (
	buttonAction actionKind = iota
	axisAction
	vectorAction
)

// action is an action as declared.
type action struct {
	name     string
	text     Text
	kind     actionKind
	bindings Bindings
	ungated  bool
	free     bool // its value is in pixels or world units, and not limited to length 1
}

// Action is a named thing that a player can do. The step reads player 0's unless [Action.Of] says whose.
// The input and late phases read that of the player at this machine, which online is a little ahead.
type Action struct {
	declared *action
	index    int
	player   int // -1 for the default
}

// Button declares an action that is down or up.
func (g *Game) Button(name string, bindings ...Bindings) Action {
	return g.addAction(name, buttonAction, bindings)
}

// Axis declares an action that runs from -1 to 1.
func (g *Game) Axis(name string, bindings ...Bindings) Action {
	return g.addAction(name, axisAction, bindings)
}

// Vector declares an action that points somewhere: a direction no longer than 1, or an [Aim].
func (g *Game) Vector(name string, bindings ...Bindings) Action {
	return g.addAction(name, vectorAction, bindings)
}

func (g *Game) addAction(name string, kind actionKind, bindings []Bindings) Action {
	g.declaring("action " + name)
	if _, taken := g.Action(name); taken {
		g.duplicate("action", name)
	}
	if len(g.input.actions) == maxActions {
		g.Refuse(fault.New("game-limit", "there are more than %d actions", maxActions).Fix("use a one-shot for choices"))
	}
	a := &action{name: name, text: g.Text(name), kind: kind, bindings: slices.Concat(bindings...)}
	a.free = slices.ContainsFunc(a.bindings, func(b Binding) bool { return b.Source >= FromWheel })
	g.input.actions = append(g.input.actions, a)
	return Action{a, len(g.input.actions) - 1, -1}
}

// Action finds an action by name.
func (g *Game) Action(name string) (Action, bool) {
	for i, a := range g.input.actions {
		if a.name == name {
			return Action{a, i, -1}, true
		}
	}
	return Action{}, false
}

// Actions lists the actions declared so far.
func (g *Game) Actions() []Action {
	all := make([]Action, len(g.input.actions))
	for i, a := range g.input.actions {
		all[i] = Action{a, i, -1}
	}
	return all
}

// Ungated makes the action work even while a menu has the input, as the key that closes the menu must.
// Call it during set-up.
func (a Action) Ungated() Action {
	a.declared.ungated = true
	return a
}

// Name returns the action's name.
func (a Action) Name() string { return a.declared.name }

// Of returns the same action for another player.
func (a Action) Of(player int) Action {
	a.player = player
	return a
}

func (a Action) state(t *Tick) actionState {
	var seats []seat
	if in := &t.game.input; a.player < 0 && t.side == Local || t.phase == PhaseInput && !in.local.Read().InSession {
		seats = in.local.Read().Players.Items(t)
	} else {
		seats = in.players.Read().Seats.Items(t)
	}
	if n := max(a.player, 0); n < len(seats) && a.index < seats[n].Actions.Len() {
		s := seats[n].Actions.Items(t)[a.index]
		if t.game.run.atLoad {
			s.Pressed, s.Released = false, false
		}
		return s
	}
	return actionState{}
}

// Down reports whether the action is held, or was tapped since the last tick.
func (a Action) Down(t *Tick) bool {
	s := a.state(t)
	return s.Pressed || held(s.Value)
}

// Pressed reports whether the action went down in this tick.
func (a Action) Pressed(t *Tick) bool { return a.state(t).Pressed }

// Released reports whether the action came up in this tick.
func (a Action) Released(t *Tick) bool { return a.state(t).Released }

// Value returns an axis, from -1 to 1, or how far a button is down.
func (a Action) Value(t *Tick) float32 { return a.state(t).Value.X }

// Vector returns a vector action.
func (a Action) Vector(t *Tick) Vec2 { return a.state(t).Value }

// held says when a tilt counts as a press.
func held(value Vec2) bool { return value.LenSq() >= 0.5*0.5 }

// Set holds an action at a value, on top of the devices, until it is set to zero: for on-screen controls
// and bots. An input system that is [First] affects this tick; other local code, the next.
func (a Action) Set(t *Tick, value Vec2) {
	if memory := t.game.actionMemory(max(a.player, 0), a.index); memory != nil {
		value = a.declared.limit(value)
		memory.Tapped = memory.Tapped || held(value) && !held(memory.Injected)
		memory.Injected = value
	}
}

// limit holds a value to what the action can be.
func (a *action) limit(value Vec2) Vec2 {
	if a.kind != vectorAction {
		value.Y = 0
	}
	if a.kind == buttonAction {
		value.X = max(value.X, 0)
	}
	if !a.free && value.LenSq() > 1.0001 { // the slack lets a value that was limited once pass unchanged
		value = value.Normalize()
	}
	return value.Add(Vec2{}) // -0 becomes 0, as it would in a record
}

// Bindings returns what the action is bound to now. It is local state, and must not be changed in place.
func (a Action) Bindings(t *Tick) Bindings {
	for _, r := range t.game.input.local.Read().Rebound.Items(t) {
		if r.Action == a.declared.text {
			return r.Bindings.Items(t)
		}
	}
	return a.declared.bindings
}

// Rebind replaces the action's bindings for this machine. Nil brings back those that it was declared with.
func (a Action) Rebind(t *Tick, bindings Bindings) {
	rebound := &t.game.input.local.Get().Rebound
	if i := slices.IndexFunc(rebound.Items(t), func(r rebinding) bool { return r.Action == a.declared.text }); i >= 0 {
		rebound.Delete(t, i)
	}
	if bindings != nil {
		rebound.Append(t, rebinding{a.declared.text, NewList(t, bindings...)})
	}
}
