package render

import (
	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// overlay adds an upright quad to the overlay, in front of those added so far.
// The box is in surface pixels.
func (b *Builder) overlay(s Style, box geom.Rect, source scene.Region, color geom.Color) {
	*b.pen.add(0, s, 0) = Quad{
		Origin: box.Min.Vec3(0), Across: geom.V2(box.Width(), 0), Down: geom.V2(0, box.Height()),
		Source: source, Color: color.Bytes(),
	}
}

// density is how many pixels of the target one of the surface covers.
func (b *Builder) density() float32 { return float32(b.frame.Pixels.Y) / float32(b.frame.Surface.Y) }

func (b *Builder) debugLines() {
	debug := world.Reader[scene.Debug](b.view).Resource()
	if debug == nil {
		return
	}
	eye := &b.frame.Main.Eye
	width := max(1.5/b.density(), float32(eye.Surface.Y)/720)
	for _, line := range debug.Lines.Items(b.view) {
		near, far := line.From, line.To
		nearDepth, farDepth := -eye.View.Point(near).Z, -eye.View.Point(far).Z
		if nearDepth > farDepth {
			near, far, nearDepth, farDepth = far, near, farDepth, nearDepth
		}
		if eye.Fov > 0 && nearDepth < eye.Near { // cut off what is behind the eye
			if farDepth <= eye.Near {
				continue
			}
			near = near.Lerp(far, geom.Unlerp(nearDepth, farDepth, eye.Near))
		}
		from, _ := eye.ToSurface(near)
		to, _ := eye.ToSurface(far)
		if from == to {
			continue
		}
		side := to.Sub(from).Normalize().Perp().Scale(width)
		*b.pen.add(0, Style{Kind: ShapeQuads}, 0) = Quad{
			Origin: from.AddScaled(side, -0.5).Vec3(0), Across: to.Sub(from), Down: side, Color: line.Color.Bytes(),
		}
	}
}

// notice writes text on a red band across the top. Its size follows the target
// rather than the surface, so that it can be read over a tiny one.
func (b *Builder) notice(text string) {
	if text == "" {
		return
	}
	surface := geom.V2(float32(b.frame.Surface.X), float32(b.frame.Surface.Y))
	size := geom.Round(max(13, float32(b.frame.Pixels.Y)/48)) / b.density()
	layout := b.fonts.Layout(text, font.Options{Font: font.Mono, Size: size, Width: surface.X - 2*size})
	b.overlay(Style{Kind: PlainQuads}, geom.RectXYWH(0, 0, surface.X, layout.Height+2*size), scene.Region{}, geom.Hex(0x7a1420).WithAlpha(0.94))
	b.write(layout, geom.AffineTRS(geom.V2(size, size), 0, geom.V2(1, 1)), 0, b.density(),
		ink{style: Style{Kind: GlyphQuads}, color: geom.White().Bytes()})
}
