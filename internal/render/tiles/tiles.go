// Package tiles paints tile maps.
package tiles

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/text"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxRepeats bounds how often a repeating image layer is drawn along one axis.
const maxRepeats = 256

// pictureKey is a file, and the colour that is transparent in it.
type pictureKey struct {
	id          asset.Image
	transparent [4]uint8
}

// Painter paints tile maps.
type Painter struct {
	src  *source.Source
	text *text.Writer

	edits    map[image.Point]tiled.GID
	chunks   []image.Rectangle
	sorted   []*tiled.Object
	pictures map[pictureKey]*frame.Picture // in this frame
	surveys  map[asset.Map]*survey
}

// survey is what culling needs to know of a map.
type survey struct {
	of       *tiled.Map
	overhang float32             // how far from its cell any tile is drawn, in pixels
	chunks   [][]image.Rectangle // by layer
}

// layerPainter paints one layer of a map. Its quads are in the map's own pixels,
// whole numbers that floats hold exactly, so that neighbouring tiles share their
// corners to the bit and no seam can open.
type layerPainter struct {
	*Painter
	text.Ink
	pen     *canvas.Pen
	tiles   *tiled.Map
	layer   *tiled.Layer
	visible geom.Rect // in the layer's pixels
	tint    geom.Color
	density float32 // pixels of the target to one of the layer
}

// NewPainter returns a painter, which writes text objects with a writer.
func NewPainter(src *source.Source, writer *text.Writer) *Painter {
	return &Painter{
		src: src, text: writer,
		edits: map[image.Point]tiled.GID{}, pictures: map[pictureKey]*frame.Picture{}, surveys: map[asset.Map]*survey{},
	}
}

// Paint adds what is in view of every Tilemap.
func (mp *Painter) Paint(s *canvas.Stage) {
	src := mp.src
	clear(mp.pictures)
	for e, tilemap := range world.Reader[scene.Tilemap](src.View).All() {
		if tilemap.Hidden || tilemap.Map == 0 || !src.Shows(&s.Shot.Eye, e) {
			continue
		}
		if m := source.Load(src.Assets, tiled.Maps, asset.ID(tilemap.Map)); m != nil {
			mp.paintMap(s, e, tilemap, m)
		}
	}
}

func (mp *Painter) paintMap(s *canvas.Stage, e world.Entity, tilemap *scene.Tilemap, m *tiled.Map) {
	eye := &s.Shot.Eye
	toWorld := mp.src.Place(e).Mul(tilemap.Space(m.TileWidth).Mat4())
	nearness := toWorld.Translation().Z
	visible, density := m.Bounds(), 2*s.Density
	if s.Billboard {
		nearness = -math.MaxFloat32 // a floor or a backdrop, which billboards stand before
	} else {
		visible, density = toWorld.Affine().Inverse().Rect(s.Bounds), toWorld.Affine().Y.Len()*s.Density/s.Pixel(geom.Vec3{})
	}
	for _, layer := range m.Layers {
		if !layer.Visible || layer.Kind == tiled.GroupLayer {
			continue
		}
		shift := layer.Offset
		if !s.Billboard {
			shift = shift.Add(visible.Center().Sub(m.ParallaxOrigin).Mul(geom.V2(1, 1).Sub(layer.Parallax)))
			if s.Grid != 0 && shift != (geom.Vec2{}) {
				shift = canvas.Snap(shift, s.Grid/toWorld.Affine().X.Len())
			}
		}
		tint := tilemap.Color.Mul(layer.Tint)
		p := layerPainter{Painter: mp, pen: s.Pen, tiles: m, layer: layer, visible: visible.Move(shift.Neg()), tint: tint, density: density, Ink: text.Ink{
			Order: canvas.OrderAt(tilemap.Layer+int16(layer.Properties.Int("layer", 0)), nearness),
			Style: frame.Style{
				Kind: frame.PictureQuads, Smooth: mp.src.Smooth(tilemap.Filter),
				Space: s.AddSpace(eye.ViewProjection.Mul(toWorld).Mul(geom.Mat4Translate(shift.Vec3(0)))),
			},
			Color: tint.Bytes(),
			Owner: e,
		}}
		switch layer.Kind {
		case tiled.TileLayer:
			p.cells(tilemap.Edits.Items(mp.src.View), mp.survey(tilemap.Map, m))
		case tiled.ObjectLayer:
			p.objects(tilemap.AllObjects)
		case tiled.ImageLayer:
			p.image()
		}
	}
}

