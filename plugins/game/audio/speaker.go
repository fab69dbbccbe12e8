package audio

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// partingFade is the seconds in which a loop comes and goes with its entity.
const partingFade = 0.1

// Speaker is a component that loops a sound for as long as its entity has it: a
// waterfall, an engine. Changes to its fields are heard at once.
type Speaker struct {
	Sound Sound
	Gain  float32 `og:"tunable,min=0,max=16,default=1"`
	Pitch float32 `og:"tunable,min=0.0625,max=16,default=1"`
	Range float32 `og:"tunable,min=0" doc:"The distance at which it is inaudible; 0 is heard everywhere."`
	Bus   sound.Bus
}

// Ears is a component that marks the entity which hears positional sounds. Without
// one, the camera does. Left and right are always the camera's.
type Ears struct{}

func speakerVoice(e game.Entity, s Sound) Voice { return voiceID(game.Local, uint64(e), uint64(s)) }

func (m *Module) playSpeakers(t *game.Tick) {
	for _, v := range m.voices(t, true) {
		if v.Follow != 0 && v.ID == speakerVoice(v.Follow, v.Sound) {
			if speaker := game.Read[Speaker](t, v.Follow); speaker == nil || speaker.Sound != v.Sound {
				m.Stop(t, v.ID, partingFade)
			}
		}
	}
	for e, speaker := range m.speakers.All() {
		id := speakerVoice(e, speaker.Sound)
		if m.find(t, id) == nil {
			m.start(t, id, speaker.Sound, Options{Loop: true, FadeIn: partingFade, Follow: e, Range: speaker.Range, Bus: speaker.Bus})
		}
		m.Fade(t, id, speaker.Gain, partingFade)
		m.change(t, id, func(v *sound.Voice) { v.Pitch, v.Range, v.Bus = clampPitch(speaker.Pitch), speaker.Range, speaker.Bus })
	}
}

// listener is where the ears are, if any voice has a position for that to matter to.
func (m *Module) listener(t *game.Tick) (l sound.Listener, ok bool) {
	positional := func(v sound.Voice) bool { return v.Range > 0 }
	if !slices.ContainsFunc(m.voices(t, false), positional) && !slices.ContainsFunc(m.voices(t, true), positional) {
		return l, false
	}
	l.Right = game.V3(1, 0, 0)
	if camera := t.Camera(); camera != 0 {
		place := t.Placement(camera)
		l = sound.Listener{Position: place.Translation(), Right: place.Vector(l.Right).Normalize()}
	}
	if e, _ := m.ears.First(); e != 0 {
		l.Position = t.Placement(e).Translation()
	}
	return l, true
}
