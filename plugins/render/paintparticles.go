package render

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

func (b *Builder) paintParticles(s *stage) {
	for e, cloud := range world.Reader[scene.Particles](b.view).All() {
		if cloud.Items.Len() == 0 || !b.shows(&s.shot.Eye, e) {
			continue
		}
		style, shape := Style{Kind: ShapeQuads, Blend: cloud.Blend}, geom.V2(1, 1)
		q := Quad{Source: outlineOf(&scene.Shape{Size: shape, Ellipse: true})}
		if cloud.Image != 0 {
			picture := b.pictures.get(cloud.Image)
			q.Source = picture.part(cloud.Source)
			style.Kind, style.Picture, style.Smooth = PictureQuads, picture, b.smooth(cloud.Filter)
			style.Whole = style.Smooth && picture.whole(q.Source)
			shape.Y = float32(q.Source.H) / float32(q.Source.W)
		}
		for _, particle := range cloud.Items.Items(b.view) {
			p := pose{at: particle.Position.AddScaled(particle.Moved, b.alpha-1), x: geom.V2(1, 0)}
			if particle.Angle != 0 {
				p.x = geom.Direction(particle.Angle)
			}
			p.y = p.x.Perp()
			order := s.enter(&p, cloud.Layer, false)
			if particle.Size > 0 && s.fit(&q, &p, shape.Scale(particle.Size), geom.Vec2{}) {
				q.Color = particle.Color
				*b.pen.add(order.styled(style), style, e) = q
			}
		}
	}
}
