// Package targets finds the pictures that have no file, because a camera or a video draws them.
package targets

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// defaultSide is the width or height of a camera's target that gives none.
const defaultSide = 256

// Finder is a game's module. A query is nil in a game that has no such component.
type Finder struct {
	Cameras *world.Query1[scene.CameraView]
	Videos  *world.Query1[scene.Video]
}

// New is the Finder's constructor for game.Module.
func New[Game any](Game) *Finder { return new(Finder) }

// Camera returns the size of a picture, if a camera draws into it.
func (f *Finder) Camera(id asset.Image) (size image.Point, found bool) {
	if f.Cameras == nil {
		return image.Point{}, false
	}
	for _, view := range f.Cameras.All() {
		if view.Target == id {
			return image.Pt(int(cmp.Or(view.Width, defaultSide)), int(cmp.Or(view.Height, defaultSide))), true
		}
	}
	return image.Point{}, false
}

// Video returns the file that plays into a picture, if one does.
func (f *Finder) Video(id asset.Image) (file asset.ID, found bool) {
	if f.Videos == nil {
		return 0, false
	}
	for _, video := range f.Videos.All() {
		if cmp.Or(video.Target, asset.Image(video.File)) == id {
			return asset.ID(video.File), true
		}
	}
	return 0, false
}

// Has reports whether a camera or a video draws a picture.
func (f *Finder) Has(id asset.Image) bool {
	_, filmed := f.Camera(id)
	_, played := f.Video(id)
	return filmed || played
}
