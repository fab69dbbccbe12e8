package tiles

import (
	"hash/maphash"
	"image"
	"image/color"
	"maps"

	"github.com/ogkernel/ogkernel/internal/asset/blend"
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Most blend modes need the colour that is behind a pixel, which a shader cannot read. A layer in such a mode is
// baked instead: a block at a time, it is mixed here with the layers below it, and the result is drawn as normal.
const (
	blockSide = 256 // in pixels of the map
	maxBlocks = 256 // in view, for one layer
	keptTurns = 256 // for which a block outlives its last use
)

var (
	bakedModes = map[string]blend.Mode{
		"overlay": blend.Overlay, "darken": blend.Darken, "lighten": blend.Lighten,
		"color-dodge": blend.ColorDodge, "color-burn": blend.ColorBurn,
		"hard-light": blend.HardLight, "soft-light": blend.SoftLight,
		"difference": blend.Difference, "exclusion": blend.Exclusion,
	}
	gpuModes = map[string]blend.Mode{"add": blend.Add, "multiply": blend.Multiply, "screen": blend.Screen}
)

func modeOf(layer *mapdata.Layer) blend.Mode {
	return max(bakedModes[layer.Blend], gpuModes[layer.Blend])
}

// paintBaked reports false if too much of the layer is in view.
func (p *layerPainter) paintBaked(mode blend.Mode) bool {
	area := p.visible
	if p.layer.Kind == mapdata.TileLayer {
		area = area.Intersect(p.layer.Grid.Area(p.view.edits.Bounds(p.layer)).Grow(p.view.Overhang()))
	}
	if area.Empty() {
		return true
	}
	grid := mapdata.Grid{Orientation: mapdata.Orthogonal, TileWidth: blockSide, TileHeight: blockSide}
	blocks := grid.Covering(area)
	if max(blocks.Dx(), blocks.Dy()) > maxBlocks || blocks.Dx()*blocks.Dy() > maxBlocks {
		p.src.Assets.PastLimit("blocks of a blended map layer in view", maxBlocks)
		return false
	}
	style := p.style
	style.Kind = frame.PictureQuads
	for i := range blocks.Dx() * blocks.Dy() {
		block := grid.Cell(blocks.Min.X+i%blocks.Dx(), blocks.Min.Y+i/blocks.Dx())
		style.Picture = p.bakeBlock(block, mode)
		if style.Picture != nil {
			p.view.stage.Add(p.order, style, p.view.owner, frame.Quad{
				Origin: block.Min.Vec3(0),
				Across: geom.V2(blockSide, 0),
				Down:   geom.V2(0, blockSide),
				Source: scene.Region{W: blockSide, H: blockSide},
				Color:  p.view.tilemap.Color.Bytes(),
			})
		}
	}
	return true
}

// bakeBlock returns nil for a block in which the layer has nothing.
func (p *layerPainter) bakeBlock(block geom.Rect, mode blend.Mode) *frame.Picture {
	b := &p.baker
	b.stamps = b.stamps[:0]
	p.collectLayer(p.layer, block, blend.Normal)
	own := len(b.stamps)
	if own == 0 {
		return nil
	}
	for _, below := range p.view.Layers[:p.layer.Index] {
		if below.Visible {
			p.collectLayer(below, block.Move(p.view.shift(p.layer).Sub(p.view.shift(below))), modeOf(below))
		}
	}
	return b.bake(own, mode, p.turn)
}

// collectLayer gives the baker what a layer has in a block of its own pixels.
func (p *Painter) collectLayer(layer *mapdata.Layer, block geom.Rect, mode blend.Mode) {
	p.baker.mode = mode
	collector := layerPainter{Painter: p, layer: layer, visible: block, tint: layer.Tint, collect: true}
	collector.paintAll()
}

// baker bakes blocks. It knows them by what goes into them, so edits and animations need no telling.
type baker struct {
	stamps []placed
	mode   blend.Mode // of those being added
	hash   maphash.Hash
	blocks map[uint64]*bakedBlock
}

// placed is a stamp, from the corner of a block.
type placed struct {
	picture *frame.Picture // nil for a plain rectangle
	source  scene.Region
	place   geom.Affine
	color   [4]uint8
	mode    blend.Mode
}

type bakedBlock struct {
	picture *frame.Picture
	used    uint64
}

func (b *baker) add(picture *frame.Picture, q frame.Quad, corner geom.Vec2) {
	place := geom.Affine{X: q.Across, Y: q.Down, Origin: q.Origin.XY().Sub(corner)}
	b.stamps = append(b.stamps, placed{picture, q.Source, place, q.Color, b.mode})
}

// sweep lets go of the blocks that have not been used for a while; or, when there are many, in the last turn.
func (b *baker) sweep(turn uint64) {
	kept := uint64(keptTurns)
	if len(b.blocks) > maxBlocks {
		kept = 1
	}
	maps.DeleteFunc(b.blocks, func(_ uint64, block *bakedBlock) bool { return block.used+kept < turn })
}

// bake mixes the first few stamps, which are a layer's own, with the rest, which lie below them.
func (b *baker) bake(own int, mode blend.Mode, turn uint64) *frame.Picture {
	b.hash.Reset()
	maphash.WriteComparable(&b.hash, [2]int{own, int(mode)})
	for i := range b.stamps {
		maphash.WriteComparable(&b.hash, b.stamps[i])
	}
	key := b.hash.Sum64()
	if b.blocks[key] == nil {
		layer := draw(b.stamps[:own])
		backdrop := draw(b.stamps[own:])
		for i := range blockSide * blockSide {
			x := i % blockSide
			y := i / blockSide
			if above, below := layer.NRGBAAt(x, y), backdrop.NRGBAAt(x, y); above.A != 0 {
				layer.SetNRGBA(x, y, blend.Lerp(above, mode.Mix(below, above), int(below.A)))
			}
		}
		if b.blocks == nil {
			b.blocks = map[uint64]*bakedBlock{}
		}
		b.blocks[key] = &bakedBlock{picture: source.NewPicture(0, layer)}
	}
	b.blocks[key].used = turn
	return b.blocks[key].picture
}

func draw(stamps []placed) *image.NRGBA {
	block := image.NewNRGBA(image.Rect(0, 0, blockSide, blockSide))
	for _, m := range stamps {
		toUnit := m.place.Inverse()
		box := m.place.Rect(mapdata.UnitSquare).Intersect(geom.RectXYWH(0, 0, blockSide, blockSide))
		for y := geom.FloorInt(box.Min.Y); y < geom.CeilInt(box.Max.Y); y++ {
			for x := geom.FloorInt(box.Min.X); x < geom.CeilInt(box.Max.X); x++ {
				if c := m.at(toUnit.Point(geom.V2(float32(x)+0.5, float32(y)+0.5))); c.A != 0 {
					block.SetNRGBA(x, y, m.mode.Apply(block.NRGBAAt(x, y), c, 255))
				}
			}
		}
	}
	return block
}

// at returns the colour at a point of the unit square.
func (m *placed) at(unit geom.Vec2) color.NRGBA {
	if !(unit.X >= 0 && unit.X < 1 && unit.Y >= 0 && unit.Y < 1) {
		return color.NRGBA{}
	}
	c := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	if m.picture != nil && m.picture.Pixels != nil {
		x := geom.FloorInt(unit.X * float32(m.source.W))
		y := geom.FloorInt(unit.Y * float32(m.source.H))
		c = m.picture.Pixels.NRGBAAt(int(m.source.X)+x, int(m.source.Y)+y)
	}
	tint := func(v, by uint8) uint8 { return uint8(blend.Scale(int(v), int(by))) }
	return color.NRGBA{
		R: tint(c.R, m.color[0]),
		G: tint(c.G, m.color[1]),
		B: tint(c.B, m.color[2]),
		A: tint(c.A, m.color[3]),
	}
}
