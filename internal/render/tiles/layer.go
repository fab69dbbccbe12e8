package tiles

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/text"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxRepeats bounds how often a repeating image layer is drawn along one axis.
const maxRepeats = 256

// layerPainter paints one layer of a map. Its quads are in the map's own pixels, whole numbers that floats hold
// exactly, so that neighbouring tiles share their corners to the bit and no seam can open.
type layerPainter struct {
	*Painter
	layer   *mapdata.Layer
	order   canvas.Order
	style   frame.Style
	visible geom.Rect // in the layer's pixels
	tint    geom.Color
	collect bool // stamps go to the baker, and are not drawn
}

func (p *layerPainter) paintAll() {
	switch p.layer.Kind {
	case mapdata.TileLayer:
		p.paintCells()
	case mapdata.ObjectLayer:
		p.paintObjects()
	case mapdata.ImageLayer:
		p.paintImages()
	}
}

func (p *layerPainter) paintObjects() {
	p.objects = append(p.objects[:0], p.layer.Objects...)
	if p.layer.TopDown {
		slices.SortStableFunc(p.objects, func(a, b *mapdata.Object) int {
			return cmp.Compare(a.Space.Origin.Y, b.Space.Origin.Y)
		})
	}
	for _, o := range p.objects {
		if !o.Visible || !p.view.tilemap.AllObjects && o.Class != "" {
			continue
		}
		if tile := p.view.Tile(o.GID); tile != nil {
			stamp := p.stampOf(tile, o.TileBox)
			stamp.Color.A = o.Opacity
			p.paint(&stamp)
		} else if o.Shape == mapdata.Label && !p.collect {
			p.paintLabel(o)
		}
	}
	clear(p.objects) // so as not to keep the map alive
}

// paintLabel writes a text object in a built-in font, upright on any kind of map.
func (p *layerPainter) paintLabel(o *mapdata.Object) {
	options, anchor := textOptions(o)
	layout := p.text.Fonts.Layout(o.Text.Content, options)
	size := geom.V2(cmp.Or(options.Width, layout.Width), layout.Height)
	to := geom.AffineTRS(o.Space.Origin, geom.Radians(o.Rotation), geom.V2(1, 1))
	to.Origin = to.Point(o.Size.Sub(size).Mul(anchor).Round())
	if !to.Rect(geom.Rect{Max: size}).Overlaps(p.visible) {
		return
	}
	color := o.Text.Color.Mul(p.tint)
	color.A *= o.Opacity
	style := frame.Style{Kind: frame.GlyphQuads, Space: p.style.Space, Blend: p.style.Blend}
	ink := text.Ink{Order: p.order, Style: style, Color: color.Bytes(), Owner: p.view.owner}
	p.text.Write(p.view.stage.Pen, layout, to, 0, p.view.density, ink)
}

// textOptions also returns the share of the box's spare room that comes before the text.
func textOptions(o *mapdata.Object) (options font.Options, anchor geom.Vec2) {
	options = font.Options{Size: float32(o.Text.PixelSize), Align: font.Left}
	switch o.Text.HAlign {
	case "center":
		options.Align = font.Center
		anchor.X = 0.5
	case "right":
		options.Align = font.Right
		anchor.X = 1
	}
	switch o.Text.VAlign {
	case "center":
		anchor.Y = 0.5
	case "bottom":
		anchor.Y = 1
	}
	if o.Text.Bold {
		options.Font = font.Bold
	} else if o.Text.Italic {
		options.Font = font.Italic
	}
	if o.Text.Wrap {
		options.Width = o.Size.X
	}
	return options, anchor
}

func (p *layerPainter) paintImages() {
	for _, stamp := range p.layer.Stamps {
		corner := stamp.Place.Origin
		size := stamp.Place.Vector(geom.V2(1, 1))
		left, right := repeats(p.layer.RepeatX, p.visible.Min.X, p.visible.Max.X, size.X)
		top, bottom := repeats(p.layer.RepeatY, p.visible.Min.Y, p.visible.Max.Y, size.Y)
		for y := top; y <= bottom; y++ {
			for x := left; x <= right; x++ {
				stamp.Place.Origin = corner.Add(geom.V2(float32(x), float32(y)).Mul(size))
				p.paint(&stamp)
			}
		}
	}
}

// repeats returns the first and the last copy of a picture that are between low and high along one axis.
func repeats(repeat bool, low, high, side float32) (first, last int) {
	if !repeat {
		return 0, 0
	}
	first = geom.FloorInt(low / side)
	return first, min(geom.FloorInt(high/side), first+maxRepeats)
}

// stampOf returns the picture that a tile shows now, in a place.
func (p *layerPainter) stampOf(tile *mapdata.Tile, place geom.Affine) mapdata.Stamp {
	if len(tile.Animation) > 0 {
		tile = tile.At(p.src.Elapsed())
	}
	return mapdata.Stamp{Picture: tile.Picture, Source: tile.Source, Place: place, Color: geom.White()}
}

func (p *layerPainter) paint(stamp *mapdata.Stamp) {
	if !stamp.Place.Rect(mapdata.UnitSquare).Overlaps(p.visible) {
		return
	}
	style := p.style
	style.Kind = frame.PlainQuads
	quad := frame.Quad{
		Origin: stamp.Place.Origin.Vec3(0),
		Across: stamp.Place.X,
		Down:   stamp.Place.Y,
		Color:  stamp.Color.Mul(p.tint).Bytes(),
	}
	if stamp.Picture != nil {
		style.Kind = frame.PictureQuads
		style.Picture = p.picture(stamp.Picture)
		quad.Source = style.Picture.Part(frame.RegionOf(stamp.Source))
	}
	if p.collect {
		p.baker.add(style.Picture, quad, p.visible.Min)
	} else {
		p.view.stage.Add(p.order, style, p.view.owner, quad)
	}
}
