// Package frame describes one picture of a world: cameras, ordered batches of quads, and
// culled solids with their lights. It is what builders make and renderers draw.
package frame

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/font"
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

	Pictures []*Picture // all that are in memory, by their Index; others are nil
	Effects  []*Effect  // all that it uses
	Lighting Lighting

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
	Eye      scene.Eye
	Canvas   Canvas
	Lights2D Lights2D

	Opaque  DrawList
	Blended DrawList // from the back to the front
	Lights  []PlacedLight
	Shadows []ShadowMap

	Seen []int32 // indices of the solids that were gathered
}

// Density is how many pixels of the target one of the surface covers.
func (f *Frame) Density() float32 { return float32(f.Pixels.Y) / float32(f.Surface.Y) }
