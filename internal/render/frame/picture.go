package frame

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Picture is an image as quads use it. It never changes: when its file does,
// frames hold a new Picture, so a renderer may keep textures by this pointer.
type Picture struct {
	ID   asset.Image
	Size image.Point
	// Pixels is nil for a picture that is drawn rather than loaded, such as what
	// a secondary camera sees.
	Pixels *image.NRGBA

	// Index is its place in [Frame.Pictures], or 0 if it has none: it is then a video's frame or a camera's target.
	Index uint16
	// Packed says that it may share a texture with others. If not, a batch shows no other such picture.
	Packed  bool
	Missing bool // the file could not be loaded, and Pixels is a stand-in, to be shown whole

	trims trimTable
}

// Part is the region to sample when a sprite asks for r.
func (p *Picture) Part(r scene.Region) scene.Region {
	if r.W == 0 || r.H == 0 || p.Missing {
		return scene.Region{W: uint16(p.Size.X), H: uint16(p.Size.Y)}
	}
	return r
}

// Whole reports whether a region is all of the picture.
func (p *Picture) Whole(r scene.Region) bool { return int(r.W) == p.Size.X && int(r.H) == p.Size.Y }

// Holds reports whether a picture of an earlier frame is still among those in memory.
func (f *Frame) Holds(p *Picture) bool {
	return int(p.Index) < len(f.Pictures) && f.Pictures[p.Index] == p
}
