package audio

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// Voice is a handle to one playing of a sound. Components can hold one. Once the
// sound has ended, calls with it do nothing; zero is none. In an online game, a
// voice is changed by the side that started it: the step, or local code.
type Voice = sound.VoiceID

// Options says how to play a sound. The zero value plays it once, as it is, on the SFX bus.
type Options struct {
	Bus sound.Bus
	// Gain is a float32, a float64 or an int. It is an interface so that 0, which is silent, differs from
	// leaving it out, which means 1.
	Gain     any
	Pitch    float32 // the speed of playing, so 2 is an octave up; 0 means 1
	Pan      float32 // from -1, left, to 1, right
	Loop     bool    // it repeats the part that its file marks, or else all of it
	FadeIn   float64 // seconds
	Offset   float64 // seconds into the sound at which to start
	Priority int16   // when voices run out, the lowest is silenced first

	// Range makes the sound positional: it is the distance at which it fades to nothing.
	Range float32
	// At is where it is, unless it follows an entity. A loop ends with its entity.
	At     game.Vec3
	Follow game.Entity
}

// gain is NaN, which no voice can have, if Gain is not a number.
func (o *Options) gain() float32 {
	switch gain := o.Gain.(type) {
	case nil:
		return 1
	case float32:
		return gain
	case float64:
		return float32(gain)
	case int:
		return float32(gain)
	}
	return float32(math.NaN())
}

// Play starts a sound on the first sample of this tick.
func (m *Module) Play(t *game.Tick, s Sound, o Options) Voice {
	// The id depends on little, so that a corrected prediction finds the same voice again.
	for n := uint64(0); ; n++ {
		if id := voiceID(t.Side(), uint64(s), began(t), n); m.voices.find(t, id) == nil {
			return m.voices.start(t, id, s, &o)
		}
	}
}

// Playing reports whether a voice has yet to end. One that is paused, or silenced
// for lack of room, has not.
func (m *Module) Playing(t *game.Tick, id Voice) bool {
	v := m.voices.find(t, id)
	return v != nil && !v.Over(now(t))
}

// Position is how many seconds into its sound a voice is, or 0 if it has ended.
func (m *Module) Position(t *game.Tick, id Voice) float64 {
	if !m.Playing(t, id) {
		return 0
	}
	return position(t, m.voices.find(t, id))
}

// Stop fades a voice out over some seconds, and ends it. Even 0 does not click.
func (m *Module) Stop(t *game.Tick, id Voice, seconds float64) { m.voices.stop(t, id, seconds) }

// Fade takes a voice to a gain over some seconds. Asking again for the gain that
// it is on its way to changes nothing.
func (m *Module) Fade(t *game.Tick, id Voice, gain float32, seconds float64) {
	m.voices.fade(t, id, gain, seconds)
}

// SetPitch changes a voice's speed.
func (m *Module) SetPitch(t *game.Tick, id Voice, pitch float32) {
	m.voices.change(t, id, func(v *sound.Voice) { v.Pitch = clampPitch(pitch) })
}

// SetPan moves a voice between -1, left, and 1, right.
func (m *Module) SetPan(t *game.Tick, id Voice, pan float32) {
	m.voices.change(t, id, func(v *sound.Voice) { v.Pan = geom.Clamp(pan, -1, 1) })
}

// Move moves a positional voice.
func (m *Module) Move(t *game.Tick, id Voice, to game.Vec3) {
	m.voices.change(t, id, func(v *sound.Voice) { v.Position = to })
}

// Pause holds a voice where it is, or lets it go on.
func (m *Module) Pause(t *game.Tick, id Voice, paused bool) {
	m.voices.change(t, id, func(v *sound.Voice) { v.Paused = paused })
}
