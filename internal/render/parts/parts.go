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
		if !parts.Hidden && parts.Image != 0 && src.Shows(&s.Shot.Eye, e) {
			paintEntity(src, s, e, parts)
		}
	}
}

func paintEntity(src *source.Source, s *canvas.Stage, e world.Entity, parts *scene.Parts) {
	picture := src.Pictures.Get(parts.Image)
	style := frame.Style{Kind: frame.PictureQuads, Picture: picture, Smooth: src.Smooth(parts.Filter)}
	whole := source.PoseOf(src.Place(e), s.Billboard)
	order := s.Enter(&whole, parts.Layer, parts.YSort).Styled(style) // one for all, so that they keep their sequence
	earlier := earlierParts(src, e)
	for i, part := range parts.Items.Items(src.View) {
		if i < len(earlier) && earlier[i].Source == part.Source {
			part.Place = between(earlier[i].Place, part.Place, src.Alpha)
		}
		place := whole.Affine().Mul(part.Place)
		pose := source.Pose{At: place.Origin.Vec3(whole.At.Z), X: place.X, Y: place.Y.Neg()}
		q := frame.Quad{Source: picture.Part(part.Source), Color: part.Color.Mul(parts.Color).Bytes()}
		style.Blend = part.Blend
		if s.Fit(&q, &pose, geom.V2(1, 1), geom.V2(-0.5, 0.5)) {
			s.Add(order, style, e, q)
		}
	}
}

// earlierParts is an entity's parts in the view that the frame moves from.
func earlierParts(src *source.Source, e world.Entity) []scene.Part {
	if src.Previous == nil {
		return nil
	}
	before := world.Reader[scene.Parts](src.Previous).Get(e)
	if before == nil {
		return nil
	}
	return before.Items.Items(src.Previous)
}

func between(from, to geom.Affine, alpha float32) geom.Affine {
	return geom.Affine{
		X:      from.X.Lerp(to.X, alpha),
		Y:      from.Y.Lerp(to.Y, alpha),
		Origin: from.Origin.Lerp(to.Origin, alpha),
	}
}
