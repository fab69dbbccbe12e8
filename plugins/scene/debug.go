package scene

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxDebugLines is the most lines that [Debug] takes in one tick; it drops the rest.
const maxDebugLines = 1 << 16

// Debug is the local resource of thin lines drawn over the world. The SDK empties
// it before each tick. It holds 65,536 at most, and the probe does not see them.
type Debug struct {
	Lines world.List[DebugLine]
}

// DebugLine joins two points of the world.
type DebugLine struct {
	From, To geom.Vec3
	Color    geom.Color
}

// Line3 adds a line in space.
func (d *Debug) Line3(w world.Store, from, to geom.Vec3, color geom.Color) {
	if d.Lines.Len() < maxDebugLines {
		d.Lines.Append(w, DebugLine{from, to, color})
	}
}

// Line adds a line in the XY plane.
func (d *Debug) Line(w world.Store, from, to geom.Vec2, color geom.Color) {
	d.Line3(w, from.Vec3(0), to.Vec3(0), color)
}

// Polygon adds the lines that join some points in a loop.
func (d *Debug) Polygon(w world.Store, color geom.Color, points ...geom.Vec2) {
	for i, p := range points {
		d.Line(w, p, points[(i+1)%len(points)], color)
	}
}

// Rect adds the outline of a rectangle.
func (d *Debug) Rect(w world.Store, r geom.Rect, color geom.Color) {
	d.Polygon(w, color, r.Min, geom.V2(r.Max.X, r.Min.Y), r.Max, geom.V2(r.Min.X, r.Max.Y))
}

// Circle adds the outline of a circle.
func (d *Debug) Circle(w world.Store, center geom.Vec2, radius float32, color geom.Color) {
	var points [24]geom.Vec2
	for i := range points {
		points[i] = center.AddScaled(geom.Direction(geom.Tau*float32(i)/float32(len(points))), radius)
	}
	d.Polygon(w, color, points[:]...)
}
