package source

import (
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Assets loads the files that a view names, and warns once of each fault.
type Assets struct {
	Store *asset.Store
	Warn  func(error)
	View  *world.View // which knows the paths of ids

	failures map[asset.ID]string // as last reported
	warned   map[warning]bool
}

// warning is something to say only once.
type warning struct {
	about  string
	detail uint64
}

// NewAssets returns the assets of a store.
func NewAssets(store *asset.Store, warn func(error)) *Assets {
	return &Assets{Store: store, Warn: warn, failures: map[asset.ID]string{}, warned: map[warning]bool{}}
}

// Locate teaches the store the path of an id, if the view knows it.
func (a *Assets) Locate(id asset.ID) {
	if a.Store.Path(id) != "" {
		return
	}
	if path := a.View.AssetPath(uint64(id)); path != "" {
		a.Store.Register(path)
	}
}

// Load returns an asset that the view names, or else its last good value or the zero T.
func Load[T any](a *Assets, loader *asset.Loader[T], id asset.ID) T {
	a.Locate(id)
	value, err := loader.Get(a.Store, id)
	if err == nil {
		delete(a.failures, id)
	} else if a.failures[id] != err.Error() {
		a.failures[id] = err.Error()
		a.Warn(err)
	}
	return value
}

// FirstTime reports true once for each subject and detail, so that a warning is not given on every frame.
func (a *Assets) FirstTime(about string, detail uint64) bool {
	w := warning{about, detail}
	first := !a.warned[w]
	a.warned[w] = true
	return first
}

// PastLimit warns once that there are too many of some things.
func (a *Assets) PastLimit(things string, limit int) {
	if a.FirstTime(things, 0) {
		a.Warn(fault.New("scene-limit", "there are over %d %s, and the rest are left out", limit, things).
			Fix("use fewer at once"))
	}
}

// WarnUnpacked warns once that a picture cannot serve as something that is read from the packed texture.
func (a *Assets) WarnUnpacked(picture *frame.Picture, use string) {
	if a.FirstTime(use, uint64(picture.ID)) {
		a.Warn(fault.New("picture-unpacked", "the picture cannot be %s", use).
			At(a.View.AssetPath(uint64(picture.ID)), 0).
			Fix("use a picture of at most %d pixels a side, and not a video or a camera's target", maxPackedSide))
	}
}
