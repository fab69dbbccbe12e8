package tilemap

import (
	"iter"

	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Object is one of a map's objects, placed in the world.
type Object struct {
	ID          int
	Name, Class string
	Properties  tiled.Properties
	Position    geom.Vec2 // the middle of its box; of a point, polygon or polyline, its origin
	Size        geom.Vec2
	Angle       float32       // radians, counter-clockwise
	Source      *tiled.Object // the rest, in Tiled's own terms

	points geom.Affine
}

// Objects yields the objects of a class in the order saved, or all of them for "".
func (l Level) Objects(class string) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for o := range l.Map.Objects() {
			if (class == "" || o.Class == class) && !yield(l.object(o)) {
				return
			}
		}
	}
}

// Object is the first object with a name.
func (l Level) Object(name string) (Object, bool) {
	return l.first(func(o *tiled.Object) bool { return o.Name == name })
}

// Linked is the object that one of o's properties refers to.
func (l Level) Linked(o Object, property string) (Object, bool) {
	id := o.Properties.Int(property, -1)
	return l.first(func(o *tiled.Object) bool { return o.ID == id })
}

func (l Level) first(match func(*tiled.Object) bool) (Object, bool) {
	for o := range l.Map.Objects() {
		if match(o) {
			return l.object(o), true
		}
	}
	return Object{}, false
}

func (l Level) object(o *tiled.Object) Object {
	place := l.place
	place.Origin = place.Point(o.Layer.Offset)
	box := place.Mul(l.Map.PlaceObject(o))
	return Object{
		ID: o.ID, Name: o.Name, Class: o.Class, Properties: o.Properties, Source: o,
		Position: box.Point(geom.V2(0.5, 0.5)), Size: geom.V2(box.X.Len(), box.Y.Len()),
		Angle:  place.X.Angle() - geom.Radians(o.Rotation),
		points: place.Mul(l.Map.ObjectSpace(o)),
	}
}

// Transform places an entity where the object is.
func (o Object) Transform() game.Transform {
	at := game.At(o.Position.X, o.Position.Y)
	if o.Angle != 0 {
		at.SetAngle(o.Angle)
	}
	return at
}

// Points is the corners of a polygon or polyline, in the world.
func (o Object) Points() []geom.Vec2 {
	points := make([]geom.Vec2, len(o.Source.Points))
	for i, p := range o.Source.Points {
		points[i] = o.points.Point(p)
	}
	return points
}
