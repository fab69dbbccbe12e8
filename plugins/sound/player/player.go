// Package player is a whole audio plugin, less a device and decoders:
//
//	func main() { plugins.Serve(player.New("audio-mine", "1.0.0", backend{})) }
//
// It follows the game's commands through rollbacks and restores, mixes them,
// writes the null and WAV sinks, survives a device that comes and goes, and
// serves listen and the audio.* calls.
package player

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// Backend is what a platform supplies.
type Backend interface {
	// Decode returns the interleaved samples of a file at info.Rate: in one channel, in two, or in all of the
	// file's and in its order. A long sound comes as many short files. Calls may overlap.
	Decode(ctx context.Context, file []byte, info sound.Info) (samples []float32, channels int, err error)
	// Open opens the output, with about so much sound queued ahead of the listener.
	// After a failure, here or in Write, it is called again every half second.
	Open(latency time.Duration) (Device, error)
}

// Device is an open output.
type Device interface {
	// Write takes interleaved stereo at [mixer.Rate], and returns when more is needed.
	Write(samples []float32) error
	Close()
}

type config struct {
	Sink      string `json:"sink" doc:"device, null, or the path of a WAV file; the default is device, or null when headless"`
	Voices    int    `json:"voices" doc:"how many sounds are heard at once"`
	LatencyMs int    `json:"latency_ms" doc:"how much sound is queued for the device; raise it if the sound crackles"`
}

// The sinks, as the summary names them.
const (
	modeDevice = "device"
	modeNull   = "null"
	modeFile   = "capture"
)

// How far the game may run ahead of the mixer, so that calls and Stop are answered soon.
const (
	maxQueued = 1024    // commands and batches
	maxLead   = 1 << 15 // ticks
)

type player struct {
	name, version string
	backend       Backend
	config        config

	kernel *plugins.Kernel
	mode   string
	sounds *soundCache
	cancel context.CancelFunc

	// One goroutine owns the scheduler and the sink; everything else sends it jobs. So a
	// sound that is still decoding holds up the mixing, and not the game.
	jobs      chan func()
	scheduler *scheduler
	sink      sink

	caughtUp uint64 // a tick that the mixer is known to have reached
	viewed   bool
	commands int
	received xxh3.Hasher
}

// sink decides when the scheduler renders, and where the samples go.
type sink interface {
	// run does jobs until the context ends, and renders if it has its own clock.
	run(ctx context.Context, jobs <-chan func())
	// reach says that the world has run on to a tick, and jump that it was put there.
	reach(tick uint64)
	jump(tick uint64)
	// state is "running", or "suspended" while there is nothing to play on.
	state() string
	close(*summary) error
}

type summary struct {
	Audio struct {
		Mode         string `json:"mode"`
		Commands     int    `json:"commands"`
		ReceivedHash string `json:"receivedHash"`
		WAVSHA256    string `json:"wavSha256,omitempty"`
	} `json:"audio"`
	Outputs []string `json:"outputs,omitempty"`
}

// New returns the plugin for a backend.
func New(name, version string, backend Backend) plugins.Plugin {
	return &player{name: name, version: version, backend: backend, config: config{Voices: 256, LatencyMs: 25}}
}

func (p *player) Info() plugins.Info {
	return plugins.Info{
		Name: p.name, Version: p.version, Config: &p.config,
		Components: sound.Wants(),
		Effects:    []string{record.EffectPrefix, plugins.EffectAssets},
	}
}

func (p *player) Start(ctx context.Context, k *plugins.Kernel) (err error) {
	p.mode, err = p.config.mode(k.Settings.Headless)
	if err != nil {
		return err
	}
	// Stop has the last of the mixing still to do, so the work outlives the context.
	ctx, p.cancel = context.WithCancel(context.WithoutCancel(ctx))
	p.kernel = k
	p.jobs = make(chan func(), maxQueued)
	exact := p.mode != modeDevice
	p.sounds = newSoundCache(k.Assets(), newDecoder(ctx, k.Assets(), p.backend, k.Log, exact), k.Spans())
	p.scheduler = newScheduler(p.sounds, p.config.Voices, k.Settings.TickRate, exact)
	if p.mode == modeDevice {
		latency := time.Duration(p.config.LatencyMs) * time.Millisecond
		p.sink = newDeviceSink(p.scheduler, p.backend, latency, k.Log, k.Spans())
	} else {
		k.Exact()
		var file *wavFile
		if p.mode == modeFile {
			file, err = openWAV(p.config.Sink, k.Restarts > 0)
			if err != nil {
				return err
			}
		}
		p.sink = newTickSink(p.scheduler, file, k.Spans())
	}
	go p.sink.run(ctx, p.jobs)
	return nil
}

