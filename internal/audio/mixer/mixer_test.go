package mixer

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/audio/clip"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

func sine(hz, amplitude float64, rate, channels, frames int) []float32 {
	samples := make([]float32, frames*channels)
	for i := range samples {
		samples[i] = float32(amplitude * math.Sin(2*math.Pi*hz*float64(i/channels)/float64(rate)))
	}
	return samples
}

func sourceOf(rate, channels int, samples []float32) clip.Source {
	frames := clip.Frames(samples, channels)
	read := func(from, to int64) []clip.Frame { return frames[from:to] }
	return clip.Source{Rate: rate, Frames: int64(len(frames)), Read: read}
}

func load(rate, channels int, samples []float32) *clip.Sound {
	return clip.Load(sourceOf(rate, channels, samples))
}

func samplesOf(s *clip.Sound) (samples []float32) {
	frames, _ := s.Once.Span(0)
	for _, frame := range frames {
		samples = append(samples, frame.Left, frame.Right)
	}
	return samples
}

// steady is a second of one value, in which gains can be read off directly.
func steady(value float32) *clip.Sound { return load(Rate, 1, slices.Repeat([]float32{value}, Rate)) }

func playing(id sound.VoiceID, s *clip.Sound) sound.Voice {
	return sound.Voice{ID: id, Length: float64(s.Once.Frames) / Rate, Gain: record.Constant(1), Pitch: 1}
}

func render(m *Mixer, frames int) []float32 {
	out := make([]float32, 2*frames)
	m.Render(out)
	return out
}

// settled is the output once every change has slid into place.
func settled(m *Mixer) stereo { return pairs(render(m, 2*blockFrames))[2*blockFrames-1] }

func worstError(got, want []float32) (worst float64) {
	for i := range want {
		worst = max(worst, math.Abs(float64(got[i]-want[i])))
	}
	return worst
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g within %g", what, got, want, tolerance)
	}
}

func TestResamplingKeepsTonesAndLength(t *testing.T) {
	for _, rate := range []int{8000, 22050, 44100, 96000} {
		for _, hz := range []float64{440, 0.4 * float64(min(rate, Rate))} {
			clip := load(rate, 2, sine(hz, 0.5, rate, 2, rate/2))
			if clip.Once.Frames != Rate/2 {
				t.Fatalf("half a second at %d Hz became %d frames", rate, clip.Once.Frames)
			}
			want := sine(hz, 0.5, Rate, 2, Rate/2)
			const edge = 400
			if worst := worstError(samplesOf(clip)[edge:], want[edge:len(want)-edge]); worst > 1e-4 {
				t.Errorf("%g Hz from %d Hz is off by %g, more than -74 dB", hz, rate, worst)
			}
		}
	}
}

func TestResamplingRemovesWhatWouldAlias(t *testing.T) {
	clip := load(96000, 1, sine(30000, 1, 96000, 1, 9600))
	peak, _ := Measure(samplesOf(clip)[200:9400])
	near(t, "what is left of 30 kHz", peak, 0, 1e-4)
}

func TestLoopsAreGaplessAtAnyRateAndPitch(t *testing.T) {
	for _, pitch := range []float32{1, 0.75, 2} {
		clip := load(22050, 1, sine(440, 0.5, 22050, 1, 2205)) // 44 whole cycles
		v := playing(1, clip)
		v.Loop = true
		v.Pitch = pitch
		m := New(8)
		m.Set(v, clip, 0)
		near(t, "the worst error", worstError(render(m, Rate), sine(440*float64(pitch), 0.5, Rate, 2, Rate)), 0, 1e-3)
	}
}

func TestAVoicePlaysItsClipExactlyAndEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.Float32Range(-1, 1), 2, 1200).Draw(t, "samples")
		want = want[:len(want)&^1]
		clip := load(Rate, 2, slices.Clone(want))
		m := New(1)
		m.Set(playing(1, clip), clip, 0)
		var got []float32
		for len(got) < len(want)+2 {
			got = append(got, render(m, rapid.IntRange(1, 400).Draw(t, "frames"))...)
		}
		if peak, _ := Measure(got[len(want):]); !slices.Equal(got[:len(want)], want) || peak != 0 || m.Has(1) {
			t.Fatalf("got %v, still playing: %v", got, m.Has(1))
		}
	})
}

