package mixer

import (
	"math"

	"github.com/ogkernel/ogkernel/internal/audio/clip"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// voice is a record and how far the mixer has got with it.
type voice struct {
	sound.Voice
	clip  *clip.Clip
	now   float64 // world time, as this voice has counted it since its record
	place uint64  // in the clip
	gains stereo  // at the end of the last block

	heard bool // not silenced for lack of room
	begun bool // it has been in a block
	ended bool
}

func newVoice(state sound.Voice, s *clip.Sound, now float64) voice {
	v := voice{Voice: state, clip: s.For(state.Loop), now: now, heard: true}
	seconds := min(record.Position(&state, now, v.clip.Loop), float64(v.clip.Frames)/Rate)
	v.place = uint64(math.Round(seconds*Rate)) * unit
	return v
}

// mix adds the voice to a block and moves it on.
func (v *voice) mix(block []float32, listener *sound.Listener) {
	frames := float32(len(block) / 2)
	from := v.gains
	if !v.begun && v.place == 0 { // a sound's own attack is kept; one joined midway slides in
		from = v.target(listener)
	}
	v.now += float64(frames) / Rate
	to := v.target(listener)
	v.gains = to
	v.begun = true

	if !v.Paused || from != to {
		v.play(pairs(block), from, stereo{
			Left:  (to.Left - from.Left) / frames,
			Right: (to.Right - from.Right) / frames,
		})
	} else {
		v.clip.Span(min(int(v.place/unit), v.clip.Frames-1)) // keeps a long sound ready to go on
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
	gain := v.Gain.At(v.now)
	pan := v.Pan
	if v.Range > 0 {
		near, side := hear(listener, v.Position, v.Range)
		gain *= near
		pan = geom.Clamp(pan+side, -1, 1)
	}
	far := gain * geom.Sqrt(1-geom.Abs(pan))
	if pan < 0 {
		return stereo{Left: gain, Right: far}
	}
	return stereo{Left: far, Right: gain}
}

// play cuts a block into runs that each stay within one span of the clip.
func (v *voice) play(block []stereo, gain, slope stereo) {
	r := run{v.place, uint64(float64(v.Pitch) * unit), gain, slope}
	end := uint64(v.clip.Frames) * unit
	loopFrom := uint64(v.clip.LoopFrom) * unit
	for len(block) > 0 && (r.place < end || v.Loop) {
		if r.place >= end {
			r.place = loopFrom + (r.place-loopFrom)%(end-loopFrom)
		}
		frames := v.playSpan(block, r)
		block = block[frames:]
		r = r.after(frames)
	}
	v.place = r.place
	v.ended = r.place >= end && !v.Loop
}

// playSpan adds as much of a run as lies in one span, and returns how many frames that was.
func (v *voice) playSpan(block []stereo, r run) int {
	in, first := v.clip.Span(int(r.place / unit))
	if in == nil { // a decoder is behind, so the voice runs on unheard, and will slide in again
		v.gains = stereo{}
		return len(block)
	}
	r.place -= uint64(first) * unit
	last := uint64(len(in)-1) * unit
	if r.place >= last {
		seam := [2]stereo{in[len(in)-1], v.frameAt(first + len(in))}
		r.place -= last
		r.addPortable(block[:1], seam[:])
		return 1
	}
	frames := min(len(block), int((last-r.place+r.step-1)/r.step))
	if r.gain != (stereo{}) || r.slope != (stereo{}) {
		r.add(block[:frames], in)
	}
	return frames
}

// frameAt is a frame of the clip. After the last comes the start of the loop, or silence.
func (v *voice) frameAt(frame int) stereo {
	if frame == v.clip.Frames {
		if !v.Loop {
			return stereo{}
		}
		frame = v.clip.LoopFrom
	}
	if in, first := v.clip.Span(frame); in != nil {
		return in[frame-first]
	}
	return stereo{}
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
