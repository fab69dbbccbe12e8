package picture

import (
	"image"
	"image/color"
	"time"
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
