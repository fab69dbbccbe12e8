package profiler

import (
	"fmt"
	"math"
)

// Trace is frames as a Chrome trace.
type Trace struct {
	TraceEvents     []traceEvent `json:"traceEvents"`
	DisplayTimeUnit string       `json:"displayTimeUnit"`
	OtherData       traceData    `json:"otherData"`
}

type traceData struct {
	Version     int    `json:"version"`
	ProcessName string `json:"processName"`
	ThreadName  string `json:"threadName"`
	FrameCount  int    `json:"frameCount"`
}

type traceEvent struct {
	Name string    `json:"name"`
	Cat  string    `json:"cat"`
	Ph   string    `json:"ph"`
	Ts   int64     `json:"ts"`
	Dur  int64     `json:"dur"`
	Pid  int       `json:"pid"`
	Tid  int       `json:"tid"`
	Args traceArgs `json:"args,omitzero"`
}

type traceArgs struct {
	Name      string `json:"name,omitempty"`
	ID        int    `json:"id,omitempty"`
	Phase     string `json:"phase,omitempty"`
	DrawCalls *int64 `json:"drawCalls,omitempty"`
	Triangles *int64 `json:"triangles,omitempty"`
}

// NewTrace depends on nothing but its arguments: the same frames give the same bytes.
func NewTrace(frames []Frame, process string) Trace {
	const thread = "engine"
	t := Trace{DisplayTimeUnit: "ms", OtherData: traceData{2, process, thread, len(frames)}}
	add := func(name, category, phase string, startMs, ms float64, args traceArgs) {
		// Rounding both ends, rather than the length, keeps children within their parents.
		start := micros(startMs)
		t.TraceEvents = append(t.TraceEvents, traceEvent{
			name, category, phase, start, micros(startMs+ms) - start, 1, 1, args,
		})
	}
	add("process_name", "__metadata", "M", 0, 0, traceArgs{Name: process})
	add("thread_name", "__metadata", "M", 0, 0, traceArgs{Name: thread})
	for _, f := range frames {
		start := f.Timestamp - f.CPUMs
		add(fmt.Sprint("frame ", f.ID), "frame", "X", start, f.CPUMs, traceArgs{
			ID:        f.ID,
			DrawCalls: f.Render.DrawCalls,
			Triangles: f.Render.Triangles,
		})
		for _, phase := range f.Phases {
			add(phase.Name, "phase", "X", start+*phase.StartMs, phase.Ms, traceArgs{})
		}
		for _, system := range f.Systems {
			add(system.Name, "system", "X", start+*system.StartMs, system.Ms, traceArgs{Phase: system.Phase})
		}
		counters := (traceArgs{DrawCalls: f.Render.DrawCalls, Triangles: f.Render.Triangles})
		if counters != (traceArgs{}) {
			add("render", "counter", "C", start, 0, counters)
		}
	}
	return t
}

// micros goes by way of whole nanoseconds, so that equal times round alike however they were summed.
func micros(ms float64) int64 { return (int64(math.Round(ms*1e6)) + 500) / 1000 }
