package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Particles draws many small squares that look alike. They are placed in the
// world, whatever the entity's Transform, and face a perspective camera. The
// particles module fills it in from an emitter.
type Particles struct {
	Items  world.List[Particle]
	Image  asset.Image // none draws discs
	Source Region
	Layer  int16
	Blend  Blend
	Filter Filter
	_      [4]byte
}

// Particle is one of [Particles].
type Particle struct {
	Position geom.Vec3
	Moved    geom.Vec3 // in the last tick, so that frames between ticks can place it
	Size     float32   // its width in world units
	Angle    float32
	Color    [4]uint8
}

var wantsParticles = []string{"og.Particles", "og.Parts"}

func (b *Builder) paintParticles(s *stage) {
	for e, cloud := range world.Reader[Particles](b.view).All() {
		if cloud.Items.Len() == 0 || !b.shows(&s.shot.Eye, e) {
			continue
		}
		style, shape := Style{Kind: ShapeQuads, Blend: cloud.Blend}, geom.V2(1, 1)
		q := Quad{Source: (&Shape{Size: shape, Ellipse: true}).outline()}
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
