// Package overlay paints what lies over the world: debug lines, the UI and notices.
package overlay

import (
	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/text"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Painter paints the overlay.
type Painter struct {
	src  *source.Source
	text *text.Writer
	pen  *canvas.Pen

	shape *drawn.UIShape // the one being drawn
	clip  geom.Rect      // its clip, in pixels of the target
}

// NewPainter returns a painter that adds to a pen.
func NewPainter(src *source.Source, writer *text.Writer, pen *canvas.Pen) *Painter {
	return &Painter{src: src, text: writer, pen: pen}
}

// add adds an upright quad to the overlay, in front of those added so far.
// The box is in surface pixels.
func (p *Painter) add(s frame.Style, box geom.Rect, region scene.Region, color geom.Color) {
	p.pen.Add(0, s, 0, frame.Quad{
		Origin: box.Min.Vec3(0), Across: geom.V2(box.Width(), 0), Down: geom.V2(0, box.Height()),
		Source: region, Color: color.Bytes(),
	})
}

// DebugLines adds the lines of the Debug resource.
func (p *Painter) DebugLines() {
	debug := world.Reader[scene.Debug](p.src.View).Resource()
	if debug == nil {
		return
	}
	eye := p.src.Frame.Main.Eye
	width := max(1.5/p.src.Frame.Density(), float32(eye.Surface.Y)/720)
	for _, line := range debug.Lines.Items(p.src.View) {
		near, far := line.From, line.To
		nearDepth := -eye.View.Point(near).Z
		farDepth := -eye.View.Point(far).Z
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
		p.pen.Add(0, frame.Style{Kind: frame.ShapeQuads}, 0, frame.Quad{
			Origin: from.AddScaled(side, -0.5).Vec3(0), Across: to.Sub(from), Down: side, Color: line.Color.Bytes(),
		})
	}
}

// Notice writes text on a red band across the top. Its size follows the target
// rather than the surface, so that it can be read over a tiny one.
func (p *Painter) Notice(message string) {
	if message == "" {
		return
	}
	surface := geom.V2(float32(p.src.Frame.Surface.X), float32(p.src.Frame.Surface.Y))
	size := geom.Round(max(13, float32(p.src.Frame.Pixels.Y)/48)) / p.src.Frame.Density()
	layout := p.text.Fonts.Layout(message, font.Options{Font: font.Mono, Size: size, Width: surface.X - 2*size})
	p.add(frame.Style{Kind: frame.PlainQuads}, geom.RectXYWH(0, 0, surface.X, layout.Height+2*size), scene.Region{},
		geom.Hex(0x7a1420).WithAlpha(0.94))
	p.text.Write(p.pen, layout, geom.AffineTRS(geom.V2(size, size), 0, geom.V2(1, 1)), 0, p.src.Frame.Density(),
		text.Ink{Style: frame.Style{Kind: frame.GlyphQuads}, Color: geom.White().Bytes()})
}