func (mp *Painter) survey(id asset.Map, m *tiled.Map) *survey {
	if known := mp.surveys[id]; known != nil && known.of == m {
		return known
	}
	s := &survey{of: m}
	for _, set := range m.Tilesets {
		for _, tile := range set.Tiles {
			s.overhang = max(s.overhang, float32(max(tile.Source.Dx(), tile.Source.Dy()))+set.Offset.Len())
		}
	}
	for _, layer := range m.Layers {
		s.chunks = append(s.chunks, layer.Chunks())
	}
	mp.surveys[id] = s
	return s
}

// cells paints the chunks that are in view, a whole row of cells at a time, since
// tiles may overlap.
func (p *layerPainter) cells(edits []scene.TileEdit, s *survey) {
	chunks := p.visibleChunks(s.chunks[p.layer.Index], edits, p.visible.Grow(s.overhang))
	for len(chunks) > 0 {
		across := 1
		for across < len(chunks) && chunks[across].Min.Y == chunks[0].Min.Y {
			across++
		}
		for row := range tiled.ChunkSize {
			for _, chunk := range chunks[:across] {
				for column := range tiled.ChunkSize {
					p.cell(chunk.Min.Add(image.Pt(flip(column, p.tiles.RightToLeft), flip(row, p.tiles.BottomUp))))
				}
			}
		}
		chunks = chunks[across:]
	}
}

func flip(withinChunk int, reversed bool) int {
	if reversed {
		return tiled.ChunkSize - 1 - withinChunk
	}
	return withinChunk
}

// visibleChunks indexes the layer's edits, and lists its chunks within an area in drawing order.
func (p *layerPainter) visibleChunks(all []image.Rectangle, edits []scene.TileEdit, area geom.Rect) []image.Rectangle {
	chunks := p.chunks[:0]
	for _, chunk := range all {
		if p.tiles.Area(chunk).Overlaps(area) {
			chunks = append(chunks, chunk)
		}
	}
	clear(p.edits)
	for _, edit := range edits {
		if x, y := int(edit.X), int(edit.Y); int(edit.Layer) == p.layer.Index && p.tiles.Cell(x, y).Overlaps(area) {
			p.edits[image.Pt(x, y)] = tiled.GID(edit.Tile)
			x, y = x&^(tiled.ChunkSize-1), y&^(tiled.ChunkSize-1)
			chunks = append(chunks, image.Rect(x, y, x+tiled.ChunkSize, y+tiled.ChunkSize))
		}
	}
	compare := func(a, b int, reversed bool) int {
		if reversed {
			a, b = b, a
		}
		return cmp.Compare(a, b)
	}
	slices.SortFunc(chunks, func(a, b image.Rectangle) int {
		return cmp.Or(compare(a.Min.Y, b.Min.Y, p.tiles.BottomUp), compare(a.Min.X, b.Min.X, p.tiles.RightToLeft))
	})
	p.chunks = slices.Compact(chunks)
	return p.chunks
}

func (p *layerPainter) cell(at image.Point) {
	gid, edited := p.edits[at]
	if !edited {
		gid = p.layer.At(at.X, at.Y)
	}
	if tile := p.tiles.Tile(gid); tile != nil {
		p.tile(tile, p.tiles.PlaceTile(at.X, at.Y, gid))
	}
}

