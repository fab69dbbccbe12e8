package mixer

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/audio/clip"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

const ownBus = sound.Bus(record.StandardBuses)

// through plays a sound on a game's own bus, which goes into the music.
func through(s *clip.Sound, change func(*sound.BusSettings)) *Mixer {
	buses := record.NewBuses()
	buses.Settings[ownBus].Into = sound.BusMusic
	change(&buses.Settings[ownBus])
	m := New(8)
	v := playing(1, s)
	v.Bus = ownBus
	m.Set(v, s, 0)
	m.SetBuses(buses)
	return m
}

func decibels(samples []float32, against float64) float64 {
	_, rms := Measure(samples)
	return 20 * math.Log10(rms/against)
}

func TestALowPassIsThreeDecibelsDownAtItsCutoff(t *testing.T) {
	for _, cutoff := range []float64{100, 1000, 5000} {
		for _, hz := range []float64{cutoff / 10, cutoff, 4 * cutoff} {
			m := through(load(Rate, 1, sine(hz, 0.5, Rate, 1, Rate)), func(s *sound.BusSettings) {
				s.LowPass = float32(cutoff)
			})
			ratio := math.Tan(math.Pi*hz/Rate) / math.Tan(math.Pi*cutoff/Rate)
			want := -10 * math.Log10(1+math.Pow(ratio, 4)) // a Butterworth filter's
			near(t, fmt.Sprint(hz, " Hz under ", cutoff), decibels(render(m, Rate)[Rate:], 0.5/math.Sqrt2), want, 0.02)
		}
	}
}

func TestSwitchingALowPassDoesNotClick(t *testing.T) {
	m := through(load(Rate, 1, sine(200, 0.5, Rate, 1, Rate)), func(*sound.BusSettings) {})
	out := render(m, 1000)
	for _, cutoff := range []float32{300, 0} {
		buses := record.NewBuses()
		buses.Settings[ownBus].LowPass = cutoff
		m.SetBuses(buses)
		out = append(out, render(m, Rate/4)...)
	}
	near(t, "the largest step", worstError(out[2:], out[:len(out)-2]), 0.5*2*math.Pi*200/Rate, 0.004)
}

func TestEchoesComeOnTimeAndDieAway(t *testing.T) {
	m := through(load(Rate, 1, []float32{0.8}), func(s *sound.BusSettings) {
		s.Delay, s.DelaySeconds = 0.5, 0.1
		s.DelayFeedback = 0.25
	})
	want := make([]float32, 2*Rate*35/100)
	for i, level := range []float32{0.8, 0.4, 0.1, 0.025} {
		want[2*i*Rate/10], want[2*i*Rate/10+1] = level, level
	}
	near(t, "the worst error", worstError(render(m, len(want)/2), want), 0, 1e-6)
	render(m, Rate)
	if m.Render(make([]float32, 2)) {
		t.Error("the bus still sounds")
	}
}

func TestReverbDiesBySixtyDecibelsInItsTime(t *testing.T) {
	var chord []float32
	for i := range Rate / 20 {
		chord = append(chord, float32(0.3*math.Sin(float64(i*i)/2e4))) // a sweep up to 1.8 kHz
	}
	for _, seconds := range []float32{1, 3} {
		m := through(load(Rate, 1, chord), func(s *sound.BusSettings) {
			s.Reverb = 1
			s.ReverbSeconds = seconds
		})
		render(m, Rate/5)
		half := int(seconds * Rate / 2)
		_, early := Measure(render(m, half))
		near(t, "the fall in half the time", decibels(render(m, half), early), -30, 3)
	}
}

func TestAnOwnBusGoesThroughItsParentAndDucks(t *testing.T) {
	music := load(Rate, 1, slices.Repeat([]float32{0.4}, 2*Rate))
	m := through(music, func(s *sound.BusSettings) {
		s.Gain = 0.5
		s.Duck = 0.75
		s.DuckUnder = sound.BusVoice
	})
	desk := record.NewDesk()
	desk.Mix.Music.Gain = 0.5
	m.SetDesk(desk)
	levelAfter := func(seconds float64) float64 {
		render(m, int(seconds*Rate))
		return m.Level(sound.BusMusic)
	}
	near(t, "alone", levelAfter(0.1), 0.1, 1e-6)

	line := load(Rate, 1, sine(300, 0.2, Rate, 1, Rate/4))
	speech := playing(2, line)
	speech.Bus = sound.BusVoice
	m.Set(speech, line, 0)
	near(t, "under speech", levelAfter(0.25), 0.025, 1e-6)
	near(t, "on its way back", levelAfter(0.26), 0.0625, 0.003)
	near(t, "afterwards", levelAfter(0.3), 0.1, 1e-6)
}

func BenchmarkEffects(b *testing.B) {
	s := steady(0.1)
	m := through(s, func(s *sound.BusSettings) { s.LowPass, s.Delay, s.Reverb = 1000, 0.5, 0.5 })
	m.voices[0].Loop = true
	out := make([]float32, 2*Rate/60)
	for b.Loop() {
		m.Render(out)
	}
	b.ReportMetric(float64(b.N)/60/b.Elapsed().Seconds(), "x-realtime")
}
