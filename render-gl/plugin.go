package main

import (
	"context"
	"encoding/json"
	"os"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/render-gl/internal/window"
)

// tier names what frames are drawn with.
const tier = "opengl"

type config struct {
	VSync  bool `json:"vsync" doc:"Wait for the display before showing each frame."`
	MaxFPS int  `json:"max_fps" doc:"The most frames a second; 0 is the display's rate with vsync, and otherwise no limit."`
	Width  int  `json:"width" doc:"The window's first width; 0 suits the surface to the display."`
	Height int  `json:"height" doc:"The window's first height."`
}

// plugin is render-gl. The kernel's calls arrive on any goroutine, and hand their
// work to the main thread, which alone touches the studio and the screen.
type plugin struct {
	config config
	work   chan func()

	kernel *plugins.Kernel
	studio *studio // nil without OpenGL
	screen *screen // nil without a window
}

func newPlugin() *plugin {
	return &plugin{config: config{VSync: true}, work: make(chan func(), 64)}
}

// loop runs the main thread: work as it comes, and the window's frames between.
func (p *plugin) loop() {
	wake := time.NewTimer(0)
	for {
		select {
		case do := <-p.work:
			do()
		case <-wake.C:
		}
		if p.screen != nil {
			wake.Reset(p.screen.step())
		}
	}
}

// onMain runs do on the main thread, after all earlier work, and waits for it.
func (p *plugin) onMain(do func() error) error {
	done := make(chan error)
	p.work <- func() { done <- do() }
	return <-done
}

// withStudio is onMain for work that needs OpenGL.
func (p *plugin) withStudio(do func(*studio) error) error {
	return p.onMain(func() error {
		if p.studio == nil {
			return errNoStudio
		}
		return do(p.studio)
	})
}

func (p *plugin) Info() plugins.Info {
	return plugins.Info{
		Name: "render-gl", Version: plugins.Version, Config: &p.config,
		Roles:      []plugins.Role{plugins.Input},
		Components: render.Wants(),
		Effects:    []string{plugins.EffectAssets, plugins.EffectNotice, drawn.EffectRumble, drawn.EffectClipboard},
	}
}

func (p *plugin) Start(ctx context.Context, k *plugins.Kernel) error {
	return p.onMain(func() (err error) {
		p.kernel = k
		switch {
		case os.Getenv("OG_RENDERER") == "none":
		case k.Settings.Headless:
			if p.studio, err = openOffscreen(k); err != nil {
				k.Log.Info("frames will not be drawn", "reason", err)
			}
		default:
			if p.screen, err = openScreen(ctx, k, p.config); err != nil {
				return err
			}
			p.studio = p.screen.studio
		}
		return nil
	})
}

func (p *plugin) Stop(ctx context.Context) (plugins.Report, error) {
	summary := struct {
		Tier          string `json:"tier"`
		GPUTimestamps bool   `json:"gpuTimestamps"`
		Frames        uint64 `json:"frames"`
	}{Tier: "none"}
	err := p.onMain(func() error {
		if s := p.studio; s != nil {
			summary.Tier, summary.GPUTimestamps, summary.Frames = tier, s.gl.Caps().Timestamps, s.stats.Frames
			if s.stats.Frames == 0 {
				p.checkPictures(ctx)
			}
			s.close()
		}
		p.studio, p.screen = nil, nil
		return nil
	})
	return plugins.Report{Summary: summary}, err
}

// checkPictures warns of the game's pictures that are missing or have a bad header,
// which a run that drew no frame has had no occasion to find.
func (p *plugin) checkPictures(ctx context.Context) {
	view, err := p.kernel.View(ctx)
	if err != nil {
		return // the run ended without a world
	}
	for _, path := range view.Assets() {
		if picture.Is(path) {
			if _, err := asset.LoadImageSize(p.kernel.Assets(), path); err != nil {
				p.kernel.Log.Warn(err.Error())
			}
		}
	}
}

func (p *plugin) Present(_ context.Context, batch plugins.Batch) error {
	if len(batch.Effects) > 0 {
		p.work <- func() {
			for _, effect := range batch.Effects {
				if err := p.apply(effect); err != nil {
					p.kernel.Log.Warn("an effect was ignored", "kind", effect.Kind, "error", err)
				}
			}
		}
	}
	return nil
}

func (p *plugin) apply(effect plugins.Effect) error {
	switch {
	case effect.Kind == plugins.EffectAssets && p.studio != nil:
		var paths []string
		if err := json.Unmarshal(effect.Data, &paths); err != nil {
			return err
		}
		p.studio.builder.Invalidate(paths...)
	case p.screen == nil:
	case effect.Kind == plugins.EffectNotice:
		p.screen.notice = string(effect.Data)
	case effect.Kind == drawn.EffectClipboard && !effect.Settles:
		return window.Copy(string(effect.Data))
	case effect.Kind == drawn.EffectRumble && !effect.Settles:
		var r drawn.Rumble
		if err := json.Unmarshal(effect.Data, &r); err != nil {
			return err
		}
		p.screen.window.Rumble(r.Pad, r.Low, r.High, time.Duration(float64(r.Seconds)*float64(time.Second)))
	}
	if p.screen != nil {
		p.screen.stale = true
	}
	return nil
}
