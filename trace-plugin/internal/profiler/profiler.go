// Package profiler keeps the spans of the last ticks, and reports on them. Its
// frame is one tick, with what was drawn before the next. What was not measured
// is null.
package profiler

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/trace-plugin/internal/chrome"
)

const (
	// Window is how many frames are kept.
	Window = 600
	// maxSpans is how many of a tick's spans are kept.
	maxSpans = 4096
)

// Profiler is safe for concurrent use. Adding records only copies them; the work
// is done when somebody asks.
type Profiler struct {
	origin span.Time

	mu       sync.Mutex
	ticks    ring[tick]
	pictures ring[picture]
	inTick   []span.Record // since the last tick ended
	counters Render        // since the last picture ended
}

type tick struct {
	span.Record
	inside []span.Record
}

// picture is a frame of the renderer.
type picture struct {
	span.Record
	Render
}

// ring holds the last Window values.
type ring[T any] struct {
	items [Window]T
	count int // ever added
}

// next returns the slot for a new value, with what it held before.
func (r *ring[T]) next() *T {
	r.count++
	return &r.items[(r.count-1)%Window]
}

// all lists the values, oldest first.
func (r *ring[T]) all() (all []*T) {
	for i := max(r.count-Window, 0); i < r.count; i++ {
		all = append(all, &r.items[i%Window])
	}
	return all
}

// New returns a profiler whose timestamps count from an origin.
func New(origin span.Time) *Profiler { return &Profiler{origin: origin} }

// Add takes records, in the order in which each process made them.
func (p *Profiler) Add(records []span.Record) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, r := range records {
		switch isSpan := r.Kind == span.KindSpan; {
		case r.Track == span.Engine && isSpan && r.Name() == "tick":
			t := p.ticks.next()
			t.Record, t.inside, p.inTick = r, p.inTick, t.inside[:0]
		case r.Track == span.Engine && isSpan:
			if len(p.inTick) == maxSpans {
				p.inTick = slices.Delete(p.inTick, 0, maxSpans/2) // parents come last, and matter most
			}
			p.inTick = append(p.inTick, r)
		case r.Track == span.Render && isSpan && r.Name() == "frame":
			*p.pictures.next(), p.counters = picture{r, p.counters}, Render{}
		case r.Track == span.Render && r.Kind == span.KindCounter:
			p.counters.count(r.Name(), r.Value)
		case r.Track == span.GPU && isSpan:
			p.addGPU(r)
		}
	}
}

// addGPU adds a pass to its picture, which ended a little earlier.
func (p *Profiler) addGPU(pass span.Record) {
	for i := p.pictures.count - 1; i >= max(p.pictures.count-Window, 0); i-- {
		if drawn := &p.pictures.items[i%Window]; drawn.Number == pass.Number {
			sum := ms(pass.Value)
			if drawn.GPUMs != nil {
				sum += *drawn.GPUMs
			}
			drawn.GPUMs = &sum
			return
		}
	}
}

func ms[T ~int64](nanoseconds T) float64 { return float64(nanoseconds) / float64(time.Millisecond) }

func end(r span.Record) span.Time { return r.Start + span.Time(r.Value) }

// Frames returns the frames in the window, oldest first.
func (p *Profiler) Frames() []Frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	ticks, pictures := p.ticks.all(), p.pictures.all()
	frames := make([]Frame, len(ticks))
	for i, t := range ticks {
		f := &frames[i]
		*f = Frame{
			ID:        p.ticks.count - len(ticks) + i + 1,
			Tick:      t.Number,
			Timestamp: ms(end(t.Record) - p.origin),
			CPUMs:     ms(t.Value),
		}
		if i > 0 {
			f.IntervalMs = new(ms(end(t.Record) - end(ticks[i-1].Record)))
		}
		f.lay(t)
		for ; len(pictures) > 0 && (i == len(ticks)-1 ||
			pictures[0].Start < ticks[i+1].Start); pictures = pictures[1:] {
			if pictures[0].Start >= t.Start {
				f.Render = pictures[0].Render
				f.Render.CPUMs = new(ms(pictures[0].Value))
			}
		}
	}
	return frames
}

// lay sorts a tick's spans into phases, systems, and what systems timed themselves.
func (f *Frame) lay(t *tick) {
	f.Phases = []Timing{}
	f.Systems = []Timing{}
	f.Components = []Timing{}
	parentsFirst := func(a, b span.Record) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Value, a.Value))
	}
	var phase, system span.Record
	for _, r := range slices.SortedFunc(slices.Values(t.inside), parentsFirst) {
		timing := Timing{Name: r.Name(), Phase: phase.Name(), Ms: ms(r.Value), StartMs: new(ms(r.Start - t.Start))}
		switch {
		case r.Start < t.Start || end(r) > end(t.Record): // the kernel's, or a rollback's
		case r.Start < end(system):
			f.Components = append(f.Components, timing)
		case r.Start < end(phase) || !chrome.IsPhase(timing.Name):
			system = r
			f.Systems = append(f.Systems, timing)
		default:
			timing.Phase = ""
			phase = r
			f.Phases = append(f.Phases, timing)
		}
	}
	slices.SortStableFunc(f.Phases, slowestFirst)
}
