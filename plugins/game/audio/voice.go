package audio

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxVoices is how many voices each partition of the world keeps. Past it the
// oldest one-shot plays on but is forgotten; if all are loops, Play does nothing.
const maxVoices = 1024

// Voice is a handle to one playing of a sound. Components can hold one. Once the
// sound has ended, calls with it do nothing; zero is none. In an online game, a
// voice is changed by the side that started it: the step, or local code.
type Voice = sound.VoiceID

// localBit is set in the handle of a local voice.
const localBit Voice = 1 << 63

// Options says how to play a sound. The zero value plays it once, as it is, on the SFX bus.
type Options struct {
	Bus      sound.Bus
	Gain     float32 // 0 means 1
	Pitch    float32 // the speed of playing, so 2 is an octave up; 0 means 1
	Pan      float32 // from -1, left, to 1, right
	Loop     bool
	FadeIn   float64 // seconds
	Offset   float64 // seconds into the sound at which to start
	Priority int16   // when voices run out, the lowest is silenced first

	// Range makes the sound positional: it is the distance at which it fades to nothing.
	Range float32
	// At is where it is, unless it follows an entity. A loop ends with its entity.
	At     game.Vec3
	Follow game.Entity
}

// Play starts a sound on the first sample of this tick.
func (m *Module) Play(t *game.Tick, s Sound, o Options) Voice {
	// The id depends on little, so that a corrected prediction finds the same voice again.
	for n := uint64(0); ; n++ {
		if id := voiceID(t.Side(), uint64(s), began(t), n); m.find(t, id) == nil {
			return m.start(t, id, s, o)
		}
	}
}

func voiceID(side world.Partition, parts ...uint64) Voice {
	var hash uint64
	for _, part := range parts {
		stir := game.NewRandom(hash ^ part)
		hash = stir.Uint64()
	}
	id := Voice(hash)&^localBit | 1
	if side == game.Local {
		id |= localBit
	}
	return id
}

func (m *Module) start(t *game.Tick, id Voice, s Sound, o Options) Voice {
	if s == 0 {
		return 0
	}
	v := sound.Voice{
		ID: id, Sound: s, Follow: o.Follow, Started: now(t), Since: now(t), Offset: o.Offset, Length: m.Info(t, s).Seconds(),
		Gain:  record.Toward(record.Constant(0), clampGain(cmp.Or(o.Gain, 1)), now(t), max(o.FadeIn, 0)),
		Pitch: clampPitch(cmp.Or(o.Pitch, 1)), Pan: geom.Clamp(o.Pan, -1, 1),
		Position: o.At, Range: o.Range, Priority: o.Priority, Bus: o.Bus, Loop: o.Loop,
	}
	if v.Range > 0 && t.Alive(v.Follow) {
		v.Position = t.Placement(v.Follow).Translation()
	}
	list := m.list(id)
	if list.Len() == maxVoices {
		oldest := slices.IndexFunc(list.Items(t), func(v sound.Voice) bool { return !v.Loop })
		if oldest < 0 {
			t.Warn(fault.New("sound-voices", "%d loops are playing", maxVoices).Fix("stop those that are done with"))
			return 0
		}
		list.Delete(t, oldest)
	}
	if !m.send(t, &v) {
		return 0
	}
	list.Append(t, v)
	return id
}

func clampGain(gain float32) float32   { return geom.Clamp(gain, 0, record.MaxGain) }
func clampPitch(pitch float32) float32 { return geom.Clamp(pitch, record.MinPitch, record.MaxPitch) }

// send emits a record, unless it is of no use to a mixer.
func (m *Module) send(t *game.Tick, v *sound.Voice) bool {
	path := t.AssetPath(uint64(v.Sound))
	if err := record.CheckVoice(v); err != nil {
		t.Warn(fault.New("sound-options", "a call is ignored: %w", err).At(path, 0).Fix("pass a number in that range"))
		return false
	}
	m.command = record.AppendVoice(m.command[:0], v, path)
	t.Emit(record.EffectVoice, m.command)
	return true
}

