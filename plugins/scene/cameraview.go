package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// CameraView makes an entity's [Camera] a secondary one. It draws into a Target,
// or if there is none, into a Viewport of the surface, as in a split screen.
type CameraView struct {
	// Target is a path that starts with "@", as those of all assets without a file do.
	// Sprites and materials that name it show the picture.
	Target        asset.Image
	Viewport      geom.Rect // in fractions of the surface, from its top left; zero is all of it
	Width, Height uint16    // of a Target; zero means 256
	Every         uint16    // it is drawn once in this many frames; zero means 1
	_             [2]byte
}

// Mirror is a flat mirror round an entity's Transform, facing its +Z. It shows
// what the main camera would see in it. Secondary views show no mirrors.
type Mirror struct {
	Size       geom.Vec2  `og:"default=[1,1]"`
	Color      geom.Color `og:"default=[1,1,1,1]"`     // a tint; an alpha under 1 lets what is behind show
	Resolution float32    `og:"min=0,max=1,default=1"` // of its picture, against the frame's
	Layers     uint32     // the bits of [Layers] that it shows; zero is the main camera's
	Every      uint16     // it is drawn once in this many frames; zero means 1
	_          [2]byte
}