func TestTheFastLoopAgreesWithThePortableOne(t *testing.T) {
	in := pairs(sine(3000, 1, Rate, 1, 4000))
	rapid.Check(t, func(t *rapid.T) {
		r := run{
			rapid.Uint64Range(0, 99*unit).Draw(t, "place"), rapid.Uint64Range(unit/16, 16*unit).Draw(t, "step"),
			stereo{Left: 1, Right: 0.2}, stereo{Left: -0.01, Right: 0.003},
		}
		frames := rapid.IntRange(0, 100).Draw(t, "frames")
		got := sine(99, 1, Rate, 2, frames)
		want := sine(99, 1, Rate, 2, frames)
		r.add(pairs(got), in)
		r.addPortable(pairs(want), in)
		if worst := worstError(got, want); worst > 1e-5 {
			t.Fatalf("they differ by %g", worst)
		}
	})
}

func TestGainsMultiply(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*sound.Voice, *sound.Desk)
		want   stereo
	}{
		"gain": {
			func(v *sound.Voice, _ *sound.Desk) { v.Gain = record.Constant(0.5) }, stereo{Left: 0.25, Right: 0.25},
		},
		"hard left":  {func(v *sound.Voice, _ *sound.Desk) { v.Pan = -1 }, stereo{Left: 0.5, Right: 0}},
		"part right": {func(v *sound.Voice, _ *sound.Desk) { v.Pan = 0.75 }, stereo{Left: 0.25, Right: 0.5}},
		"own bus": {
			func(_ *sound.Voice, d *sound.Desk) { d.Mix.SFX.Gain, d.Mix.Master.Gain = 0.5, 0.5 },
			stereo{Left: 0.125, Right: 0.125},
		},
		"other bus": {func(_ *sound.Voice, d *sound.Desk) { d.Mix.Music.Muted = true }, stereo{Left: 0.5, Right: 0.5}},
		"muted": {func(v *sound.Voice, d *sound.Desk) {
			v.Bus = sound.BusVoice
			d.Mix.Voice.Muted = true
		}, stereo{}},
		"paused": {func(v *sound.Voice, _ *sound.Desk) { v.Paused = true }, stereo{}},
		"half way": {func(v *sound.Voice, _ *sound.Desk) {
			v.Range = 10
			v.Position = geom.V3(0, 5, 0)
		}, stereo{Left: 0.125, Right: 0.125}},
		"too far": {func(v *sound.Voice, d *sound.Desk) {
			v.Range = 10
			d.Listener.Position = geom.V3(11, 0, 0)
		}, stereo{}},
		// 3 to the left of a reach of 16: the gain is (13/16)^2 and the pan -3/hypot(3, 4).
		"to the left": {func(v *sound.Voice, _ *sound.Desk) {
			v.Range = 16
			v.Position = geom.V3(-3, 0, 0)
		}, stereo{Left: 0.330078, Right: 0.208760}},
	} {
		clip := steady(0.5)
		desk := record.NewDesk()
		m := New(1)
		v := playing(1, clip)
		m.Set(v, clip, 0)
		render(m, 100)
		c.change(&v, &desk)
		m.SetDesk(desk)
		m.Set(v, clip, 0)
		slide := render(m, blockFrames)
		near(t, name+": the step between two frames", worstError(slide, slide[2:]), 0, 0.51/blockFrames)
		got := settled(m)
		near(t, name+": left", float64(got.Left), float64(c.want.Left), 1e-5)
		near(t, name+": right", float64(got.Right), float64(c.want.Right), 1e-5)
	}
}