func (p *layerPainter) objects(all bool) {
	objects := append(p.sorted[:0], p.layer.Objects...)
	if p.layer.TopDown {
		slices.SortStableFunc(objects, func(a, b *tiled.Object) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	}
	for _, o := range objects {
		if !o.Visible || !all && o.Class != "" {
			continue
		}
		if tile := p.tiles.Tile(o.GID); tile != nil {
			p.tile(tile, p.tiles.PlaceObject(o))
		} else if o.Shape == tiled.Label {
			p.label(o)
		}
	}
	p.sorted = objects
}

// label writes a text object in a built-in font, upright on any kind of map.
func (p *layerPainter) label(o *tiled.Object) {
	t, options := &o.Text, font.Options{Size: float32(o.Text.PixelSize), Align: font.Left}
	var anchor geom.Vec2 // the share of the box's spare room that comes before the text
	switch t.HAlign {
	case "center":
		options.Align, anchor.X = font.Center, 0.5
	case "right":
		options.Align, anchor.X = font.Right, 1
	}
	switch t.VAlign {
	case "center":
		anchor.Y = 0.5
	case "bottom":
		anchor.Y = 1
	}
	if t.Bold {
		options.Font = font.Bold
	} else if t.Italic {
		options.Font = font.Italic
	}
	if t.Wrap {
		options.Width = o.Size.X
	}
	layout := p.text.Fonts.Layout(t.Content, options)
	size := geom.V2(cmp.Or(options.Width, layout.Width), layout.Height)
	to := geom.AffineTRS(p.tiles.ObjectSpace(o).Origin, geom.Radians(o.Rotation), geom.V2(1, 1))
	to.Origin = to.Point(o.Size.Sub(size).Mul(anchor).Round())
	if to.Rect(geom.Rect{Max: size}).Overlaps(p.visible) {
		ink := p.Ink
		ink.Style = frame.Style{Kind: frame.GlyphQuads, Space: p.Style.Space}
		ink.Color = t.Color.Mul(p.tint).Bytes()
		p.text.Write(p.pen, layout, to, 0, p.density, ink)
	}
}

func (p *layerPainter) image() {
	picture := &p.layer.Picture
	if picture.Path == "" {
		return
	}
	size := geom.V2(float32(picture.Size.X), float32(picture.Size.Y))
	repeats := func(repeat bool, low, high, side float32) (first, last int) {
		if !repeat {
			return 0, 0
		}
		first = geom.FloorInt(low / side)
		return first, min(geom.FloorInt(high/side), first+maxRepeats)
	}
	left, right := repeats(p.layer.RepeatX, p.visible.Min.X, p.visible.Max.X, size.X)
	top, bottom := repeats(p.layer.RepeatY, p.visible.Min.Y, p.visible.Max.Y, size.Y)
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			p.quad(picture, scene.Region{}, geom.AffineTRS(geom.V2(float32(x), float32(y)).Mul(size), 0, size))
		}
	}
}

func (p *layerPainter) tile(tile *tiled.Tile, place geom.Affine) {
	if len(tile.Animation) > 0 {
		tile = tile.At(p.src.Elapsed())
	}
	p.quad(&tile.Picture, frame.RegionOf(tile.Source), place)
}

// quad paints part of a picture on the unit square that place moves.
func (p *layerPainter) quad(from *tiled.Picture, region scene.Region, place geom.Affine) {
	if !place.Rect(geom.RectXYWH(0, 0, 1, 1)).Overlaps(p.visible) {
		return
	}
	key := pictureKey{from.ID, from.Key.Bytes()}
	picture := p.pictures[key]
	if picture == nil {
		if p.src.Assets.Store.Path(asset.ID(from.ID)) == "" {
			p.src.Assets.Store.Register(from.Path)
		}
		picture = p.src.Pictures.Keyed(key.id, key.transparent)
		p.pictures[key] = picture
	}
	style := p.Style
	region = picture.Part(region)
	style.Picture = picture
	p.pen.Add(p.Order, style, p.Owner, frame.Quad{
		Origin: place.Origin.Vec3(0), Across: place.X, Down: place.Y, Source: region, Color: p.Color,
	})
}
