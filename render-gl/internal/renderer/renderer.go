// Package renderer draws a whole frame.Frame into a texture, pass by pass.
package renderer

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/custom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/draw2d"
)

// Renderer draws frames on one device.
type Renderer struct {
	device  device.Device
	painter *draw2d.Painter
	output  cache.Target              // the finished picture: RGBA8 that holds sRGB values
	colors  [1]device.ColorAttachment // kept here because a local would escape to the heap

	worldState
}

// New returns a renderer whose resources last as long as the device. It calls warn
// with faults that it can draw on in spite of.
func New(d device.Device, warn func(error)) *Renderer {
	shaders := custom.NewLibrary(d, warn)
	return &Renderer{device: d, painter: draw2d.New(d, shaders), worldState: newWorldState(d, shaders)}
}

// Render draws f, and returns a view of the picture that is good until the next call.
func (r *Renderer) Render(f *frame.Frame) (device.View, error) {
	d := r.device
	r.output.Fit(d, device.TextureDesc{Label: "Output", Width: f.Pixels.X, Height: f.Pixels.Y})
	r.painter.BeginFrame(f)
	err := r.drawWorld(f)
	if err == nil && len(f.Overlay.Quads) > 0 {
		r.painter.Prepare(f, &f.Overlay, f.Pixels)
		err = r.canvasPass("UI", device.ColorAttachment{View: r.output.View}, draw2d.Target{Size: f.Pixels})
	}
	d.EndFrame()
	return r.output.View, cmp.Or(err, d.Err())
}

// canvasPass is a pass that draws nothing but the canvas that was last prepared.
func (r *Renderer) canvasPass(label string, to device.ColorAttachment, target draw2d.Target) error {
	r.colors[0] = to
	r.device.BeginPass(device.PassDesc{Label: label, Colors: r.colors[:]})
	defer r.device.EndPass()
	return r.painter.Draw(target)
}

// Read waits for the last frame, and returns its pixels.
func (r *Renderer) Read() (*image.RGBA, error) {
	pixels, err := r.device.ReadTexture(r.output.Texture, 0, 0)
	return &image.RGBA{
		Pix:    pixels,
		Stride: 4 * r.output.Width,
		Rect:   image.Rect(0, 0, r.output.Width, r.output.Height),
	}, err
}

// Textures is how many pictures are on the GPU for sprites and tiles.
func (r *Renderer) Textures() int { return r.painter.Len() }

// Geometries is how many meshes are on the GPU.
func (r *Renderer) Geometries() int { return r.solids.Meshes() }
