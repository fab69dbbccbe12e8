package main

import (
	"math"
	"math/rand/v2"
)

const rate = 32000

// sound is mono samples.
type sound []float64

func silence(seconds float64) sound { return make(sound, int(seconds*rate)) }

// mix adds another sound from some second on. What passes the end comes round to the start, as a loop needs.
func (s sound) mix(at, gain float64, other sound) sound {
	for i, sample := range other {
		s[(int(at*rate)+i)%len(s)] += gain * sample
	}
	return s
}

// shaped fades a sound in over some seconds, and out over others.
func (s sound) shaped(attack, release float64) sound {
	for i := range s {
		s[i] *= min(1, float64(i)/rate/attack, float64(len(s)-1-i)/rate/release)
	}
	return s
}

// pitch is the frequency of a MIDI note.
func pitch(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }

// pluck is a string: each of its partials dies away, the higher the sooner.
func pluck(note int, seconds float64) sound {
	s := silence(seconds)
	for partial := 1.0; partial <= 7; partial++ {
		step, level := 2*math.Pi*pitch(note)*partial/rate, math.Sin(partial*0.9)/math.Pow(partial, 1.3)
		fade := math.Exp(-(2.5 + 1.6*partial) / seconds / rate)
		for i := range s {
			s[i] += level * math.Sin(step*float64(i))
			level *= fade
		}
	}
	return s.shaped(0.002, 0.03)
}

// bow is two strings that are held, a little out of tune with each other.
func bow(note int, seconds float64) sound {
	s := silence(seconds)
	for i := range s {
		turn := 2 * math.Pi * pitch(note) * float64(i) / rate
		s[i] = math.Sin(turn*0.998) + math.Sin(turn*1.002)/2 + math.Sin(2*turn)/4
	}
	return s.shaped(seconds/4, seconds/3)
}

// rush is noise round a frequency that slides from one to another.
func rush(from, to, seconds float64) sound {
	s, random := silence(seconds), rand.New(rand.NewPCG(7, 7))
	var low, band float64
	for i := range s {
		tuning := 2 * math.Sin(math.Pi*(from+(to-from)*float64(i)/float64(len(s)))/rate)
		low += tuning * band
		band += tuning * (random.Float64() - 0.5 - low - 0.5*band)
		s[i] = band
	}
	return s.shaped(0.004, seconds*0.8)
}

// run plucks some notes in turn.
func run(gap, ring float64, notes ...int) sound {
	s := silence(gap*float64(len(notes)) + ring)
	for i, note := range notes {
		s.mix(gap*float64(i), 1, pluck(note, ring))
	}
	return s
}
