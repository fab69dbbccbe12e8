// Package observe looks at a game that is being held at a tick, through the kernel: at its world,
// its UI, its frame and its events. It changes nothing, and knows nothing of scripts or clients.
package observe

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Game is a run's game as seen from a plugin.
type Game struct {
	Kernel   *plugins.Kernel
	Events   *EventLog
	Timeline Timeline
	News     News
	Viewer   *Viewer
}

// New returns the view from a plugin that has the Control role and asks for Components and Effects.
func New(k *plugins.Kernel) *Game {
	return &Game{Kernel: k, Events: newEventLog(), Viewer: &Viewer{kernel: k}}
}

// Components returns what the Info of a plugin that observes must name as its components.
func Components() []string { return render.Wants() }

// Effects returns what it must name as its effects.
func Effects() []string {
	return []string{inspect.EventPrefix, plugins.EffectAssets, plugins.EffectNotice}
}

// Present takes the batches that the plugin is given.
func (g *Game) Present(batch plugins.Batch) {
	for _, effect := range batch.Effects {
		switch effect.Kind {
		case plugins.EffectNotice:
			g.News.noticed(string(effect.Data))
		case plugins.EffectAssets:
			var paths []string
			_ = json.Unmarshal(effect.Data, &paths) // the kernel's own JSON
			g.Viewer.assetsChanged(paths)
			g.News.assetsChanged(paths)
		}
	}
	g.Events.present(batch)
	g.Timeline.present(batch)
}

// IsUnserved reports whether a call failed because no plugin of the run serves it.
func IsUnserved(err error) bool { return fault.Code(err) == plugins.CodeNotServed }

// Optional turns the outcome of a call that nobody serves into the zero answer.
func Optional[Answer any](answer Answer, err error) (Answer, error) {
	if IsUnserved(err) {
		return answer, nil
	}
	return answer, err
}

// UI returns the UI tree, which is empty in a game that has none.
func (g *Game) UI(ctx context.Context) ([]inspect.UIElement, error) {
	dump, err := Optional(inspect.CallUI.Call(ctx, g.Kernel, struct{}{}))
	return append([]inspect.UIElement{}, dump.Elements...), err
}

// UIInSight is UI without what is scrolled or cut out of sight.
func (g *Game) UIInSight(ctx context.Context) ([]inspect.UIElement, error) {
	elements, err := g.UI(ctx)
	return slices.DeleteFunc(elements, func(e inspect.UIElement) bool { return e.Clipped }), err
}

// RenderStats returns what the renderer says of its last frame, or zero without one.
func (g *Game) RenderStats(ctx context.Context) (RenderStats, error) {
	return Optional(callRenderStats.Call(ctx, g.Kernel, renderStatsRequest{}))
}

// Timings returns those of the last tick and the last frame.
func (g *Game) Timings(ctx context.Context) (protocol.Timings, error) {
	systems, err := inspect.CallTimings.Call(ctx, g.Kernel, struct{}{})
	if err != nil {
		return protocol.Timings{}, err
	}
	frame, err := g.RenderStats(ctx)
	timings := protocol.Timings{
		Systems:   systems,
		Render:    frame.Render,
		Triangles: frame.Triangles,
		Passes:    append([]inspect.Timing{}, frame.Passes...),
		GPUPasses: append([]inspect.Timing{}, frame.GPUPasses...),
	}
	for _, system := range systems {
		timings.Step += system.Ms
	}
	timings.FrameMs = timings.Step + timings.Render
	return timings, err
}

// Capture draws the held tick. Without a renderer its error is expect.ErrNoRenderer.
func (g *Game) Capture(ctx context.Context, shot Shot) (protocol.Capture, error) {
	if (shot.Width == 0) != (shot.Height == 0) {
		return protocol.Capture{}, fault.New(plugins.CodeInvalidParams, "give both width and height, or neither")
	}
	picture, err := callCapture.Call(ctx, g.Kernel, shot)
	if IsUnserved(err) {
		return picture, fault.New("no-renderer", "%w", expect.ErrNoRenderer)
	}
	return picture, err
}
