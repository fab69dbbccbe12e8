package render

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// uiState is what a builder keeps for drawing the UI.
type uiState struct {
	uiShape *scene.UIShape // the one being drawn
	uiClip  geom.Rect      // its clip, in pixels of the target
}

// ui adds the UI to the overlay. Corners, shadows and icons are masks in the
// glyph atlas, and quads are clipped here, so a menu is one batch with its text.
// Below, lengths are in pixels of the target, on which everything is aligned.
func (b *Builder) ui() {
	u := world.Reader[scene.UI](b.view).Resource()
	if u == nil {
		return
	}
	b.frame.Caret = u.Caret
	for _, list := range u.Fonts.Items(b.view) {
		b.fonts.Layout("", font.Options{Font: list.In(b.view)})
	}
	for _, e := range u.Elements.Items(b.view) {
		if box := e.Box.Intersect(e.Clip); e.Opaque && !box.Empty() {
			b.frame.covers = append(b.frame.covers, box)
		}
	}
	shapes := u.Shapes.Items(b.view)
	for i := range shapes {
		s := &shapes[i]
		b.uiShape, b.uiClip = s, b.toTarget(s.Clip)
		switch box := b.toTarget(s.Box); s.Kind {
		case scene.UIBox:
			b.uiBox(box, s.Radius*b.density(), s.Stroke*b.density(), s.Blur*b.density())
		case scene.UIText:
			b.uiText(box.Min, s)
		case scene.UIImage:
			b.uiImage(box, s)
		case scene.UIIcon:
			b.uiIcon(box, s.Text)
		}
	}
}

func (b *Builder) toTarget(r geom.Rect) geom.Rect {
	return geom.Rect{Min: r.Min.Scale(b.density()).Round(), Max: r.Max.Scale(b.density()).Round()}
}

// uiQuad draws as much of a quad as the current shape's clip lets through.
func (b *Builder) uiQuad(style Style, box geom.Rect, source image.Rectangle) {
	shown := box.Intersect(b.uiClip)
	if shown.Empty() {
		return
	}
	if shown != box {
		texels := geom.V2(float32(source.Dx()), float32(source.Dy())).Div(box.Size())
		from, to := shown.Min.Sub(box.Min).Mul(texels), shown.Max.Sub(box.Min).Mul(texels)
		const slack = 0.01
		source = image.Rect(geom.FloorInt(from.X+slack), geom.FloorInt(from.Y+slack), geom.CeilInt(to.X-slack), geom.CeilInt(to.Y-slack)).Add(source.Min)
	}
	toSurface := 1 / b.density()
	b.overlay(style, geom.Rect{Min: shown.Min.Scale(toSurface), Max: shown.Max.Scale(toSurface)}, regionOf(source), b.uiShape.Color)
}

// uiSlices draws a picture in nine parts, so that a rim of it, that many texels
// wide and drawn that many pixels wide, keeps its shape.
func (b *Builder) uiSlices(style Style, box geom.Rect, source image.Rectangle, texels int, pixels float32, hollow bool) {
	cuts := func(lo, hi float32, first, last int) ([4]float32, [4]int) {
		rim := min(pixels, (hi-lo)/2)
		part := geom.RoundInt(float32(texels) * rim / pixels)
		return [4]float32{lo, lo + rim, hi - rim, hi}, [4]int{first, first + part, last - part, last}
	}
	xs, us := cuts(box.Min.X, box.Max.X, source.Min.X, source.Max.X)
	ys, vs := cuts(box.Min.Y, box.Max.Y, source.Min.Y, source.Max.Y)
	for row := range 3 {
		for column := range 3 {
			if !hollow || row != 1 || column != 1 {
				b.uiQuad(style, geom.Rect{Min: geom.V2(xs[column], ys[row]), Max: geom.V2(xs[column+1], ys[row+1])},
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

func (b *Builder) uiBox(box geom.Rect, radius, stroke, blur float32) {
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
		b.uiQuad(Style{Kind: PlainQuads}, box, image.Rectangle{})
		return
	}
	// The mask is the smallest such box, with a clear margin, and a middle that
	// is even enough to stretch.
	margin := soft + 1
	rim := margin + max(r, line) + soft + 1
	side := 2*rim + 1
	key := boxMask | uint64(r)<<32 | uint64(line)<<16 | uint64(soft)
	source := b.atlas.Mask(key, image.Pt(side, side), func(x, y int) float32 {
		q := geom.V2(float32(x-rim), float32(y-rim)).Abs().Sub(geom.V2(1, 1).Scale(float32(rim-margin-r) + 0.5))
		outside := q.Max(geom.Vec2{}).Len() + min(max(q.X, q.Y), 0) - float32(r)
		if line > 0 {
			outside = max(outside, -outside-float32(line))
		}
		return geom.Smoothstep(-float32(soft)-0.5, float32(soft)+0.5, -outside)
	})
	if !source.Empty() {
		b.uiSlices(Style{Kind: GlyphQuads}, box.Grow(float32(margin)*texel), source, rim, float32(rim)*texel, line > 0)
	}
}

func (b *Builder) uiText(corner geom.Vec2, s *scene.UIShape) {
	layout := b.fonts.Layout(s.Text.In(b.view), font.Options{
		Font: s.Font.In(b.view), Size: s.Size, LineHeight: s.LineHeight, Width: s.Wrap, Align: s.Align,
	})
	density := b.density()
	b.glyphs = b.atlas.Append(b.glyphs[:0], layout, density)
	for _, g := range b.glyphs {
		b.uiQuad(Style{Kind: GlyphQuads}, geom.RectXYWH(g.X*density, g.Y*density, g.Width*density, g.Height*density).Move(corner), g.Source)
	}
}

func (b *Builder) uiImage(box geom.Rect, s *scene.UIShape) {
	picture := b.pictures.get(s.Image)
	style := Style{Kind: PictureQuads, Picture: picture, Smooth: b.smooth(scene.FilterDefault)}
	source := image.Rectangle{Max: picture.Size}
	if rim := min(geom.RoundInt(s.Slice), (min(picture.Size.X, picture.Size.Y)-1)/2); rim > 0 && s.Radius > 0 {
		b.uiSlices(style, box, source, rim, geom.Ceil(s.Radius*b.density()), false)
		return
	}
	style.Whole = box.Intersect(b.uiClip) == box
	b.uiQuad(style, box, source)
}
