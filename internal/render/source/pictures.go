package source

import (
	"image"
	"image/color"
	"maps"
	"sync"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Pictures caches what has been loaded. It is safe for concurrent use.
type Pictures struct {
	assets *Assets

	mu    sync.Mutex
	cache map[pictureKey]*cachedPicture
	live  map[asset.Image]*frame.Picture
}

// NewPictures returns an empty cache.
func NewPictures(assets *Assets) *Pictures {
	return &Pictures{assets: assets, cache: map[pictureKey]*cachedPicture{}, live: map[asset.Image]*frame.Picture{}}
}

// SetLive has an id stand for a camera's target or a video's frame rather than a file. Nil undoes that.
func (p *Pictures) SetLive(id asset.Image, picture *frame.Picture) {
	if picture == nil {
		delete(p.live, id)
		return
	}
	p.live[id] = picture
}

// Forget lets go of a picture.
func (p *Pictures) Forget(id asset.Image) {
	maps.DeleteFunc(p.cache, func(key pictureKey, _ *cachedPicture) bool { return key.id == id })
}

type pictureKey struct {
	id    asset.Image
	clear [4]uint8 // pixels of this colour are transparent, unless its alpha is 0
}

type cachedPicture struct {
	picture *frame.Picture
	loaded  *image.NRGBA // before a colour key was applied
	version uint64       // of the store, when last checked
	failure string       // what was last reported
}

// Get returns a picture, or a stand-in if it cannot be loaded.
func (p *Pictures) Get(id asset.Image) *frame.Picture { return p.Keyed(id, [4]uint8{}) }

// Keyed is Get, with the pixels of one colour made transparent unless that colour's alpha is 0.
func (p *Pictures) Keyed(id asset.Image, transparent [4]uint8) *frame.Picture {
	key := pictureKey{id, transparent}
	p.mu.Lock()
	defer p.mu.Unlock()
	if target := p.live[key.id]; target != nil {
		return target
	}
	entry, version := p.cache[key], p.assets.Store.Version()
	if entry == nil {
		entry = &cachedPicture{}
		p.cache[key] = entry
	} else if entry.version == version && !entry.picture.Missing {
		return entry.picture
	}
	entry.version = version
	p.assets.Locate(asset.ID(key.id))
	pixels, err := asset.Images.Get(p.assets.Store, asset.ID(key.id))
	if err == nil {
		entry.failure = ""
	} else if entry.failure != err.Error() {
		entry.failure = err.Error()
		p.assets.Warn(err)
	}
	if entry.picture == nil || entry.loaded != pixels {
		entry.picture, entry.loaded = newPicture(key, pixels), pixels
	}
	return entry.picture
}

// NewPicture makes a picture for [Pictures.SetLive]. Without pixels it is the stand-in for a missing file.
func NewPicture(id asset.Image, pixels *image.NRGBA) *frame.Picture {
	return newPicture(pictureKey{id: id}, pixels)
}

func newPicture(key pictureKey, loaded *image.NRGBA) *frame.Picture {
	p := &frame.Picture{ID: key.id, Pixels: loaded}
	switch {
	case loaded == nil:
		p.Pixels, p.Missing = chequers(), true
	case key.clear[3] != 0:
		p.Pixels = image.NewNRGBA(loaded.Rect)
		for i := 0; i < len(loaded.Pix); i += 4 {
			if pixel := loaded.Pix[i : i+4]; [3]uint8(pixel) != [3]uint8(key.clear[:]) {
				copy(p.Pixels.Pix[i:], pixel)
			}
		}
	}
	p.Size = p.Pixels.Rect.Size()
	return p
}

var chequers = sync.OnceValue(func() *image.NRGBA {
	const side, square = 32, 8
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			lit := uint8(255 * ((x/square + y/square + 1) % 2))
			img.SetNRGBA(x, y, color.NRGBA{R: lit, B: lit, A: 255})
		}
	}
	return img
})

// RecentPictures spares one goroutine the cache's lock for the length of a frame.
type RecentPictures [16]*frame.Picture

// Get is [Pictures.Get].
func (r *RecentPictures) Get(from *Pictures, id asset.Image) *frame.Picture {
	slot := &r[id%asset.Image(len(r))]
	if *slot == nil || (*slot).ID != id {
		*slot = from.Get(id)
	}
	return *slot
}
