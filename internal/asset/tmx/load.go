// Package tmx reads maps as the Tiled editor saves them, from version 1.0 on: TMX or JSON, in any encoding,
// with external tilesets and templates, finite or in chunks.
package tmx

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxDepth is how deep groups, and classes, may lie within each other.
const maxDepth = 32

// Load reads a map with its tilesets, templates and project, and the sizes of its pictures. It reports all of
// the map's faults at once.
func Load(fsys fs.FS, name string) (*mapdata.Map, error) {
	name = asset.Clean(name)
	var raw rawMap
	if err := readDocument(fsys, name, "map", &raw.rawRoot, &raw); err != nil {
		return nil, err
	}
	l := loader{
		fsys:      fsys,
		m:         &mapdata.Map{Path: name, Tiles: []*mapdata.Tile{nil}},
		templates: map[string]*mapdata.Object{},
		anchors:   map[*mapdata.Tile]geom.Vec2{},
	}
	l.readProject()
	l.header(&raw)
	if l.errs == nil {
		for i := range raw.Tilesets {
			l.mapTileset(&raw.Tilesets[i])
		}
	}
	if l.errs == nil { // without its tilesets, every layer would be at fault too
		l.layers(raw.Layers, nil, 0)
	}
	if l.classes.added > maxProperties {
		l.fail(fault.New("tiled-too-large", "with its classes the map has more than %d properties", maxProperties).
			At(name, 0).Fix("split the map"))
	}
	if l.errs != nil {
		return nil, errors.Join(l.errs...)
	}
	return l.m, nil
}

// loader turns the raw types into a map.
type loader struct {
	fsys      fs.FS
	m         *mapdata.Map
	classes   classes
	tilesets  []*tileset
	templates map[string]*mapdata.Object  // by path
	anchors   map[*mapdata.Tile]geom.Vec2 // where in its box a tile object's position is
	cells     int                         // so far, against MaxCells
	tiles     int                         // so far, against MaxGID
	errs      []error
}

func (l *loader) fail(err error) { l.errs = append(l.errs, err) }

// failVia reports the faults of another file, saying how the map leads to it.
func (l *loader) failVia(err error, role string) {
	l.errs = append(l.errs, assetfile.Via(err, role+" of map "+l.m.Path)...)
}

var orientations = []mapdata.Orientation{
	mapdata.Orthogonal, mapdata.Isometric, mapdata.Staggered, mapdata.Hexagonal, mapdata.Oblique,
}

func (l *loader) header(raw *rawMap) {
	m := l.m
	m.Grid = mapdata.Grid{
		Orientation: raw.Orientation,
		TileWidth:   raw.TileWidth,
		TileHeight:  raw.TileHeight,
		Rows:        raw.Height,
		StaggerX:    raw.StaggerAxis == "x",
		StaggerEven: raw.StaggerIndex == "even",
		Skew:        geom.V2(raw.SkewX, raw.SkewY),
	}
	if raw.Orientation == mapdata.Hexagonal {
		m.HexSide = raw.HexSideLength
	}
	m.Width, m.Height = raw.Width, raw.Height
	m.Infinite = raw.Infinite
	m.RightToLeft = strings.HasPrefix(raw.RenderOrder, "left")
	m.BottomUp = strings.HasSuffix(raw.RenderOrder, "up")
	m.ParallaxOrigin = geom.V2(raw.ParallaxOriginX, raw.ParallaxOriginY)
	m.Properties = l.classes.withDefaults(l.classes.properties(m.Path, &raw.rawProperties), raw.Class)
	m.Background = l.color(m.Path, raw.BackgroundColor, geom.Color{})

	switch {
	case raw.TileWidth <= 0 || raw.TileHeight <= 0 || raw.Width < 0 || raw.Height < 0:
		l.fail(fault.New("tiled-wrong-file", "this is not a Tiled map: it has no size").
			At(m.Path, 0).Fix("save it from Tiled as TMX or JSON"))
	case !slices.Contains(orientations, raw.Orientation):
		l.fail(fault.New("tiled-orientation", "the orientation %q is not supported", raw.Orientation).
			At(m.Path, 0).Fix("use orthogonal, isometric, staggered, hexagonal or oblique"))
	}
}

var layerKinds = map[string]mapdata.LayerKind{
	"tilelayer":   mapdata.TileLayer,
	"objectgroup": mapdata.ObjectLayer,
	"imagelayer":  mapdata.ImageLayer,
	"group":       mapdata.GroupLayer,
}

func (l *loader) layers(raws []rawLayer, parent *mapdata.Layer, depth int) {
	for i := range raws {
		raw := &raws[i]
		kind, known := layerKinds[raw.Type]
		if !known {
			continue
		}
		layer := l.layer(raw, kind, parent)
		switch kind {
		case mapdata.TileLayer:
			l.tileLayer(layer, raw)
		case mapdata.ObjectLayer:
			l.objectLayer(layer, raw)
		case mapdata.ImageLayer:
			l.imageLayer(layer, raw)
		case mapdata.GroupLayer:
			if depth == maxDepth {
				l.fail(fault.New("tiled-too-large", "groups nest more than %d deep", maxDepth).
					At(l.m.Path, raw.line).Fix("flatten them"))
				return
			}
			l.layers(raw.Layers, layer, depth+1)
		}
	}
}

