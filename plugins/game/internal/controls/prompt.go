package controls

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func (b Binding) onPad() bool { return b.Source >= FromPadButton && b.Source <= FromTrigger }

// directions are in the order of W, A, S and D.
var directions = [...]geom.Vec2{{Y: 1}, {X: -1}, {Y: -1}, {X: 1}}

// AppendLabel adds what a player presses for an action, and reports whether that is round: on a pad or a touch screen.
// It prefers the sort of device that they used last.
func (c *Actions) AppendLabel(text []byte, d *Devices, a *Action, player int) (_ []byte, round bool) {
	if player >= c.Players || c.Local.Read().InSession { // a room has one player from this machine, in any seat
		player = 0
	}
	bindings := make([]Binding, 0, 16) // on the stack
	for _, b := range c.Bindings(a) {
		if a.heeds(b) && (b.onPad() || int(b.Player) == player) {
			bindings = append(bindings, b)
		}
	}
	if label := touchLabel(a, bindings); label != "" && d.UsingTouch && player == 0 {
		return append(text, label...), true
	}
	return AppendBindings(text, d, bindings)
}

// touchLabel names what works an action on a touch screen, or is "" if nothing does.
func touchLabel(a *Action, bindings []Binding) string {
	switch {
	case a.OnScreen && a.Kind == Axis:
		return "←→"
	case a.OnScreen && a.Kind == Vector:
		return "Stick"
	case a.OnScreen:
		return cmp.Or(a.Label, a.Name)
	}
	for _, b := range bindings {
		switch {
		case b.Source == FromMouse && input.Button(b.Code) == input.ButtonLeft:
			return "Tap"
		case b.Source == FromPointer:
			return "Touch"
		}
	}
	return ""
}

// AppendBindings adds the label of the first binding that is on the sort of device in use, or else of the first, and
// reports whether that is on a pad. Keys that share an axis or a vector are listed together.
func AppendBindings(text []byte, d *Devices, bindings []Binding) (_ []byte, onPad bool) {
	if len(bindings) == 0 {
		return append(text, "–"...), false
	}
	first := bindings[max(slices.IndexFunc(bindings, func(b Binding) bool { return b.onPad() == d.UsingPad }), 0)]
	if first.Source != FromKey && first.Source != FromPadButton || !slices.Contains(directions[:], first.Weight) {
		return d.labels.append(text, first), first.onPad()
	}
	for _, toward := range directions {
		i := slices.IndexFunc(bindings, func(b Binding) bool { return b.Source == first.Source && b.Weight == toward })
		if i >= 0 {
			text = d.labels.append(text, bindings[i])
		}
	}
	return text, first.onPad()
}