func (c config) mode(headless bool) (string, error) {
	switch {
	case c.Voices < 1 || c.Voices > mixer.MaxTracked:
		return "", fault.New("audio-config", "voices is %d", c.Voices).Fix("use 1 to %d", mixer.MaxTracked)
	case c.LatencyMs < 1 || c.LatencyMs > 250:
		return "", fault.New("audio-config", "latency_ms is %d", c.LatencyMs).Fix("use 1 to 250")
	case c.Sink == modeNull, c.Sink == "" && headless:
		return modeNull, nil
	case c.Sink == modeDevice, c.Sink == "":
		return modeDevice, nil
	case asset.Ext(c.Sink) == ".wav":
		return modeFile, nil
	}
	return "", fault.New("audio-config", "%q is not a sink", c.Sink).
		Fix("use device, null, or a path that ends in .wav")
}

func (p *player) Present(ctx context.Context, batch plugins.Batch) error {
	if batch.Jumped {
		return p.resync(ctx, batch.Tick)
	}
	if !p.viewed && p.mode == modeDevice {
		if _, err := p.view(ctx); err != nil {
			return err
		}
	}
	for _, e := range batch.Effects {
		apply, err := p.read(e)
		if err != nil {
			p.kernel.Log.Warn(fault.New("sound-command", "tick %d: %w", e.Tick, err).Error())
			continue
		}
		job := func() {
			p.sink.reach(e.Tick)
			apply()
		}
		if err := p.send(ctx, job); err != nil {
			return err
		}
	}
	if err := p.send(ctx, func() { p.sink.reach(batch.Tick) }); err != nil || batch.Tick-p.caughtUp < maxLead {
		return err
	}
	_, err := ask(ctx, p, func() bool { return true })
	p.caughtUp = batch.Tick
	return err
}

// read counts an effect and returns what it does to the scheduler.
func (p *player) read(e plugins.Effect) (apply func(), err error) {
	if e.Kind != plugins.EffectAssets && e.State == plugins.Confirmed {
		p.commands++
		_, _ = p.received.Write(append(binary.LittleEndian.AppendUint64(nil, e.Tick), e.Data...)) // a hash cannot fail
	}
	switch {
	case e.Kind == record.EffectVoice:
		voice, path, err := record.ParseVoice(e.Data)
		if err != nil {
			return nil, err
		}
		p.sounds.preload(path)
		return func() { p.scheduler.command(e, voice) }, nil
	case e.Kind == record.EffectDesk && !e.Settles: // it is made in the late phase, which is never run again
		desk, err := record.ParseDesk(e.Data)
		return func() { p.scheduler.setDesk(desk) }, err
	case e.Kind == record.EffectBuses && !e.Settles:
		buses, err := record.ParseBuses(e.Data)
		return func() { p.scheduler.mixer.SetBuses(buses) }, err
	case e.Kind == plugins.EffectAssets:
		var paths []string
		return func() { p.scheduler.reload(paths) }, json.Unmarshal(e.Data, &paths)
	}
	return func() {}, nil
}

// resync replaces all that the scheduler knows by what the world holds.
func (p *player) resync(ctx context.Context, tick uint64) error {
	view, err := p.view(ctx)
	if err != nil {
		return err
	}
	voices, desk := sound.Read(view.View)
	buses := record.ReadBuses(view.View)
	p.caughtUp = tick
	return p.send(ctx, func() {
		p.sink.jump(tick)
		p.scheduler.mixer.SetBuses(buses)
		p.scheduler.replace(voices, desk)
	})
}

// view takes a view and learns its paths. For a device it starts to decode their
// sounds, so that the first playing of each is on time.
func (p *player) view(ctx context.Context) (plugins.View, error) {
	view, err := p.kernel.View(ctx)
	if err != nil {
		return view, err
	}
	p.viewed = true
	for _, path := range world.Raw(view.View).Assets() {
		p.sounds.store.Register(path)
		if p.mode == modeDevice && soundfile.IsFile(path) {
			p.sounds.preload(path)
		}
	}
	return view, nil
}

func (p *player) Stop(ctx context.Context) (plugins.Report, error) {
	defer p.cancel()
	var s summary
	s.Audio.Mode = p.mode
	s.Audio.Commands = p.commands
	s.Audio.ReceivedHash = fmt.Sprintf("%016x", p.received.Sum64())
	failure, err := ask(ctx, p, func() error { return p.sink.close(&s) })
	if err != nil {
		return plugins.Report{}, err
	}
	if failure != nil {
		p.kernel.Log.Warn(failure.Error())
	}
	return plugins.Report{Summary: s, Failed: failure != nil}, nil
}

func (p *player) send(ctx context.Context, job func()) error {
	select {
	case p.jobs <- job:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// ask runs a job after all that is queued, and waits for its answer.
func ask[T any](ctx context.Context, p *player, job func() T) (answer T, err error) {
	answers := make(chan T, 1)
	if err := p.send(ctx, func() { answers <- job() }); err != nil {
		return answer, err
	}
	select {
	case answer = <-answers:
		return answer, nil
	case <-ctx.Done():
		return answer, ctx.Err()
	}
}
