package player

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hashicorp/go-hclog"
	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

const perTick = mixer.Rate / 60

// rig is a scheduler with a backend that reads 16-bit WAV files, and a device that can be unplugged.
type rig struct {
	*scheduler
	decoder *decoder
	files   fstest.MapFS
	log     bytes.Buffer
	logger  hclog.Logger
	decodes atomic.Int32
	plugged atomic.Bool
	written chan []float32
}

func newRig(ctx context.Context) *rig {
	ramp := make([]float32, mixer.Rate)
	tone := make([]float32, 22050)
	for i := range ramp {
		ramp[i] = float32(i) / mixer.Rate // so that a sample tells its own time
	}
	for i := range tone {
		tone[i] = float32(0.5 * math.Sin(2*math.Pi*440*float64(i)/22050+0.5))
	}
	r := &rig{written: make(chan []float32), files: fstest.MapFS{
		"hit.wav":  {Data: sound.EncodeWAV(mixer.Rate, 1, slices.Repeat([]float32{0.25}, 12*perTick))},
		"ramp.wav": {Data: sound.EncodeWAV(mixer.Rate, 1, ramp)},
		"tone.wav": {Data: sound.EncodeWAV(22050, 1, tone)},
		"bad.wav":  {Data: []byte("RIFF and then nothing")},
	}}
	r.logger = hclog.New(&hclog.LoggerOptions{Output: &r.log})
	r.decoder = newDecoder(ctx, r.files, r, r.logger, true)
	r.scheduler = newScheduler(newSoundCache(r.files, r.decoder, span.Recorder{}), 256, 60, true)
	return r
}

func (r *rig) Decode(_ context.Context, file []byte, info sound.Info) (samples []float32, channels int, err error) {
	r.decodes.Add(1)
	for pair := range slices.Chunk(file[soundfile.WAVHeaderSize:], 2) {
		samples = append(samples, float32(int16(binary.LittleEndian.Uint16(pair)))/32768)
	}
	return samples, info.Channels, nil
}

func (r *rig) Open(time.Duration) (Device, error) { return r, r.Write(nil) }
func (r *rig) Close()                             {}

func (r *rig) Write(samples []float32) error {
	if !r.plugged.Load() {
		return errors.New("no such device")
	}
	select {
	case r.written <- slices.Clone(samples):
	case <-time.After(10 * time.Millisecond):
	}
	return nil
}

func (r *rig) voice(id sound.VoiceID, path string, tick uint64) sound.Voice {
	r.sounds.store.Register(path)
	info, _ := soundfile.LoadInfo(r.files, path) // a bad file has no length
	now := float64(tick) / 60
	return sound.Voice{
		ID:      id,
		Sound:   asset.Sound(asset.IDOf(path)),
		Started: now,
		Since:   now,
		Length:  info.Seconds(),
		Gain:    record.Constant(1),
		Pitch:   1,
	}
}

func (r *rig) predict(effect, tick uint64, v sound.Voice) {
	r.command(plugins.Effect{ID: effect, Tick: tick, State: plugins.Predicted}, v)
}

func (r *rig) settle(effect uint64, state plugins.EffectState, v sound.Voice) {
	r.command(plugins.Effect{ID: effect, State: state, Settles: true}, v)
}

// levels is the left channel at the start of each of the last ticks.
func (r *rig) levels(ticks int) (levels []float32) {
	for tick := range slices.Chunk(r.history.last(ticks*perTick), 2*perTick) {
		levels = append(levels, tick[0])
	}
	return levels
}

// hit is the levels of 30 ticks, with one whole hit.wav from a tick on.
func hit(from int) []float32 {
	levels := make([]float32, 30)
	copy(levels[from:], slices.Repeat([]float32{0.25}, 12))
	return levels
}

