package audio

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game"
)

// musicCue is the last call of Music by one side. The late phase plays the later
// of the two, so a menu and the step can take turns, and a rollback needs no care.
type musicCue struct {
	_     struct{} `og:"name=og.MusicCue"`
	Sound Sound
	Fade  float64
	Tick  uint64 // of the call, plus one
}

type localMusic struct {
	_     struct{} `og:"name=og.LocalMusic"`
	Cue   musicCue
	Sound Sound // that Voice plays
	Voice Voice
}

// Music loops a sound on the music bus, fading from what was there over some
// seconds. Asking for what is playing changes nothing; zero fades to silence.
func (m *Module) Music(t *game.Tick, s Sound, fade float64) {
	cue := musicCue{Sound: s, Fade: fade, Tick: began(t) + 1}
	if t.Side() == game.Local {
		m.localMusic.Get().Cue = cue
	} else {
		*m.sharedMusic.Get() = cue
	}
}

// MusicVoice is the local voice that plays the music, to duck, pause or time it.
func (m *Module) MusicVoice() Voice { return m.localMusic.Read().Voice }

func (m *Module) playMusic(t *game.Tick) {
	cue := m.localMusic.Read().Cue
	if shared := m.sharedMusic.Read(); shared.Tick > cue.Tick {
		cue = *shared
	}
	if cue.Sound == m.localMusic.Read().Sound {
		return
	}
	music := m.localMusic.Get()
	m.Stop(t, music.Voice, cue.Fade)
	music.Sound = cue.Sound
	music.Voice = m.Play(t, cue.Sound, Options{Bus: Music, Loop: true, FadeIn: cue.Fade, Priority: math.MaxInt16})
}
