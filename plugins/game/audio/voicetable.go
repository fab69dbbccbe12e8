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

// localBit is set in the handle of a local voice.
const localBit Voice = 1 << 63

// voiceTable keeps the records of the voices in the world, and sends each change to the mixer.
type voiceTable struct {
	shared world.Resource[sound.Voices]
	local  world.Resource[sound.LocalVoices]

	// Scratch, so that a tick allocates nothing.
	command []byte
	draft   sound.Voice
}

func voiceID(side world.Partition, parts ...uint64) Voice {
	var hash uint64
	for _, part := range parts {
		random := game.NewRandom(hash ^ part)
		hash = random.Uint64()
	}
	id := Voice(hash)&^localBit | 1
	if side == game.Local {
		id |= localBit
	}
	return id
}

func clampGain(gain float32) float32   { return geom.Clamp(gain, 0, record.MaxGain) }
func clampPitch(pitch float32) float32 { return geom.Clamp(pitch, record.MinPitch, record.MaxPitch) }

// position is how many seconds into its sound a voice is.
func position(t *game.Tick, v *sound.Voice) float64 {
	if !v.Loop {
		return v.At(now(t))
	}
	info := game.Load(t, sound.Infos, v.Sound)
	return record.Position(v, now(t), record.LoopOf(info.Rate, info.LoopStart, info.LoopEnd))
}

// start returns the id, or 0 if the sound cannot be played.
func (vt *voiceTable) start(t *game.Tick, id Voice, s Sound, o *Options) Voice {
	if s == 0 {
		return 0
	}
	return vt.add(t, newVoice(t, id, s, game.Load(t, sound.Infos, s).Seconds(), o))
}

func newVoice(t *game.Tick, id Voice, s Sound, length float64, o *Options) sound.Voice {
	v := sound.Voice{
		ID:       id,
		Sound:    s,
		Follow:   o.Follow,
		Started:  now(t),
		Since:    now(t),
		Offset:   o.Offset,
		Length:   length,
		Gain:     record.Toward(record.Constant(0), clampGain(o.gain()), now(t), max(o.FadeIn, 0)),
		Pitch:    clampPitch(cmp.Or(o.Pitch, 1)),
		Pan:      geom.Clamp(o.Pan, -1, 1),
		Position: o.At,
		Range:    o.Range,
		Priority: o.Priority,
		Bus:      o.Bus,
		Loop:     o.Loop,
	}
	if v.Range > 0 && t.Alive(v.Follow) {
		v.Position = t.Placement(v.Follow).Translation()
	}
	return v
}

func (vt *voiceTable) add(t *game.Tick, v sound.Voice) Voice {
	list := vt.list(v.ID)
	if list.Len() == maxVoices {
		oldest := slices.IndexFunc(list.Items(t), func(v sound.Voice) bool { return !v.Loop })
		if oldest < 0 {
			t.Warn(fault.New("sound-voices", "%d loops are playing", maxVoices).Fix("stop those that are done with"))
			return 0
		}
		list.Delete(t, oldest)
	}
	if !vt.send(t, &v) {
		return 0
	}
	list.Append(t, v)
	return v.ID
}

// send emits a record, unless it is of no use to a mixer.
func (vt *voiceTable) send(t *game.Tick, v *sound.Voice) bool {
	path := t.AssetPath(uint64(v.Sound))
	if err := record.CheckVoice(v); err != nil {
		t.Warn(fault.New("sound-options", "a call is ignored: %w", err).At(path, 0).Fix("pass a number in that range"))
		return false
	}
	vt.command = record.AppendVoice(vt.command[:0], v, path)
	t.Emit(record.EffectVoice, vt.command)
	return true
}

// list returns, for writing, the list of the partition that a voice is in.
func (vt *voiceTable) list(id Voice) *world.List[sound.Voice] {
	if id&localBit != 0 {
		return &vt.local.Get().Playing
	}
	return &vt.shared.Get().Playing
}

// all returns, for reading, the voices of one partition.
func (vt *voiceTable) all(t *game.Tick, local bool) []sound.Voice {
	if local {
		return vt.local.Read().Playing.Items(t)
	}
	return vt.shared.Read().Playing.Items(t)
}

// find returns a voice's record for reading, or nil.
func (vt *voiceTable) find(t *game.Tick, id Voice) *sound.Voice {
	voices := vt.all(t, id&localBit != 0)
	for i := range voices {
		if voices[i].ID == id {
			return &voices[i]
		}
	}
	return nil
}

// change edits the record of a voice that is playing, and sends it if that made a difference.
func (vt *voiceTable) change(t *game.Tick, id Voice, edit func(*sound.Voice)) {
	held := vt.find(t, id)
	if held == nil || held.Over(now(t)) {
		return
	}
	v := &vt.draft
	*v = *held
	edit(v)
	if *v == *held {
		return
	}
	v.Offset = position(t, held)
	v.Since = now(t)
	vt.list(id) // declares the write
	if vt.send(t, v) {
		*held = *v
	}
}

func (vt *voiceTable) stop(t *game.Tick, id Voice, seconds float64) {
	vt.change(t, id, func(v *sound.Voice) {
		if !v.Stopping || now(t)+seconds < v.Gain.End {
			v.Gain = record.Toward(v.Gain, 0, now(t), max(seconds, 0))
			v.Stopping = true
		}
	})
}

func (vt *voiceTable) fade(t *game.Tick, id Voice, gain float32, seconds float64) {
	gain = clampGain(gain)
	vt.change(t, id, func(v *sound.Voice) {
		if !v.Stopping && gain != v.Gain.To {
			v.Gain = record.Toward(v.Gain, gain, now(t), max(seconds, 0))
		}
	})
}

// update has the running side's voices follow their entities, and drops those that have ended.
func (vt *voiceTable) update(t *game.Tick) {
	voices := vt.all(t, t.Side() == game.Local)
	for i := len(voices) - 1; i >= 0; i-- {
		switch v := &voices[i]; {
		case v.Over(now(t)):
			vt.list(v.ID).Delete(t, i)
		case v.Follow == 0:
		case !t.Alive(v.Follow):
			if v.Loop {
				vt.stop(t, v.ID, speakerFade)
			}
		case v.Range > 0:
			at := t.Placement(v.Follow).Translation()
			vt.change(t, v.ID, func(v *sound.Voice) { v.Position = at })
		}
	}
}
