// Package outline takes the outlines of glyphs to a rasteriser.
package outline

import (
	"image"

	opentype "github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Place returns the outline of a glyph in pixels, and a box round it with a border of one pixel.
func Place(face *opentype.Face, id opentype.GID, toPixels geom.Affine) (path []ot.Segment, box image.Rectangle) {
	outline, _ := face.GlyphDataOutline(id)
	for _, segment := range outline.Segments {
		points := segment.ArgsSlice()
		for i, p := range points {
			points[i] = ot.SegmentPoint(toPixels.Point(geom.Vec2(p)))
			x := geom.FloorInt(points[i].X)
			y := geom.FloorInt(points[i].Y)
			box = box.Union(image.Rect(x-1, y-1, x+2, y+2))
		}
		path = append(path, segment)
	}
	return path, box
}

// Trace readies a rasteriser to fill a path, with its origin at the corner of the box round that.
func Trace(z *vector.Rasterizer, path []ot.Segment, box image.Rectangle) {
	z.Reset(box.Dx(), box.Dy())
	dx, dy := float32(box.Min.X), float32(box.Min.Y)
	for _, segment := range path {
		p, q, r := segment.Args[0], segment.Args[1], segment.Args[2]
		switch segment.Op {
		case ot.SegmentOpMoveTo:
			z.ClosePath()
			z.MoveTo(p.X-dx, p.Y-dy)
		case ot.SegmentOpLineTo:
			z.LineTo(p.X-dx, p.Y-dy)
		case ot.SegmentOpQuadTo:
			z.QuadTo(p.X-dx, p.Y-dy, q.X-dx, q.Y-dy)
		case ot.SegmentOpCubeTo:
			z.CubeTo(p.X-dx, p.Y-dy, q.X-dx, q.Y-dy, r.X-dx, r.Y-dy)
		}
	}
	z.ClosePath()
}
