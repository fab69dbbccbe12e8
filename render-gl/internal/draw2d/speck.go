package draw2d

import (
	_ "embed"
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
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
func areSpecks(c *scene.Canvas, batch scene.Batch, target image.Point) bool {
	toClip := c.Spaces[batch.Space]
	// Tiles, which have a space of their own, must share their edges exactly. Mipmaps
	// need derivatives.
	if batch.Count < minSpecks || batch.Space != 0 || batch.Whole || toClip.Row(3) != geom.V4(0, 0, 0, 1) ||
		batch.Kind != scene.PlainQuads && batch.Kind != scene.PictureQuads {
		return false
	}
	pixelsPerUnit := max(toClip.Row(0).XYZ().Len()*float32(target.X), toClip.Row(1).XYZ().Len()*float32(target.Y)) / 2
	limit := maxSpeckWidth / pixelsPerUnit
	for i := range batch.Count {
		q := &c.Quads[batch.First+i]
		if reach := q.Across.Abs().Add(q.Down.Abs()); reach.X > limit || reach.Y > limit {
			return false
		}
	}
	return true
}
