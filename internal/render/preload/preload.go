// Package preload decodes the assets that a game says it will soon show, off the drawing goroutine.
package preload

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Queue follows [drawn.Streamed].
type Queue struct {
	known    []asset.ID    // the list as last seen
	fresh    []asset.ID    // to be decoded
	decoding []asset.ID    // the other goroutine's
	decoded  chan struct{} // closed when it is done
	ready    []asset.ID    // to be shown to the renderer
}

// Next returns the asset that this frame should have the renderer upload, or zero.
func (q *Queue) Next(src *source.Source) asset.ID {
	var listed []asset.ID
	if r := world.Reader[drawn.Streamed](src.View).Resource(); r != nil {
		listed = r.Assets.Items(src.View)
	}
	gone := func(id asset.ID) bool { _, found := slices.BinarySearch(listed, id); return !found }
	if !slices.Equal(listed, q.known) {
		for _, id := range listed {
			if _, found := slices.BinarySearch(q.known, id); !found {
				src.Assets.Locate(id)
				q.fresh = append(q.fresh, id)
			}
		}
		forget(src, q.known, gone)
		q.known = append(q.known[:0], listed...)
		q.fresh = slices.DeleteFunc(q.fresh, gone)
		q.ready = slices.DeleteFunc(q.ready, gone)
	}
	if src.Previous == nil { // a single picture, which waits for what it needs and must be the same every time
		return 0
	}
	select {
	case <-q.decoded:
		forget(src, q.decoding, gone)
		q.ready = append(q.ready, slices.DeleteFunc(q.decoding, gone)...)
		q.decoding = nil
		q.decoded = nil
	default:
	}
	if q.decoded == nil && len(q.fresh) > 0 {
		q.decoding = q.fresh
		q.fresh = nil
		q.decoded = make(chan struct{})
		go decodeAll(src.Assets.Store, q.decoding, q.decoded)
	}
	if len(q.ready) == 0 {
		return 0
	}
	next := q.ready[0]
	q.ready = q.ready[1:]
	return next
}

// decodeAll leaves faults for whatever draws the asset to report.
func decodeAll(store *asset.Store, ids []asset.ID, done chan<- struct{}) {
	defer close(done)
	for _, id := range ids {
		if path := store.Path(id); picture.Is(path) {
			_, _ = asset.Images.Get(store, id)
		} else if model3d.IsFile(path) {
			model, _ := modelfile.Models.Get(store, id)
			for i := 0; model != nil && i < len(model.Images); i++ {
				_, _ = model.Images[i].Pixels()
			}
		}
	}
}

// forget lets go of those assets that are gone.
func forget(src *source.Source, ids []asset.ID, gone func(asset.ID) bool) {
	for _, id := range ids {
		if gone(id) {
			src.Assets.Store.Forget(id)
		}
	}
}
