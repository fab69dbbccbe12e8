// Package shapes paints boxes and ellipses, polygons, lines and arcs.
package shapes

import (
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Painter paints the shapes of a frame. The zero value is ready.
type Painter struct {
	figure   figure
	outlines outlines
	points   []geom.Vec2
	indices  []int32
}

// Paint adds every Shape, Polygon, Line and Arc.
func (p *Painter) Paint(src *source.Source, s *canvas.Stage) {
	paintBoxes(src, s)
	p.figure.src = src
	p.figure.stage = s
	p.outlines.sweep()
	for e, polygon := range world.Reader[scene.Polygon](src.View).All() {
		if !polygon.Hidden {
			p.polygon(e, polygon)
		}
	}
	for e, line := range world.Reader[scene.Line](src.View).All() {
		if !line.Hidden && line.Width > 0 {
			p.line(e, line)
		}
	}
	for e, arc := range world.Reader[scene.Arc](src.View).All() {
		if !arc.Hidden && arc.Radius > 0 && arc.Sweep != 0 {
			p.arc(e, arc)
		}
	}
}

// paintBoxes adds every Shape, as one quad whose edge the renderer finds.
func paintBoxes(src *source.Source, s *canvas.Stage) {
	shapes := world.Reader[scene.Shape](src.View)
	var pose source.Pose
	for _, t := range world.Raw(src.View).Tables() {
		column := world.Column(shapes, t)
		rows := src.Rows(t)
		for row := range column {
			shape := &column[row]
			if shape.Hidden || shape.Size.X == 0 || shape.Size.Y == 0 || !rows.Admitted(row, &s.Shot.Eye) {
				continue
			}
			rows.Pose(row, s.Billboard, &pose)
			order := s.Enter(&pose, shape.Layer, shape.YSort)
			var q frame.Quad
			if !s.Fit(&q, &pose, shape.Size, geom.Vec2{}) {
				continue
			}
			q.Source = frame.OutlineOf(shape)
			q.Color = shape.Color.Bytes()
			style := frame.Style{Kind: frame.ShapeQuads, Blend: shape.Blend, Effect: src.Effects.Of(t.Entities[row])}
			s.Add(order.Styled(style), style, t.Entities[row], q)
		}
	}
}
