package font

import (
	"image"
	"io/fs"
	"math"
	"slices"

	"github.com/go-text/typesetting/di"
	opentype "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"github.com/ogkernel/ogkernel/internal/asset/bmfont"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// bitmapFont is an AngelCode font. A glyph's id is its character.
type bitmapFont struct {
	*bmfont.Font
	assets fs.FS
	masks  map[int]*image.NRGBA // the pages that have been looked at; nil for one that is drawn as it is
}

// shape sets the characters of a run side by side, with kerning.
func (f *bitmapFont) shape(in shaping.Input) shaping.Output {
	out := shaping.Output{
		Size:      in.Size,
		Direction: in.Direction,
		Face:      in.Face,
		Runes:     shaping.Range{Offset: in.RunStart, Count: in.RunEnd - in.RunStart},
	}
	for i := in.RunStart; i < in.RunEnd; i++ {
		out.Glyphs = append(out.Glyphs, shaping.Glyph{ClusterIndex: i, RuneCount: 1, GlyphCount: 1})
	}
	if in.Direction.Progression() == di.TowardTopLeft {
		slices.Reverse(out.Glyphs)
	}
	// Each edge is rounded by itself, so that errors do not add up along a line of pixel art.
	units := func(pixels int) fixed.Int26_6 { return fixed.Int26_6(int64(pixels) * int64(in.Size) / int64(f.Size)) }
	pen := 0
	for i := range out.Glyphs {
		g := &out.Glyphs[i]
		r := in.Text[g.TextIndex()]
		glyph := f.Glyphs[r]
		left := units(pen)
		pen += glyph.Advance
		if i+1 < len(out.Glyphs) {
			pen += f.Kerning[[2]rune{r, in.Text[out.Glyphs[i+1].TextIndex()]}]
		}
		g.GlyphID = opentype.GID(r)
		g.Width = units(glyph.Source.Dx())
		g.Advance = units(pen) - left
	}
	out.Advance = units(pen)
	return out
}

// mask returns the page of a glyph if that says only what is covered, and so cannot be drawn as it is: it holds
// distances, or a glyph in each channel, or is white on black.
func (f *bitmapFont) mask(g bmfont.Glyph) *image.NRGBA {
	page, seen := f.masks[g.Page]
	if seen {
		return page
	}
	page, _ = asset.LoadImage(f.assets, f.Pages[g.Page]) // if it is broken, the renderer reports that
	if page != nil && f.Range == 0 && g.Channels == bmfont.AllChannels && !page.Opaque() {
		page = nil
	}
	if f.masks == nil {
		f.masks = map[int]*image.NRGBA{}
	}
	f.masks[g.Page] = page
	return page
}

// coverage returns how much of a pixel a glyph covers. The pixel's corner is at (x, y) of the glyph's source, and
// its side is that many pixels of the page.
func (f *bitmapFont) coverage(page *image.NRGBA, g bmfont.Glyph, x, y, side float32) float32 {
	if f.Range > 0 {
		distance := distanceAt(page, g.Source, x+side/2, y+side/2) * f.Range / side
		return min(max(distance+0.5, 0), 1)
	}
	const samples = 4 // each way
	sum := 0
	for i := range samples * samples {
		at := image.Pt(floor(x+side*(float32(i%samples)+0.5)/samples), floor(y+side*(float32(i/samples)+0.5)/samples))
		if at := at.Add(g.Source.Min); at.In(g.Source) {
			sum += int(channel(page, at, g.Channels))
		}
	}
	return float32(sum) / (255 * samples * samples)
}

func floor(v float32) int { return int(math.Floor(float64(v))) }

func channel(page *image.NRGBA, at image.Point, channels int) uint8 {
	switch c := page.NRGBAAt(at.X, at.Y); channels {
	case 1:
		return c.B
	case 2:
		return c.G
	case 4:
		return c.R
	case 8:
		return c.A
	default:
		return max(c.R, c.G, c.B)
	}
}

// distanceAt samples a distance field, from -0.5 far outside to 0.5 far inside. With several channels the distance
// is their median; with one it is in the alpha, or in all three.
func distanceAt(page *image.NRGBA, source image.Rectangle, x, y float32) float32 {
	if x < 0 || y < 0 || x > float32(source.Dx()) || y > float32(source.Dy()) {
		return -0.5
	}
	left, top := floor(x-0.5), floor(y-0.5)
	across := x - 0.5 - float32(left)
	down := y - 0.5 - float32(top)
	var r, g, b, a float32
	for i, weight := range [...]float32{
		(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down,
	} {
		column := min(max(left+i%2, 0), source.Dx()-1)
		row := min(max(top+i/2, 0), source.Dy()-1)
		c := page.NRGBAAt(source.Min.X+column, source.Min.Y+row)
		r += weight * float32(c.R)
		g += weight * float32(c.G)
		b += weight * float32(c.B)
		a += weight * float32(c.A)
	}
	median := max(min(r, g), min(max(r, g), b))
	return min(median, a)/255 - 0.5
}

// bitmapSlot rasterises a glyph of a bitmap font whose pages are masks.
func (a *Atlas) bitmapSlot(key slotKey) (s slot, ok bool) {
	f := key.face.bitmap
	g := f.Glyphs[rune(key.id)]
	scale := key.pixels / float32(f.Size)
	left := float32(g.Offset.X)*scale + float32(key.phase)/phases
	top := float32(g.Offset.Y-f.Base) * scale
	right := left + float32(g.Source.Dx())*scale
	bottom := top + float32(g.Source.Dy())*scale
	s, ok = a.reserve(image.Rect(floor(left)-1, floor(top)-1, floor(right)+2, floor(bottom)+2))
	page := f.mask(g)
	a.cover(s.source, func(x, y int) float32 {
		return f.coverage(page, g, (float32(s.offset.X+x)-left)/scale, (float32(s.offset.Y+y)-top)/scale, 1/scale)
	})
	return s, ok
}
