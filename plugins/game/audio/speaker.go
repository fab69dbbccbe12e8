package audio

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// speakerFade is the seconds in which a loop comes and goes with its entity.
const speakerFade = 0.1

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
	for _, v := range m.voices.all(t, true) {
		if v.Follow != 0 && v.ID == speakerVoice(v.Follow, v.Sound) {
			if speaker := game.Read[Speaker](t, v.Follow); speaker == nil || speaker.Sound != v.Sound {
				m.Stop(t, v.ID, speakerFade)
			}
		}
	}
	for e, speaker := range m.speakers.All() {
		id := speakerVoice(e, speaker.Sound)
		if m.voices.find(t, id) == nil {
			m.voices.start(t, id, speaker.Sound, &Options{
				Bus:    speaker.Bus,
				Gain:   speaker.Gain,
				Loop:   true,
				FadeIn: speakerFade,
				Range:  speaker.Range,
				Follow: e,
			})
		}
		m.Fade(t, id, speaker.Gain, speakerFade)
		m.voices.change(t, id, func(v *sound.Voice) {
			v.Pitch = clampPitch(speaker.Pitch)
			v.Range = speaker.Range
			v.Bus = speaker.Bus
		})
	}
}

// listener is where the ears are, if any voice has a position for that to matter to.
func (m *Module) listener(t *game.Tick) (l sound.Listener, ok bool) {
	positional := func(v sound.Voice) bool { return v.Range > 0 }
	if !slices.ContainsFunc(m.voices.all(t, false), positional) &&
		!slices.ContainsFunc(m.voices.all(t, true), positional) {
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
