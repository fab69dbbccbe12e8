package overlay

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// UI adds the UI to the overlay. Corners, shadows and icons are masks in the
// glyph atlas, and quads are clipped here, so a menu is one batch with its text.
// Below, lengths are in pixels of the target, on which everything is aligned.
func (p *Painter) UI() {
	u := world.Reader[drawn.UI](p.src.View).Resource()
	if u == nil {
		return
	}
	p.src.Frame.Caret = u.Caret
	for _, list := range u.Fonts.Items(p.src.View) {
		p.text.Fonts.Layout("", font.Options{Font: list.In(p.src.View)})
	}
	for _, e := range u.Elements.Items(p.src.View) {
		if box := e.Box.Intersect(e.Clip); e.Opaque && !box.Empty() {
			p.src.Frame.Covers = append(p.src.Frame.Covers, box)
		}
	}
	shapes := u.Shapes.Items(p.src.View)
	for i := range shapes {
		s := &shapes[i]
		p.shape, p.clip = s, p.toTarget(s.Clip)
		switch box := p.toTarget(s.Box); s.Kind {
		case drawn.UIBox:
			p.box(box, s.Radius*p.src.Frame.Density(), s.Stroke*p.src.Frame.Density(), s.Blur*p.src.Frame.Density())
		case drawn.UIText:
			p.label(box.Min, s)
		case drawn.UIImage:
			p.image(box, s)
		case drawn.UIIcon:
			p.icon(box, s.Text)
		}
	}
}

func (p *Painter) toTarget(r geom.Rect) geom.Rect {
	return geom.Rect{Min: r.Min.Scale(p.src.Frame.Density()).Round(), Max: r.Max.Scale(p.src.Frame.Density()).Round()}
}

// clipped draws as much of a quad as the current shape's clip lets through.
func (p *Painter) clipped(style frame.Style, box geom.Rect, region image.Rectangle) {
	p.tinted(style, box, region, p.shape.Color)
}

// tinted is clipped, in another colour than the shape's.
func (p *Painter) tinted(style frame.Style, box geom.Rect, region image.Rectangle, color geom.Color) {
	shown := box.Intersect(p.clip)
	if shown.Empty() {
		return
	}
	if shown != box {
		texels := geom.V2(float32(region.Dx()), float32(region.Dy())).Div(box.Size())
		from := shown.Min.Sub(box.Min).Mul(texels)
		to := shown.Max.Sub(box.Min).Mul(texels)
		const slack = 0.01
		region = image.Rect(geom.FloorInt(from.X+slack), geom.FloorInt(from.Y+slack), geom.CeilInt(to.X-slack),
			geom.CeilInt(to.Y-slack)).Add(region.Min)
	}
	toSurface := 1 / p.src.Frame.Density()
	p.add(style, geom.Rect{Min: shown.Min.Scale(toSurface), Max: shown.Max.Scale(toSurface)}, frame.RegionOf(region),
		color)
}

// slices draws a picture in nine parts, so that a rim of it, that many texels
// wide and drawn that many pixels wide, keeps its shape.
func (p *Painter) slices(
	style frame.Style, box geom.Rect, region image.Rectangle, texels int, pixels float32, hollow bool,
) {
	cuts := func(lo, hi float32, first, last int) ([4]float32, [4]int) {
		rim := min(pixels, (hi-lo)/2)
		part := geom.RoundInt(float32(texels) * rim / pixels)
		return [4]float32{lo, lo + rim, hi - rim, hi}, [4]int{first, first + part, last - part, last}
	}
	xs, us := cuts(box.Min.X, box.Max.X, region.Min.X, region.Max.X)
	ys, vs := cuts(box.Min.Y, box.Max.Y, region.Min.Y, region.Max.Y)
	for row := range 3 {
		for column := range 3 {
			if !hollow || row != 1 || column != 1 {
				p.clipped(style, geom.Rect{Min: geom.V2(xs[column], ys[row]), Max: geom.V2(xs[column+1], ys[row+1])},
					image.Rect(us[column], vs[row], us[column+1], vs[row+1]))
			}
		}
	}
}

