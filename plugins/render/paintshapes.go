package render

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

func (b *Builder) paintShapes(s *stage) {
	shapes := world.Reader[scene.Shape](b.view)
	var p pose
	for _, t := range b.view.Tables() {
		column, rows := shapes.Column(t), b.rows(t)
		for row := range column {
			shape := &column[row]
			if shape.Hidden || shape.Size.X == 0 || shape.Size.Y == 0 || !rows.admitted(row, &s.shot.Eye) {
				continue
			}
			rows.pose(row, s.billboard, &p)
			order, style := s.enter(&p, shape.Layer, shape.YSort), Style{Kind: ShapeQuads, Blend: shape.Blend}
			q := Quad{Source: outlineOf(shape), Color: shape.Color.Bytes()}
			if s.fit(&q, &p, shape.Size, geom.Vec2{}) {
				*b.pen.add(order.styled(style), style, rows.entities[row]) = q
			}
		}
	}
}

// outlineOf packs what [Quad.Outline] unpacks.
func outlineOf(s *scene.Shape) scene.Region {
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
