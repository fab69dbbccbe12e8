package frame

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Picture is an image as batches use it. It never changes: when its file does,
// frames hold a new Picture, so a renderer may keep textures by this pointer.
type Picture struct {
	ID   asset.Image
	Size image.Point
	// Pixels is nil for a picture that is drawn rather than loaded, such as what
	// a secondary camera sees.
	Pixels *image.NRGBA

	Missing bool // the file could not be loaded, and Pixels is a stand-in, to be shown whole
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
