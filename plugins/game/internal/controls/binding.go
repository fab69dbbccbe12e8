package controls

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Source is the kind of thing that a [Binding] reads.
type Source uint8

// The sources, each with what its Code is.
const (
	FromKey       Source = iota // an input.Key
	FromMouse                   // an input.Button; any touch is the left button
	FromPadButton               // an input.PadButton
	FromPadAxis                 // an input.Axis, with up positive
	FromStick                   // 0 for the left, 1 for the right
	FromTrigger                 // likewise
	FromWheel                   // surface pixels scrolled up
	FromMotion                  // surface pixels that the mouse moved, with up positive
	FromPointer                 // the point of the world under the mouse, or under the first touch
)

// EnumNames gives the sources' names in scenes and dumps.
func (Source) EnumNames() []string {
	return []string{"key", "mouse", "padButton", "padAxis", "stick", "trigger", "wheel", "motion", "pointer"}
}

// Binding ties an action to one key, button or axis.
type Binding struct {
	Source   Source
	Code     uint8
	Player   uint8     // whose it is, among players who share the keyboard; each has a pad of their own
	Weight   geom.Vec2 // what a key or a full tilt adds to the action; a pair of axes is scaled by it
	DeadZone float32   // of a stick, axis or trigger; 0 means 0.2
}

// String names what is bound, for a controls menu. A key has the name that a US keyboard gives it.
func (b Binding) String() string {
	switch b.Source {
	case FromKey:
		return string(new(labels).appendKey(nil, input.Key(b.Code)))
	case FromMouse:
		return "Mouse " + input.Button(b.Code).String()
	case FromPadButton:
		return "Pad " + input.PadButton(b.Code).String()
	case FromStick, FromTrigger:
		return [...]string{"Left ", "Right "}[b.Code&1] + b.Source.EnumNames()[b.Source]
	}
	return b.Source.EnumNames()[min(b.Source, FromPointer)]
}

// live removes a round dead zone, and stretches the rest so that the tilt still runs from 0 to 1.
func (b Binding) live(tilt geom.Vec2) geom.Vec2 {
	dead := cmp.Or(b.DeadZone, 0.2)
	length := tilt.Len()
	if length <= dead {
		return geom.Vec2{}
	}
	return tilt.Scale((min(length, 1) - dead) / (1 - dead) / length)
}
