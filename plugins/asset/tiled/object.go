package tiled

import (
	"cmp"
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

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

// Object is something placed freely. It has inherited what it does not set
// from its template, and its class and properties also from its tile.
type Object struct {
	ID          int
	Name, Class string
	Layer       *Layer // nil for a tile's collision shape
	Template    string // the template's path, if it has one
	Shape       Shape
	Position    geom.Vec2 // as saved: see [Map.PlaceObject]
	Size        geom.Vec2
	Rotation    float32 // degrees, clockwise about Position
	Visible     bool
	GID         GID
	Points      []geom.Vec2 // of a polygon or polyline, from Position
	Text        Text        // of a Label
	Properties  Properties
}

// Text is what a Label shows.
type Text struct {
	Content            string
	PixelSize          int
	Color              geom.Color
	Wrap, Bold, Italic bool
	HAlign, VAlign     string // "left", "center", "right", "justify"; "top", "center", "bottom"
}

// objects converts an object layer, or, with no layer, a tile's collision shapes.
func (l *loader) objects(file string, group *rawLayer, layer *Layer) (objects []*Object) {
	for i := range group.Objects {
		raw := &group.Objects[i]
		o := Object{Visible: true}
		if raw.Template != "" {
			o = *l.template(file, raw.Template)
		}
		l.override(&o, file, raw)
		o.Layer = layer
		if tile := l.m.Tile(o.GID); tile != nil {
			o.Class = cmp.Or(o.Class, tile.Class)
			o.Properties = o.Properties.inherit(tile.Properties)
			o.Size = cmp.Or(o.Size, tile.size())
		} else if o.GID != 0 && layer != nil {
			l.fail(unknownTile(fmt.Sprintf("object %d of layer %q", o.ID, group.Name), o.GID).At(file, group.line))
		}
		objects = append(objects, &o)
	}
	return objects
}

// override sets in o whatever raw spells out.
func (l *loader) override(o *Object, file string, raw *rawObject) {
	o.ID, o.Position = raw.ID, geom.V2(raw.X, raw.Y)
	o.Name = or(raw.Name, o.Name)
	o.Class = cmp.Or(raw.Class, raw.Type, o.Class)
	o.Size = geom.V2(or(raw.Width, o.Size.X), or(raw.Height, o.Size.Y))
	o.Rotation = or(raw.Rotation, o.Rotation)
	o.Visible = or(raw.Visible, o.Visible)
	o.GID = or(raw.GID, o.GID)
	o.Properties = properties(file, raw.Properties).inherit(o.Properties)
	switch {
	case bool(raw.Ellipse):
		o.Shape = Ellipse
	case bool(raw.Capsule):
		o.Shape = Capsule
	case bool(raw.Point):
		o.Shape = Point
	case raw.Polygon != nil:
		o.Shape, o.Points = Polygon, raw.Polygon
	case raw.Polyline != nil:
		o.Shape, o.Points = Polyline, raw.Polyline
	case raw.Text != nil:
		t := raw.Text
		o.Shape, o.Text = Label, Text{
			Content: t.Text, PixelSize: cmp.Or(t.PixelSize, 16), Color: l.color(file, t.Color, geom.RGB(0, 0, 0)),
			Wrap: t.Wrap, Bold: t.Bold, Italic: t.Italic, HAlign: cmp.Or(t.HAlign, "left"), VAlign: cmp.Or(t.VAlign, "top"),
		}
	}
}

// template reads a template once. A faulty one is reported once, and is blank.
func (l *loader) template(from, ref string) *Object {
	file, err := asset.Resolve(from, ref)
	if o := l.templates[file]; o != nil {
		return o
	}
	o := &Object{Visible: true, Template: file}
	l.templates[file] = o
	var raw rawTemplate
	if err == nil {
		err = readDocument(l.fsys, file, "template", &raw.rawRoot, &raw)
	}
	if err != nil {
		l.failVia(err, "a template")
		return o
	}
	l.override(o, file, &raw.Object)
	// The template numbers tiles in its own way.
	gid := o.GID
	o.GID = 0
	if gid != 0 {
		if set := l.templateTileset(file, raw.Tileset.Source); set != nil {
			if tile := set.Tile(int(gid.Bare()) - int(raw.Tileset.FirstGID)); tile != nil {
				o.GID = tile.GID | gid.Flags()
			} else {
				l.fail(unknownTile("the template", gid).At(file, 0))
			}
		}
	}
	return o
}
