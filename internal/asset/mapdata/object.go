package mapdata

import "github.com/ogkernel/ogkernel/plugins/geom"

// Shape is the form of an object.
type Shape uint8

// The shapes. A tile object is a Rectangle whose GID is set.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Label
)

// Object is something placed freely. It has inherited what it does not set from its template, its tile and
// its class. Its placements leave out the layer's offset.
type Object struct {
	ID          int
	Name, Class string
	Layer       *Layer // nil for a tile's collision shape, and for a level
	Template    string // the template's path, if it has one
	Shape       Shape
	Properties  Properties
	Visible     bool
	Opacity     float32

	Position geom.Vec2   // as saved, which on an isometric map is along the grid
	Size     geom.Vec2   // likewise
	Rotation float32     // degrees, clockwise about Position
	Box      geom.Affine // takes the unit square to the object's box
	Space    geom.Affine // takes Points into the map

	GID     GID
	TileBox geom.Affine // takes the unit square to where that tile is drawn, flipped
	Points  []geom.Vec2 // of a polygon or polyline
	Text    Text        // of a Label
}

// Text is what a Label shows.
type Text struct {
	Content            string
	PixelSize          int
	Color              geom.Color
	Wrap, Bold, Italic bool
	HAlign, VAlign     string // "left", "center", "right", "justify"; "top", "center", "bottom"
}

// roundSides is the number of sides of the polygon that stands for an ellipse. It lies within 1% of the curve.
const roundSides = 24

// Outline returns the corners of the object, in the map. Curves become polygons; a point and a label have none.
func (o *Object) Outline() (corners []geom.Vec2) {
	switch o.Shape {
	case Polygon, Polyline:
		for _, p := range o.Points {
			corners = append(corners, o.Space.Point(p))
		}
	case Rectangle:
		for _, p := range [...]geom.Vec2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
			corners = append(corners, o.Box.Point(p))
		}
	case Ellipse, Capsule:
		radius := geom.V2(0.5, 0.5) // in shares of the box
		if side := min(o.Size.X, o.Size.Y); o.Shape == Capsule && side > 0 {
			radius = geom.V2(side, side).Div(o.Size).Scale(0.5)
		}
		straight := geom.V2(0.5, 0.5).Sub(radius)
		for i := range roundSides {
			way := geom.Direction(geom.Tau * (float32(i) + 0.5) / roundSides)
			center := geom.V2(0.5, 0.5).Add(straight.Mul(geom.V2(geom.Sign(way.X), geom.Sign(way.Y))))
			corners = append(corners, o.Box.Point(center.Add(way.Mul(radius))))
		}
	}
	return corners
}
