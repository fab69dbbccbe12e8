package render

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// defaultTextPixels is the size of a Caption that gives none.
const defaultTextPixels = 24

func (b *Builder) paintTexts(s *stage) {
	eye := &s.shot.Eye
	for e, text := range world.Reader[scene.Caption](b.view).All() {
		if text.Hidden || text.Text == 0 || !b.shows(eye, e) {
			continue
		}
		p := poseOf(b.place(e), s.billboard && !text.Screen)
		style, pixel := Style{Kind: GlyphQuads}, float32(1)
		var at order
		if text.Screen {
			if s.shot != &b.frame.Main {
				continue
			}
			at, style.Space = orderAt(text.Layer, screenNearness), s.addSpace(surfaceSpace(eye.Surface))
			p.at.Z, p.x.Y, p.y.X = 0, -p.x.Y, -p.y.X // the surface's Y is down, as a layout's is
		} else {
			at, pixel = s.enter(&p, text.Layer, false), s.pixel(p.at)
		}
		if !(pixel > 0) {
			continue
		}

		align, anchor := alignment(text.Align)
		layout := b.fonts.Layout(text.Text.In(b.view), font.Options{
			Font: text.Font.In(b.view), Size: cmp.Or(text.Size, defaultTextPixels*pixel), Width: text.Width, Align: align,
		})
		size := geom.V2(cmp.Or(text.Width, layout.Width), layout.Height)
		down := p.y
		if !text.Screen {
			var box Quad
			if down = p.y.Neg(); !s.fit(&box, &p, size, geom.V2(anchor-0.5, 0)) {
				continue
			}
		}
		corner := p.at.XY().AddScaled(p.x, -anchor*size.X).AddScaled(down, -size.Y/2)

		// Glyphs are sharpest from a corner that is on a pixel of the target.
		var grid geom.Vec2
		if !text.Screen && eye.Fov == 0 {
			grid = s.bounds.Min
		}
		corner = snap(corner.Sub(grid), pixel/s.density).Add(grid)
		b.write(layout, geom.Affine{X: p.x, Y: down, Origin: corner}, p.at.Z, down.Len()*s.density/pixel,
			ink{at.styled(style), style, text.Color.Bytes(), e})
	}
}

// screenNearness puts text that is fixed to the surface in front of its whole layer.
const screenNearness = 1e30

// alignment is the one for package font, and how far across a line its anchor is.
func alignment(a scene.Align) (font.Align, float32) {
	switch a {
	case scene.AlignLeft:
		return font.Left, 0
	case scene.AlignRight:
		return font.Right, 1
	}
	return font.Center, 0.5
}

// ink is all that some quads share but their corners and sources.
type ink struct {
	order order
	style Style
	color [4]uint8
	owner world.Entity
}

// write adds the glyphs of a layout, which to places at a height z. One unit of the
// layout will cover about scale pixels of the target.
func (b *Builder) write(layout *font.Layout, to geom.Affine, z, scale float32, with ink) {
	b.glyphs = b.atlas.Append(b.glyphs[:0], layout, scale)
	for _, g := range b.glyphs {
		*b.pen.add(with.order, with.style, with.owner) = Quad{
			Origin: to.Point(geom.V2(g.X, g.Y)).Vec3(z),
			Across: to.X.Scale(g.Width), Down: to.Y.Scale(g.Height),
			Source: regionOf(g.Source), Color: with.color,
		}
	}
}