func TestRollbackNeitherDoublesNorLosesASound(t *testing.T) {
	for name, c := range map[string]struct {
		run  func(*rig, *tickSink)
		want []float32
	}{
		"simulated again five times": {func(r *rig, sink *tickSink) {
			v := r.voice(1, "hit.wav", 0)
			r.predict(10, 0, v)
			for n := range uint64(5) {
				sink.reach(3*n + 1)
				r.settle(10+n, plugins.Cancelled, v)
				v.Position.X++ // each correction moves it, and so is another effect
				r.predict(11+n, 0, v)
			}
			r.settle(15, plugins.Confirmed, v)
		}, hit(0)},
		"made only by the correction": {func(r *rig, sink *tickSink) {
			sink.reach(6)
			v := r.voice(1, "hit.wav", 2)
			r.predict(10, 2, v)
			sink.reach(8)
			r.settle(10, plugins.Confirmed, v)
		}, hit(6)},
		"stopped in a prediction that was wrong": {func(r *rig, _ *tickSink) {
			v := r.voice(1, "hit.wav", 0)
			r.command(plugins.Effect{}, v)
			v.Stopping = true
			v.Gain = record.Toward(v.Gain, 0, 0, 0.1)
			r.predict(10, 0, v)
			r.settle(10, plugins.Cancelled, v)
		}, hit(0)},
		"taken back": {func(r *rig, sink *tickSink) {
			v := r.voice(1, "hit.wav", 0)
			r.predict(10, 0, v)
			sink.reach(2)
			r.settle(10, plugins.Cancelled, v)
		}, append([]float32{0.25, 0.25, 0.25, 0.25 * 2 / 3, 0.25 / 3}, make([]float32, 25)...)}, // over 50 ms
	} {
		r := newRig(t.Context())
		sink := newTickSink(r.scheduler, nil, span.Recorder{})
		c.run(r, sink)
		sink.reach(30)
		got := r.levels(30)
		if !slices.EqualFunc(got, c.want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
		sink.reach(120)
		if len(r.voices) != 0 {
			t.Errorf("%s: %d voices are left", name, len(r.voices))
		}
	}
}

func TestASoundIsResampledOnceAndKeepsItsLengthAndPitch(t *testing.T) {
	r := newRig(t.Context())
	sink := newTickSink(r.scheduler, nil, span.Recorder{})
	for n := range uint64(100) {
		r.command(plugins.Effect{}, r.voice(sound.VoiceID(n+1), "tone.wav", 61*n))
		sink.reach(61 * (n + 1))
		out := r.history.last(61 * perTick)
		frames, rises := 0, 0
		for i := 2; i < len(out); i += 2 {
			if out[i] != 0 {
				frames = i/2 + 1
			}
			if out[i-2] < 0 && out[i] > 0 {
				rises++
			}
		}
		if frames != mixer.Rate || rises != 440 {
			t.Fatalf("play %d: %d frames, %d cycles", n, frames, rises)
		}
	}
	if n := r.decodes.Load(); n != 1 {
		t.Errorf("decoded %d times", n)
	}
}

func TestBatchingDoesNotChangeTheSamples(t *testing.T) {
	play := func(stops []uint64) []float32 {
		r := newRig(t.Context())
		sink := newTickSink(r.scheduler, nil, span.Recorder{})
		v := r.voice(1, "ramp.wav", 0)
		v.Pitch = 1.3
		v.Gain = record.Toward(v.Gain, 3, 0, 0.4)
		r.command(plugins.Effect{}, v)
		for _, tick := range append(stops, 40) {
			sink.reach(tick)
		}
		return r.history.last(40 * perTick)
	}
	want := play(nil)
	rapid.Check(t, func(t *rapid.T) {
		if !slices.Equal(play(rapid.SliceOf(rapid.Uint64Range(0, 40)).Draw(t, "stops")), want) {
			t.Fatal("the samples differ")
		}
	})
}

// noChannels is a backend whose decoder breaks its contract.
type noChannels struct{ Backend }

func (noChannels) Decode(context.Context, []byte, sound.Info) ([]float32, int, error) {
	return nil, 0, nil
}

func TestADecodersMistakeIsAFaultOfTheSound(t *testing.T) {
	r := newRig(t.Context())
	r.decoder.backend = noChannels{}
	if _, err := r.decoder.load(r.files, "hit.wav"); err == nil || !strings.Contains(err.Error(), "0 channels") {
		t.Error(err)
	}
}

func TestABadFileIsNamedOnceAndPlaysWhenItIsFixed(t *testing.T) {
	r := newRig(t.Context())
	sink := newTickSink(r.scheduler, nil, span.Recorder{})
	loop := r.voice(1, "bad.wav", 0)
	loop.Loop = true
	r.command(plugins.Effect{}, loop)
	r.command(plugins.Effect{}, r.voice(2, "bad.wav", 0))
	sink.reach(5)
	peak, _ := mixer.Measure(r.history.last(mixer.Rate))
	if peak != 0 || strings.Count(r.log.String(), "bad.wav: sound-corrupt") != 1 {
		t.Errorf("peak %v, log %q", peak, &r.log)
	}
	r.files["bad.wav"] = r.files["hit.wav"]
	r.reload([]string{"bad.wav"})
	sink.reach(7)
	if r.levels(1)[0] != 0.25 {
		t.Errorf("after the fix, the level is %v", r.levels(1))
	}
}

func TestARecordingIsValidAtAnyTimeAndResumesInStep(t *testing.T) {
	path := filepath.Join(t.TempDir(), "in", "a.wav")
	frames := func() int64 {
		file, _ := os.ReadFile(path + draftExt)
		if declared := binary.LittleEndian.Uint32(file[40:]); int(declared) != len(file)-soundfile.WAVHeaderSize {
			t.Errorf("the header declares %d bytes of %d", declared, len(file))
		}
		info, _ := soundfile.ReadInfo(path, file)
		return info.Frames
	}
	for _, run := range []struct{ from, to uint64 }{{0, 10}, {75, 90}} {
		r := newRig(t.Context())
		file, err := openWAV(path, run.from > 0)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		sink := newTickSink(r.scheduler, file, span.Recorder{})
		loop := r.voice(1, "ramp.wav", 0)
		loop.Loop = true
		sink.jump(run.from)
		r.replace([]sound.Voice{loop}, record.NewDesk())
		sink.reach(run.to)
		got := r.levels(1)[0]
		want := float32((run.to-1)%60) / 60
		if frames() != int64(run.to)*perTick || math.Abs(float64(got-want)) > 1e-4 {
			t.Errorf("at tick %d: %d frames, and the loop is at %v, want %v", run.to, frames(), got, want)
		}
	}
}

func TestMusicOutlivesAMissingDeviceWithOneWarning(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	r := newRig(ctx)
	r.exact = false
	sink := newDeviceSink(r.scheduler, r, time.Millisecond, r.logger, span.Recorder{})
	p := &player{jobs: make(chan func(), 8), scheduler: r.scheduler, sink: sink}
	music := r.voice(1, "hit.wav", 0)
	music.Loop = true
	r.command(plugins.Effect{}, music)
	go sink.run(ctx, p.jobs)

	await := func(what string, ticking bool, met func() bool) {
		for {
			done, err := ask(ctx, p, func() bool {
				if ticking {
					sink.reach(r.tick + 1)
				}
				return met()
			})
			if err != nil {
				t.Fatalf("waiting for %s: %v", what, err)
			} else if done {
				return
			}
		}
	}
	await("the warning", true, func() bool { return sink.warned })
	var last atomic.Uint32
	go func() {
		for ctx.Err() == nil {
			if block := <-r.written; len(block) > 0 {
				last.Store(math.Float32bits(block[0]))
				time.Sleep(time.Millisecond)
			}
		}
	}()
	heard := func(level float32) func() bool { return func() bool { return last.Load() == math.Float32bits(level) } }
	for range 2 {
		last.Store(0)
		r.plugged.Store(true)
		await("music", true, heard(0.25))
		await("silence in a pause", false, heard(0))
		await("music after the pause", true, heard(0.25))
		r.plugged.Store(false)
		await("the loss", true, func() bool { return sink.state() == "suspended" })
	}
	if log, _ := ask(ctx, p, r.log.String); strings.Count(log, "audio-no-device") != 1 {
		t.Errorf("the log is %q", log)
	}
}

func TestASoundThatWasFreedComesBackTheSame(t *testing.T) {
	r := newRig(t.Context())
	r.files["long.wav"] = &fstest.MapFile{Data: sound.EncodeWAV(mixer.Rate, 1, counting(3*mixer.Rate))}
	r.files["kept.wav"] = r.files["long.wav"]
	sink := newTickSink(r.scheduler, nil, span.Recorder{})
	paused := r.voice(9, "kept.wav", 0)
	paused.Paused = true
	r.command(plugins.Effect{}, paused)
	var heard [2][]float32
	var held []int64
	for i := range heard {
		r.command(plugins.Effect{}, r.voice(sound.VoiceID(1+i), "long.wav", r.tick))
		sink.reach(r.tick + 60)
		heard[i] = r.history.last(mixer.Rate)
		held = append(held, r.sounds.bytes())
		sink.reach(r.tick + 80*60)
		held = append(held, r.sounds.bytes())
	}
	const one = 8 * 3 * mixer.Rate
	if peak, _ := mixer.Measure(heard[1]); peak == 0 || !slices.Equal(heard[0], heard[1]) {
		t.Error("it sounds different")
	}
	if !slices.Equal(held, []int64{2 * one, one, 2 * one, one}) || r.decodes.Load() != 3 {
		t.Errorf("the bytes held were %v, after %d decodings", held, r.decodes.Load())
	}
}

// counting is samples that rise by one step of 16 bits, and start again at a prime.
func counting(frames int) []float32 {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(i%30011) / 32768
	}
	return samples
}

