package draw2d

import (
	_ "embed"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// A software rasteriser spends far longer setting up a small sprite's four vertices
// and two triangles than filling them. So there a crowd of specks is drawn as
// points, one vertex each, whose fragments find their own place in the quad.
const (
	minSpecks     = 512 // in a batch
	maxSpeckWidth = 16  // pixels, across or down
)

var (
	//go:embed speck.vert
	speckVertexSource string
	//go:embed speck.frag
	speckFragmentSource string
)

// areSpecks reports whether a batch is many small sprites, seen without perspective.
func areSpecks(c *frame.Canvas, batch frame.Batch, target image.Point) bool {
	scale := pixelsPerUnit(c.Spaces[batch.Space], target)
	// Tiles, which have a space of their own, must share their edges exactly. Mipmaps
	// need derivatives.
	if batch.Count < minSpecks || batch.Space != 0 || batch.Whole || scale == 0 ||
		batch.Kind != frame.PlainQuads && batch.Kind != frame.PictureQuads {
		return false
	}
	limit := maxSpeckWidth / scale
	for i := range batch.Count {
		q := &c.Quads[batch.First+i]
		if reach := q.Across.Abs().Add(q.Down.Abs()); reach.X > limit || reach.Y > limit {
			return false
		}
	}
	return true
}

// anyShrunk reports whether a batch may show a picture smaller than it is. If none
// does, mipmaps would change nothing, and they double a software device's work.
func anyShrunk(c *frame.Canvas, batch frame.Batch, target image.Point) bool {
	const slack = 1.001
	scale := slack * pixelsPerUnit(c.Spaces[batch.Space], target)
	return slices.ContainsFunc(c.Quads[batch.First:][:batch.Count], func(q frame.Quad) bool {
		return q.Across.Len()*scale < float32(q.Source.W) || q.Down.Len()*scale < float32(q.Source.H)
	})
}

// onPixels reports whether each quad of a batch puts every texel on exactly one pixel.
// The nearest texel is then what a linear filter would give, for half the work.
func onPixels(c *frame.Canvas, batch frame.Batch, target image.Point) bool {
	const slack = 1.0 / 512 // of a pixel, which is under a step of colour
	toClip, half := &c.Spaces[batch.Space], geom.V2(float32(target.X), float32(target.Y)).Scale(0.5)
	spans := func(edge geom.Vec2, texels uint16) bool {
		e := toClip.Vector(edge.Vec3(0)).XY().Mul(half).Abs()
		return min(e.X, e.Y) < slack && geom.Abs(max(e.X, e.Y)-float32(texels)) < slack
	}
	return pixelsPerUnit(*toClip, target) != 0 && !slices.ContainsFunc(c.Quads[batch.First:][:batch.Count], func(q frame.Quad) bool {
		corner := toClip.Point(q.Origin).XY().Mul(half).Add(half)
		return !(corner.Dist(corner.Round()) < slack && spans(q.Across, q.Source.W) && spans(q.Down, q.Source.H))
	})
}

// pixelsPerUnit is how a space enlarges lengths, or 0 if that depends on their depth.
func pixelsPerUnit(toClip geom.Mat4, target image.Point) float32 {
	if toClip.Row(3) != geom.V4(0, 0, 0, 1) {
		return 0
	}
	return max(toClip.Row(0).XYZ().XY().Len()*float32(target.X), toClip.Row(1).XYZ().XY().Len()*float32(target.Y)) / 2
}