// The top bits of a mask's key say what it is of.
const (
	boxMask  = 1 << 62
	iconMask = 1 << 63
)

// maxUIRim is the most texels that a box's corner and blur take. The mask of a
// larger one is magnified.
const maxUIRim = font.MaxMaskSize/2 - 8

func (p *Painter) box(box geom.Rect, radius, stroke, blur float32) {
	half := geom.Floor(min(box.Width(), box.Height()) / 2)
	radius, stroke = min(radius, half), min(stroke, half)
	texel := max((max(radius, stroke)+2*blur)/maxUIRim, 1) // in pixels
	whole := func(length float32) int { return geom.Clamp(geom.RoundInt(length/texel), 0, maxUIRim) }
	r, soft := whole(radius), whole(blur)
	line := 0
	if stroke > 0 {
		line = max(whole(stroke), 1)
	}
	if box.Empty() || r+line+soft == 0 {
		p.clipped(frame.Style{Kind: frame.PlainQuads}, box, image.Rectangle{})
		return
	}
	// The mask is the smallest such box, with a clear margin, and a middle that
	// is even enough to stretch.
	margin := soft + 1
	rim := margin + max(r, line) + soft + 1
	side := 2*rim + 1
	key := boxMask | uint64(r)<<32 | uint64(line)<<16 | uint64(soft)
	region := p.text.Atlas.Mask(key, image.Pt(side, side), func(x, y int) float32 {
		q := geom.V2(float32(x-rim), float32(y-rim)).Abs().Sub(geom.V2(1, 1).Scale(float32(rim-margin-r) + 0.5))
		outside := q.Max(geom.Vec2{}).Len() + min(max(q.X, q.Y), 0) - float32(r)
		if line > 0 {
			outside = max(outside, -outside-float32(line))
		}
		return geom.Smoothstep(-float32(soft)-0.5, float32(soft)+0.5, -outside)
	})
	if !region.Empty() {
		p.slices(frame.Style{Kind: frame.GlyphQuads}, box.Grow(float32(margin)*texel), region, rim, float32(rim)*texel,
			line > 0)
	}
}

func (p *Painter) label(corner geom.Vec2, s *drawn.UIShape) {
	layout := p.text.Fonts.Layout(s.Text.In(p.src.View), font.Options{
		Font: s.Font.In(p.src.View), Size: s.Size, LineHeight: s.LineHeight, Width: s.Wrap, Align: font.Align(s.Align),
		Styles: s.Styles.In(p.src.View),
	})
	density := p.src.Frame.Density()
	for _, g := range p.text.Glyphs(layout, density) {
		if g.Offset < s.From || g.Offset >= s.To {
			continue
		}
		style := p.text.Style(&g, frame.Style{Kind: frame.GlyphQuads})
		color := s.Color
		if g.Color != nil { // it has its own
			color = geom.Color{R: 1, G: 1, B: 1, A: color.A}
		}
		box := geom.RectXYWH(g.X*density, g.Y*density, g.Width*density, g.Height*density)
		p.tinted(style, box.Move(corner), g.Source, color)
	}
}

func (p *Painter) image(box geom.Rect, s *drawn.UIShape) {
	picture := p.src.Pictures.Get(s.Image)
	style := frame.Style{Kind: frame.PictureQuads, Picture: picture, Smooth: p.src.Smooth(scene.FilterDefault)}
	region := image.Rectangle{Max: picture.Size}
	if rim := min(geom.RoundInt(s.Slice), (min(picture.Size.X, picture.Size.Y)-1)/2); rim > 0 && s.Radius > 0 {
		p.slices(style, box, region, rim, geom.Ceil(s.Radius*p.src.Frame.Density()), false)
		return
	}
	p.clipped(style, box, region)
}
