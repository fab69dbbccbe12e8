package mixer

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// voice is a record and how far the mixer has got with it.
type voice struct {
	sound.Voice
	clip  *Clip
	now   float64 // world time, as this voice has counted it since its record
	place uint64  // in the clip
	gains stereo  // at the end of the last block

	heard bool // not silenced for lack of room
	begun bool // it has been in a block
	ended bool
}

func (v *voice) seek(seconds float64) {
	v.place = uint64(math.Round(seconds*Rate)) * unit
}

// mix adds the voice to a block and moves it on.
func (v *voice) mix(block []float32, listener *sound.Listener) {
	frames := len(block) / 2
	from := v.gains
	if !v.begun && v.place == 0 { // a sound's own attack is kept; one joined midway slides in
		from = v.target(listener)
	}
	v.now += float64(frames) / Rate
	to := v.target(listener)
	v.gains, v.begun = to, true

	if !v.Paused || from != to {
		v.play(pairs(block), from, stereo{(to.left - from.left) / float32(frames), (to.right - from.right) / float32(frames)})
	}
	if v.Stopping && v.now >= v.Gain.End || !v.heard && !v.Loop {
		v.ended = true
	}
}

// target is the gain that each side should have now. Panning turns the far side
// down and leaves the near one, so a centred sound plays as it was recorded.
func (v *voice) target(listener *sound.Listener) stereo {
	if !v.heard || v.Paused {
		return stereo{}
	}
	gain, pan := v.Gain.At(v.now), v.Pan
	if v.Range > 0 {
		near, side := hear(listener, v.Position, v.Range)
		gain, pan = gain*near, geom.Clamp(pan+side, -1, 1)
	}
	far := gain * geom.Sqrt(1-geom.Abs(pan))
	if pan < 0 {
		return stereo{gain, far}
	}
	return stereo{far, gain}
}

// play cuts a block into runs that stay within the clip.
func (v *voice) play(block []stereo, gain, slope stereo) {
	in := v.clip.frames
	r := run{v.place, uint64(float64(v.Pitch) * unit), gain, slope}
	end := uint64(len(in)) * unit
	silent := gain == stereo{} && slope == stereo{}
	for len(block) > 0 && (r.place < end || v.Loop) {
		r.place %= end
		frames := 1
		if last := end - unit; r.place >= last {
			// The last frame leads to the first, or to silence.
			seam, across := [2]stereo{in[len(in)-1]}, r
			if v.Loop {
				seam[1] = in[0]
			}
			across.place -= last
			across.addPortable(block[:1], seam[:])
		} else if frames = min(len(block), int((last-r.place+r.step-1)/r.step)); !silent {
			r.add(block[:frames], in)
		}
		block, r = block[frames:], r.after(frames)
	}
	v.place, v.ended = r.place, r.place >= end && !v.Loop
}

// hear returns the gain and the pan of a sound at a position. The gain is
// (1 - distance/reach) squared. The pan is eased within a quarter of the reach,
// so that a sound does not leap from ear to ear as it passes by.
func hear(l *sound.Listener, position geom.Vec3, reach float32) (gain, pan float32) {
	to := position.Sub(l.Position)
	near := 1 - to.Len()/reach
	if !(near > 0) {
		return 0, 0
	}
	to = to.Scale(1 / reach)
	return near * near, to.Dot(l.Right) / geom.Sqrt(to.LenSq()+1.0/16)
}
