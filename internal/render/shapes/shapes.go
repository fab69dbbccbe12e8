// Package shapes paints shapes.
package shapes

import (
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Paint adds every Shape.
func Paint(src *source.Source, s *canvas.Stage) {
	shapes := world.Reader[scene.Shape](src.View)
	var p source.Pose
	for _, t := range src.View.Tables() {
		column, rows := shapes.Column(t), src.Rows(t)
		for row := range column {
			shape := &column[row]
			if shape.Hidden || shape.Size.X == 0 || shape.Size.Y == 0 || !rows.Admitted(row, &s.Shot.Eye) {
				continue
			}
			rows.Pose(row, s.Billboard, &p)
			order, style := s.Enter(&p, shape.Layer, shape.YSort), frame.Style{Kind: frame.ShapeQuads, Blend: shape.Blend}
			q := frame.Quad{Source: OutlineOf(shape), Color: shape.Color.Bytes()}
			if s.Fit(&q, &p, shape.Size, geom.Vec2{}) {
				s.Add(order.Styled(style), style, rows.Entities[row], q)
			}
		}
	}
}

// OutlineOf packs what [Quad.Outline] unpacks.
func OutlineOf(s *scene.Shape) scene.Region {
	size := s.Size.Abs()
	fraction := func(length float32) uint16 {
		return uint16(geom.Ceil(geom.Clamp(2*length/min(size.X, size.Y), 0, 1) * 0xffff))
	}
	r := scene.Region{X: fraction(s.Corner), Y: fraction(s.Stroke)}
	if r.Y == 0xffff {
		r.Y = 0 // an outline that thick leaves no hole
	}
	if s.Ellipse {
		r.W = 1
	}
	return r
}
