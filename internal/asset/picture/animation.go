package picture

import (
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// disposal is what becomes of a patch when its frame is over.
type disposal uint8

const (
	keep disposal = iota
	erase
	restore // what was there before
)

// patch is a frame of a GIF or a WebP file: a change to a part of the canvas.
type patch struct {
	box      image.Rectangle
	duration time.Duration
	replaces bool // what is below it, rather than blending with that
	disposal disposal
	decode   nextFrame
}

func patched(size image.Point, plays int, patches []patch) *File {
	f := &File{Size: size, Plays: plays}
	for _, p := range patches {
		if p.duration == 0 {
			p.duration = defaultDuration
		}
		f.Durations = append(f.Durations, p.duration)
	}
	f.frames = func(first int) nextFrame {
		c := compositor{canvas: image.NewNRGBA(image.Rectangle{Max: size}), patches: patches}
		return func() (*image.NRGBA, error) {
			for ; first > 0; first-- {
				if _, err := c.next(); err != nil {
					return nil, err
				}
			}
			return c.next()
		}
	}
	return f
}

// compositor plays patches on a canvas.
type compositor struct {
	canvas  *image.NRGBA
	patches []patch      // yet to come
	undo    *image.NRGBA // what the last patch leaves behind, or nil if it stays
}

func (c *compositor) next() (*image.NRGBA, error) {
	p := c.patches[0]
	c.patches = c.patches[1:]
	pixels, err := p.decode()
	if err != nil {
		return nil, err
	}
	pixels.Rect = pixels.Rect.Sub(pixels.Rect.Min).Add(p.box.Min)
	if c.undo != nil {
		paste(c.canvas, c.undo)
		c.undo = nil
	}
	box := pixels.Rect.Intersect(c.canvas.Rect)
	if p.disposal != keep {
		c.undo = image.NewNRGBA(box)
	}
	if p.disposal == restore {
		paste(c.undo, c.canvas)
	}
	if p.replaces {
		paste(c.canvas, pixels)
		return c.canvas, nil
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c.canvas.SetNRGBA(x, y, over(c.canvas.NRGBAAt(x, y), pixels.NRGBAAt(x, y)))
		}
	}
	return c.canvas, nil
}

// paste copies the pixels that two pictures have the same places for.
func paste(dst, src *image.NRGBA) {
	box := dst.Rect.Intersect(src.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(box.Min.X, y):], src.Pix[src.PixOffset(box.Min.X, y):][:4*box.Dx()])
	}
}

func over(below, above color.NRGBA) color.NRGBA {
	switch above.A {
	case 0:
		return below
	case 255:
		return above
	}
	top := 255 * int(above.A)
	bottom := int(below.A) * (255 - int(above.A))
	sum := top + bottom
	channel := func(b, a uint8) uint8 { return uint8((int(a)*top + int(b)*bottom + sum/2) / sum) }
	return color.NRGBA{
		R: channel(below.R, above.R),
		G: channel(below.G, above.G),
		B: channel(below.B, above.B),
		A: uint8((sum + 127) / 255),
	}
}

func openAseprite(data []byte) (*File, error) {
	sprite, err := aseprite.Parse(data)
	if err != nil {
		return nil, err
	}
	f := &File{Size: sprite.Size, Sprite: sprite, frames: spriteFrames(sprite, aseprite.AllLayers)}
	for _, frame := range sprite.Frames {
		f.Durations = append(f.Durations, frame.Duration)
	}
	return f, nil
}

func spriteFrames(sprite *aseprite.File, layer int) func(int) nextFrame {
	return func(frame int) nextFrame {
		return func() (*image.NRGBA, error) {
			pixels, err := sprite.Draw(frame, layer)
			frame++
			return pixels, err
		}
	}
}

func (f *File) showOnly(layer string) error {
	var names []string
	if f.Sprite != nil {
		for _, l := range f.Sprite.Layers {
			names = append(names, l.Name)
		}
	}
	index := slices.Index(names, layer)
	if index < 0 {
		return fault.New("image-unknown-layer", "there is no layer %q", layer).
			At(f.name, 0).Fix("%s", fault.Suggest(layer, names))
	}
	f.frames = spriteFrames(f.Sprite, index)
	return nil
}

// pageSide is the most that frames are packed into across or down, unless one alone is larger.
const pageSide = 4096

// layout returns how many frames go across a page, and how many go on it.
func (f *File) layout() (columns, perPage int) {
	most := max(pageSide/f.Size.X, 1)
	rows := max(pageSide/f.Size.Y, 1)
	perPage = min(most*rows, len(f.Durations))
	columns = 1
	for columns < most && (columns*columns < perPage || columns*rows < perPage) {
		columns++
	}
	return columns, perPage
}

// Locate returns the page that a frame is packed on, and where. That takes no decoding, so a game can name the
// pixels that only the renderer has.
func (f *File) Locate(frame int) (page int, box image.Rectangle) {
	columns, perPage := f.layout()
	place := frame % perPage
	corner := image.Pt(place%columns*f.Size.X, place/columns*f.Size.Y)
	return frame / perPage, image.Rectangle{Max: f.Size}.Add(corner)
}

// page returns the frames that a page holds. One that the file no longer has is empty.
func (f *File) page(page int) (first, end int, size image.Point) {
	columns, perPage := f.layout()
	first = min(page, maxFrames) * perPage
	end = max(min(first+perPage, len(f.Durations)), first)
	rows := max((end-first+columns-1)/columns, 1)
	return first, end, image.Pt(columns*f.Size.X, rows*f.Size.Y)
}

// Page returns the frames of a page, side by side.
func (f *File) Page(page int) (*image.NRGBA, error) {
	first, end, size := f.page(page)
	sheet := image.NewNRGBA(image.Rectangle{Max: size})
	next := f.frames(first)
	for i := first; i < end; i++ {
		pixels, err := next()
		if err != nil {
			return nil, broken(f.name, err)
		}
		moved := *pixels
		_, moved.Rect = f.Locate(i)
		paste(sheet, &moved)
	}
	return sheet, nil
}
