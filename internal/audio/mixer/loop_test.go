package mixer

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/audio/clip"
)

func looping(s *clip.Sound, now float64) *Mixer {
	v := playing(1, s)
	v.Loop = true
	m := New(1)
	m.Set(v, s, now)
	return m
}

func TestALoopRepeatsOnlyWhatIsMarked(t *testing.T) {
	src := sourceOf(Rate, 1, []float32{0.1, 0.2, 0.3, 0.4, 0.5, 0.6})
	src.LoopStart, src.LoopEnd = 2, 5
	s := clip.Load(src)
	left := func(m *Mixer) (samples []float32) {
		for _, frame := range pairs(render(m, 9)) {
			samples = append(samples, frame.Left)
		}
		return samples
	}
	if got := left(looping(s, 0)); !slices.Equal(got, []float32{0.1, 0.2, 0.3, 0.4, 0.5, 0.3, 0.4, 0.5, 0.3}) {
		t.Errorf("looped: %v", got)
	}
	once := New(1)
	once.Set(playing(1, s), s, 0)
	if got := left(once); !slices.Equal(got, []float32{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0, 0, 0}) {
		t.Errorf("once: %v", got)
	}
	if place := looping(s, 3000.0/Rate).voices[0].place / unit; place != 3 {
		t.Errorf("joined at frame 3000, it is at %d", place)
	}
}

// A loop of whole cycles must stay those cycles, though neither it nor its intro is a whole number of frames at
// 48 kHz, and though the tone is too high for its edges to be guessed.
func TestAResampledLoopHasNoSeam(t *testing.T) {
	const cycles, length = 1200, 4411
	body := sine(cycles, 0.5, length, 1, length)
	for _, intro := range []int{0, 1001} {
		src := sourceOf(44100, 1, slices.Concat(make([]float32, intro), body, slices.Repeat([]float32{1}, intro)))
		if intro > 0 {
			src.LoopStart = int64(intro)
			src.LoopEnd = int64(intro + length)
		}
		m := looping(clip.Load(src), 0)
		period := int(math.Round(length * Rate / 44100.0))
		render(m, int(math.Round(float64(intro)*Rate/44100))+period)
		near(t, "the worst error", worstError(render(m, 3*period), sine(cycles, 0.5, period, 2, 3*period)), 0, 1e-4)
	}
}

func TestAStreamedSoundIsTheSameAsALoadedOne(t *testing.T) {
	samples := sine(997, 0.5, 44100, 1, 7*44100)
	for _, c := range []struct {
		rate       int
		start, end int64
	}{{44100, 0, 0}, {44100, 100_001, 250_000}, {Rate, 140_000, 140_010}} {
		src := sourceOf(c.rate, 1, samples)
		src.LoopStart, src.LoopEnd = c.start, c.end
		loaded := clip.Load(src)
		streamed := clip.Stream(src, true)
		rapid.Check(t, func(t *rapid.T) {
			v := playing(1, loaded)
			v.Loop = rapid.Bool().Draw(t, "loop")
			v.Pitch = rapid.Float32Range(0.5, 16).Draw(t, "pitch")
			edges := []float64{float64(1<<17) / Rate, float64(1<<18) / Rate, loaded.For(v.Loop).Loop.End}
			v.Offset = rapid.SampledFrom(edges).Draw(t, "edge") - 0.01
			var outs [2][]float32
			for i, s := range []*clip.Sound{loaded, streamed} {
				m := New(1)
				m.Set(v, s, 0)
				outs[i] = render(m, 2000)
			}
			if peak, _ := Measure(outs[0]); peak == 0 || worstError(outs[0], outs[1]) > 1e-5 {
				t.Fatalf("peak %v, off by %v", peak, worstError(outs[0], outs[1]))
			}
		})
	}
}

func TestAVoiceRunsOnWhileItsDecoderIsBehind(t *testing.T) {
	src := sourceOf(Rate, 1, slices.Repeat([]float32{0.5}, 4*Rate))
	read := src.Read
	stalled := make(chan struct{})
	defer close(stalled)
	src.Read = func(from, to int64) []clip.Frame {
		if from > 0 {
			<-stalled
		}
		return read(from, to)
	}
	m := looping(clip.Stream(src, false), 0)
	out := render(m, 3*Rate)
	if out[0] != 0.5 || out[len(out)-1] != 0 || m.voices[0].place != 3*Rate*unit {
		t.Errorf("from %v to %v, at frame %d", out[0], out[len(out)-1], m.voices[0].place/unit)
	}
}
