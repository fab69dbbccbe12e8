package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxRepeats bounds how often a repeating image layer is drawn along one axis.
const maxRepeats = 256

// tileScratch is memory that painting maps reuses.
type tileScratch struct {
	edits    map[image.Point]tiled.GID
	chunks   []image.Rectangle
	objects  []*tiled.Object
	pictures map[pictureKey]*Picture // in this frame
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
	*Builder
	ink
	tiles   *tiled.Map
	layer   *tiled.Layer
	visible geom.Rect // in the layer's pixels
	tint    geom.Color
	density float32 // pixels of the target to one of the layer
}

func (b *Builder) paintTilemaps(s *stage) {
	if b.scratch.edits == nil {
		b.scratch = tileScratch{edits: map[image.Point]tiled.GID{}, pictures: map[pictureKey]*Picture{}, surveys: map[asset.Map]*survey{}}
	}
	clear(b.scratch.pictures)
	for e, tilemap := range world.Reader[scene.Tilemap](b.view).All() {
		if tilemap.Hidden || tilemap.Map == 0 || !b.shows(&s.shot.Eye, e) {
			continue
		}
		if m := load(b, tiled.Maps, asset.ID(tilemap.Map)); m != nil {
			b.paintMap(s, e, tilemap, m)
		}
	}
}

func (b *Builder) paintMap(s *stage, e world.Entity, tilemap *scene.Tilemap, m *tiled.Map) {
	eye := &s.shot.Eye
	toWorld := b.place(e).Mul(tilemap.Space(m.TileWidth).Mat4())
	nearness := toWorld.Translation().Z
	visible, density := m.Bounds(), 2*s.density
	if s.billboard {
		nearness = -math.MaxFloat32 // a floor or a backdrop, which billboards stand before
	} else {
		visible, density = toWorld.Affine().Inverse().Rect(s.bounds), toWorld.Affine().Y.Len()*s.density/s.pixel(geom.Vec3{})
	}
	for _, layer := range m.Layers {
		if !layer.Visible || layer.Kind == tiled.GroupLayer {
			continue
		}
		shift := layer.Offset
		if !s.billboard {
			shift = shift.Add(visible.Center().Sub(m.ParallaxOrigin).Mul(geom.V2(1, 1).Sub(layer.Parallax)))
			if s.grid != 0 && shift != (geom.Vec2{}) {
				shift = snap(shift, s.grid/toWorld.Affine().X.Len())
			}
		}
		tint := tilemap.Color.Mul(layer.Tint)
		p := layerPainter{Builder: b, tiles: m, layer: layer, visible: visible.Move(shift.Neg()), tint: tint, density: density, ink: ink{
			order: orderAt(tilemap.Layer+int16(layer.Properties.Int("layer", 0)), nearness),
			style: Style{
				Kind: PictureQuads, Smooth: b.smooth(tilemap.Filter),
				Space: s.addSpace(eye.ViewProjection.Mul(toWorld).Mul(geom.Mat4Translate(shift.Vec3(0)))),
			},
			color: tint.Bytes(),
			owner: e,
		}}
		switch layer.Kind {
		case tiled.TileLayer:
			p.cells(tilemap.Edits.Items(b.view), b.survey(tilemap.Map, m))
		case tiled.ObjectLayer:
			p.objects(tilemap.AllObjects)
		case tiled.ImageLayer:
			p.image()
		}
	}
}

func (b *Builder) survey(id asset.Map, m *tiled.Map) *survey {
	if known := b.scratch.surveys[id]; known != nil && known.of == m {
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
	b.scratch.surveys[id] = s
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
	scratch := &p.scratch
	chunks := scratch.chunks[:0]
	for _, chunk := range all {
		if p.tiles.Area(chunk).Overlaps(area) {
			chunks = append(chunks, chunk)
		}
	}
	clear(scratch.edits)
	for _, edit := range edits {
		if x, y := int(edit.X), int(edit.Y); int(edit.Layer) == p.layer.Index && p.tiles.Cell(x, y).Overlaps(area) {
			scratch.edits[image.Pt(x, y)] = tiled.GID(edit.Tile)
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
	scratch.chunks = slices.Compact(chunks)
	return scratch.chunks
}

func (p *layerPainter) cell(at image.Point) {
	gid, edited := p.scratch.edits[at]
	if !edited {
		gid = p.layer.At(at.X, at.Y)
	}
	if tile := p.tiles.Tile(gid); tile != nil {
		p.tile(tile, p.tiles.PlaceTile(at.X, at.Y, gid))
	}
}

func (p *layerPainter) objects(all bool) {
	objects := append(p.scratch.objects[:0], p.layer.Objects...)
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
	p.scratch.objects = objects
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
	layout := p.fonts.Layout(t.Content, options)
	size := geom.V2(cmp.Or(options.Width, layout.Width), layout.Height)
	to := geom.AffineTRS(p.tiles.ObjectSpace(o).Origin, geom.Radians(o.Rotation), geom.V2(1, 1))
	if to.Origin = to.Point(o.Size.Sub(size).Mul(anchor).Round()); to.Rect(geom.Rect{Max: size}).Overlaps(p.visible) {
		p.write(layout, to, 0, p.density, ink{p.order, Style{Kind: GlyphQuads, Space: p.style.Space}, t.Color.Mul(p.tint).Bytes(), p.owner})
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
		tile = tile.At(p.elapsed())
	}
	p.quad(&tile.Picture, regionOf(tile.Source), place)
}

// quad paints part of a picture on the unit square that place moves.
func (p *layerPainter) quad(from *tiled.Picture, source scene.Region, place geom.Affine) {
	if !place.Rect(geom.RectXYWH(0, 0, 1, 1)).Overlaps(p.visible) {
		return
	}
	key := pictureKey{from.ID, from.Key.Bytes()}
	picture := p.scratch.pictures[key]
	if picture == nil {
		if p.options.Assets.Path(asset.ID(from.ID)) == "" {
			p.options.Assets.Register(from.Path)
		}
		picture = p.pictures.keyed(key)
		p.scratch.pictures[key] = picture
	}
	style := p.style
	source = picture.part(source)
	style.Picture, style.Whole = picture, style.Smooth && picture.whole(source)
	*p.pen.add(p.order, style, p.owner) = Quad{place.Origin.Vec3(0), place.X, place.Y, source, p.color}
}
