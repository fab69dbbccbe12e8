package presenter

import (
	"context"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxCaptureSide is the most pixels that a capture may be asked to have across or down.
const maxCaptureSide = 4096

var errNoGPU = fault.New(plugins.CodeNotServed, "there is no GPU to draw with")

var (
	callCapture = plugins.NewCall[captureParams, capture]("capture",
		"Draws this tick: {tick, width, height, png}, the PNG in base64. Takes {width, height}, both or neither; "+
			"{noUI: true} leaves the UI out.")
	callStats = plugins.NewCall[statsParams, stats]("og.render.stats",
		"What the last frame cost. With {draw: true}, this tick is drawn first.")
	callCapabilities = plugins.NewCall[struct{}, capabilities]("render.capabilities",
		"What the GPU is and can do, and the renderer's limits.")
	callErrors = plugins.NewCall[struct{}, []*fault.Error]("render.errors",
		"Draws this tick, and lists the custom shaders that do not compile: [{code, file, line, message, fix}].")
)

// Methods lists nothing once it is known that nothing can be drawn, so that callers
// treat the run as one without a renderer.
func (p *Plugin) Methods() (methods []plugins.Method) {
	_ = p.onLoop(func() error {
		if p.kernel == nil || p.drawer != nil {
			methods = append([]plugins.Method{
				callCapture.Method(p.capture),
				callStats.Method(p.stats),
				callCapabilities.Method(p.capabilities),
				callErrors.Method(p.shaderErrors),
			}, p.tapeMethods()...)
		}
		return nil
	})
	return methods
}

type captureParams struct {
	Width  int  `json:"width"`
	Height int  `json:"height"`
	NoUI   bool `json:"noUI"`
}

type capture struct {
	Tick   uint64 `json:"tick"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	PNG    []byte `json:"png"`
}

func (p *Plugin) capture(ctx context.Context, params captureParams) (c capture, err error) {
	size := image.Pt(params.Width, params.Height)
	if size != (image.Point{}) && (min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxCaptureSide) {
		return c, fault.New(plugins.CodeInvalidParams, "cannot capture %dx%d pixels", size.X, size.Y).
			Fix("give both width and height, from 1 to %d, or neither", maxCaptureSide)
	}
	err = p.withDrawer(func(d *drawer) error {
		f, err := p.drawNow(ctx, render.Request{Pixels: size, NoUI: params.NoUI})
		if err != nil {
			return err
		}
		picture, err := d.renderer.Read()
		if err == nil {
			c = capture{f.Tick, f.Pixels.X, f.Pixels.Y, d.png.Encode(picture)}
		}
		return err
	})
	return c, err
}

// drawNow draws the present tick exactly, on the loop's goroutine.
func (p *Plugin) drawNow(ctx context.Context, request render.Request) (*frame.Frame, error) {
	view, err := p.kernel.View(ctx)
	if err != nil {
		return nil, err
	}
	if p.screen != nil {
		p.screen.restartFrom(view)
	}
	request.View = view.View
	return p.drawer.draw(request, nil)
}

type statsParams struct {
	Draw bool `json:"draw"`
}

func (p *Plugin) stats(ctx context.Context, params statsParams) (result stats, err error) {
	err = p.withDrawer(func(d *drawer) error {
		if params.Draw {
			if _, err := p.drawNow(ctx, render.Request{}); err != nil {
				return err
			}
			if _, err := d.renderer.Read(); err != nil { // which waits for the GPU's times
				return err
			}
		}
		d.collectGPU()
		result = d.stats
		result.Passes = slices.Clone(result.Passes)
		result.GPUPasses = slices.Clone(result.GPUPasses)
		result.Hidden = p.screen != nil && p.screen.paused
		return nil
	})
	return result, err
}
