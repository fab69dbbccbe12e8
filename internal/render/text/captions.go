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
func (w *Writer) PaintCaptions(s *canvas.Stage) {
	src := w.Source
	for e, caption := range world.Reader[scene.Caption](src.View).All() {
		switch {
		case caption.Hidden || caption.Text == 0 || !src.Shows(&s.Shot.Eye, e):
		case !caption.Screen:
			w.paintInWorld(s, e, caption)
		case s.Shot == &src.Frame.Main:
			w.paintOnScreen(s, e, caption)
		}
	}
}

func (w *Writer) paintInWorld(s *canvas.Stage, e world.Entity, caption *scene.Caption) {
	pose := source.PoseOf(w.Source.Place(e), s.Billboard)
	order := s.Enter(&pose, caption.Layer, false)
	pixel := s.Pixel(pose.At)
	if !(pixel > 0) {
		return
	}
	box := w.layOut(caption, pixel)
	var bounds frame.Quad
	if !s.Fit(&bounds, &pose, box.size, geom.V2(box.anchor-0.5, 0)) {
		return
	}
	var onGrid geom.Vec2
	if s.Shot.Eye.Fov == 0 {
		onGrid = s.Bounds.Min
	}
	to := box.place(geom.Affine{X: pose.X, Y: pose.Y.Neg(), Origin: pose.At.XY()}, onGrid, pixel/s.Density)
	style := frame.Style{Kind: frame.GlyphQuads}
	ink := Ink{Order: order.Styled(style), Style: style, Color: caption.Color.Bytes(), Owner: e}
	w.Write(s.Pen, box.layout, to, pose.At.Z, to.Y.Len()*s.Density/pixel, ink)
}

func (w *Writer) paintOnScreen(s *canvas.Stage, e world.Entity, caption *scene.Caption) {
	axes := w.Source.Place(e).Affine()
	axes.X.Y = -axes.X.Y // the surface's Y is down, as a layout's is
	axes.Y.X = -axes.Y.X
	box := w.layOut(caption, 1)
	to := box.place(axes, geom.Vec2{}, 1/s.Density)
	style := frame.Style{Kind: frame.GlyphQuads, Space: s.AddSpace(canvas.SurfaceSpace(s.Shot.Eye.Surface))}
	order := canvas.OrderAt(caption.Layer, screenNearness)
	ink := Ink{Order: order.Styled(style), Style: style, Color: caption.Color.Bytes(), Owner: e}
	w.Write(s.Pen, box.layout, to, 0, to.Y.Len()*s.Density, ink)
}

// textBox is a caption's text, laid out.
type textBox struct {
	layout *font.Layout
	size   geom.Vec2
	anchor float32 // how far across it the entity's origin is
}

// layOut is given the side of a surface pixel, in the caption's units.
func (w *Writer) layOut(caption *scene.Caption, pixel float32) textBox {
	view := w.Source.View
	align, anchor := alignment(caption.Align)
	layout := w.Fonts.Layout(caption.Text.In(view), font.Options{
		Font:  caption.Font.In(view),
		Size:  cmp.Or(caption.Size, defaultTextPixels*pixel),
		Width: caption.Width,
		Align: align,
	})
	return textBox{layout, geom.V2(cmp.Or(caption.Width, layout.Width), layout.Height), anchor}
}

// place moves an entity's axes, whose Y is down, to the box's top left corner. Glyphs are sharpest from a corner
// that is on a pixel of the target, so it is given one such point, and the side of a pixel.
func (b *textBox) place(axes geom.Affine, onGrid geom.Vec2, pixel float32) geom.Affine {
	corner := axes.Origin.AddScaled(axes.X, -b.anchor*b.size.X).AddScaled(axes.Y, -b.size.Y/2)
	axes.Origin = canvas.Snap(corner.Sub(onGrid), pixel).Add(onGrid)
	return axes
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
