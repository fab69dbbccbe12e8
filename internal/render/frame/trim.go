package frame

import (
	"image"
	"sync"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

const (
	// maxTrimmedSide bounds the pixels that are searched for a region's margins, unless it is the whole picture.
	maxTrimmedSide = 256

	fewestTrimSlots = 16
	mostTrimSlots   = 1 << 14
)

// Trim is a region of a picture without its transparent margins, which cost as much to draw as any other pixels.
type Trim struct {
	Region       scene.Region
	Corner, Size geom.Vec2 // in fractions of the untrimmed region

	of scene.Region
}

// Apply shrinks a quad that shows the untrimmed region.
func (t *Trim) Apply(q *Quad) {
	q.Origin.X += q.Across.X*t.Corner.X + q.Down.X*t.Corner.Y
	q.Origin.Y += q.Across.Y*t.Corner.X + q.Down.Y*t.Corner.Y
	q.Across = q.Across.Scale(t.Size.X)
	q.Down = q.Down.Scale(t.Size.Y)
	q.Source = t.Region
}

// trimTable is a hash table whose look-ups take no lock, since every sprite on every core makes one.
type trimTable struct {
	slots atomic.Pointer[[]atomic.Pointer[Trim]]

	mu    sync.Mutex // guards additions
	count int
}

// Trim returns the trim of a region, or nil if it has no margins to lose. It is safe for concurrent use.
func (p *Picture) Trim(r scene.Region) *Trim {
	if p.Index == 0 || max(r.W, r.H) > maxTrimmedSide && !p.Whole(r) {
		return nil
	}
	t := p.trims.find(r)
	if t == nil {
		t = trimOf(p.Pixels, r)
		p.trims.add(t)
	}
	if t.Region == r {
		return nil
	}
	return t
}

func hashOf(r scene.Region) int {
	return int((uint64(r.X) | uint64(r.Y)<<16 | uint64(r.W)<<32 | uint64(r.H)<<48) * 0x9e3779b97f4a7c15 >> 48)
}

func (table *trimTable) find(r scene.Region) *Trim {
	slots := table.slots.Load()
	if slots == nil {
		return nil
	}
	for at := hashOf(r); ; at++ {
		if t := (*slots)[at&(len(*slots)-1)].Load(); t == nil || t.of == r {
			return t
		}
	}
}

// add replaces a table that is half full by an empty, larger one, which fills again as its regions are drawn.
func (table *trimTable) add(t *Trim) {
	table.mu.Lock()
	defer table.mu.Unlock()
	slots := table.slots.Load()
	if slots == nil || 2*table.count >= len(*slots) {
		larger := make([]atomic.Pointer[Trim], geom.Clamp(8*table.count, fewestTrimSlots, mostTrimSlots))
		slots = &larger
		table.slots.Store(slots)
		table.count = 0
	}
	for at := hashOf(t.of); !(*slots)[at&(len(*slots)-1)].CompareAndSwap(nil, t); {
		at++
	}
	table.count++
}

// trimOf leaves a region that passes the picture's edge as it is, since that repeats the edge's pixels.
func trimOf(pixels *image.NRGBA, r scene.Region) *Trim {
	whole := image.Rect(int(r.X), int(r.Y), int(r.X)+int(r.W), int(r.Y)+int(r.H))
	if !whole.In(pixels.Rect) {
		return &Trim{of: r, Region: r}
	}
	box := whole
	for box.Dy() > 1 && transparent(pixels, image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+1)) {
		box.Min.Y++
	}
	for box.Dy() > 1 && transparent(pixels, image.Rect(box.Min.X, box.Max.Y-1, box.Max.X, box.Max.Y)) {
		box.Max.Y--
	}
	for box.Dx() > 1 && transparent(pixels, image.Rect(box.Min.X, box.Min.Y, box.Min.X+1, box.Max.Y)) {
		box.Min.X++
	}
	for box.Dx() > 1 && transparent(pixels, image.Rect(box.Max.X-1, box.Min.Y, box.Max.X, box.Max.Y)) {
		box.Max.X--
	}
	share := func(p image.Point) geom.Vec2 { return geom.V2(float32(p.X)/float32(r.W), float32(p.Y)/float32(r.H)) }
	return &Trim{of: r, Region: RegionOf(box), Corner: share(box.Min.Sub(whole.Min)), Size: share(box.Size())}
}

func transparent(pixels *image.NRGBA, area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if pixels.Pix[pixels.PixOffset(x, y)+3] != 0 {
				return false
			}
		}
	}
	return true
}
