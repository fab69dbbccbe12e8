package font

import (
	"image"
	"image/draw"
	"math"

	opentype "github.com/go-text/typesetting/font"
	"golang.org/x/image/vector"

	"github.com/ogkernel/ogkernel/internal/asset/font/outline"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	// AtlasSize is the width and height of an atlas, in pixels.
	AtlasSize = 2048
	// MaxGlyphPixels is the largest size at which glyphs are rasterised. Larger
	// text is magnified.
	MaxGlyphPixels = 192
	// MaxMaskSize is the largest side of a picture for [Atlas.Mask].
	MaxMaskSize = pageSize

	pageSize    = 512 // an atlas is reused a page at a time
	pagesAcross = AtlasSize / pageSize
)

// Atlas keeps glyph pictures in one image of a fixed size. When that is full,
// those unused for longest make room. The zero value is ready, and takes no
// memory until it draws. It is not safe for concurrent use.
type Atlas struct {
	image  *image.Alpha
	dirty  image.Rectangle
	frame  uint64
	slots  map[slotKey]slot
	pages  [pagesAcross * pagesAcross]page
	raster vector.Rasterizer
	colors colorCache
}

type slotKey struct {
	face   *face
	id     opentype.GID
	pixels float32
	phase  uint8
	mask   uint64 // in place of the rest, for [Atlas.Mask]
}

type slot struct {
	source image.Rectangle // empty for a glyph with no picture
	offset image.Point     // from the glyph's origin to the corner of source
	page   int
}

type page struct {
	used    uint64 // the frame, plus one, in which it was last drawn from
	bottom  int
	shelves []shelf
}

type shelf struct{ top, height, right int }

// NextFrame lets the glyphs drawn so far be replaced. Call it before each frame:
// quads are good until then.
func (a *Atlas) NextFrame() { a.frame++ }

// Image returns the glyphs' coverage, or nil if none has been drawn.
func (a *Atlas) Image() *image.Alpha { return a.image }

// TakeDirty returns the part of the image that has changed since the last call.
func (a *Atlas) TakeDirty() image.Rectangle {
	dirty := a.dirty
	a.dirty = image.Rectangle{}
	return dirty
}

// Mask keeps a picture of the caller's beside the glyphs, so that icons and
// rounded corners draw in one batch with text. The key stands for the picture and
// its size, which is at most [MaxMaskSize] each way. When the picture is not
// there, cover is asked how much of each pixel it covers, from 0 to 1. The result
// is empty if there is no room.
func (a *Atlas) Mask(key uint64, size image.Point, cover func(x, y int) float32) image.Rectangle {
	s, ok := a.slots[slotKey{mask: key}]
	if !ok {
		if size.X > MaxMaskSize || size.Y > MaxMaskSize {
			return image.Rectangle{}
		}
		a.prepare()
		corner, page, ok := a.allocate(size)
		if !ok {
			return image.Rectangle{}
		}
		s = slot{source: image.Rectangle{corner, corner.Add(size)}, page: page}
		a.cover(s.source, cover)
		a.slots[slotKey{mask: key}] = s
	}
	a.pages[s.page].used = a.frame + 1
	return s.source
}

func (a *Atlas) prepare() {
	if a.image == nil {
		a.image = image.NewAlpha(image.Rect(0, 0, AtlasSize, AtlasSize))
		a.slots = map[slotKey]slot{}
	}
}

func round(x float32) float32 { return float32(math.Round(float64(x))) }

func (a *Atlas) slot(key slotKey) slot {
	if s, ok := a.slots[key]; ok {
		return s
	}
	a.prepare()
	rasterise := a.outlineSlot
	if key.face.bitmap != nil {
		rasterise = a.bitmapSlot
	}
	s, ok := rasterise(key)
	if ok {
		a.slots[key] = s
	}
	return s
}

// reserve finds room for a box round a glyph's origin. The slot is empty if the box is, or could never fit; it
// reports false if there is no room in this frame.
func (a *Atlas) reserve(box image.Rectangle) (slot, bool) {
	if box.Empty() || box.Dx() > pageSize || box.Dy() > pageSize {
		return slot{}, true
	}
	corner, page, ok := a.allocate(box.Size())
	if !ok {
		return slot{}, false
	}
	return slot{box.Sub(box.Min).Add(corner), box.Min, page}, true
}

func (a *Atlas) outlineSlot(key slotKey) (slot, bool) {
	scale := key.pixels / float32(key.face.Upem())
	toPixels := geom.Affine{X: geom.V2(scale, 0), Y: geom.V2(0, -scale), Origin: geom.V2(float32(key.phase)/phases, 0)}
	path, box := outline.Place(key.face.Face, key.id, toPixels)
	s, ok := a.reserve(box)
	if !s.source.Empty() {
		outline.Trace(&a.raster, path, box)
		a.raster.DrawOp = draw.Src
		a.raster.Draw(a.image, s.source, image.Opaque, image.Point{})
		a.dirty = a.dirty.Union(s.source)
	}
	return s, ok
}

// cover fills a box of the image, asking how much of each of its pixels is covered.
func (a *Atlas) cover(box image.Rectangle, covered func(x, y int) float32) {
	for y := range box.Dy() {
		for x := range box.Dx() {
			a.image.Pix[a.image.PixOffset(box.Min.X+x, box.Min.Y+y)] = uint8(min(max(covered(x, y), 0), 1)*255 + 0.5)
		}
	}
	a.dirty = a.dirty.Union(box)
}

// allocate finds room, emptying the page unused for longest if it must.
func (a *Atlas) allocate(size image.Point) (corner image.Point, index int, ok bool) {
	oldest := 0
	for i := range a.pages {
		if at, ok := a.pages[i].allocate(size); ok {
			return at.Add(image.Pt(i%pagesAcross, i/pagesAcross).Mul(pageSize)), i, true
		}
		if a.pages[i].used < a.pages[oldest].used {
			oldest = i
		}
	}
	if a.pages[oldest].used > a.frame {
		return image.Point{}, 0, false
	}
	for key, s := range a.slots {
		if s.page == oldest {
			delete(a.slots, key)
		}
	}
	a.pages[oldest] = page{}
	return a.allocate(size)
}

func (p *page) allocate(size image.Point) (image.Point, bool) {
	height := (size.Y + 7) &^ 7
	for i := range p.shelves {
		if s := &p.shelves[i]; s.height == height && s.right+size.X <= pageSize {
			s.right += size.X
			return image.Pt(s.right-size.X, s.top), true
		}
	}
	if p.bottom+height > pageSize {
		return image.Point{}, false
	}
	p.shelves = append(p.shelves, shelf{p.bottom, height, size.X})
	p.bottom += height
	return image.Pt(0, p.bottom-height), true
}
