// This renderer paints 2D games on the CPU, for screenshots and frame checks. To give
// it a window, call Kernel.NextView in a loop, and pass keys to Kernel.Offer.
package main

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"sync"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/render"
)

func main() { plugins.Serve(&renderer{}) }

type renderer struct {
	kernel  *plugins.Kernel
	mu      sync.Mutex
	builder *render.Builder
}

func (r *renderer) Info() plugins.Info {
	return plugins.Info{Name: "my-renderer", Version: "0.1.0", Components: render.Wants()}
}

func (r *renderer) Start(_ context.Context, k *plugins.Kernel) error {
	r.kernel = k
	r.builder = render.NewBuilder(render.Options{
		Assets: asset.NewStore(k.Assets()), Surface: image.Pt(k.Settings.Width, k.Settings.Height),
		TickRate: k.Settings.TickRate, Warn: func(err error) { k.Log.Warn(err.Error()) },
	})
	return nil
}

func (r *renderer) Stop(context.Context) (plugins.Report, error) {
	return plugins.Report{Summary: map[string]string{"tier": "cpu"}}, nil
}

func (r *renderer) Methods() []plugins.Method {
	return []plugins.Method{plugins.NewMethod("capture", "Draws this tick.", r.capture)}
}

func (r *renderer) capture(ctx context.Context, want struct{ Width, Height uint16 }) (map[string]any, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	view, err := r.kernel.View(ctx)
	if err != nil {
		return nil, err
	}
	frame := r.builder.Build(render.Request{View: view.View, Pixels: image.Pt(int(want.Width), int(want.Height))})
	var file bytes.Buffer
	err = png.Encode(&file, frame.Paint())
	size := frame.Pixels
	return map[string]any{"tick": frame.Tick, "width": size.X, "height": size.Y, "png": file.Bytes()}, err
}
