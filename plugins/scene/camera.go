package scene

import "github.com/ogkernel/ogkernel/plugins/geom"

// Camera shows the world from an entity's Transform. Of several, the one with
// the highest Priority is used. With none, the origin is at the centre of the
// surface and a world unit is a pixel.
type Camera struct {
	// Height is how much of the world an orthographic camera shows from top to
	// bottom. Zero is one unit for each pixel of the surface.
	Height float32 `og:"min=0"`
	// Fov, when above 0, makes the camera perspective: it is the angle in view
	// from top to bottom, in degrees.
	Fov float32 `og:"min=0,max=179"`
	// Near and Far bound the depths in view. Zeros mean 0.1 to 1000 in
	// perspective, and otherwise -1000 to 1000.
	Near, Far  float32
	Shake      geom.Vec3  // added to the position, along the camera's own axes
	Background geom.Color // zero follows the Window
	Layers     uint32     // the bits of [Layers] that it shows; zero is bit 0
	Priority   int16
	PixelSnap  bool // keeps the camera and the corners of sprites on whole surface pixels
	Disabled   bool
}

// Layers says which cameras show an entity: those with a bit in common. An
// entity without it, or with a zero Mask, has bit 0.
type Layers struct{ Mask uint32 }
