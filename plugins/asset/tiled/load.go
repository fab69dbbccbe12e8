package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Load reads a map with its tilesets and templates, and checks that its
// pictures exist. It reports all of the map's faults at once.
func Load(fsys fs.FS, name string) (*Map, error) {
	name = asset.Clean(name)
	var raw rawMap
	if err := readDocument(fsys, name, "map", &raw.rawRoot, &raw); err != nil {
		return nil, err
	}
	l := loader{fsys: fsys, templates: map[string]*Object{}}
	if l.header(name, &raw); l.errs == nil {
		for i := range raw.Tilesets {
			l.mapTileset(&raw.Tilesets[i])
		}
	}
	if l.errs == nil { // without its tilesets, every layer would be at fault too
		l.layers(raw.Layers, nil, 0)
	}
	if l.errs != nil {
		return nil, errors.Join(l.errs...)
	}
	return l.m, nil
}

// loader turns the raw types into a Map.
type loader struct {
	fsys      fs.FS
	m         *Map
	templates map[string]*Object // by path
	cells     int                // so far, against maxCells
	tiles     int                // so far, against maxGID
	errs      []error
}

func (l *loader) fail(err error) { l.errs = append(l.errs, err) }

// failVia reports the faults of another file, saying how the map leads to it.
func (l *loader) failVia(err error, format string, args ...any) {
	for _, f := range fault.List(err) {
		f.Message += " (" + fmt.Sprintf(format, args...) + " of map " + l.m.Path + ")"
		l.fail(f)
	}
}

func (l *loader) header(name string, raw *rawMap) {
	l.m = &Map{
		Path: name, Class: raw.Class, Orientation: raw.Orientation, Infinite: raw.Infinite,
		Width: raw.Width, Height: raw.Height, TileWidth: raw.TileWidth, TileHeight: raw.TileHeight,
		RightToLeft:    strings.HasPrefix(raw.RenderOrder, "left"),
		BottomUp:       strings.HasSuffix(raw.RenderOrder, "up"),
		ParallaxOrigin: geom.V2(raw.ParallaxOriginX, raw.ParallaxOriginY),
		Properties:     properties(name, raw.Properties),
		tiles:          []*Tile{nil},
		stagger:        stagger{columns: raw.StaggerAxis == "x", even: raw.StaggerIndex == "even"},
	}
	l.m.Background = l.color(name, raw.BackgroundColor, geom.Color{})
	if raw.Orientation == Hexagonal {
		l.m.stagger.side = raw.HexSideLength
	}
	switch {
	case raw.TileWidth <= 0 || raw.TileHeight <= 0 || raw.Width < 0 || raw.Height < 0:
		l.fail(fault.New("tiled-wrong-file", "this is not a Tiled map: it has no size").At(name, 0).Fix("save it from Tiled as TMX or JSON"))
	case !slices.Contains([]Orientation{Orthogonal, Isometric, Staggered, Hexagonal}, raw.Orientation):
		l.fail(fault.New("tiled-orientation", "the orientation %q is not supported", raw.Orientation).
			At(name, 0).Fix("use orthogonal, isometric, staggered or hexagonal"))
	}
}

var layerKinds = map[string]LayerKind{"tilelayer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": GroupLayer}

func (l *loader) layers(raws []rawLayer, parent *Layer, depth int) {
	for i := range raws {
		raw := &raws[i]
		kind, known := layerKinds[raw.Type]
		if !known {
			continue
		}
		layer := l.layer(raw, kind, parent)
		switch kind {
		case TileLayer:
			l.tileLayer(layer, raw)
		case ObjectLayer:
			layer.TopDown = raw.DrawOrder != "index"
			layer.Objects = l.objects(l.m.Path, raw, layer)
		case ImageLayer:
			layer.Picture = l.picture(l.m.Path, &raw.rawImage, fmt.Sprintf("layer %q", raw.Name))
			layer.RepeatX, layer.RepeatY = raw.RepeatX, raw.RepeatY
		case GroupLayer:
			if depth == maxDepth {
				l.fail(fault.New("tiled-too-large", "groups nest more than %d deep", maxDepth).At(l.m.Path, raw.line).Fix("flatten them"))
				return
			}
			l.layers(raw.Layers, layer, depth+1)
		}
	}
}

