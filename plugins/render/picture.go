package render

import (
	"image"
	"image/color"
	"sync"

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

	missing bool         // the file could not be loaded, and Pixels is a stand-in, to be shown whole
	loaded  *image.NRGBA // Pixels before a colour key was applied
}

// part is the region to sample when a sprite asks for r.
func (p *Picture) part(r scene.Region) scene.Region {
	if r.W == 0 || r.H == 0 || p.missing {
		return scene.Region{W: uint16(p.Size.X), H: uint16(p.Size.Y)}
	}
	return r
}

func (p *Picture) whole(r scene.Region) bool { return int(r.W) == p.Size.X && int(r.H) == p.Size.Y }

// pictures caches what has been loaded. It is safe for concurrent use.
type pictures struct {
	assets *asset.Store
	warn   func(error)
	locate func(asset.ID) // teaches the store an id's path

	mu     sync.Mutex
	cache  map[pictureKey]*cachedPicture
	drawn  map[asset.Image]*Picture // render targets, which stand in front of files
	videos reels                    // likewise
}

type pictureKey struct {
	id    asset.Image
	clear [4]uint8 // pixels of this colour are transparent, unless its alpha is 0
}

type cachedPicture struct {
	picture *Picture
	version uint64 // of the store, when last checked
	failure string // what was last reported
}

func (p *pictures) get(id asset.Image) *Picture { return p.keyed(pictureKey{id: id}) }

func (p *pictures) keyed(key pictureKey) *Picture {
	p.mu.Lock()
	defer p.mu.Unlock()
	if target := p.drawn[key.id]; target != nil {
		return target
	}
	if video := p.videos[key.id]; video != nil {
		return video.picture
	}
	entry, version := p.cache[key], p.assets.Version()
	if entry == nil {
		entry = &cachedPicture{}
		p.cache[key] = entry
	} else if entry.version == version && !entry.picture.missing {
		return entry.picture
	}
	entry.version = version
	p.locate(asset.ID(key.id))
	pixels, err := asset.Images.Get(p.assets, asset.ID(key.id))
	if err == nil {
		entry.failure = ""
	} else if entry.failure != err.Error() {
		entry.failure = err.Error()
		p.warn(err)
	}
	if entry.picture == nil || entry.picture.loaded != pixels {
		entry.picture = newPicture(key, pixels)
	}
	return entry.picture
}

func newPicture(key pictureKey, loaded *image.NRGBA) *Picture {
	p := &Picture{ID: key.id, Pixels: loaded, loaded: loaded}
	switch {
	case loaded == nil:
		p.Pixels, p.missing = chequers(), true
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

// recentPictures spares one goroutine the cache's lock for the length of a frame.
type recentPictures [16]*Picture

func (r *recentPictures) get(from *pictures, id asset.Image) *Picture {
	slot := &r[id%asset.Image(len(r))]
	if *slot == nil || (*slot).ID != id {
		*slot = from.get(id)
	}
	return *slot
}
