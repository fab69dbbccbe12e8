package scene

import "github.com/ogkernel/ogkernel/plugins/geom"

// Shape draws a rectangle, rounded rectangle, capsule or ellipse with smooth
// edges, centred on an entity's Transform. It is ordered as a [Sprite] is.
type Shape struct {
	Size    geom.Vec2  // the whole width and height, in world units
	Color   geom.Color `og:"default=[1,1,1,1]"`
	Corner  float32    `og:"min=0"` // a rectangle's corner radius; half its short side makes a capsule
	Stroke  float32    `og:"min=0"` // above 0, draws only an outline this thick, inside the edge
	Layer   int16
	Ellipse bool
	Blend   Blend
	YSort   bool
	Hidden  bool
	_       [2]byte
}

// Box is a filled rectangle.
func Box(width, height float32, color geom.Color) Shape {
	return Shape{Size: geom.V2(width, height), Color: color}
}

// Circle is a filled circle.
func Circle(radius float32, color geom.Color) Shape {
	return Shape{Size: geom.V2(2*radius, 2*radius), Color: color, Ellipse: true}
}
