// Package frame describes one picture of a world: cameras, ordered batches of quads, and
// culled solids with their lights. It is what builders make and renderers draw.
package frame

import (
	"image"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Frame is all that a renderer needs to draw one picture of a world. It belongs
// to the builder that made it, and is good until that builds another.
type Frame struct {
	Tick    uint64
	Surface image.Point
	Pixels  image.Point // the size at which it will be drawn

	Window scene.Window
	Title  string   // the Window's, as text
	Icon   *Picture // the Window's, or nil

	Main    Shot        // the world, through the main camera
	Overlay Canvas      // over that: debug lines, the UI, notices
	Glyphs  *font.Atlas // what batches of [GlyphQuads] sample

	Caret geom.Rect // where text is being typed; zero when none is

	Seconds     float32           // that the world has run, for shaders
	Lit         bool              // there are solids or a sky, so it is drawn in linear light
	Environment scene.Environment // with its defaults filled in
	Sky         *hdr.Image        // nil for the Environment's colours
	Look        *look.Look        // or nil
	Post        []*Effect         // in the order in which they run
	Views       []*View           // to be drawn before Main: cameras, then mirrors

	ShaderErrors []*fault.Error // why files of effects cannot be read

	Joints  []geom.Mat4 // of every skinned instance, to its model's space
	Weights []float32   // of every morphed instance's targets

	Covers []geom.Rect // the parts of the surface that the UI hides, in its pixels
}

// Shot is what one camera sees.
type Shot struct {
	Eye    scene.Eye
	Canvas Canvas

	Opaque  DrawList
	Blended DrawList // from the back to the front
	Lights  []PlacedLight
	Shadows []ShadowMap

	Seen []int32 // indices of the solids that were gathered
}

// Canvas is flat things, in the order in which they are drawn.
type Canvas struct {
	Quads   []Quad
	Batches []Batch
	Spaces  []geom.Mat4 // each takes some batches' quads to clip space

	Owners []world.Entity // of each quad; kept only for the id pass
}

// Quad is a parallelogram, parallel to the XY plane of its batch's space. Its
// layout is that of a GPU instance.
type Quad struct {
	Origin       geom.Vec3    // the corner that shows the top left of Source
	Across, Down geom.Vec2    // the edges that show its top and its left side
	Source       scene.Region // in the picture or the glyph atlas; for a shape see [Quad.Outline]
	Color        [4]uint8     // sRGB, with straight alpha
}

var _ [40]byte = [unsafe.Sizeof(Quad{})]byte{}

// Outline unpacks the Source of a quad in a batch of [ShapeQuads]. The corner
// radius and the stroke are fractions of half the quad's shorter side.
func (q *Quad) Outline() (corner, stroke float32, ellipse bool) {
	return float32(q.Source.X) / 0xffff, float32(q.Source.Y) / 0xffff, q.Source.W != 0
}

// Batch is a stretch of a canvas's quads that one draw call can draw.
type Batch struct {
	Style
	First, Count int
}

// Style is what the quads of a batch have in common.
type Style struct {
	Picture *Picture // nil unless Kind is PictureQuads
	Effect  *Effect  // a sprite's custom shader, or nil
	Space   int32    // an index of [Canvas.Spaces]
	Kind    QuadKind
	Blend   scene.Blend
	Smooth  bool // sample with a linear filter rather than the nearest pixel
	Whole   bool // each quad shows all of the picture, so mipmaps cannot bleed
}

// QuadKind says what fills a quad.
type QuadKind uint8

// The kinds of quad.
const (
	ShapeQuads   QuadKind = iota // the outline that [Quad.Outline] gives
	PlainQuads                   // nothing but the colour
	PictureQuads                 // part of a picture, tinted
	GlyphQuads                   // the colour, masked by part of [Frame.Glyphs]
)

// RegionOf is a rectangle as a quad's Source.
func RegionOf(r image.Rectangle) scene.Region {
	return scene.Region{X: uint16(r.Min.X), Y: uint16(r.Min.Y), W: uint16(r.Dx()), H: uint16(r.Dy())}
}

// Density is how many pixels of the target one of the surface covers.
func (f *Frame) Density() float32 { return float32(f.Pixels.Y) / float32(f.Surface.Y) }

// InOutline reports whether a quad of [ShapeQuads] is filled at a point, given in
// fractions of Across and Down. It follows the distance function of render-gl's shader.
func (q *Quad) InOutline(at geom.Vec2) bool {
	corner, stroke, ellipse := q.Outline()
	half := geom.V2(q.Across.Len(), q.Down.Len()).Scale(0.5)
	short := min(half.X, half.Y)
	p := geom.V2(2*at.X-1, 2*at.Y-1).Abs().Mul(half)
	var distance float32
	if ellipse {
		distance = -short
		if k := p.Div(half).Len(); k > 0 {
			distance = k * (k - 1) / p.Div(half.Mul(half)).Len()
		}
	} else {
		radius := corner * short
		out := p.Sub(half).Add(geom.V2(radius, radius))
		distance = out.Max(geom.Vec2{}).Len() + min(max(out.X, out.Y), 0) - radius
	}
	return distance <= 0 && (stroke == 0 || distance >= -stroke*short)
}
