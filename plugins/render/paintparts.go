package render

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

func (b *Builder) paintParts(s *stage) {
	for e, parts := range world.Reader[scene.Parts](b.view).All() {
		if parts.Hidden || parts.Image == 0 || !b.shows(&s.shot.Eye, e) {
			continue
		}
		var earlier []scene.Part
		if b.previous != nil {
			if before := world.Reader[scene.Parts](b.previous).Get(e); before != nil {
				earlier = before.Items.Items(b.previous)
			}
		}
		whole := poseOf(b.place(e), s.billboard)
		style := Style{Kind: PictureQuads, Picture: b.pictures.get(parts.Image), Smooth: b.smooth(parts.Filter)}
		order := s.enter(&whole, parts.Layer, parts.YSort).styled(style) // one for all, so that they keep their sequence
		entity := geom.Affine{X: whole.x, Y: whole.y, Origin: whole.at.XY()}
		for i, part := range parts.Items.Items(b.view) {
			if i < len(earlier) && earlier[i].Source == part.Source {
				from, to := earlier[i].Place, part.Place
				part.Place = geom.Affine{X: from.X.Lerp(to.X, b.alpha), Y: from.Y.Lerp(to.Y, b.alpha), Origin: from.Origin.Lerp(to.Origin, b.alpha)}
			}
			place := entity.Mul(part.Place)
			p := pose{at: place.Origin.Vec3(whole.at.Z), x: place.X, y: place.Y.Neg()}
			q := Quad{Source: style.Picture.part(part.Source), Color: part.Color.Mul(parts.Color).Bytes()}
			if style.Blend = part.Blend; s.fit(&q, &p, geom.V2(1, 1), geom.V2(-0.5, 0.5)) {
				*b.pen.add(order, style, e) = q
			}
		}
	}
}
