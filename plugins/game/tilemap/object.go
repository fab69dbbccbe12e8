package tilemap

import (
	"iter"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Object is one of a map's objects or entities, placed in the world.
type Object struct {
	ID          int
	Name, Class string
	Properties  tiled.Properties
	Position    geom.Vec2 // the middle of its box; of a point, polygon or polyline, its origin
	Size        geom.Vec2
	Angle       float32 // radians, counter-clockwise

	data  *mapdata.Object
	place geom.Affine // from its layer's pixels to the world
}

// Objects yields the objects of a class in the order saved, or all of them for "".
func (l Level) Objects(class string) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for o := range l.data.Objects() {
			if (class == "" || o.Class == class) && !yield(l.object(o)) {
				return
			}
		}
	}
}

// Levels yields the levels of an LDtk project, each as an object with its name, its fields and its box.
func (l Level) Levels() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for _, level := range l.data.Levels {
			if !yield(l.object(level)) {
				return
			}
		}
	}
}

// Object returns the first object with a name.
func (l Level) Object(name string) (Object, bool) { return l.found(l.data.ObjectNamed(name)) }

// Linked returns the object that one of o's properties refers to.
func (l Level) Linked(o Object, property string) (Object, bool) {
	return l.found(l.data.ObjectWithID(o.Properties.Int(property, 0)))
}

// AllLinked yields the objects that a list in one of o's properties refers to.
func (l Level) AllLinked(o Object, property string) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for _, item := range o.Properties.Members(property) {
			id, _ := strconv.Atoi(item.Value) // what is no number is no object
			if linked := l.data.ObjectWithID(id); linked != nil && !yield(l.object(linked)) {
				return
			}
		}
	}
}

func (l Level) found(o *mapdata.Object) (Object, bool) {
	if o == nil {
		return Object{}, false
	}
	return l.object(o), true
}

func (l Level) object(o *mapdata.Object) Object {
	place := l.place
	if o.Layer != nil {
		place.Origin = place.Point(o.Layer.Offset)
	}
	box := place.Mul(o.Box)
	return Object{
		ID:         o.ID,
		Name:       o.Name,
		Class:      o.Class,
		Properties: o.Properties,
		Position:   box.Point(geom.V2(0.5, 0.5)),
		Size:       geom.V2(box.X.Len(), box.Y.Len()),
		Angle:      place.X.Angle() - geom.Radians(o.Rotation),
		data:       o,
		place:      place,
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

// Points returns the corners of a polygon or polyline, in the world.
func (o Object) Points() (points []geom.Vec2) {
	if o.data == nil {
		return nil
	}
	space := o.place.Mul(o.data.Space)
	for _, p := range o.data.Points {
		points = append(points, space.Point(p))
	}
	return points
}

// PointsOf returns the places in the world that a field of LDtk holds: a point, or an array of them.
func (o Object) PointsOf(field string) (points []geom.Vec2) {
	property, _ := o.Properties.Get(field)
	items := tiled.Properties{property}
	if property.Type == "list" {
		items = property.Members
	}
	for _, item := range items {
		if item.Type == "point" {
			points = append(points, o.place.Point(geom.V2(item.Members.Float("x", 0), item.Members.Float("y", 0))))
		}
	}
	return points
}