// layer adds what all kinds of layer have.
func (l *loader) layer(raw *rawLayer, kind LayerKind, parent *Layer) *Layer {
	layer := &Layer{
		ID: raw.ID, Index: len(l.m.Layers), Name: raw.Name, Class: raw.Class, Kind: kind, Parent: parent,
		Properties: properties(l.m.Path, raw.Properties),
		Visible:    or(raw.Visible, true),
		Tint:       l.color(l.m.Path, raw.TintColor, geom.White()),
		Offset:     geom.V2(raw.OffsetX, raw.OffsetY),
		Parallax:   geom.V2(or(raw.ParallaxX, 1), or(raw.ParallaxY, 1)),
	}
	layer.Tint.A *= or(raw.Opacity, 1)
	if parent != nil {
		layer.Visible = layer.Visible && parent.Visible
		layer.Tint = layer.Tint.Mul(parent.Tint)
		layer.Offset = layer.Offset.Add(parent.Offset)
		layer.Parallax = layer.Parallax.Mul(parent.Parallax)
	}
	l.m.Layers = append(l.m.Layers, layer)
	return layer
}

func (l *loader) tileLayer(layer *Layer, raw *rawLayer) {
	layer.chunks = map[image.Point]*chunk{}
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

func (l *loader) fill(layer *Layer, data *rawData, c rawChunk) *fault.Error {
	// Thin chunks count as the whole squares that they will occupy.
	w, h := max(c.Width, ChunkSize), max(c.Height, ChunkSize)
	if min(c.Width, c.Height) < 0 || w > (maxCells-l.cells)/h {
		return fault.New("tiled-too-large", "a size of %dx%d takes the map past %d cells", c.Width, c.Height, maxCells).Fix("split the map")
	}
	l.cells += w * h
	gids, err := data.decode(c.rawCells, c.Width*c.Height)
	if err != nil {
		return fault.New("tiled-bad-data", "%w", err).Fix("save the map again from Tiled, with Tile Layer Format set to CSV or Base64")
	}
	for i, gid := range gids {
		if gid.Bare() == 0 {
			continue
		}
		x, y := int(c.X)+i%c.Width, int(c.Y)+i/c.Width
		if l.m.Tile(gid) == nil {
			return unknownTile(fmt.Sprintf("cell (%d, %d)", x, y), gid)
		}
		layer.set(x, y, gid)
	}
	return nil
}

func unknownTile(user string, gid GID) *fault.Error {
	return fault.New("tiled-unknown-tile", "%s has tile %d, which is in no tileset", user, gid.Bare()).
		Fix("erase or replace it in Tiled, or restore the tileset")
}

// picture resolves the image that file refers to on behalf of owner.
func (l *loader) picture(file string, raw *rawImage, owner string) Picture {
	ref := cmp.Or(raw.Image, raw.Element.Source)
	if ref == "" {
		return Picture{}
	}
	p := Picture{
		Size: image.Pt(max(raw.ImageWidth, raw.Element.Width), max(raw.ImageHeight, raw.Element.Height)),
		Key:  l.color(file, cmp.Or(raw.TransparentColor, raw.Element.Trans), geom.Color{}),
	}
	var err error
	if p.Path, err = asset.Resolve(file, ref); err == nil {
		// A picture that is broken for now is the renderer's to report, if Tiled noted its size.
		if _, missing := fs.Stat(l.fsys, p.Path); missing != nil || p.Size.X <= 0 || p.Size.Y <= 0 {
			p.Size, err = asset.LoadImageSize(l.fsys, p.Path)
		}
	}
	if err != nil {
		l.failVia(err, "the picture in %s", owner)
	}
	p.ID = asset.Image(asset.IDOf(p.Path))
	return p
}

func (l *loader) color(file, text string, fallback geom.Color) geom.Color {
	if text == "" {
		return fallback
	}
	color, err := parseColor(text)
	if err != nil {
		l.fail(fault.New("tiled-bad-color", "%q is not a colour", text).At(file, 0).Fix("write #RRGGBB or #AARRGGBB"))
	}
	return color
}

func properties(file string, raws []rawProperty) (ps Properties) {
	for _, raw := range raws {
		p := Property{Name: raw.Name, Type: cmp.Or(raw.Type, "string"), Value: raw.Value, Members: properties(file, raw.Members)}
		if p.Type == "string" {
			p.Value = cmp.Or(raw.Value, raw.Lines)
		}
		if p.Type == "file" && p.Value != "" {
			// A path that leaves the folder stays as written, and fails if it is ever read.
			if path, err := asset.Resolve(file, p.Value); err == nil {
				p.Value = path
			}
		}
		ps = append(ps, p)
	}
	return ps
}

func or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
