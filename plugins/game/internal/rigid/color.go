package rigid

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The overlay's colours for what is not a collider.
var (
	ContactColor = geom.Hex(0xff4d4d)
	JointColor   = geom.Hex(0xffa53d)
)

// ColorOf is the overlay's colour for a piece of an object.
func ColorOf(o *dynamics.Object, trigger, oneWay bool) geom.Color {
	switch {
	case trigger:
		return geom.Hex(0xffe14d)
	case oneWay:
		return geom.Hex(0x4dffe1)
	case o.Asleep:
		return geom.Hex(0x9aa0aa)
	}
	return geom.Hex([...]uint32{
		dynamics.Static:    0x5cff7a,
		dynamics.Kinematic: 0x5ca8ff,
		dynamics.Dynamic:   0xff9ad5,
		dynamics.Character: 0xffffff,
	}[o.Kind])
}
