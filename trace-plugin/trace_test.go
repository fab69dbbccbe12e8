package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/trace-plugin/internal/chrome"
	"github.com/ogkernel/ogkernel/trace-plugin/internal/profiler"
)

var sleeper = filepath.Join(plugintest.Root(), "trace-plugin/testdata/sleeper/game.toml")

// checked passes a file through `trace check`, and returns its `trace summary`.
func checked(t *testing.T, file string) (sum chrome.Summary) {
	t.Helper()
	if r := plugintest.Run(t, "trace", "check", file); r.Status != 0 {
		t.Fatal(r)
	}
	if r := plugintest.Run(t, "trace", "summary", file, "--json"); r.Decode(&sum) != nil || sum.Dropped > 0 {
		t.Fatal(r)
	}
	return sum
}

func total(sum chrome.Summary, thread, name string) chrome.Total {
	for _, th := range sum.Threads {
		i := slices.IndexFunc(th.Spans, func(s chrome.Total) bool { return s.Name == name })
		if th.Name == thread && i >= 0 {
			return th.Spans[i]
		}
	}
	return chrome.Total{}
}

type event struct {
	Name, Ph string
	Tid      int
	Ts, Dur  int64
}

func events(t *testing.T, file string, tid int, name string) []event {
	t.Helper()
	var doc struct{ TraceEvents []event }
	if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &doc) != nil {
		t.Fatal("the trace does not open", err)
	}
	return slices.DeleteFunc(doc.TraceEvents, func(e event) bool { return e.Tid != tid || e.Name != name })
}

func TestLoadsAndMeshesAreTraced(t *testing.T) {
	r := plugintest.Play(t, plugintest.Example("grove"), "--size", "160x90", "--trace", "t.json", "--commands",
		"0.1:screenshot; 0.2:profile:p.json")
	if r.Tier == "none" {
		t.Skip("there is no OpenGL")
	}
	kinds := map[string]bool{}
	for _, thread := range checked(t, filepath.Join(r.Dir, "t.json")).Threads {
		for _, s := range thread.Spans {
			kinds[filepath.Ext(s.Name)] = kinds[filepath.Ext(s.Name)] || strings.HasPrefix(thread.Name, "load")
		}
	}
	if !kinds[".toml"] || !kinds[".glb"] || !kinds[".png"] {
		t.Errorf("the load track lacks scenes, models or pictures: %v", kinds)
	}
	var profile profiler.Profile
	data, _ := os.ReadFile(filepath.Join(r.Dir, "out/p.json"))
	if json.Unmarshal(data, &profile) != nil || profile.Render.Geometries == nil || *profile.Render.Geometries == 0 {
		t.Errorf("the profile counts no meshes: %s", data)
	}
}

func TestARunIsTracedOnOneClockAndOpensInDevTools(t *testing.T) {
	r := plugintest.Play(t, sleeper, "--trace", "t.json", "--commands", "5:screenshot; 10:profile:p.json")
	file := filepath.Join(r.Dir, "t.json")
	sum := checked(t, file)
	for _, name := range []string{"tick", "step", "steer", "my own span"} {
		if n := total(sum, "engine", name).Count; n != 600 {
			t.Errorf("%d spans named %s", n, name)
		}
	}
	// A busy machine can only lengthen a sleep, so the shortest is the measure.
	sleeps := slices.DeleteFunc(events(t, file, 1, "sleep"), func(e event) bool { return e.Dur < 1000 })
	shortest := slices.MinFunc(sleeps, func(a, b event) int { return int(a.Dur - b.Dur) }).Dur
	if len(sleeps) != 20 || shortest < 5000 || shortest > 6500 {
		t.Errorf("%d sleeps of 5 ms; the shortest shows as %d µs", len(sleeps), shortest)
	}
	if total(sum, "audio", "mix").Count == 0 || len(events(t, file, 1, "entities")) == 0 {
		t.Errorf("no mixing, or no count of entities: %+v", sum)
	}

	// Three processes: the probe's screenshot lies between two of the game's ticks, around the renderer's frame.
	ticks := events(t, file, 1, "tick")
	shot := events(t, file, 8, "screenshot")[0]
	order := []int64{ticks[299].Ts + ticks[299].Dur, shot.Ts}
	if r.Tier != "none" {
		frame := events(t, file, 2, "frame")[0]
		order = append(order, frame.Ts, events(t, file, 2, "drawCalls")[0].Ts, frame.Ts+frame.Dur)
	}
	order = append(order, shot.Ts+shot.Dur, ticks[300].Ts)
	if !slices.IsSorted(order) {
		t.Errorf("out of order: %v", order)
	}

	var profile profiler.Profile
	data, _ := os.ReadFile(filepath.Join(r.Dir, "out/p.json"))
	if json.Unmarshal(data, &profile) != nil || profile.Frames != 600 || *profile.P99Ms < 5 ||
		profile.Systems[0].Name != "sleep" ||
		profile.Components[0].Name != "my own span" || (profile.Render.DrawCalls == nil) != (r.Tier == "none") {
		t.Errorf("the profile is %s", data)
	}

	engine := os.Getenv("OG_TRACE_ENGINE")
	if engine == "" {
		t.Skip("OG_TRACE_ENGINE does not name the folder of the npm package @paulirish/trace_engine")
	}
	node := exec.Command("node", "testdata/devtools.mjs", engine, file)
	node.Stderr = os.Stderr
	var loaded map[string]int
	if out, err := node.Output(); err != nil || json.Unmarshal(out, &loaded) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, thread := range sum.Threads {
		written := 0
		for _, s := range thread.Spans {
			written += s.Count
		}
		if loaded[thread.Name] != written {
			t.Errorf("DevTools has %d of the %d spans of %s", loaded[thread.Name], written, thread.Name)
		}
	}
}

