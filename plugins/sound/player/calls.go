package player

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

func (p *player) Methods() []plugins.Method {
	return []plugins.Method{
		plugins.NewMethod("listen", "The sound of the last `seconds` (0 to 2, default 1), measured and as a WAV file.", p.listen),
		plugins.NewAction("listen", "listen[:path][:seconds]", "Writes the sound that ends at this tick as a WAV file.", p.listenAction),
		reading(p, "audio.graph", "The output, the buses, the listener and the voices that are playing.", p.graph),
		reading(p, "audio.transport", "The musical clock, or null when the game has none.", p.transport),
		reading(p, "audio.meters", "The RMS level of each bus over the last 1024 frames.", p.meters),
		plugins.NewMethod("audio.events", "What the mixer has done after `sinceSeq`, of the last 200 events.", p.events),
		plugins.NewMethod("audio.mute", "Silences the output or not, by `muted`. The world does not change.", p.mute),
		reading(p, "og.audio.memory", "The bytes of decoded sound.", func() int64 { return p.sounds.bytes() }),
	}
}

// reading is a method with no parameters that looks at the scheduler.
func reading[R any](p *player, name, doc string, read func() R) plugins.Method {
	return plugins.NewMethod(name, doc, func(ctx context.Context, _ struct{}) (R, error) { return ask(ctx, p, read) })
}

type listenParams struct {
	Seconds *float64 `json:"seconds"`
}

type heard struct {
	Tick   uint64  `json:"tick"`
	Rate   int     `json:"rate"`
	Frames int     `json:"frames"`
	Peak   float64 `json:"peak"`
	RMS    float64 `json:"rms"`
	WAV    []byte  `json:"wav"`
}

func (p *player) listen(ctx context.Context, params listenParams) (heard, error) {
	seconds := 1.0
	if params.Seconds != nil {
		seconds = *params.Seconds
	}
	if !(seconds >= 0 && seconds <= historySeconds) {
		return heard{}, fault.New(plugins.CodeInvalidParams, "listen: seconds is %v", seconds).Fix("use 0 to %d", historySeconds)
	}
	return ask(ctx, p, func() heard {
		samples := p.scheduler.history.last(int(math.Round(seconds * mixer.Rate)))
		peak, rms := mixer.Measure(samples)
		return heard{p.scheduler.tick, mixer.Rate, len(samples) / 2, peak, rms, sound.EncodeWAV(mixer.Rate, 2, samples)}
	})
}

func (p *player) listenAction(ctx context.Context, args []string) (plugins.Artifact, error) {
	file, params := plugins.Artifact{Extension: "wav"}, listenParams{}
	if last := len(args) - 1; last >= 0 {
		if seconds, err := strconv.ParseFloat(args[last], 64); err == nil {
			params.Seconds, args = &seconds, args[:last]
		}
	}
	if len(args) > 1 {
		return file, fault.New(plugins.CodeInvalidParams, "listen: %q is not a number of seconds", args[1]).Fix("write listen[:path][:seconds]")
	}
	if len(args) == 1 {
		file.Path = args[0]
	}
	h, err := p.listen(ctx, params)
	file.Data = h.WAV
	return file, err
}

type node struct {
	ID      string   `json:"id"`
	Type    string   `json:"type"`
	Label   string   `json:"label,omitempty"`
	Outputs []string `json:"outputs"`
	State   string   `json:"state,omitempty"`
}

// buses is the order and the labels in which calls list them.
var buses = []struct {
	sound.Bus
	label string
}{{sound.BusMusic, "Music"}, {sound.BusSFX, "SFX"}, {sound.BusVoice, "Voice"}}

func busID(b sound.Bus) string { return "bus-" + b.EnumNames()[b] }

func (p *player) graph() []node {
	s, master := p.scheduler, []string{"master"}
	faderState := map[bool]string{true: "muted"}
	nodes := []node{
		{"destination", "AudioDestinationNode", "Output", []string{}, p.sink.state()},
		{"master", "GainNode", "Master", []string{"destination"}, faderState[s.muted || s.desk.Mix.Master.Muted]},
	}
	for _, b := range buses {
		nodes = append(nodes, node{busID(b.Bus), "GainNode", b.label + " bus", master, faderState[record.Fader(&s.desk.Mix, b.Bus).Muted]})
	}
	for b := sound.Bus(record.StandardBuses); int(b) < s.mixer.Buses(); b++ {
		nodes = append(nodes, node{busID(b), "GainNode", b.EnumNames()[b], []string{busID(s.mixer.Into(b))}, ""})
	}
	nodes = append(nodes, node{"listener", "AudioListener", "Listener", master, ""})
	for voice, audible := range s.mixer.Voices() {
		nodes = append(nodes, node{fmt.Sprintf("voice-%016x", voice.ID), "Voice", s.sounds.path(voice.Sound), []string{busID(voice.Bus)}, voiceState(voice, audible)})
	}
	return nodes
}

func voiceState(voice sound.Voice, audible bool) string {
	switch {
	case !audible:
		return "stolen"
	case voice.Stopping:
		return "stopping"
	case voice.Paused:
		return "paused"
	case voice.Loop:
		return "looping"
	}
	return "playing"
}

type transportState struct {
	State    string  `json:"state"`
	Seconds  float64 `json:"seconds"`
	BPM      float32 `json:"bpm"`
	Position string  `json:"position"`
}

func (p *player) transport() *transportState {
	t, now := p.scheduler.desk.Transport, p.scheduler.now()
	if t.State == sound.TransportNone {
		return nil
	}
	seconds, _ := t.At(now)
	return &transportState{t.State.EnumNames()[t.State], seconds, t.BPM, record.BarPosition(t, now)}
}

type meter struct {
	ID    string  `json:"id"`
	Label string  `json:"label"`
	Level float64 `json:"level"`
}

func (p *player) meters() []meter {
	meters := []meter{{"master", "Master", p.scheduler.mixer.MasterLevel()}}
	for _, b := range buses {
		meters = append(meters, meter{busID(b.Bus), b.label, p.scheduler.mixer.Level(b.Bus)})
	}
	for b := sound.Bus(record.StandardBuses); int(b) < p.scheduler.mixer.Buses(); b++ {
		meters = append(meters, meter{busID(b), b.EnumNames()[b], p.scheduler.mixer.Level(b)})
	}
	return meters
}

func (p *player) events(ctx context.Context, params struct {
	SinceSeq uint64 `json:"sinceSeq"`
}) ([]event, error) {
	return ask(ctx, p, func() []event { return p.scheduler.events.since(params.SinceSeq) })
}

func (p *player) mute(ctx context.Context, params struct {
	Muted *bool `json:"muted"`
}) (bool, error) {
	if params.Muted == nil {
		return false, fault.New(plugins.CodeInvalidParams, "audio.mute: muted is missing").Fix("pass true or false")
	}
	return ask(ctx, p, func() bool {
		p.scheduler.mute(*params.Muted)
		return true
	})
}
