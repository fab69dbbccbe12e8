package main

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// session is a paused jukebox, called through `ogkernel probe`.
type session struct {
	*plugintest.Process
	t   *testing.T
	url string
}

func open(t *testing.T, args ...string) session {
	p := plugintest.Start(t,
		plugintest.Command(t, append(args, "--config", jukebox, "--headless", "--json", "--paused", "--port", "0")...))
	return session{p, t, p.Line("probe: ")}
}

func (s session) try(member, params string) *plugintest.Result {
	return plugintest.Run(s.t, "probe", member, params, "--json", "--url", s.url)
}

func (s session) call(member, params string) string {
	s.t.Helper()
	r := s.try(member, params)
	if r.Status != 0 {
		s.t.Fatal(r)
	}
	return strings.TrimSpace(r.Stdout)
}

func answer[T any](s session, member, params string) (result T) {
	s.t.Helper()
	if err := json.Unmarshal([]byte(s.call(member, params)), &result); err != nil {
		s.t.Fatal(err)
	}
	return result
}

type heard struct {
	Tick, Rate, Frames int
	Peak, RMS          float64
	WAV                []byte
}

func TestTheProbeSeesAndMutesTheMix(t *testing.T) {
	s := open(t, rampAssets(t, nil), "--setup", "tone:30")
	if got := s.call("audio.transport", "{}"); got != "null" {
		t.Errorf("with no transport: %s", got)
	}
	s.call("advance", `{"steps":60}`)
	if h := answer[heard](s, "listen", "{}"); h.Tick != 60 || h.Frames != 48000 || len(left(t, h.WAV)) != 48000 ||
		math.Abs(h.Peak-0.5) > 1e-3 || math.Abs(h.RMS-0.25) > 1e-3 {
		t.Errorf("half a second of tone in one: tick %d, %d frames, peak %v, RMS %v", h.Tick, h.Frames, h.Peak, h.RMS)
	}
	type meter struct {
		ID    string
		Level float64
	}
	near := func(a, b meter) bool { return a.ID == b.ID && math.Abs(a.Level-b.Level) < 0.005 }
	if got := answer[[]meter](s, "audio.meters", "{}"); !slices.EqualFunc(got, []meter{
		{"master", 0.3536}, {"bus-music", 0}, {"bus-sfx", 0.3536}, {"bus-voice", 0},
	}, near) {
		t.Errorf("the meters are %v", got)
	}

	s.call("audio.mute", `{"muted":true}`)
	s.call("commands", `{"script":"0:music:ramp.wav"}`)
	s.call("advance", `{"steps":135}`)
	if h := answer[heard](s, "listen", `{"seconds":2}`); h.Peak != 0 || h.Frames != 96000 {
		t.Errorf("muted: %d frames, peak %v", h.Frames, h.Peak)
	}
	var graph []string
	for _, node := range answer[[]struct {
		ID, Label, State string
		Outputs          []string
	}](s, "audio.graph", "{}") {
		if strings.HasPrefix(node.ID, "voice-") {
			node.ID = node.Label
		}
		graph = append(graph, node.ID+">"+strings.Join(node.Outputs, "")+":"+node.State)
	}
	for _, c := range [][2]string{
		{
			strings.Join(graph, " "),
			"destination>:running master>destination:muted bus-music>master: bus-sfx>master: bus-voice>master: " +
				"listener>master: ramp.wav>bus-music:looping",
		},
		{s.call("audio.transport", "{}"), `{"state":"started","seconds":2.25,"bpm":120,"position":"1:0:2"}`},
		{
			s.call("audio.events", `{"sinceSeq":1}`),
			`[{"seq":2,"time":1000,"kind":"mute"},{"seq":3,"time":1000,"kind":"play","detail":"ramp.wav"},` +
				`{"seq":4,"time":1000,"kind":"transport-start"}]`,
		},
	} {
		if c[0] != c[1] {
			t.Errorf("got  %s\nwant %s", c[0], c[1])
		}
	}
	for member, params := range map[string]string{
		"listen":       `{"seconds":2.5}`,
		"audio.mute":   "{}",
		"audio.events": `{"sinceSeq":-1}`,
	} {
		if r := s.try(member, params); r.Status == 0 {
			t.Errorf("%s took %s", member, params)
		}
	}
}

func TestAKilledPluginResumesItsLoopAndCtrlCLeavesAValidFile(t *testing.T) {
	assets := rampAssets(t, nil)
	s := open(t, assets, "--setup", "music:ramp.wav", "--audio", "a.wav")
	audio := func() (slot plugins.Slot) {
		slots := answer[[]plugins.Slot](s, "plugins", "{}")
		return slots[slices.IndexFunc(slots, func(s plugins.Slot) bool { return s.Slot == "audio" })]
	}
	s.call("advance", `{"steps":20}`)
	s.call("listen", "{}") // by its answer, the file has those ticks
	process, err := os.FindProcess(audio().PID)
	if err != nil || process.Kill() != nil {
		t.Fatal("cannot kill the plugin", err)
	}
	s.call("advance", `{"steps":50}`)
	s.Until("the restart", func() bool { slot := audio(); return slot.Restarts == 1 && slot.State == "running" })
	s.call("advance", `{"steps":30}`)
	r := s.Interrupt()

	samples := left(t, read(t, r.Dir, "a.wav"))
	if len(samples) != 100*perTick {
		t.Fatalf("%d frames: %v", len(samples), r)
	}
	for tick, want := range map[int]float64{15: 0.25, 90: 0.5} {
		if got := float64(samples[tick*perTick]); math.Abs(got-want) > 1e-4 {
			t.Errorf("at tick %d the loop is at %v, want %v", tick, got, want)
		}
	}
	whole := plugintest.Play(t, jukebox, assets, "--setup", "music:ramp.wav", "--ticks", "100")
	if r.Hash != whole.Hash {
		t.Errorf("the hash is %s, and %s when nothing is killed", r.Hash, whole.Hash)
	}
}
