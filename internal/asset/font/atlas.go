package font

import (
	"image"
	"image/draw"
	"math"

	opentype "github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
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

	// Text up to this size is placed to a third of a pixel, which keeps its
	// spacing even. Larger text is placed on whole pixels and on whole sizes.
	smallPixels = 32
	phases      = 3
)

// Quad is one glyph to draw: a box in the layout's units, and the part of the
// atlas that fills it. That part includes a clear border, so it may be filtered.
type Quad struct {
	X, Y, Width, Height float32
	Source              image.Rectangle
}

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
}

type slotKey struct {
	face   *opentype.Face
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

// Append adds the quads of a layout to dst. Scale is how many pixels of the
// screen one unit of the layout covers; the text is sharpest when its origin is
// on a whole pixel. Glyphs that do not fit beside the rest of this frame's are
// left out.
func (a *Atlas) Append(dst []Quad, layout *Layout, scale float32) []Quad {
	pixels := min(layout.Size*scale, MaxGlyphPixels)
	if !(pixels >= 1) {
		return dst
	}
	steps := float32(1)
	if pixels <= smallPixels {
		pixels, steps = round(pixels*4)/4, phases
	} else {
		pixels = round(pixels)
	}
	if layout.Size*scale > MaxGlyphPixels {
		scale = MaxGlyphPixels / layout.Size
	}
	for _, g := range layout.glyphs {
		step := round(g.X * scale * steps)
		x, y := float32(math.Floor(float64(step/steps))), round(g.Y*scale)
		s := a.slot(slotKey{face: g.face, id: g.id, pixels: pixels, phase: uint8(step - x*steps)})
		if s.source.Empty() {
			continue
		}
		a.pages[s.page].used = a.frame + 1
		dst = append(dst, Quad{
			X: (x + float32(s.offset.X)) / scale, Width: float32(s.source.Dx()) / scale,
			Y: (y + float32(s.offset.Y)) / scale, Height: float32(s.source.Dy()) / scale,
			Source: s.source,
		})
	}
	return dst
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
		for y := range size.Y {
			for x := range size.X {
				a.image.Pix[a.image.PixOffset(corner.X+x, corner.Y+y)] = uint8(min(max(cover(x, y), 0), 1)*255 + 0.5)
			}
		}
		a.slots[slotKey{mask: key}], a.dirty = s, a.dirty.Union(s.source)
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
	outline, bounds := outlineOf(key)
	var s slot
	if !bounds.Empty() && bounds.Dx() <= pageSize && bounds.Dy() <= pageSize {
		corner, page, ok := a.allocate(bounds.Size())
		if !ok {
			return slot{}
		}
		s = slot{bounds.Sub(bounds.Min).Add(corner), bounds.Min, page}
		a.fill(outline, s)
	}
	a.slots[key] = s
	return s
}

// outlineOf returns a glyph's path in pixels, Y down, and a box around it with
// a border of one pixel.
func outlineOf(key slotKey) (path []ot.Segment, bounds image.Rectangle) {
	outline, _ := key.face.GlyphDataOutline(key.id)
	scale := key.pixels / float32(key.face.Upem())
	for _, segment := range outline.Segments {
		points := segment.ArgsSlice()
		for i, p := range points {
			points[i] = ot.SegmentPoint{X: p.X*scale + float32(key.phase)/phases, Y: -p.Y * scale}
			x, y := int(math.Floor(float64(points[i].X))), int(math.Floor(float64(points[i].Y)))
			bounds = bounds.Union(image.Rect(x-1, y-1, x+2, y+2))
		}
		path = append(path, segment)
	}
	return path, bounds
}

func (a *Atlas) fill(path []ot.Segment, s slot) {
	z := &a.raster
	z.Reset(s.source.Dx(), s.source.Dy())
	z.DrawOp = draw.Src
	dx, dy := float32(s.offset.X), float32(s.offset.Y)
	for _, segment := range path {
		p, q, r := segment.Args[0], segment.Args[1], segment.Args[2]
		switch segment.Op {
		case ot.SegmentOpMoveTo:
			z.ClosePath()
			z.MoveTo(p.X-dx, p.Y-dy)
		case ot.SegmentOpLineTo:
			z.LineTo(p.X-dx, p.Y-dy)
		case ot.SegmentOpQuadTo:
			z.QuadTo(p.X-dx, p.Y-dy, q.X-dx, q.Y-dy)
		case ot.SegmentOpCubeTo:
			z.CubeTo(p.X-dx, p.Y-dy, q.X-dx, q.Y-dy, r.X-dx, r.Y-dy)
		}
	}
	z.ClosePath()
	z.Draw(a.image, s.source, image.Opaque, image.Point{})
	a.dirty = a.dirty.Union(s.source)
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
