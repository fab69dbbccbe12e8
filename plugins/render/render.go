// Package render is what a renderer of your own is built on. A [Builder] turns a view of the
// components of package scene into a [Frame], which paints itself on the CPU. It is pure Go,
// and games have no need of it.
package render

import (
	"image"

	engine "github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/raster"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Wants names the components and resources that a [Builder] reads, as a plugin asks the kernel for them.
func Wants() []string { return engine.Wants() }

// Options say what a [Builder] works with.
type Options struct {
	Assets   *asset.Store
	Surface  image.Point // unless the world's Window gives another
	TickRate int         // by which tiles animate; zero means 60
	// Warn, if set, hears once of each asset that cannot be used. Calls may come
	// from any goroutine, one at a time.
	Warn func(error)
}

// Request says which moment to build a frame of.
type Request struct {
	View *world.View
	// Previous, if set, is an earlier view. Transforms are then drawn on their way
	// from it to View: there at an Alpha of 0, and here at 1.
	Previous *world.View
	Alpha    float32
	Pixels   image.Point // the size at which it will be drawn; zero is the surface's
	Notice   string      // shown on top of everything, such as a compiler's complaint
	NoUI     bool        // leaves the UI out, as for the thumbnail of a save
}

// Builder turns views into frames. It is not safe for concurrent use.
type Builder struct{ engine *engine.Builder }

// NewBuilder returns a builder.
func NewBuilder(o Options) *Builder {
	options := engine.Options{Assets: o.Assets, Surface: o.Surface, TickRate: o.TickRate, Warn: o.Warn}
	return &Builder{engine.NewBuilder(options)}
}

// Invalidate has the files at some paths read again when they are next drawn.
func (b *Builder) Invalidate(paths ...string) { b.engine.Invalidate(paths...) }

// Surface is the size of the play surface in a view.
func (b *Builder) Surface(v *world.View) image.Point { return b.engine.Surface(v) }

// Build describes one frame, which is good until the next is built.
func (b *Builder) Build(r Request) *Frame {
	f := b.engine.Build(engine.Request(r))
	return &Frame{Tick: f.Tick, Surface: f.Surface, Pixels: f.Pixels, whole: f}
}

// Frame is one picture of a world, ready to be painted.
type Frame struct {
	Tick    uint64
	Surface image.Point
	Pixels  image.Point // the size at which it is painted

	whole *frame.Frame
}

// Paint draws the frame's flat things on the CPU. It leaves out solids and custom shaders.
func (f *Frame) Paint() *image.RGBA { return raster.Paint(f.whole) }