func TestAFadeOutIsStraightAndEndsTheVoice(t *testing.T) {
	clip := steady(1)
	m := New(1)
	v := playing(1, clip)
	v.Gain = record.Toward(v.Gain, 0, 0, 0.5)
	v.Stopping = true
	m.Set(v, clip, 0)
	out := render(m, Rate*6/10)
	for _, frame := range []int{0, 6000, 12000, 23000, 25000} {
		near(t, "the level", float64(out[2*frame]), max(1-float64(frame)/24000, 0), 1e-4)
	}
	if m.Has(1) {
		t.Error("the voice outlived its fade")
	}
}

func TestStealingTakesTheLowestThenTheOldestAndLoopsReturn(t *testing.T) {
	clip := steady(0.1)
	m := New(3)
	start := func(id sound.VoiceID, priority int16, loop bool) sound.VoiceID {
		v := playing(id, clip)
		v.Priority = priority
		v.Loop = loop
		return m.Set(v, clip, 0)
	}
	got := []sound.VoiceID{
		start(1, 5, false), start(2, 0, true), start(3, 0, false), start(4, 0, false), start(5, -1, false),
		start(6, 9, false),
	}
	if want := []sound.VoiceID{0, 0, 0, 2, 5, 3}; !slices.Equal(got, want) {
		t.Errorf("stolen: %v, want %v", got, want)
	}
	near(t, "three voices", float64(settled(m).Left), 0.3, 1e-6)
	render(m, Rate)
	near(t, "the loop, back alone", float64(settled(m).Left), 0.1, 1e-6)
}

func TestTheLimiterTurnsDownRatherThanClips(t *testing.T) {
	clip := load(Rate, 1, sine(440, 1, Rate, 1, Rate))
	m := New(1)
	v := playing(1, clip)
	v.Gain = record.Constant(4)
	v.Loop = true
	m.Set(v, clip, 0)
	out := render(m, Rate)
	peak, _ := Measure(out)
	near(t, "the peak", peak, 1, 1e-6)
	near(t, "the distortion", worstError(out[Rate:], sine(440, 1, Rate, 2, Rate/2)), 0, 1e-3)
	near(t, "the sfx meter", m.Level(sound.BusSFX), 4/math.Sqrt2, 0.03)
	near(t, "the master meter", m.MasterLevel(), 1/math.Sqrt2, 0.01)

	v.Gain = record.Constant(0.5)
	m.Set(v, clip, 1)
	render(m, Rate)
	near(t, "the error after release", worstError(render(m, 1000), sine(440, 0.5, Rate, 2, 1000)), 0, 1e-6)
	m.Clear()
	render(m, blockFrames+meterFrames)
	near(t, "the meter in silence", m.MasterLevel(), 0, 0)
}

// crowd is 256 loops: each with its own pitch and position.
func crowd() *Mixer {
	m := New(256)
	var clips []*clip.Sound
	for i := range 16 {
		clips = append(clips, load(Rate, 1+i%2, sine(220+30*float64(i), 0.5, Rate, 1+i%2, Rate/2+100*i)))
	}
	for i := range 256 {
		clip := clips[i%len(clips)]
		v := playing(sound.VoiceID(i+1), clip)
		v.Loop = true
		v.Bus = sound.Bus(i % record.StandardBuses)
		v.Offset = float64(i) / 600
		v.Gain = record.Constant(0.1)
		v.Range = 300
		v.Position = geom.V3(float32(i-128), 3, 0)
		v.Pitch = 0.8 + float32(i)/500
		m.Set(v, clip, 0)
	}
	return m
}

func TestRenderAllocatesNothing(t *testing.T) {
	m := crowd()
	out := make([]float32, 1600)
	if n := testing.AllocsPerRun(5, func() { m.Render(out) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkMix256Voices(b *testing.B) {
	m := crowd()
	out := make([]float32, 2*Rate/60)
	b.ReportAllocs()
	for b.Loop() {
		m.Render(out)
	}
	b.ReportMetric(float64(b.N)/60/b.Elapsed().Seconds(), "x-realtime")
}

func BenchmarkResample(b *testing.B) {
	in := sine(440, 0.5, 44100, 2, 10*44100)
	for b.Loop() {
		load(44100, 2, in)
	}
	b.ReportMetric(10*float64(b.N)/b.Elapsed().Seconds(), "x-realtime")
}
