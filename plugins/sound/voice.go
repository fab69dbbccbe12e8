// Package sound is what a game and an audio plugin agree on: the records that
// describe what should be heard, the commands that carry them, and the facts
// that a sound file's headers give.
//
// A command never says "change this by that". It carries the whole new state of
// one [Voice], or of the [Desk], and the world keeps the same records. So a
// plugin that has missed commands catches up from a view, and one that must
// take a command back applies the record before it.
//
// Times are seconds of world time: the tick divided by the tick rate.
//
// Games use package game/audio. Audio plugins use sound/player.
package sound

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// VoiceID names one playing of a sound. Zero means none.
type VoiceID uint64

// Voice is one sound that is playing.
type Voice struct {
	ID      VoiceID
	Sound   asset.Sound
	Follow  world.Entity // whose position the game copies, if any
	Started float64      // when the game began it
	Since   float64      // when this record was written
	Offset  float64      // seconds into the sound at Since
	Length  float64      // of the sound, in seconds
	Gain    Ramp

	Pitch    float32 // the speed of playing: 2 is an octave up
	Pan      float32 // from -1, left, to 1, right
	Position geom.Vec3
	Range    float32 // the distance at which it is inaudible; 0 when it has no position

	Priority int16 // when voices run out, the lowest is silenced first
	Bus      Bus
	Loop     bool
	Paused   bool
	Stopping bool // it ends when Gain arrives
	_        [2]byte
}

// At is how many seconds into its sound the voice is at a time, if a loop repeats all of it.
func (v *Voice) At(now float64) float64 {
	at := v.Offset
	if !v.Paused {
		at += max(now-v.Since, 0) * float64(v.Pitch)
	}
	if v.Loop && v.Length > 0 {
		at -= v.Length * float64(int64(at/v.Length))
	}
	return at
}

// Over reports whether the voice has ended by a time.
func (v *Voice) Over(now float64) bool {
	return v.Stopping && now >= v.Gain.End || !v.Loop && v.At(now) >= v.Length
}

// Ramp is a value that moves in a straight line, then stays.
type Ramp struct {
	Start, End float64
	From, To   float32
}

// At is the value at a time.
func (r Ramp) At(now float64) float32 {
	if now >= r.End {
		return r.To
	}
	if now <= r.Start {
		return r.From
	}
	return geom.Lerp(r.From, r.To, float32((now-r.Start)/(r.End-r.Start)))
}
