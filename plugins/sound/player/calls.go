package player

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/audio/calls"
	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

func (p *player) Methods() []plugins.Method {
	return []plugins.Method{
		calls.Listen.Method(p.listen),
		calls.Graph.Method(reading(p, p.graph)),
		calls.Transport.Method(reading(p, p.transport)),
		calls.Meters.Method(reading(p, p.meters)),
		calls.Events.Method(p.events),
		calls.Mute.Method(p.mute),
		calls.Memory.Method(reading(p, func() *uint64 { return new(uint64(p.sounds.bytes())) })),
		plugins.NewAction("listen", "listen[:path][:seconds]",
			"Writes the sound that ends at this tick as a WAV file.", p.listenAction),
	}
}

// reading answers a call that has no parameters by looking at the scheduler.
func reading[Answer any](p *player, read func() Answer) func(context.Context, struct{}) (Answer, error) {
	return func(ctx context.Context, _ struct{}) (Answer, error) { return ask(ctx, p, read) }
}

func (p *player) listen(ctx context.Context, request calls.ListenRequest) (calls.Heard, error) {
	seconds := 1.0
	if request.Seconds != nil {
		seconds = *request.Seconds
	}
	if !(seconds >= 0 && seconds <= historySeconds) {
		return calls.Heard{}, fault.New(plugins.CodeInvalidParams, "listen: seconds is %v", seconds).
			Fix("use 0 to %d", historySeconds)
	}
	return ask(ctx, p, func() calls.Heard {
		samples := p.scheduler.history.last(int(math.Round(seconds * mixer.Rate)))
		heard := calls.Heard{Tick: p.scheduler.tick, Rate: mixer.Rate, Frames: len(samples) / 2}
		heard.Peak, heard.RMS = mixer.Measure(samples)
		heard.WAV = sound.EncodeWAV(mixer.Rate, 2, samples)
		return heard
	})
}

func (p *player) listenAction(ctx context.Context, args []string) (plugins.Artifact, error) {
	file := plugins.Artifact{Extension: "wav"}
	var request calls.ListenRequest
	if last := len(args) - 1; last >= 0 {
		if seconds, err := strconv.ParseFloat(args[last], 64); err == nil {
			request.Seconds = &seconds
			args = args[:last]
		}
	}
	if len(args) > 1 {
		return file, fault.New(plugins.CodeInvalidParams, "listen: %q is not a number of seconds", args[1]).
			Fix("write listen[:path][:seconds]")
	}
	if len(args) == 1 {
		file.Path = args[0]
	}
	heard, err := p.listen(ctx, request)
	file.Data = heard.WAV
	return file, err
}

// standardBuses is the order and the labels in which calls list them.
var standardBuses = []struct {
	sound.Bus
	label string
}{{sound.BusMusic, "Music"}, {sound.BusSFX, "SFX"}, {sound.BusVoice, "Voice"}}

func busName(b sound.Bus) string { return b.EnumNames()[b] }
func busID(b sound.Bus) string   { return "bus-" + busName(b) }

func (p *player) graph() (nodes []calls.Node) {
	add := func(id, kind, label, state string, outputs ...string) {
		outputs = append([]string{}, outputs...) // never null
		nodes = append(nodes, calls.Node{ID: id, Type: kind, Label: label, Outputs: outputs, State: state})
	}
	s := p.scheduler
	add("destination", "AudioDestinationNode", "Output", p.sink.state())
	add("master", "GainNode", "Master", faderState(s.muted || s.desk.Mix.Master.Muted), "destination")
	for _, b := range standardBuses {
		add(busID(b.Bus), "GainNode", b.label+" bus", faderState(record.Fader(&s.desk.Mix, b.Bus).Muted), "master")
	}
	for b := sound.Bus(record.StandardBuses); int(b) < s.mixer.Buses(); b++ {
		add(busID(b), "GainNode", busName(b), "", busID(s.mixer.Into(b)))
	}
	add("listener", "AudioListener", "Listener", "", "master")
	for voice, audible := range s.mixer.Voices() {
		id := fmt.Sprintf("voice-%016x", voice.ID)
		add(id, "Voice", s.sounds.path(voice.Sound), voiceState(voice, audible), busID(voice.Bus))
	}
	return nodes
}

func faderState(muted bool) string {
	if muted {
		return "muted"
	}
	return ""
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

func (p *player) transport() *calls.TransportState {
	t := p.scheduler.desk.Transport
	if t.State == sound.TransportNone {
		return nil
	}
	now := p.scheduler.now()
	seconds, _ := t.At(now)
	return &calls.TransportState{
		State:    t.State.EnumNames()[t.State],
		Seconds:  seconds,
		BPM:      t.BPM,
		Position: record.BarPosition(t, now),
	}
}

func (p *player) meters() []calls.Meter {
	m := p.scheduler.mixer
	meters := []calls.Meter{{ID: "master", Label: "Master", Level: m.MasterLevel()}}
	for _, b := range standardBuses {
		meters = append(meters, calls.Meter{ID: busID(b.Bus), Label: b.label, Level: m.Level(b.Bus)})
	}
	for b := sound.Bus(record.StandardBuses); int(b) < m.Buses(); b++ {
		meters = append(meters, calls.Meter{ID: busID(b), Label: busName(b), Level: m.Level(b)})
	}
	return meters
}

func (p *player) events(ctx context.Context, request calls.EventsRequest) ([]calls.Event, error) {
	return ask(ctx, p, func() []calls.Event { return p.scheduler.events.since(request.SinceSeq) })
}

func (p *player) mute(ctx context.Context, request calls.MuteRequest) (bool, error) {
	if request.Muted == nil {
		return false, fault.New(plugins.CodeInvalidParams, "audio.mute: muted is missing").Fix("pass true or false")
	}
	return ask(ctx, p, func() bool {
		p.scheduler.mute(*request.Muted)
		return true
	})
}
