package text

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// defaultTextPixels is the size of a Caption that gives none.
const defaultTextPixels = 24

// PaintCaptions adds every Caption.
func (w *Writer) PaintCaptions(src *source.Source, s *canvas.Stage) {
	eye := &s.Shot.Eye
	for e, caption := range world.Reader[scene.Caption](src.View).All() {
		if caption.Hidden || caption.Text == 0 || !src.Shows(eye, e) {
			continue
		}
		p := source.PoseOf(src.Place(e), s.Billboard && !caption.Screen)
		style, pixel := frame.Style{Kind: frame.GlyphQuads}, float32(1)
		var at canvas.Order
		if caption.Screen {
			if s.Shot != &src.Frame.Main {
				continue
			}
			at, style.Space = canvas.OrderAt(caption.Layer, screenNearness), s.AddSpace(canvas.SurfaceSpace(eye.Surface))
			p.At.Z, p.X.Y, p.Y.X = 0, -p.X.Y, -p.Y.X // the surface's Y is down, as a layout's is
		} else {
			at, pixel = s.Enter(&p, caption.Layer, false), s.Pixel(p.At)
		}
		if !(pixel > 0) {
			continue
		}

		align, anchor := alignment(caption.Align)
		layout := w.Fonts.Layout(caption.Text.In(src.View), font.Options{
			Font: caption.Font.In(src.View), Size: cmp.Or(caption.Size, defaultTextPixels*pixel), Width: caption.Width, Align: align,
		})
		size := geom.V2(cmp.Or(caption.Width, layout.Width), layout.Height)
		down := p.Y
		if !caption.Screen {
			var box frame.Quad
			down = p.Y.Neg()
			if !s.Fit(&box, &p, size, geom.V2(anchor-0.5, 0)) {
				continue
			}
		}
		corner := p.At.XY().AddScaled(p.X, -anchor*size.X).AddScaled(down, -size.Y/2)

		// Glyphs are sharpest from a corner that is on a pixel of the target.
		var grid geom.Vec2
		if !caption.Screen && eye.Fov == 0 {
			grid = s.Bounds.Min
		}
		corner = canvas.Snap(corner.Sub(grid), pixel/s.Density).Add(grid)
		w.Write(s.Pen, layout, geom.Affine{X: p.X, Y: down, Origin: corner}, p.At.Z, down.Len()*s.Density/pixel,
			Ink{at.Styled(style), style, caption.Color.Bytes(), e})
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
