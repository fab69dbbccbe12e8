package navigation

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/planar"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Footprint is an obstacle's rounded box on the plane.
type Footprint struct {
	corners [4]geom.Vec2
	radius  float32
}

// FootprintOf turns a box to face a direction. It fails if a number is not [Valid].
func FootprintOf(center, facing, size geom.Vec2, radius float32) (Footprint, bool) {
	if facing == (geom.Vec2{}) {
		facing.X = 1
	}
	facing, size = facing.Normalize(), size.Abs()
	x, y := facing.Scale(size.X/2), facing.Perp().Scale(size.Y/2)
	corners := [...]geom.Vec2{center.Sub(x).Sub(y), center.Add(x).Sub(y), center.Add(x).Add(y), center.Sub(x).Add(y)}
	return Footprint{corners, radius}, radius >= 0 && Valid(corners[0].Vec3(radius), corners[2].Vec3(0))
}

// Shape is the footprint as a shape, which lasts as long as it does.
func (f *Footprint) Shape() planar.Shape {
	return planar.Shape{Corners: f.corners[:], Radius: f.radius}
}

// Digest covers all of it.
func (f *Footprint) Digest() (d dynamics.Digest) {
	for _, corner := range f.corners {
		d = d.Floats(corner.X, corner.Y)
	}
	return d.Floats(f.radius)
}