// layer adds what all kinds of layer have.
func (l *loader) layer(raw *rawLayer, kind mapdata.LayerKind, parent *mapdata.Layer) *mapdata.Layer {
	layer := &mapdata.Layer{
		Name:       raw.Name,
		Class:      raw.Class,
		Kind:       kind,
		Grid:       l.m.Grid,
		Properties: l.classes.withDefaults(l.classes.properties(l.m.Path, &raw.rawProperties), raw.Class),
		Visible:    or(raw.Visible, true),
		Tint:       l.color(l.m.Path, raw.TintColor, geom.White()),
		Offset:     geom.V2(raw.OffsetX, raw.OffsetY),
		Parallax:   geom.V2(or(raw.ParallaxX, 1), or(raw.ParallaxY, 1)),
	}
	layer.Tint.A *= or(raw.Opacity, 1)
	if raw.Mode != "normal" {
		layer.Blend = raw.Mode
	}
	if kind == mapdata.ImageLayer && layer.Offset == (geom.Vec2{}) {
		layer.Offset = geom.V2(raw.X, raw.Y) // where image layers were placed before they had offsets
	}
	if parent != nil {
		layer.Visible = layer.Visible && parent.Visible
		layer.Tint = layer.Tint.Mul(parent.Tint)
		layer.Offset = layer.Offset.Add(parent.Offset)
		layer.Parallax = layer.Parallax.Mul(parent.Parallax)
	}
	l.m.AddLayer(layer)
	return layer
}

func (l *loader) imageLayer(layer *mapdata.Layer, raw *rawLayer) {
	layer.RepeatX, layer.RepeatY = raw.RepeatX, raw.RepeatY
	if picture := l.picture(l.m.Path, &raw.rawImage, fmt.Sprintf("layer %q", raw.Name)); picture != nil {
		layer.Stamps = []mapdata.Stamp{{
			Picture: picture,
			Source:  image.Rectangle{Max: picture.Size},
			Place:   geom.AffineTRS(geom.Vec2{}, 0, mapdata.Vec(picture.Size)),
			Color:   geom.White(),
		}}
	}
}

func (l *loader) tileLayer(layer *mapdata.Layer, raw *rawLayer) {
	chunks := raw.Chunks
	if !l.m.Infinite && len(chunks) == 0 {
		chunks = []rawChunk{{rawCells: raw.rawCells, Width: raw.Width, Height: raw.Height}}
	}
	for _, c := range chunks {
		if err := l.fill(layer, &raw.rawData, c); err != nil {
			err.Message = fmt.Sprintf("layer %q: %s", raw.Name, err.Message)
			l.fail(err.At(l.m.Path, raw.line))
			return
		}
	}
}

func (l *loader) fill(layer *mapdata.Layer, data *rawData, c rawChunk) *fault.Error {
	// Thin chunks count as the whole squares that they will occupy.
	w := max(c.Width, mapdata.ChunkSize)
	h := max(c.Height, mapdata.ChunkSize)
	if min(c.Width, c.Height) < 0 || w > (mapdata.MaxCells-l.cells)/h {
		return fault.New("tiled-too-large", "a size of %dx%d takes the map past %d cells",
			c.Width, c.Height, mapdata.MaxCells).Fix("split the map")
	}
	l.cells += w * h
	gids, err := data.decode(c.rawCells, c.Width*c.Height)
	if err != nil {
		return fault.New("tiled-bad-data", "%w", err).
			Fix("save the map again from Tiled, with Tile Layer Format set to CSV or Base64")
	}
	for i, gid := range gids {
		if mapdata.Bare(gid) == 0 {
			continue
		}
		x := int(c.X) + i%c.Width
		y := int(c.Y) + i/c.Width
		if l.m.Tile(gid) == nil {
			return unknownTile(fmt.Sprintf("cell (%d, %d)", x, y), gid)
		}
		if layer.At(x, y) == 0 {
			layer.Count++
		}
		layer.Set(x, y, gid)
	}
	return nil
}

func unknownTile(user string, gid mapdata.GID) *fault.Error {
	return fault.New("tiled-unknown-tile", "%s has tile %d, which is in no tileset", user, mapdata.Bare(gid)).
		Fix("erase or replace it in Tiled, or restore the tileset")
}

// picture resolves the image that file refers to on behalf of owner. It returns nil if there is none.
func (l *loader) picture(file string, raw *rawImage, owner string) *mapdata.Picture {
	ref := cmp.Or(raw.Image, raw.Element.Source)
	if ref == "" {
		return nil
	}
	noted := image.Pt(max(raw.ImageWidth, raw.Element.Width), max(raw.ImageHeight, raw.Element.Height))
	picture, err := mapdata.OpenPicture(l.fsys, file, ref, noted)
	if err != nil {
		l.failVia(err, "the picture in "+owner)
		return nil
	}
	picture.Key = l.color(file, cmp.Or(raw.TransparentColor, raw.Element.Trans), geom.Color{})
	return picture
}

func (l *loader) color(file, text string, fallback geom.Color) geom.Color {
	if text == "" {
		return fallback
	}
	color, err := mapdata.ParseColor(text)
	if err != nil {
		l.fail(fault.New("tiled-bad-color", "%q is not a colour", text).At(file, 0).Fix("write #RRGGBB or #AARRGGBB"))
	}
	return color
}

func or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