func TestACrashLeavesATraceThatAnotherRunContinues(t *testing.T) {
	file := filepath.Join(t.TempDir(), "t.json")
	r := plugintest.Run(t, "--config", sleeper, "--headless", "--no-render", "--trace", file, "--commands",
		"1:set:Doom.now=true; 2:quit")
	if r.Status != 1 {
		t.Fatal(r)
	}
	crashed := total(checked(t, file), "engine", "tick").Count
	if crashed < 60 {
		t.Errorf("%d ticks before the crash", crashed)
	}
	plugintest.Play(t, sleeper, "--no-render", "--trace", file, "--trace-append", "--ticks", "40")
	ticks := events(t, file, 1, "tick")
	checked(t, file)
	if len(ticks) != crashed+40 || !slices.IsSortedFunc(ticks, func(a, b event) int { return int(a.Ts - b.Ts) }) {
		t.Errorf("%d ticks after %d, or out of order", len(ticks), crashed)
	}
}

func TestAKilledKernelLeavesATraceWithItsReloadMarked(t *testing.T) {
	file := filepath.Join(t.TempDir(), "t.json")
	p := plugintest.Start(t, plugintest.Command(t, "--config", sleeper, "--headless", "--no-render", "--trace", file,
		"--port", "0", "--paused"))
	url := p.Line("probe: ")
	var last *plugintest.Result
	for _, call := range [][2]string{
		{"advance", `{"steps":30}`}, {"reload", "{}"}, {"advance", `{"steps":30}`}, {"profile.export", "{}"},
	} {
		last = plugintest.Run(t, "probe", call[0], call[1], "--json", "--url", url)
		if last.Status != 0 {
			t.Fatal(last)
		}
	}
	var export profiler.Export
	if last.Decode(&export) != nil || len(export.Frames) != 60 ||
		export.Frames[59].Components[0].Name != "my own span" {
		t.Errorf("the export has %d frames", len(export.Frames))
	}
	if err := p.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	p.Wait()
	if sum := checked(t, file); sum.Marks["reload"] != 1 || total(sum, "engine", "tick").Count != 60 {
		t.Errorf("%+v", sum)
	}
}

func TestRollbacksAreMarkedAndStillNest(t *testing.T) {
	relay := plugintest.Start(t, plugintest.Command(t, "relay", "--listen", "127.0.0.1:0"))
	room := relay.Line("relay: ") + "/traced"
	var script strings.Builder
	for i := range 20 {
		fmt.Fprintf(&script, "%g:key_down:ArrowLeft; %g:key_up:ArrowLeft;", 1+float64(i)/8, 1.05+float64(i)/8)
	}
	var peers []*plugintest.Process
	for range 2 {
		peers = append(peers,
			plugintest.Start(t, plugintest.Command(t, "--config", sleeper, "--headless", "--json", "--trace", "t.json",
				"--room", room, "--ticks", "240",
				"--set", "plugins.net.config.mode=rollback", "--set", "plugins.net.config.input_delay=0", "--commands",
				script.String()+"3.5:screenshot")))
	}
	rollbacks := 0
	for _, peer := range peers {
		r := peer.Wait()
		if r.Status != 0 {
			t.Fatal(r)
		}
		rollbacks += checked(t, filepath.Join(r.Dir, "t.json")).Marks["rollback"]
	}
	if rollbacks == 0 {
		t.Error("no rollback was marked")
	}
}

func TestTheCommandsRefuseWhatIsNotATrace(t *testing.T) {
	for _, command := range []string{"check", "summary"} {
		if r := plugintest.Run(t, "trace", command, sleeper); r.Status != 1 ||
			!strings.Contains(r.Stdout+r.Stderr, "game.toml: trace-invalid") {
			t.Error(r)
		}
		if r := plugintest.Run(t, "trace", command, "absent.json"); r.Status != 2 ||
			!strings.Contains(r.Stderr, "absent.json") {
			t.Error(r)
		}
	}
}

// BenchmarkTracingSwarm compares runs of 100,000 sprites with and without a trace. One run
// varies by more than the trace costs, so it reports the median of pairs, and their quartiles.
func BenchmarkTracingSwarm(b *testing.B) {
	play := func(more ...string) float64 {
		return plugintest.Play(b, plugintest.Example("swarm"),
			append(more, "--no-render", "--setup", "spawn:100000", "--ticks", "3000")...).AdvanceMs
	}
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, play("--trace", "t.json")/play())
	}
	slices.Sort(ratios)
	for unit, quarter := range map[string]int{"low-quartile": 1, "traced/plain": 2, "high-quartile": 3} {
		b.ReportMetric(ratios[len(ratios)*quarter/4], unit)
	}
}
