// Package presenter is the renderer as a plugin: it keeps a window showing the run, and serves captures and
// tapes. It is pure Go, and reaches windows and GPUs only through package platform.
package presenter

import (
	"context"
	"encoding/json"
	"os"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
)

type config struct {
	VSync  bool `json:"vsync" doc:"Wait for the display before showing each frame."`
	MaxFPS int  `json:"max_fps" doc:"The most frames a second; 0 is no limit but that of vsync."`
	Width  int  `json:"width" doc:"The window's first width; 0 suits the surface to the display."`
	Height int  `json:"height" doc:"The window's first height."`
}

// Plugin is the renderer. The kernel's calls arrive on any goroutine, and hand their
// work to the one that runs [Plugin.Loop], which alone touches the GPU and the window.
type Plugin struct {
	platform platform.Platform
	config   config
	work     chan func()
	stopped  chan struct{}
	stop     func()

	kernel *plugins.Kernel
	drawer *drawer // nil without a GPU
	screen *screen // nil without a window
}

// New returns a renderer for a platform. It does nothing until its Loop runs.
func New(on platform.Platform) *Plugin {
	p := &Plugin{platform: on, config: config{VSync: true}, work: make(chan func(), 64), stopped: make(chan struct{})}
	p.stop = sync.OnceFunc(func() { close(p.stopped) })
	return p
}

// Loop does the plugin's work as it comes, and draws the window's frames between, until the plugin is stopped.
func (p *Plugin) Loop() {
	wake := time.NewTimer(0)
	for {
		select {
		case do := <-p.work:
			do()
		case <-wake.C:
		case <-p.stopped:
			return
		}
		if p.screen != nil {
			wake.Reset(p.screen.step())
		}
	}
}

// post has the loop run do, after all earlier work, unless it has stopped.
func (p *Plugin) post(do func()) {
	select {
	case p.work <- do:
	case <-p.stopped:
	}
}

// onLoop is post that waits.
func (p *Plugin) onLoop(do func() error) error {
	done := make(chan error, 1)
	p.post(func() { done <- do() })
	select {
	case err := <-done:
		return err
	case <-p.stopped:
		return errNoGPU
	}
}

// withDrawer is onLoop for work that needs the GPU.
func (p *Plugin) withDrawer(do func(*drawer) error) error {
	return p.onLoop(func() error {
		if p.drawer == nil {
			return errNoGPU
		}
		return do(p.drawer)
	})
}

// Info implements [plugins.Plugin].
func (p *Plugin) Info() plugins.Info {
	return plugins.Info{
		Name: "render-gl", Version: plugins.Version, Config: &p.config,
		Roles:      []plugins.Role{plugins.Input},
		Components: render.Wants(),
		Effects: []string{
			plugins.EffectAssets, plugins.EffectNotice, drawn.EffectRumble, drawn.EffectClipboard, drawn.EffectControls,
		},
	}
}

// Start opens the window, or in a headless run a GPU to draw offscreen with.
func (p *Plugin) Start(ctx context.Context, k *plugins.Kernel) error {
	return p.onLoop(func() (err error) {
		p.kernel = k
		switch {
		case os.Getenv("OG_RENDERER") == "none":
		case k.Settings.Headless:
			gpu, err := p.platform.OpenOffscreen()
			if err != nil {
				k.Log.Info("frames will not be drawn", "reason", err)
				return nil
			}
			p.drawer = newDrawer(k, gpu)
		default:
			p.screen, err = openScreen(ctx, k, p.platform, p.config)
			if err != nil {
				return err
			}
			p.drawer = p.screen.drawer
		}
		return nil
	})
}

// Stop closes them, and ends the loop.
func (p *Plugin) Stop(ctx context.Context) (plugins.Report, error) {
	summary := struct {
		Tier          string `json:"tier"`
		GPUTimestamps bool   `json:"gpuTimestamps"`
		Frames        uint64 `json:"frames"`
	}{Tier: "none"}
	err := p.onLoop(func() error {
		if d := p.drawer; d != nil {
			summary.Tier = d.stats.Tier
			summary.GPUTimestamps = d.gpu.Caps().Timestamps
			summary.Frames = d.stats.Frames
			if d.stats.Frames == 0 {
				p.checkPictures(ctx)
			}
			d.close()
		}
		if p.screen != nil {
			p.screen.close()
		}
		p.drawer, p.screen = nil, nil
		return nil
	})
	p.stop()
	return plugins.Report{Summary: summary}, err
}

// Present takes the effects that concern a renderer.
func (p *Plugin) Present(_ context.Context, batch plugins.Batch) error {
	if len(batch.Effects) > 0 {
		p.post(func() {
			for _, effect := range batch.Effects {
				if err := p.apply(effect); err != nil {
					p.kernel.Log.Warn("an effect was ignored", "kind", effect.Kind, "error", err)
				}
			}
		})
	}
	return nil
}

func (p *Plugin) apply(effect plugins.Effect) error {
	switch {
	case effect.Kind == plugins.EffectAssets && p.drawer != nil:
		var paths []string
		if err := json.Unmarshal(effect.Data, &paths); err != nil {
			return err
		}
		p.drawer.builder.Invalidate(paths...)
	case p.screen == nil:
	case effect.Kind == plugins.EffectNotice:
		p.screen.notice = string(effect.Data)
	case effect.Kind == drawn.EffectClipboard && !effect.Settles:
		return p.screen.window.Copy(string(effect.Data))
	case effect.Kind == drawn.EffectControls && p.screen.page != nil && !effect.Settles:
		p.screen.page.ShowControls(effect.Data)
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
