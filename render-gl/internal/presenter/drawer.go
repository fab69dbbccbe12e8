package presenter

import (
	"image"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/fastpng"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
	"github.com/ogkernel/ogkernel/render-gl/internal/renderer"
)

// drawer turns views into pictures on one GPU, and accounts for the time.
type drawer struct {
	gpu      platform.GPU
	recorder recorder // through which all drawing goes
	builder  *render.Builder
	renderer *renderer.Renderer
	png      fastpng.Encoder

	spans     span.Recorder
	stats     stats
	gpuPasses []device.PassTime
	gpuFrame  int // that stats.GPUPasses are of
}

// stats is the answer of og.render.stats. Times are in milliseconds.
type stats struct {
	Tier string `json:"tier"`
	device.Caps
	Frames    uint64           `json:"frames"`
	Render    float64          `json:"render"` // the CPU's time for the last frame, less presenting it
	Passes    []inspect.Timing `json:"passes"`
	GPUPasses []inspect.Timing `json:"gpuPasses"` // of the last frame that the GPU has finished
	DrawCalls int              `json:"drawCalls"`
	Triangles int              `json:"triangles"`
	Hidden    bool             `json:"hidden"` // the game is paused because its window is minimised
}

func newDrawer(k *plugins.Kernel, gpu platform.GPU) *drawer {
	warn := func(err error) { k.Log.Warn(err.Error()) }
	recorder := newRecorder(gpu)
	gpu.TimeGPU(true)
	k.Log.Debug("drawing", "renderer", gpu.Caps().Renderer, "version", gpu.Caps().Version)
	assets := asset.NewStore(k.Assets())
	assets.Trace(k.Spans())
	return &drawer{
		gpu: gpu, recorder: recorder, renderer: renderer.New(recorder, warn), spans: k.Spans(),
		builder: render.NewBuilder(render.Options{
			Assets: assets, Surface: image.Pt(k.Settings.Width, k.Settings.Height),
			TickRate: k.Settings.TickRate, MaxTextureSide: gpu.Caps().MaxTextureSize, Warn: warn,
		}),
		stats: stats{Tier: gpu.Tier(), Caps: gpu.Caps(), Passes: []inspect.Timing{}, GPUPasses: []inspect.Timing{}},
	}
}

// reopen starts again on a GPU that has lost its resources.
func (d *drawer) reopen(k *plugins.Kernel) {
	frames := d.stats.Frames
	*d = *newDrawer(k, d.gpu)
	d.stats.Frames = frames
}

// draw builds and draws one frame, and hands it to show if there is one.
func (d *drawer) draw(r render.Request, show func(*frame.Frame, device.View)) (*frame.Frame, error) {
	spans := d.spans.Numbered(d.stats.Frames)
	d.stats.Frames++
	defer spans.Begin("frame").End()
	began := now()

	building := spans.Begin("Build")
	f := d.builder.Build(r)
	building.End()
	d.renderer.Draft = show != nil && d.gpu.Caps().Software
	picture, err := d.renderer.Render(f)
	if err != nil {
		return nil, err
	}

	d.stats.Render = milliseconds(time.Since(began.wall))
	d.stats.Passes = d.stats.Passes[:0]
	d.stats.DrawCalls = 0
	d.stats.Triangles = 0
	for _, pass := range d.gpu.Passes() {
		d.stats.Passes = addTiming(d.stats.Passes, pass)
		d.stats.DrawCalls += pass.Draws
		d.stats.Triangles += pass.Triangles
		spans.Span(pass.Label, began.convert(pass.Start), began.convert(pass.End))
	}
	spans.Count("drawCalls", int64(d.stats.DrawCalls))
	spans.Count("triangles", int64(d.stats.Triangles))
	spans.Count("textures", int64(d.renderer.Textures()))
	spans.Count("geometries", int64(d.renderer.Geometries()))
	if show != nil {
		presenting := spans.Begin("Present")
		show(f, picture)
		presenting.End()
	}
	d.collectGPU()
	return f, nil
}

// collectGPU records the passes that the GPU has finished since it was last asked.
func (d *drawer) collectGPU() {
	d.gpuPasses = d.gpu.AppendGPUPasses(d.gpuPasses[:0])
	clock := now()
	for _, pass := range d.gpuPasses {
		if pass.Frame != d.gpuFrame {
			d.gpuFrame = pass.Frame
			d.stats.GPUPasses = d.stats.GPUPasses[:0]
		}
		d.stats.GPUPasses = addTiming(d.stats.GPUPasses, pass)
		d.spans.On(span.GPU).Numbered(uint64(pass.Frame)).Span(pass.Label, clock.convert(pass.Start),
			clock.convert(pass.End))
	}
}

func (d *drawer) close() {
	d.collectGPU()
	d.gpu.Close()
}

// addTiming lists a pass, or adds it to those of its name, such as the steps of a bloom.
func addTiming(timings []inspect.Timing, pass device.PassTime) []inspect.Timing {
	spent := milliseconds(pass.End.Sub(pass.Start))
	for i := range timings {
		if timings[i].Name == pass.Label {
			timings[i].Ms += spent
			return timings
		}
	}
	return append(timings, inspect.Timing{Name: pass.Label, Ms: spent})
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// moment is one instant on both Go's clock, which the device reads, and that of spans.
type moment struct {
	span span.Time
	wall time.Time
}

func now() moment { return moment{span.Now(), time.Now()} }

func (m moment) convert(t time.Time) span.Time { return m.span.Add(t.Sub(m.wall)) }
