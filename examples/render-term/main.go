// Command render-term is a renderer that draws 2D games in a terminal and takes its
// keys. It uses only the engine's public packages, and no cgo.
//
//	[plugins.render]
//	command = "render-term"
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/render"
)

func main() { plugins.Serve(&renderer{config: config{FPS: 30}}) }

type config struct {
	FPS int `json:"fps" doc:"The most frames a second."`
}

type renderer struct {
	config   config
	kernel   *plugins.Kernel
	terminal *terminal // nil when headless
	playing  sync.WaitGroup

	mu      sync.Mutex // guards the rest, and the view being drawn
	builder *render.Builder
	notice  string
	frames  int
}

func (r *renderer) Info() plugins.Info {
	return plugins.Info{
		Name: "render-term", Version: "1.0.0", Config: &r.config,
		Roles:      []plugins.Role{plugins.Input},
		Components: render.Wants(),
		Effects:    []string{plugins.EffectAssets, plugins.EffectNotice},
	}
}

func (r *renderer) Start(ctx context.Context, k *plugins.Kernel) (err error) {
	r.kernel = k
	r.builder = render.NewBuilder(render.Options{
		Assets: asset.NewStore(k.Assets()), Surface: image.Pt(k.Settings.Width, k.Settings.Height),
		TickRate: k.Settings.TickRate, Warn: func(err error) { k.Log.Warn(err.Error()) },
	})
	if k.Settings.Headless {
		return nil
	}
	r.terminal, err = openTerminal()
	if err != nil {
		return fault.New("render-no-terminal", "there is no terminal to draw in: %w", err).
			Fix("run from a terminal, or with --headless")
	}
	r.playing.Go(func() { r.play(ctx) })
	go hearKeys(ctx, r.terminal.tty, k)
	return nil
}

func (r *renderer) Stop(context.Context) (report plugins.Report, err error) {
	r.playing.Wait()
	if r.terminal != nil {
		err = r.terminal.close()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	report.Summary = map[string]any{"tier": "terminal", "frames": r.frames}
	return report, err
}

// play keeps the terminal showing the world.
func (r *renderer) play(ctx context.Context) {
	ticker := time.NewTicker(time.Second / time.Duration(min(max(r.config.FPS, 1), 240)))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		picture, _, err := r.draw(ctx, r.terminal.resolution)
		if err == nil {
			r.mu.Lock()
			notice := r.notice
			r.mu.Unlock()
			err = r.terminal.show(picture, notice)
		}
		if err != nil {
			r.kernel.Log.Debug("a frame was lost", "error", err)
		}
	}
}

// draw rasterises the present tick, at the size that suits its surface.
func (r *renderer) draw(ctx context.Context, size func(surface image.Point) image.Point) (*image.RGBA, uint64, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	view, err := r.kernel.View(ctx)
	if err != nil {
		return nil, 0, err
	}
	r.frames++
	frame := r.builder.Build(render.Request{View: view.View, Pixels: size(r.builder.Surface(view.View))})
	return frame.Paint(), frame.Tick, nil
}

func (r *renderer) Present(_ context.Context, batch plugins.Batch) error {
	for _, effect := range batch.Effects {
		if err := r.apply(effect); err != nil {
			return err
		}
	}
	return nil
}

func (r *renderer) apply(effect plugins.Effect) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if effect.Kind == plugins.EffectNotice {
		r.notice = string(effect.Data)
		return nil
	}
	var paths []string
	err := json.Unmarshal(effect.Data, &paths)
	r.builder.Invalidate(paths...)
	return err
}

type size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

type capture struct {
	Tick uint64 `json:"tick"`
	size
	PNG []byte `json:"png"`
}

func (r *renderer) Methods() []plugins.Method {
	return []plugins.Method{plugins.NewMethod("capture", "Draws this tick: {tick, width, height, png}.", r.capture)}
}

func (r *renderer) capture(ctx context.Context, want size) (*capture, error) {
	if want != (size{}) && (min(want.Width, want.Height) < 1 || max(want.Width, want.Height) > 4096) {
		return nil, fault.New(plugins.CodeInvalidParams, "cannot capture %dx%d pixels", want.Width, want.Height).
			Fix("give both width and height, from 1 to 4096, or neither")
	}
	picture, tick, err := r.draw(ctx, func(image.Point) image.Point { return image.Pt(want.Width, want.Height) })
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return &capture{tick, size{picture.Rect.Dx(), picture.Rect.Dy()}, file.Bytes()}, err
}
