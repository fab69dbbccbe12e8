// Package planar has the rounded convex shape that colliders and obstacles cover on a plane.
package planar

import "github.com/ogkernel/ogkernel/plugins/geom"

// Shape is all that is within a radius of a point, a segment or a convex polygon, whose corners run anticlockwise.
type Shape struct {
	Corners []geom.Vec2
	Radius  float32
}

// Bounds is the box round it.
func (s Shape) Bounds() geom.Rect { return s.core().Grow(s.Radius) }

func (s Shape) core() geom.Rect {
	box := geom.Rect{Min: s.Corners[0], Max: s.Corners[0]}
	for _, corner := range s.Corners[1:] {
		box = box.Include(corner)
	}
	return box
}

// Overlaps reports whether it reaches into a box, which may be a point.
func (s Shape) Overlaps(box geom.Rect) bool {
	core := s.core()
	apart := core.Min.X > box.Max.X || core.Max.X < box.Min.X || core.Min.Y > box.Max.Y || core.Max.Y < box.Min.Y
	corners := [...]geom.Vec2{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	for i, from := range s.Corners {
		if box.Clamp(from).Dist(from) < s.Radius {
			return true
		}
		edge, outside := s.Corners[(i+1)%len(s.Corners)].Sub(from), 0
		for _, corner := range corners {
			offset := corner.Sub(from)
			along, inside := edge.Dot(offset), edge.Cross(offset)
			if along > 0 && along < edge.LenSq() && inside*inside < s.Radius*s.Radius*edge.LenSq() {
				return true
			}
			if inside < 0 {
				outside++
			}
		}
		apart = apart || outside == len(corners)
	}
	return !apart
}
