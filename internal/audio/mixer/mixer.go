// Package mixer turns voices into 48 kHz stereo samples, in pure Go.
//
//	voices -> the game's own buses -> sfx, music, voice -> master -> limiter
//
// It adds no delay: a voice set before a call of Render is in that call's first
// frame. The same calls give the same samples.
package mixer

import (
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/internal/audio/clip"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

const (
	// Rate is the frames per second of the output.
	Rate = clip.Rate
	// MaxTracked is how many voices a mixer follows, heard or not. It ignores more.
	MaxTracked = 4096

	// Gains are worked out once a block and slide across it, so no change clicks.
	blockFrames = 256
	// dropSeconds is the fade of a voice that is taken back.
	dropSeconds = 0.05
)

// Mixer mixes voices. It is for one goroutine at a time.
type Mixer struct {
	busGraph
	listener sound.Listener
	voices   []voice // oldest first
	limit    int     // of voices that are heard
}

// New returns a silent mixer on which at most so many voices are heard at once.
func New(voices int) *Mixer {
	m := &Mixer{limit: voices, voices: make([]voice, 0, 2*voices)}
	m.limiter = limiter{gain: 1}
	m.SetDesk(record.NewDesk())
	m.SetBuses(record.NewBuses())
	return m
}

// SetDesk changes the faders and the listener.
func (m *Mixer) SetDesk(desk sound.Desk) {
	m.listener = desk.Listener
	m.faders = desk.Mix
	m.settleIfSilent()
}

// SetBuses changes the buses' settings, which must have passed their check.
func (m *Mixer) SetBuses(buses sound.Buses) {
	m.configure(&buses)
	m.settleIfSilent()
}

// settleIfSilent has settings jump rather than slide while nothing has sounded that could click.
func (m *Mixer) settleIfSilent() {
	if !slices.ContainsFunc(m.voices, func(v voice) bool { return v.begun }) {
		m.settle()
	}
}

// Set gives a voice a new record, which must have passed its check. A voice that
// is playing keeps its place in its clip; any other begins where the record has
// it at the world time now. When there is no room Set silences the voice of the
// lowest priority, of those the oldest, which may be the new one, and returns
// its id. A silenced loop runs on unheard and comes back when there is room.
func (m *Mixer) Set(state sound.Voice, s *clip.Sound, now float64) (stolen sound.VoiceID) {
	m.use(state.Bus)
	if v := m.find(state.ID); v != nil {
		v.Voice = state
		v.now = now
		return 0
	}
	if state.Over(now) || len(m.voices) == MaxTracked {
		return 0
	}
	m.voices = append(m.voices, newVoice(state, s, now))
	if m.heard() <= m.limit {
		return 0
	}
	victim := &m.voices[len(m.voices)-1]
	for i := len(m.voices) - 2; i >= 0; i-- {
		if other := &m.voices[i]; other.heard && other.Priority <= victim.Priority {
			victim = other
		}
	}
	victim.heard = false
	return victim.ID
}

// Has reports whether a voice is playing.
func (m *Mixer) Has(id sound.VoiceID) bool { return m.find(id) != nil }

// Drop fades a voice out quickly. Until it has gone, Set brings it back.
func (m *Mixer) Drop(id sound.VoiceID) {
	if v := m.find(id); v != nil {
		v.Gain = record.Toward(v.Gain, 0, v.now, dropSeconds)
		v.Stopping = true
	}
}

// Clear ends every voice within a block, and frees their ids at once.
func (m *Mixer) Clear() {
	for i := range m.voices {
		v := &m.voices[i]
		v.ID = 0
		v.Loop = false
		v.heard = false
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

// Render fills out with the next frames, left then right, and reports whether
// anything sounded in them. It allocates nothing, but for the chunks of long sounds.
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
		v.mix(m.buses[v.Bus].input(samples), &m.listener)
		ended = ended || v.ended
	}
	if ended {
		m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.ended })
		m.restoreLoops()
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
