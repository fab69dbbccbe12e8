package source

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Limits on the pictures that share a renderer's texture. Those past one are drawn from their own.
const (
	maxPackedSide  = 4096
	maxPackedBytes = 384 << 20 // with each side rounded up to a power of two
)

// Pictures turns ids into pictures, and keeps them for as long as the store keeps their pixels.
// Get, Keyed and Size are safe for concurrent use.
type Pictures struct {
	assets  *Assets
	maxSide int
	frame   uint64
	version uint64 // of the store, when the sizes were last forgotten

	mu          sync.Mutex // guards the rest, but for look-ups in the table
	table       pictureTable
	held        []*pictureEntry  // those with a file's picture
	byIndex     []*frame.Picture // the first is nil
	freeIndices []uint16
	packedBytes int
	generated   map[*image.NRGBA]*generatedPicture
}

// generatedFrames is how long a generated picture outlives the last frame that showed it.
const generatedFrames = 120

// generatedPicture is a picture that has no file, such as an emoji.
type generatedPicture struct {
	picture *frame.Picture
	used    uint64 // the last frame that showed it
}

// NewPictures returns an empty cache, for a renderer whose textures are no larger than a side; 0 is ample.
func NewPictures(assets *Assets, maxSide int) *Pictures {
	p := &Pictures{assets: assets, maxSide: min(cmp.Or(maxSide, maxPackedSide), maxPackedSide)}
	p.byIndex = []*frame.Picture{nil}
	p.generated = map[*image.NRGBA]*generatedPicture{}
	p.table.resize(256)
	return p
}

// BeginFrame has each picture checked again when it is next asked for.
func (p *Pictures) BeginFrame() {
	p.frame++
	if version := p.assets.Store.Version(); version != p.version {
		p.version = version
		for _, e := range p.table.all {
			e.size.Store(0)
		}
	}
}

// EndFrame lets go of the pictures that the store has freed, and returns the rest by their Index.
func (p *Pictures) EndFrame() []*frame.Picture {
	if p.frame%4 == 0 {
		p.held = slices.DeleteFunc(p.held, func(e *pictureEntry) bool {
			if !e.live && (e.used.Load() == p.frame || p.assets.Store.Holds(asset.ID(e.id))) {
				return false
			}
			p.release(e)
			return true
		})
		p.sweepGenerated()
	}
	return p.byIndex
}

func (p *Pictures) sweepGenerated() {
	for pixels, g := range p.generated {
		if g.used+generatedFrames < p.frame {
			p.unnumber(g.picture)
			delete(p.generated, pixels)
		}
	}
}

// Generated returns the picture of some pixels that never change. It is packed as a file's is.
func (p *Pictures) Generated(pixels *image.NRGBA) *frame.Picture {
	g := p.generated[pixels]
	if g == nil {
		g = &generatedPicture{picture: NewPicture(0, pixels)}
		p.generated[pixels] = g
		p.number(g.picture)
	}
	g.used = p.frame
	return g.picture
}

// SetLive has an id stand for a camera's target or a video's frame rather than a file. Nil undoes that.
func (p *Pictures) SetLive(id asset.Image, picture *frame.Picture) {
	e := p.table.findOrAdd(pictureKey{id: id})
	p.release(e)
	e.picture = picture
	e.live = picture != nil
	e.size.Store(0)
	e.used.Store(0)
}

// Get returns a picture for this frame, or a stand-in if it cannot be loaded.
func (p *Pictures) Get(id asset.Image) *frame.Picture { return p.Keyed(id, [4]uint8{}) }

// Keyed is Get, with the pixels of one colour made transparent unless that colour's alpha is 0.
func (p *Pictures) Keyed(id asset.Image, transparent [4]uint8) *frame.Picture {
	key := pictureKey{id, transparent}
	if e := p.table.find(key); e != nil && e.used.Load() == p.frame {
		return e.picture
	}
	return p.refresh(key).picture
}

// At returns the picture with an Index. Unlike Get, it is not safe for concurrent use.
func (p *Pictures) At(index uint16) *frame.Picture { return p.byIndex[index] }

// Size returns a picture's width and height. Unlike Get, it does not keep the picture in memory.
func (p *Pictures) Size(id asset.Image) geom.Vec2 {
	e := p.table.find(pictureKey{id: id})
	if e == nil || e.size.Load() == 0 {
		e = p.refresh(pictureKey{id: id})
	}
	size := e.size.Load()
	return geom.V2(float32(size>>16), float32(size&0xffff))
}

// refresh brings a picture up to date, which tells the store that it is in use.
func (p *Pictures) refresh(key pictureKey) *pictureEntry {
	p.mu.Lock()
	defer p.mu.Unlock()
	e := p.table.findOrAdd(key)
	if e.used.Load() == p.frame {
		return e
	}
	if !e.live {
		p.load(e)
	}
	e.size.Store(uint32(e.picture.Size.X<<16 | e.picture.Size.Y))
	e.used.Store(p.frame)
	return e
}

func (p *Pictures) load(e *pictureEntry) {
	p.assets.Locate(asset.ID(e.id))
	pixels, err := asset.Images.Get(p.assets.Store, asset.ID(e.id))
	if err == nil {
		e.failure = ""
	} else if e.failure != err.Error() {
		e.failure = err.Error()
		p.assets.Warn(err)
	}
	if e.picture != nil && e.loaded == pixels {
		return
	}
	if e.picture == nil {
		p.held = append(p.held, e)
	}
	p.release(e)
	e.picture = newPicture(e.pictureKey, pixels)
	e.loaded = pixels
	p.number(e.picture)
}

// number gives a new picture an Index, and a share of the packed texture, as far as there are any left.
func (p *Pictures) number(picture *frame.Picture) {
	switch last := len(p.freeIndices) - 1; {
	case last >= 0:
		picture.Index = p.freeIndices[last]
		p.freeIndices = p.freeIndices[:last]
	case len(p.byIndex) <= math.MaxUint16:
		picture.Index = uint16(len(p.byIndex))
		p.byIndex = append(p.byIndex, nil)
	default:
		return
	}
	p.byIndex[picture.Index] = picture
	bytes := packedBytes(picture.Size)
	if max(picture.Size.X, picture.Size.Y) <= p.maxSide && p.packedBytes+bytes <= maxPackedBytes {
		picture.Packed = true
		p.packedBytes += bytes
	}
}

// release gives up the picture of an entry's file, if it has one.
func (p *Pictures) release(e *pictureEntry) {
	if e.picture == nil || e.live {
		return
	}
	p.unnumber(e.picture)
	e.picture, e.loaded = nil, nil
}

// unnumber takes back what number gave.
func (p *Pictures) unnumber(picture *frame.Picture) {
	if picture.Index != 0 {
		p.byIndex[picture.Index] = nil
		p.freeIndices = append(p.freeIndices, picture.Index)
	}
	if picture.Packed {
		p.packedBytes -= packedBytes(picture.Size)
	}
}

func packedBytes(size image.Point) int {
	return 4 << bits.Len(uint(size.X-1)) << bits.Len(uint(size.Y-1))
}

// NewPicture makes a picture for [Pictures.SetLive]. Without pixels it is the stand-in for a missing file.
func NewPicture(id asset.Image, pixels *image.NRGBA) *frame.Picture {
	return newPicture(pictureKey{id: id}, pixels)
}

func newPicture(key pictureKey, loaded *image.NRGBA) *frame.Picture {
	p := &frame.Picture{ID: key.id, Pixels: loaded}
	switch {
	case loaded == nil:
		p.Pixels = chequers()
		p.Missing = true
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
