package profiler

import (
	"cmp"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/trace-plugin/internal/chrome"
)

// Frame is one tick. Times are in milliseconds.
type Frame struct {
	ID         int      `json:"id"` // from 1, in the order of running
	Tick       uint32   `json:"tick"`
	Timestamp  float64  `json:"timestamp"`  // of its end, since the run began
	IntervalMs *float64 `json:"intervalMs"` // since the frame before ended
	CPUMs      float64  `json:"cpuMs"`
	Phases     []Timing `json:"phases"`     // the slowest first
	Systems    []Timing `json:"systems"`    // in the order of running
	Components []Timing `json:"components"` // the spans that systems made
	Render     Render   `json:"render"`
}

// Timing is a span within a frame, or the mean of many, which has no start.
type Timing struct {
	Name    string   `json:"name"`
	Phase   string   `json:"phase,omitempty"`
	StartMs *float64 `json:"startMs,omitempty"` // from the frame's start
	Ms      float64  `json:"ms"`
}

func slowestFirst(a, b Timing) int { return cmp.Compare(b.Ms, a.Ms) }

// Render is what a picture cost.
type Render struct {
	CPUMs      *float64 `json:"cpuMs"`
	GPUMs      *float64 `json:"gpuMs"`
	DrawCalls  *int64   `json:"drawCalls"`
	Triangles  *int64   `json:"triangles"`
	Geometries *int64   `json:"geometries"`
	Textures   *int64   `json:"textures"`
}

func (r *Render) count(name string, value int64) {
	switch name {
	case "drawCalls":
		r.DrawCalls = &value
	case "triangles":
		r.Triangles = &value
	case "geometries":
		r.Geometries = &value
	case "textures":
		r.Textures = &value
	}
}

// Profile sums up frames.
type Profile struct {
	FPS        *float64 `json:"fps"`
	CPUMs      *float64 `json:"cpuMs"` // the mean
	P95Ms      *float64 `json:"p95Ms"`
	P99Ms      *float64 `json:"p99Ms"`
	Frames     int      `json:"frames"`
	Phases     []Timing `json:"phases"` // means over the frames, the slowest first
	Systems    []Timing `json:"systems"`
	Components []Timing `json:"components"` // the spans that systems made
	Render     Render   `json:"render"`     // of the newest picture; gpuMs of the newest that has it
}

// Summarise returns the profile of frames.
func Summarise(frames []Frame) Profile {
	p := Profile{
		Frames:     len(frames),
		Phases:     means(frames, func(f Frame) []Timing { return f.Phases }),
		Systems:    means(frames, func(f Frame) []Timing { return f.Systems }),
		Components: means(frames, func(f Frame) []Timing { return f.Components }),
	}
	if len(frames) == 0 {
		return p
	}
	var lengths []float64
	var total float64
	for _, f := range frames {
		lengths = append(lengths, f.CPUMs)
		total += f.CPUMs
		if f.Render.CPUMs != nil {
			f.Render.GPUMs = cmp.Or(f.Render.GPUMs, p.Render.GPUMs)
			p.Render = f.Render
		}
	}
	slices.Sort(lengths)
	p.CPUMs = new(total / float64(len(frames)))
	p.P95Ms = new(chrome.Percentile(lengths, 0.95))
	p.P99Ms = new(chrome.Percentile(lengths, 0.99))
	if elapsed := frames[len(frames)-1].Timestamp - frames[0].Timestamp; elapsed > 0 {
		p.FPS = new(1000 * float64(len(frames)-1) / elapsed)
	}
	return p
}

func means(frames []Frame, of func(Frame) []Timing) []Timing {
	all := []Timing{}
	places := map[Timing]int{}
	for _, f := range frames {
		for _, t := range of(f) {
			key := Timing{Name: t.Name, Phase: t.Phase}
			if _, seen := places[key]; !seen {
				places[key] = len(all)
				all = append(all, key)
			}
			all[places[key]].Ms += t.Ms / float64(len(frames))
		}
	}
	slices.SortStableFunc(all, slowestFirst)
	return all
}

// Export is the document that holds frames whole.
type Export struct {
	Version    int       `json:"version"`
	CapturedAt time.Time `json:"capturedAt"`
	Frames     []Frame   `json:"frames"`
}

// NewExport returns frames as captured now.
func NewExport(frames []Frame) Export {
	return Export{2, time.Now().UTC().Truncate(time.Millisecond), frames}
}
