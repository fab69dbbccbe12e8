package controls

import (
	"encoding/json"
	"slices"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Screen remembers which controls a touch screen has been told to show. That is no part of the world.
type Screen struct{ told, gated bool }

// Changed returns the controls as JSON if the screen needs to be told of them, and otherwise nil.
// While a menu has the input, only the ungated ones show.
func (s *Screen) Changed(actions *Actions) []byte {
	now := Screen{told: true, gated: actions.Local.Read().Gate != 0}
	if *s == now {
		return nil
	}
	*s = now
	if !slices.ContainsFunc(actions.Declared, func(a *Action) bool { return a.OnScreen }) {
		return nil
	}
	shown := []drawn.Control{}
	for _, a := range actions.Declared {
		if a.OnScreen && (a.Ungated || !s.gated) {
			shown = append(shown, drawn.Control{Action: a.Name, Label: a.Label, Shape: a.shape()})
		}
	}
	data, _ := json.Marshal(shown) // strings cannot fail
	return data
}

func (a *Action) shape() string {
	switch {
	case a.Kind == Axis:
		return "arrows"
	case a.Kind == Vector:
		return "stick"
	case slices.ContainsFunc(a.bindings, opensMenu):
		return "menu"
	}
	return "button"
}

// opensMenu reports whether a binding is to one of the buttons that by custom pause a game.
func opensMenu(b Binding) bool {
	switch b.Source {
	case FromKey:
		return input.Key(b.Code) == input.Escape
	case FromPadButton:
		return input.PadButton(b.Code) == input.PadStart || input.PadButton(b.Code) == input.PadBack
	}
	return false
}

// Touch holds an action at the value of its on-screen control.
func (c *Actions) Touch(name string, value geom.Vec2) error {
	a := c.Find(name)
	if a == nil {
		return fault.New(inspect.CodeUnknownAction, "the game has no action %q", name)
	}
	c.Set(a, 0, value)
	return nil
}
