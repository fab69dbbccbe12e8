package profiler

import (
	"bytes"
	"encoding/json"
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/trace-plugin/internal/chrome"
)

// play records ticks 1 to n, 10 ms apart. Tick i takes 1 ms and i µs, and the one before last is drawn.
func play(n int) *Profiler {
	p := New(0)
	ring := new(span.Ring)
	for i := 1; i <= n; i++ {
		at := func(micros int) span.Time { return span.Time(time.Duration(10_000*i+micros) * time.Microsecond) }
		engine := ring.Recorder(span.Engine).Numbered(uint64(i))
		engine.Span("between ticks", at(-500), at(-400))
		engine.Span("input", at(10), at(30))
		engine.Span("search", at(300), at(400))
		engine.Span("think", at(200), at(700))
		engine.Span("step", at(710), at(720)) // a system with the name of a phase
		engine.Span("step", at(100), at(900))
		engine.Span("tick", at(0), at(1000+i))
		if i == n-1 {
			render := engine.On(span.Render).Numbered(7)
			render.Count("drawCalls", 3)
			render.Span("frame", at(3000), at(5000))
			render.On(span.GPU).Span("main", at(4000), at(4250))
			render.On(span.GPU).Span("ui", at(4250), at(4500))
		}
		records, _ := ring.Drain(nil)
		p.Add(records)
	}
	return p
}

func TestProfileOfTheLast600Frames(t *testing.T) {
	// Ticks 101 to 700 are kept; floor(599 q) is 569 and 593.
	want := Profile{
		FPS: new(1000 / 10.001), CPUMs: new(1.4005), P95Ms: new(1.670), P99Ms: new(1.694), Frames: 600,
		Phases:     []Timing{{Name: "step", Ms: 0.8}, {Name: "input", Ms: 0.02}},
		Systems:    []Timing{{Name: "think", Phase: "step", Ms: 0.5}, {Name: "step", Phase: "step", Ms: 0.01}},
		Components: []Timing{{Name: "search", Phase: "step", Ms: 0.1}},
		Render:     Render{CPUMs: new(2.0), GPUMs: new(0.5), DrawCalls: new(int64(3))},
	}
	frames := play(700).Frames()
	if diff := cmp.Diff(want, Summarise(frames), cmpopts.EquateApprox(1e-9, 0)); diff != "" {
		t.Error(diff)
	}
	last := frames[599]
	if last.ID != 700 || last.Render != (Render{}) || last.Components[0].Name != "search" ||
		math.Abs(*last.Systems[0].StartMs-0.2) > 1e-9 {
		t.Errorf("the last frame is %+v", last)
	}
}

func TestNothingMeasuredIsNull(t *testing.T) {
	got, _ := json.Marshal(Summarise(New(0).Frames()))
	const want = `{"fps":null,"cpuMs":null,"p95Ms":null,"p99Ms":null,"frames":0,` +
		`"phases":[],"systems":[],"components":[],` +
		`"render":{"cpuMs":null,"gpuMs":null,"drawCalls":null,"triangles":null,"geometries":null,"textures":null}}`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestTheExportGivesTheSameValidTrace(t *testing.T) {
	frames := play(20).Frames()
	exported, _ := json.Marshal(NewExport(frames))
	var export Export
	if err := json.Unmarshal(exported, &export); err != nil || export.Version != 2 {
		t.Fatalf("version %d: %v", export.Version, err)
	}
	first, _ := json.Marshal(NewTrace(frames, "game"))
	second, _ := json.Marshal(NewTrace(export.Frames, "game"))
	if !bytes.Equal(first, second) {
		t.Error("the same frames gave different bytes")
	}
	if v := chrome.Load(bytes.NewReader(first)).Check(); len(v.Errors) > 0 || v.Spans != 20*5 {
		t.Errorf("%+v", v)
	}
	event := `{"name":"think","cat":"system","ph":"X","ts":10200,"dur":500,"pid":1,"tid":1,"args":{"phase":"step"}}`
	if !bytes.Contains(first, []byte(event)) {
		t.Errorf("no %s in %.600s", event, first)
	}
}
