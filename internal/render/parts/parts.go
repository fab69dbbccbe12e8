// Package parts paints the pieces of 2D rigs.
package parts

import (
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Paint adds the parts of every entity that has some.
func Paint(src *source.Source, s *canvas.Stage) {
	for e, parts := range world.Reader[scene.Parts](src.View).All() {
		if parts.Hidden || parts.Image == 0 || !src.Shows(&s.Shot.Eye, e) {
			continue
		}
		var earlier []scene.Part
		if src.Previous != nil {
			if before := world.Reader[scene.Parts](src.Previous).Get(e); before != nil {
				earlier = before.Items.Items(src.Previous)
			}
		}
		whole := source.PoseOf(src.Place(e), s.Billboard)
		style := frame.Style{Kind: frame.PictureQuads, Picture: src.Pictures.Get(parts.Image), Smooth: src.Smooth(parts.Filter)}
		order := s.Enter(&whole, parts.Layer, parts.YSort).Styled(style) // one for all, so that they keep their sequence
		entity := geom.Affine{X: whole.X, Y: whole.Y, Origin: whole.At.XY()}
		for i, part := range parts.Items.Items(src.View) {
			if i < len(earlier) && earlier[i].Source == part.Source {
				from, to := earlier[i].Place, part.Place
				part.Place = geom.Affine{X: from.X.Lerp(to.X, src.Alpha), Y: from.Y.Lerp(to.Y, src.Alpha), Origin: from.Origin.Lerp(to.Origin, src.Alpha)}
			}
			place := entity.Mul(part.Place)
			p := source.Pose{At: place.Origin.Vec3(whole.At.Z), X: place.X, Y: place.Y.Neg()}
			q := frame.Quad{Source: style.Picture.Part(part.Source), Color: part.Color.Mul(parts.Color).Bytes()}
			style.Blend = part.Blend
			if s.Fit(&q, &p, geom.V2(1, 1), geom.V2(-0.5, 0.5)) {
				s.Add(order, style, e, q)
			}
		}
	}
}