func TestALongSoundIsDecodedAsItPlays(t *testing.T) {
	r := newRig(t.Context())
	want := counting(60 * mixer.Rate)
	r.files["long.wav"] = &fstest.MapFile{Data: sound.EncodeWAV(mixer.Rate, 1, want)}
	sink := newTickSink(r.scheduler, nil, span.Recorder{})
	v := r.voice(1, "long.wav", 0)
	v.Offset = 40
	r.command(plugins.Effect{}, v)
	for second := 41; second < 47; second++ {
		sink.reach(uint64(second-39) * 60)
		for i, frame := range slices.Collect(slices.Chunk(r.history.last(mixer.Rate), 2)) {
			if frame[0] != want[second*mixer.Rate+i] {
				t.Fatalf("frame %d of second %d is %v", i, second, frame)
			}
		}
	}
	if pieces := r.decodes.Load(); pieces > 6 || r.sounds.bytes() > 4<<20 {
		t.Errorf("%d pieces were decoded, and %d bytes are held", pieces, r.sounds.bytes())
	}
}

func TestEventsKeepTheLast200(t *testing.T) {
	var e events
	for range 250 {
		e.add(0, "play", "")
	}
	if all, newest := e.since(0), e.since(248); len(all) != 200 || all[0].Seq != 51 || len(newest) != 2 {
		t.Errorf("%d kept, from %d; %d after 248", len(all), all[0].Seq, len(newest))
	}
}

func BenchmarkPlay(b *testing.B) {
	r := newRig(b.Context())
	v := r.voice(1, "tone.wav", 0)
	r.command(plugins.Effect{}, v)
	for b.Loop() {
		v.ID++
		if v.ID%100 == 0 {
			r.replace(nil, r.desk)
			r.mixer.Render(make([]float32, 2))
		}
		r.command(plugins.Effect{}, v)
	}
}