// list returns, for writing, the list of the partition that a voice is in.
func (m *Module) list(id Voice) *world.List[sound.Voice] {
	if id&localBit != 0 {
		return &m.local.Get().Playing
	}
	return &m.shared.Get().Playing
}

// voices returns, for reading, the voices of one partition.
func (m *Module) voices(t *game.Tick, local bool) []sound.Voice {
	if local {
		return m.local.Read().Playing.Items(t)
	}
	return m.shared.Read().Playing.Items(t)
}

// find returns a voice's record for reading, or nil.
func (m *Module) find(t *game.Tick, id Voice) *sound.Voice {
	voices := m.voices(t, id&localBit != 0)
	for i := range voices {
		if voices[i].ID == id {
			return &voices[i]
		}
	}
	return nil
}

// change edits the record of a voice that is playing, and sends it if that made a difference.
func (m *Module) change(t *game.Tick, id Voice, edit func(*sound.Voice)) {
	held := m.find(t, id)
	if held == nil || held.Over(now(t)) {
		return
	}
	v := &m.draft
	*v = *held
	if edit(v); *v == *held {
		return
	}
	v.Offset, v.Since = held.At(now(t)), now(t)
	m.list(id) // declares the write
	if m.send(t, v) {
		*held = *v
	}
}

// Playing reports whether a voice has yet to end. One that is paused, or silenced
// for lack of room, has not.
func (m *Module) Playing(t *game.Tick, id Voice) bool {
	v := m.find(t, id)
	return v != nil && !v.Over(now(t))
}

// Position is how many seconds into its sound a voice is, or 0 if it has ended.
func (m *Module) Position(t *game.Tick, id Voice) float64 {
	if !m.Playing(t, id) {
		return 0
	}
	return m.find(t, id).At(now(t))
}

// Stop fades a voice out over some seconds, and ends it. Even 0 does not click.
func (m *Module) Stop(t *game.Tick, id Voice, seconds float64) {
	m.change(t, id, func(v *sound.Voice) {
		if !v.Stopping || now(t)+seconds < v.Gain.End {
			v.Gain, v.Stopping = record.Toward(v.Gain, 0, now(t), max(seconds, 0)), true
		}
	})
}

// Fade takes a voice to a gain over some seconds. Asking again for the gain that
// it is on its way to changes nothing.
func (m *Module) Fade(t *game.Tick, id Voice, gain float32, seconds float64) {
	m.change(t, id, func(v *sound.Voice) {
		if gain = clampGain(gain); !v.Stopping && gain != v.Gain.To {
			v.Gain = record.Toward(v.Gain, gain, now(t), max(seconds, 0))
		}
	})
}

// SetPitch changes a voice's speed.
func (m *Module) SetPitch(t *game.Tick, id Voice, pitch float32) {
	m.change(t, id, func(v *sound.Voice) { v.Pitch = clampPitch(pitch) })
}

// SetPan moves a voice between -1, left, and 1, right.
func (m *Module) SetPan(t *game.Tick, id Voice, pan float32) {
	m.change(t, id, func(v *sound.Voice) { v.Pan = geom.Clamp(pan, -1, 1) })
}

// Move moves a positional voice.
func (m *Module) Move(t *game.Tick, id Voice, to game.Vec3) {
	m.change(t, id, func(v *sound.Voice) { v.Position = to })
}

// Pause holds a voice where it is, or lets it go on.
func (m *Module) Pause(t *game.Tick, id Voice, paused bool) {
	m.change(t, id, func(v *sound.Voice) { v.Paused = paused })
}

// tend has the running side's voices follow their entities, and drops those that have ended.
func (m *Module) tend(t *game.Tick) {
	voices := m.voices(t, t.Side() == game.Local)
	for i := len(voices) - 1; i >= 0; i-- {
		switch v := &voices[i]; {
		case v.Over(now(t)):
			m.list(v.ID).Delete(t, i)
		case v.Follow == 0:
		case !t.Alive(v.Follow):
			if v.Loop {
				m.Stop(t, v.ID, partingFade)
			}
		case v.Range > 0:
			m.Move(t, v.ID, t.Placement(v.Follow).Translation())
		}
	}
}
