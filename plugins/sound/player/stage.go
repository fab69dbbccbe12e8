package player

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// grace is how late, in seconds, a sound may come and still play from its start.
// It covers a rollback and the decoding of an effect.
const grace = 0.5

// stage keeps a mixer playing what the game's records say.
type stage struct {
	mixer    *mixer.Mixer
	clips    *clips
	tickRate int
	tick     uint64 // that the world has reached

	accounts map[sound.VoiceID]*account
	patient  bool            // it waits for a clip, rather than play on without it
	waiting  []sound.VoiceID // for their clips
	swept    uint64          // the tick at which settled accounts were last dropped

	desk    sound.Desk
	muted   bool // by a call, which the world does not know of
	history history
	events  events
}

func newStage(clips *clips, voices, tickRate int) *stage {
	return &stage{mixer: mixer.New(voices), clips: clips, tickRate: tickRate, accounts: map[sound.VoiceID]*account{}, desk: record.NewDesk()}
}

// now is the world's time.
func (s *stage) now() float64 { return float64(s.tick) / float64(s.tickRate) }

func (s *stage) note(kind, detail string) { s.events.add(1000*s.now(), kind, detail) }

func (s *stage) path(v sound.Voice) string { return s.clips.store.Path(asset.ID(v.Sound)) }

// command books a voice command and has the mixer follow. A re-simulation that
// makes the same sound again changes no record, and so is not heard.
func (s *stage) command(e plugins.Effect, voice sound.Voice) {
	a := s.accounts[voice.ID]
	if a == nil {
		a = &account{}
		s.accounts[voice.ID] = a
	}
	before, _ := a.current()
	a.enter(e, voice)
	switch after, stands := a.current(); {
	case !stands:
		s.mixer.Drop(voice.ID)
		s.note("cancel", s.path(voice))
	case after != before:
		s.play(voice.ID, true)
	}
}

// play gives the mixer the record that stands for a voice. A fresh one-shot plays
// whole, even if it comes a little late; all else joins where the world has it.
func (s *stage) play(id sound.VoiceID, fresh bool) {
	a := s.accounts[id]
	if a == nil {
		return
	}
	voice, stands := a.current()
	if !stands {
		return
	}
	l := s.clips.get(voice.Sound)
	if !s.patient && !l.ready() {
		s.waiting = append(s.waiting, id)
		return
	}
	if <-l.done; l.clip == nil {
		return
	}
	now := s.now()
	if !a.begun && fresh {
		s.note("play", s.path(voice))
		if !voice.Loop && now-voice.Since < grace {
			now = voice.Since
		}
	} else if a.begun && fresh && !voice.Loop && !s.mixer.Has(id) && voice.Since == voice.Started {
		return // a correction to the start of a sound that has already been heard
	}
	a.begun = true
	if stolen := s.accounts[s.mixer.Set(voice, l.clip, now)]; stolen != nil {
		victim, _ := stolen.current()
		s.note("steal", s.path(victim))
	}
}

// replace forgets every record, and plays the given ones from where the world has them.
func (s *stage) replace(voices []sound.Voice, desk sound.Desk) {
	clear(s.accounts)
	for _, voice := range voices {
		if record.CheckVoice(&voice) == nil {
			s.accounts[voice.ID] = &account{confirmed: &voice}
		}
	}
	if record.CheckDesk(&desk) == nil {
		s.setDesk(desk)
	}
	s.rejoin()
}

// rejoin puts every voice where the world has it.
func (s *stage) rejoin() {
	s.mixer.Clear()
	started := func(id sound.VoiceID) float64 {
		voice, _ := s.accounts[id].current()
		return voice.Started
	}
	for _, id := range slices.SortedFunc(maps.Keys(s.accounts), func(a, b sound.VoiceID) int {
		return cmp.Or(cmp.Compare(started(a), started(b)), cmp.Compare(a, b))
	}) {
		s.play(id, false)
	}
}

func (s *stage) reload(paths []string) {
	if s.clips.forget(paths) {
		s.rejoin()
	}
}

func (s *stage) setDesk(desk sound.Desk) {
	if state := desk.Transport.State; state != s.desk.Transport.State && state != sound.TransportNone {
		s.note(map[sound.TransportState]string{
			sound.TransportStarted: "transport-start",
			sound.TransportPaused:  "transport-pause",
			sound.TransportStopped: "transport-stop",
		}[state], "")
	}
	s.desk = desk
	desk.Mix.Master.Muted = desk.Mix.Master.Muted || s.muted
	s.mixer.SetDesk(desk)
}

func (s *stage) mute(muted bool) {
	s.muted = muted
	s.setDesk(s.desk)
	if muted {
		s.note("mute", "")
	} else {
		s.note("unmute", "")
	}
}

// render mixes the next frames.
func (s *stage) render(out []float32) {
	waiting := s.waiting
	s.waiting = waiting[:0] // play adds back at most the one that it is given
	for _, id := range waiting {
		s.play(id, true)
	}
	s.history.add(out, s.mixer.Render(out))

	if s.tick-s.swept >= uint64(s.tickRate) && len(s.accounts) > 0 {
		s.swept = s.tick
		maps.DeleteFunc(s.accounts, func(_ sound.VoiceID, a *account) bool { return a.settled(s.now() - grace) })
	}
}
