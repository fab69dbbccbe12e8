package controls

import (
	"encoding/json"
	"math"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Kind is the shape of an action's value.
type Kind uint8

// The kinds of action.
const (
	Button Kind = iota
	Axis
	Vector
)

// Action is an action as declared.
type Action struct {
	Name    string
	Kind    Kind
	Ungated bool // it works even while a menu has the input
	Free    bool // its value is in pixels or world units, and not limited to length 1

	OnScreen bool // a touch screen shows a control for it
	Label    string

	index    int
	text     world.Text
	bindings []Binding
}

// heeds reports whether a binding can move the action. Up and down do nothing for a button or an axis.
func (a *Action) heeds(b Binding) bool { return a.Kind == Vector || b.Weight.X != 0 }

// limit holds a value to what the action can be.
func (a *Action) limit(value geom.Vec2) geom.Vec2 {
	if a.Kind != Vector {
		value.Y = 0
	}
	if a.Kind == Button {
		value.X = max(value.X, 0)
	}
	if !a.Free && value.LenSq() > 1.0001 { // the slack lets a value that was limited once pass unchanged
		value = value.Normalize()
	}
	return value.Add(geom.Vec2{}) // -0 becomes 0, as it would in a record
}

func (a *Action) limitTilt(tilt geom.Vec2) geom.Vec2 {
	if a.Kind != Vector {
		tilt.Y = 0
	}
	return tilt.ClampLen(1)
}

// parse reads a value of the action from JSON.
func (a *Action) parse(data []byte) (value geom.Vec2, ok bool) {
	var on bool
	var pair []float32
	switch {
	case json.Unmarshal(data, &on) == nil:
		if on {
			value.X = 1
		}
		return value, a.Kind != Vector || !on
	case json.Unmarshal(data, &value.X) == nil:
		return value, a.Kind != Vector || value.X == 0
	case json.Unmarshal(data, &pair) == nil && len(pair) == 2:
		return geom.V2(pair[0], pair[1]), a.Kind == Vector
	}
	return geom.Vec2{}, false
}

// State is one player's action in one tick.
type State struct {
	Name              world.Text
	Value             geom.Vec2
	Pressed, Released bool

	// These count the ticks since it was last pressed or released, that tick included. They are 0 for long ago.
	sincePress, sinceRelease uint16
}

// held says when a tilt counts as a press.
func held(value geom.Vec2) bool { return value.LenSq() >= 0.5*0.5 }

// Down reports whether the action is held, or was tapped.
func (s State) Down() bool { return s.Pressed || held(s.Value) }

// Since returns the state with the presses and releases of some earlier ticks too.
func (s State) Since(ticks uint32) State {
	s.Pressed = s.Pressed || s.sincePress > 0 && uint32(s.sincePress) <= ticks+1
	s.Released = s.Released || s.sinceRelease > 0 && uint32(s.sinceRelease) <= ticks+1
	return s
}

// advance makes s the state of the next tick, in which the action is at rest.
func (s *State) advance(a *Action) {
	*s = State{Name: a.text, sincePress: older(s.sincePress), sinceRelease: older(s.sinceRelease)}
}

func older(ticks uint16) uint16 {
	if ticks == 0 || ticks == math.MaxUint16 {
		return 0
	}
	return ticks + 1
}

// set says what the action does in this tick.
func (s *State) set(value geom.Vec2, pressed, released bool) {
	s.Value = value
	s.Pressed = pressed
	s.Released = released
	if pressed {
		s.sincePress = 1
	}
	if released {
		s.sinceRelease = 1
	}
}

// A seat is one player's input.
type seat struct {
	Present  bool
	Actions  world.List[State]   // in the order declared
	OneShots world.List[oneShot] // of a player at this machine, waiting for a record
}

type oneShot struct{ Type, JSON world.Text }

// stateIn returns an action of one of some seats, which is zero if there is no such seat.
func stateIn(w *world.World, seats world.List[seat], a *Action, player int) State {
	all := seats.Items(w)
	if player >= len(all) || a.index >= all[player].Actions.Len() {
		return State{}
	}
	return all[player].Actions.Items(w)[a.index]
}
