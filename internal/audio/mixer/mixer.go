// Package mixer turns voices into 48 kHz stereo samples, in pure Go.
//
//	voices -> sfx, music, voice -> master -> limiter
//
// It adds no delay: a voice set before a call of Render is in that call's first
// frame. The same calls give the same samples.
package mixer

import (
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

const (
	// Rate is the frames per second of the output.
	Rate = 48000
	// MaxTracked is how many voices a mixer follows, heard or not. It ignores more.
	MaxTracked = 4096

	// Gains are worked out once a block and slide across it, so no change clicks.
	blockFrames = 256
	// dropSeconds is the fade of a voice that is taken back.
	dropSeconds = 0.05
)

// Mixer mixes voices. It is for one goroutine at a time.
type Mixer struct {
	desk   sound.Desk
	voices []voice // oldest first
	limit  int     // of voices that are heard

	buses   [record.NumBuses]bus
	master  bus
	limiter limiter
}

// bus is a fader with a meter after it.
type bus struct {
	block [2 * blockFrames]float32
	used  bool    // a voice has added to block
	gain  float32 // at the end of the last block
	meter meter
}

// New returns a silent mixer on which at most so many voices are heard at once.
func New(voices int) *Mixer {
	m := &Mixer{limit: voices, voices: make([]voice, 0, 2*voices), limiter: limiter{gain: 1}}
	m.SetDesk(record.NewDesk())
	return m
}

// SetDesk changes the faders and the listener.
func (m *Mixer) SetDesk(desk sound.Desk) {
	m.desk = desk
	if slices.ContainsFunc(m.voices, func(v voice) bool { return v.begun }) {
		return
	}
	// Nothing has sounded that could click, so the faders jump.
	m.master.gain = gainOf(&desk.Mix.Master)
	for b := range m.buses {
		m.buses[b].gain = gainOf(record.Fader(&desk.Mix, sound.Bus(b)))
	}
}

// Set gives a voice a new record, which must have passed its Check. A voice that
// is playing keeps its place in its clip; any other begins where the record has
// it at the world time now. When there is no room Set silences the voice of the
// lowest priority, of those the oldest, which may be the new one, and returns
// its id. A silenced loop runs on unheard and comes back when there is room.
func (m *Mixer) Set(state sound.Voice, clip *Clip, now float64) (stolen sound.VoiceID) {
	if v := m.find(state.ID); v != nil {
		v.Voice, v.now = state, now
		return 0
	}
	if state.Over(now) || len(clip.frames) == 0 || len(m.voices) == MaxTracked {
		return 0
	}
	m.voices = append(m.voices, voice{Voice: state, clip: clip, now: now, heard: true})
	v := &m.voices[len(m.voices)-1]
	v.seek(state.At(now))
	if m.heard() <= m.limit {
		return 0
	}
	for i := len(m.voices) - 2; i >= 0; i-- {
		if other := &m.voices[i]; other.heard && other.Priority <= v.Priority {
			v = other
		}
	}
	v.heard = false
	return v.ID
}

// Has reports whether a voice is playing.
func (m *Mixer) Has(id sound.VoiceID) bool { return m.find(id) != nil }

// Drop fades a voice out quickly. Until it has gone, Set brings it back.
func (m *Mixer) Drop(id sound.VoiceID) {
	if v := m.find(id); v != nil {
		v.Gain, v.Stopping = record.Toward(v.Gain, 0, v.now, dropSeconds), true
	}
}

// Clear ends every voice within a block, and frees their ids at once.
func (m *Mixer) Clear() {
	for i := range m.voices {
		v := &m.voices[i]
		v.ID, v.Loop, v.heard = 0, false, false
	}
}

// Voices yields the record of each voice, oldest first, and whether it is heard.
func (m *Mixer) Voices() iter.Seq2[sound.Voice, bool] {
	return func(yield func(sound.Voice, bool) bool) {
		for i := range m.voices {
			if v := &m.voices[i]; v.ID != 0 && !yield(v.Voice, v.heard) {
				return
			}
		}
	}
}

// Level is the RMS of the last 1024 frames that left a bus.
func (m *Mixer) Level(b sound.Bus) float64 { return m.buses[b].meter.level() }

// MasterLevel is the RMS of the last 1024 frames of output.
func (m *Mixer) MasterLevel() float64 { return m.master.meter.level() }

// Render fills out with the next frames, left then right, and reports whether
// any voice was in them. It allocates nothing.
func (m *Mixer) Render(out []float32) (sounded bool) {
	for block := range slices.Chunk(out, 2*blockFrames) {
		m.mixVoices(len(block))
		sounded = m.mixBuses(block) || sounded
	}
	return sounded
}

func (m *Mixer) mixVoices(samples int) {
	ended := false
	for i := range m.voices {
		v := &m.voices[i]
		b := &m.buses[v.Bus]
		if !b.used {
			clear(b.block[:samples])
			b.used = true
		}
		v.mix(b.block[:samples], &m.desk.Listener)
		ended = ended || v.ended
	}
	if ended {
		m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.ended })
		m.restoreLoops()
	}
}

func (m *Mixer) mixBuses(out []float32) (sounded bool) {
	clear(out)
	for i := range m.buses {
		b := &m.buses[i]
		block := b.block[:len(out)]
		b.fade(block, gainOf(record.Fader(&m.desk.Mix, sound.Bus(i))))
		b.meter.add(block, b.used)
		if b.used {
			for k, s := range block {
				out[k] += s
			}
			b.used, sounded = false, true
		}
	}
	m.master.used = sounded
	m.master.fade(out, gainOf(&m.desk.Mix.Master))
	if sounded {
		m.limiter.apply(out)
	} else {
		m.limiter = limiter{gain: 1}
	}
	m.master.meter.add(out, sounded)
	return sounded
}

func gainOf(f *sound.Fader) float32 {
	if f.Muted {
		return 0
	}
	return f.Gain
}

// fade multiplies a block by a gain that slides from the last one to a new one.
func (b *bus) fade(block []float32, to float32) {
	gain, slope := b.gain, (to-b.gain)/float32(len(block)/2)
	b.gain = to
	if !b.used || gain == 1 && slope == 0 {
		return
	}
	for k := 0; k+1 < len(block); k += 2 {
		block[k] *= gain
		block[k+1] *= gain
		gain += slope
	}
}

// restoreLoops gives whatever room there is to silenced loops, highest priority first.
func (m *Mixer) restoreLoops() {
	for room := m.limit - m.heard(); room > 0; room-- {
		var best *voice
		for i := range m.voices {
			if v := &m.voices[i]; !v.heard && v.Loop && (best == nil || v.Priority > best.Priority) {
				best = v
			}
		}
		if best == nil {
			return
		}
		best.heard = true
	}
}

func (m *Mixer) heard() (n int) {
	for i := range m.voices {
		if m.voices[i].heard {
			n++
		}
	}
	return n
}

func (m *Mixer) find(id sound.VoiceID) *voice {
	for i := range m.voices {
		if m.voices[i].ID == id {
			return &m.voices[i]
		}
	}
	return nil
}
