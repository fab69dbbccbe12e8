package draw2d

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// leastFiltering is the flags with which a batch that has smooth quads looks the same, and whether it needs
// mipmaps. A linear filter doubles a software device's work, and mipmaps double it again.
func leastFiltering(c *frame.Canvas, batch *frame.Batch, target image.Point) (flags frame.Flags, mipmaps bool) {
	toClip := &c.Spaces[batch.Space]
	if toClip.Row(3) != geom.V4(0, 0, 0, 1) || batch.Effect != nil {
		return batch.Flags, true
	}
	half := geom.V2(float32(target.X), float32(target.Y)).Scale(0.5)
	toPixels := geom.Affine{X: geom.V2(half.X, 0), Y: geom.V2(0, half.Y), Origin: half}.Mul(toClip.Affine())
	exact := true
	for i := range batch.Count {
		q := &c.Quads[batch.First+i]
		if q.Flags&frame.Smooth == 0 {
			continue
		}
		place := toPixels.Mul(geom.Affine{X: q.Across, Y: q.Down, Origin: q.Origin.XY()})
		if q.Flags&frame.Triangle != 0 || shrinks(place.X, q.Source.W) || shrinks(place.Y, q.Source.H) {
			return batch.Flags, true
		}
		exact = exact && place.Origin.Dist(place.Origin.Round()) < slack && spans(place.X, q.Source.W) &&
			spans(place.Y, q.Source.H)
	}
	if exact {
		return batch.Flags&^frame.Smooth | frame.Sharp, false
	}
	return batch.Flags, false
}

// slack is a share of a pixel that is under a step of colour.
const slack = 1.0 / 512

func shrinks(edge geom.Vec2, texels uint16) bool { return edge.Len()*(1+slack) < float32(texels) }

// spans reports whether an edge, in pixels, is upright and puts each texel on one pixel.
func spans(edge geom.Vec2, texels uint16) bool {
	edge = edge.Abs()
	return min(edge.X, edge.Y) < slack && geom.Abs(max(edge.X, edge.Y)-float32(texels)) < slack
}
