package main

import (
	"math"
	"math/rand/v2"
	"strings"
)

// rate is the mixer's own, so that nothing is resampled at load.
const rate = 48000

// track is stereo frames. What runs past its end wraps to its start, so that
// the last notes of a loop ring on under the first.
type track [][2]float64

func newTrack(seconds float64) track { return make(track, int(math.Round(seconds*rate))) }

// wave is a sound as a function of the seconds since it began.
type wave func(t float64) float64

// add mixes in a wave, with ends just soft enough not to click.
func (tr track) add(at, seconds, gain, pan float64, w wave) {
	for i := range int(seconds * rate) {
		t := float64(i) / rate
		s := w(t) * gain * min(1, t/0.002, (seconds-t)/0.02)
		frame := &tr[(int(at*rate)+i)%len(tr)]
		frame[0] += s * math.Sqrt(1-pan)
		frame[1] += s * math.Sqrt(1+pan)
	}
}

// echo returns the track with repeats that cross from side to side.
func (tr track) echo(seconds, gain float64) track {
	out := make(track, len(tr))
	for repeat := range 4 {
		level := math.Pow(gain, float64(repeat))
		delay := repeat * int(seconds*rate)
		for i, frame := range tr {
			to := &out[(i+delay)%len(out)]
			to[0] += level * frame[repeat%2]
			to[1] += level * frame[1-repeat%2]
		}
	}
	return out
}

// hz is the frequency of a note such as "A4" or "Bb3".
func hz(note string) float64 {
	semitone := strings.IndexByte("C D EF G A B", note[0]) - strings.Count(note, "b")
	octave := int(note[len(note)-1] - '0')
	return 440 * math.Exp2(float64(12*(octave-4)+semitone-9)/12)
}

func sin(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) }

func decay(t, halfLife float64) float64 { return math.Exp2(-t / halfLife) }

// glide is the cycles done by a tone that settles from one frequency to another.
func glide(t, from, to, seconds float64) float64 {
	return to*t + (from-to)*seconds*(1-math.Exp(-t/seconds))
}

// reed is a square wave with its edges rounded off.
func reed(cycles float64) float64 { return sin(cycles) + sin(3*cycles)/4 + sin(5*cycles)/10 }

func flute(f float64) wave {
	return func(t float64) float64 {
		cycles := f*t + f*0.00012*min(t/0.4, 1)*sin(5.2*t)
		return (sin(cycles) + sin(2*cycles)/5 + sin(3*cycles)/7) * min(t/0.015, 1) * (0.55 + 0.45*decay(t, 0.12))
	}
}

func marimba(f float64) wave {
	return func(t float64) float64 { return sin(f*t)*decay(t, 0.09) + sin(4*f*t)*decay(t, 0.02)/4 }
}

func bell(f float64) wave {
	return func(t float64) float64 {
		return sin(f*t)*decay(t, 0.08) + (sin(2*f*t)/3+sin(3*f*t)/6)*decay(t, 0.04)
	}
}

func bass(f float64) wave {
	return func(t float64) float64 {
		return sin(f*t)*decay(t, 0.4) + (sin(2*f*t)/2+sin(3*f*t)/4)*decay(t, 0.1)
	}
}

func kick(t float64) float64 { return sin(glide(t, 150, 48, 0.025)) * decay(t, 0.035) }

// hiss is a burst of noise, the same each time. Brightness is from 0 to 1.
func hiss(halfLife, brightness float64) wave {
	random := rand.New(rand.NewPCG(1, 2))
	var smooth, rumble float64
	return func(t float64) float64 {
		smooth += (2*random.Float64() - 1 - smooth) * brightness
		rumble += (smooth - rumble) * brightness / 3
		return (smooth - rumble) * decay(t, halfLife)
	}
}
