package frame

import (
	"image"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Canvas is flat things, in the order in which they are drawn.
type Canvas struct {
	Quads   []Quad
	Batches []Batch
	Spaces  []geom.Mat4 // each takes some batches' quads to clip space
	Shown   []uint16    // the indices of the pictures that its quads show

	Triangles   []Corners
	Decorations []Decoration

	Owners []world.Entity // of each quad; kept only for the id pass
}

// Quad is a parallelogram, parallel to the XY plane of its batch's space. Its layout is that of a GPU instance.
//
// With the flag [Triangle] it is a triangle, and Across and Down are its other two corners rather than edges,
// so that neighbours share their corners to the bit.
type Quad struct {
	Origin       geom.Vec3    // the corner that shows the top left of Source
	Across, Down geom.Vec2    // the edges that show its top and its left side
	Source       scene.Region // in the picture or the glyph atlas; for a shape see [OutlineOf]
	Color        [4]uint8     // sRGB, with straight alpha

	Picture uint16 // an index of [Frame.Pictures]
	Flags   Flags
	Detail  uint32 // of a triangle, an index of [Canvas.Triangles]; otherwise of [Canvas.Decorations]
}

var _ [48]byte = [unsafe.Sizeof(Quad{})]byte{}

// Edges returns the two edges that leave the origin.
func (q *Quad) Edges() (across, down geom.Vec2) {
	if q.Flags&Triangle != 0 {
		return q.Across.Sub(q.Origin.XY()), q.Down.Sub(q.Origin.XY())
	}
	return q.Across, q.Down
}

// Flags say how a quad is filled. The shaders have the same numbers.
type Flags uint16

// A quad has exactly one of the first five flags.
const (
	Plain  Flags = 1 << iota // nothing but its colour
	Shape                    // a rounded box or an ellipse
	Glyph                    // its colour, masked by part of [Frame.Glyphs]
	Packed                   // part of a picture that shares a texture with others
	Loose                    // part of its batch's own picture

	Sharp     // the picture is sampled at the nearest texel
	Smooth    // or with a linear filter, and mipmaps
	Additive  // it adds to what is behind it
	Triangle  // see [Quad]
	Decorated // it has a [Decoration]

	FlagBits = iota
	Fills    = Plain | Shape | Glyph | Packed | Loose
)

// Batch is a stretch of a canvas's quads that one draw call can draw.
type Batch struct {
	State
	Shading      Shading
	Flags        Flags // of all its quads together
	First, Count int
}

// State is what the quads of a batch must have in common.
type State struct {
	Loose  *Picture    // what those with the flag [Loose] show
	Effect *Effect     // a custom shader, or nil
	Space  int32       // an index of [Canvas.Spaces]
	Blend  scene.Blend // never BlendAdd, which is a quad's flag
}

// Style is how a painter asks for a quad to be filled.
type Style struct {
	Picture *Picture // nil unless Kind is PictureQuads
	Effect  *Effect  // a custom shader, or nil
	Space   int32    // an index of [Canvas.Spaces]
	Kind    QuadKind
	Blend   scene.Blend
	Smooth  bool // sample with a linear filter rather than the nearest pixel
}

// QuadKind says what fills a quad. Where quads are level, they are drawn in this order.
type QuadKind uint8

// The kinds of quad.
const (
	ShapeQuads   QuadKind = iota // the outline that [OutlineOf] gives
	PlainQuads                   // nothing but the colour
	PictureQuads                 // part of a picture, tinted
	GlyphQuads                   // the colour, masked by part of [Frame.Glyphs]
)

// Corners is what varies over a triangle. Its layout is that of five texels on the GPU.
type Corners struct {
	Colors     [3]geom.Color // premultiplied
	UV         [3]geom.Vec2  // in fractions of the quad's Source, which repeats
	Decoration float32       // an index of [Canvas.Decorations]
	_          float32
}

// Decoration is a gradient and a mask over all that one entity draws. Both are placed in normalised device
// coordinates, so they hold in any space. Its layout is that of seven texels on the GPU.
type Decoration struct {
	ToGradient geom.Affine // to where the start is at the origin, and the end at (1, 0)
	ToMask     geom.Affine // to the mask's unit square
	Start, End geom.Color  // premultiplied

	// Of a mask that is a picture: its Source. Of one that is a shape: its half size, its corner
	// radius and its stroke, in pixels.
	MaskArea    geom.Vec4
	Radial      float32 // 1 or 0
	Mask        MaskKind
	MaskPicture float32 // an index of [Frame.Pictures]
	Outside     float32 // 1 or 0
}

// MaskKind is a float, as all of a [Decoration] is.
type MaskKind float32

// The kinds of mask.
const (
	NoMask MaskKind = iota
	BoxMask
	EllipseMask
	SharpMask
	SmoothMask
)

// RegionOf is a rectangle as a quad's Source.
func RegionOf(r image.Rectangle) scene.Region {
	return scene.Region{X: uint16(r.Min.X), Y: uint16(r.Min.Y), W: uint16(r.Dx()), H: uint16(r.Dy())}
}
