package tmx

import (
	"cmp"
	"fmt"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (l *loader) objectLayer(layer *mapdata.Layer, raw *rawLayer) {
	layer.TopDown = raw.DrawOrder != "index"
	for i := range raw.Objects {
		o := l.object(l.m.Path, &raw.Objects[i])
		if o.GID != 0 && l.m.Tile(o.GID) == nil {
			l.fail(unknownTile(fmt.Sprintf("object %d of layer %q", o.ID, raw.Name), o.GID).At(l.m.Path, raw.line))
		}
		o.Layer = layer
		l.place(o, l.m.Ground())
		layer.Objects = append(layer.Objects, o)
	}
}

// object converts one, with what it inherits from its template, then its tile, then its class.
func (l *loader) object(file string, raw *rawObject) *mapdata.Object {
	o := mapdata.Object{Visible: true, Opacity: 1}
	if raw.Template != "" {
		o = *l.template(file, raw.Template)
	}
	l.override(&o, file, raw)
	if tile := l.m.Tile(o.GID); tile != nil {
		o.Class = cmp.Or(o.Class, tile.Class)
		o.Properties = mapdata.Inherit(o.Properties, tile.Properties)
		o.Size = cmp.Or(o.Size, tile.Size())
	}
	o.Properties = l.classes.withDefaults(o.Properties, o.Class)
	return &o
}

// place works out where an object is. Ground takes the coordinates that it was saved in to pixels; it turns
// after that, and a tile stays upright on any ground.
func (l *loader) place(o *mapdata.Object, ground geom.Affine) {
	upright := geom.AffineTRS(ground.Point(o.Position), geom.Radians(o.Rotation), geom.V2(1, 1))
	ground.Origin = geom.Vec2{}
	o.Space = upright.Mul(ground)
	tile := l.m.Tile(o.GID)
	if tile == nil {
		o.Box = o.Space.Mul(geom.AffineTRS(geom.Vec2{}, 0, o.Size))
		return
	}
	center := geom.V2(0.5, 0.5).Sub(l.anchors[tile]).Add(tile.Offset.Div(tile.Size())).Mul(o.Size)
	o.TileBox = upright.Mul(geom.AffineTRS(center, 0, tile.Fit(o.Size))).Mul(mapdata.Flip(o.GID))
	o.Box = o.TileBox
}

// override sets in o whatever raw spells out.
func (l *loader) override(o *mapdata.Object, file string, raw *rawObject) {
	o.ID = raw.ID
	o.Position = geom.V2(raw.X, raw.Y)
	o.Name = or(raw.Name, o.Name)
	o.Class = cmp.Or(raw.Class, raw.Type, o.Class)
	o.Size = geom.V2(or(raw.Width, o.Size.X), or(raw.Height, o.Size.Y))
	o.Rotation = or(raw.Rotation, o.Rotation)
	o.Visible = or(raw.Visible, o.Visible)
	o.Opacity = or(raw.Opacity, o.Opacity)
	o.GID = or(raw.GID, o.GID)
	o.Properties = mapdata.Inherit(l.classes.properties(file, &raw.rawProperties), o.Properties)
	switch {
	case bool(raw.Ellipse):
		o.Shape = mapdata.Ellipse
	case bool(raw.Capsule):
		o.Shape = mapdata.Capsule
	case bool(raw.Point):
		o.Shape = mapdata.Point
	case raw.Polygon != nil:
		o.Shape = mapdata.Polygon
		o.Points = raw.Polygon
	case raw.Polyline != nil:
		o.Shape = mapdata.Polyline
		o.Points = raw.Polyline
	case raw.Text != nil:
		o.Shape = mapdata.Label
		o.Text = l.text(file, raw.Text)
	}
}

func (l *loader) text(file string, raw *rawText) mapdata.Text {
	return mapdata.Text{
		Content:   raw.Text,
		PixelSize: cmp.Or(raw.PixelSize, 16),
		Color:     l.color(file, raw.Color, geom.RGB(0, 0, 0)),
		Wrap:      raw.Wrap,
		Bold:      raw.Bold,
		Italic:    raw.Italic,
		HAlign:    cmp.Or(raw.HAlign, "left"),
		VAlign:    cmp.Or(raw.VAlign, "top"),
	}
}

// template reads a template once. A faulty one is reported once, and is blank.
func (l *loader) template(from, ref string) *mapdata.Object {
	file, err := asset.Resolve(from, ref)
	if o := l.templates[file]; o != nil {
		return o
	}
	o := &mapdata.Object{Visible: true, Opacity: 1, Template: file}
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
	if o.GID != 0 {
		o.GID = l.renumber(file, &raw.Tileset, o.GID)
	}
	return o
}

// renumber returns the map's number for a tile of a template, which numbers tiles in its own way.
func (l *loader) renumber(template string, ref *rawTileset, gid mapdata.GID) mapdata.GID {
	set := l.templateTileset(template, ref.Source)
	if set == nil {
		return 0
	}
	tile := set.tile(int(mapdata.Bare(gid)) - int(ref.FirstGID))
	if tile == nil {
		l.fail(unknownTile("the template", gid).At(template, 0))
		return 0
	}
	return tile.GID | gid&mapdata.Flags
}
