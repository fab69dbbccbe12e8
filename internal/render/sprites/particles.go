package sprites

import (
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// PaintParticles adds every particle.
func PaintParticles(src *source.Source, s *canvas.Stage) {
	for e, cloud := range world.Reader[drawn.Particles](src.View).All() {
		if cloud.Items.Len() == 0 || !src.Shows(&s.Shot.Eye, e) {
			continue
		}
		style := frame.Style{Kind: frame.ShapeQuads, Blend: cloud.Blend}
		shape := geom.V2(1, 1)
		q := frame.Quad{Source: frame.OutlineOf(&scene.Shape{Size: shape, Ellipse: true})}
		if cloud.Image != 0 {
			picture := src.Pictures.Get(cloud.Image)
			q.Source = picture.Part(cloud.Source)
			style.Kind = frame.PictureQuads
			style.Picture = picture
			style.Smooth = src.Smooth(cloud.Filter)
			shape.Y = float32(q.Source.H) / float32(q.Source.W)
		}
		for _, particle := range cloud.Items.Items(src.View) {
			p := source.Pose{At: particle.Position.AddScaled(particle.Moved, src.Alpha-1), X: geom.V2(1, 0)}
			if particle.Angle != 0 {
				p.X = geom.Direction(particle.Angle)
			}
			p.Y = p.X.Perp()
			order := s.Enter(&p, cloud.Layer, false)
			if particle.Size > 0 && s.Fit(&q, &p, shape.Scale(particle.Size), geom.Vec2{}) {
				q.Color = particle.Color
				s.Add(order.Styled(style), style, e, q)
			}
		}
	}
}
