package player

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

const (
	// grace is how late, in seconds, a sound may come and still play from its start.
	// It covers a rollback and the decoding of an effect.
	grace = 0.5
	// keepEvery is the blocks between telling the cache what is playing. It is less than the age of an idle asset.
	keepEvery = 4
)

// scheduler keeps a mixer playing what the game's records say.
type scheduler struct {
	mixer    *mixer.Mixer
	sounds   *soundCache
	exact    bool // it waits for a sound, rather than play on without it
	tickRate int
	tick     uint64 // that the world has reached

	voices  map[sound.VoiceID]*voiceLog
	waiting []sound.VoiceID // for their sounds
	pruned  uint64          // the tick at which settled voices were last dropped
	blocks  int             // rendered so far
	playing map[asset.Sound]bool

	desk    sound.Desk
	muted   bool // by a call, which the world does not know of
	history history
	events  events
}

func newScheduler(sounds *soundCache, voices, tickRate int, exact bool) *scheduler {
	return &scheduler{
		mixer:    mixer.New(voices),
		sounds:   sounds,
		exact:    exact,
		tickRate: tickRate,
		voices:   map[sound.VoiceID]*voiceLog{},
		playing:  map[asset.Sound]bool{},
		desk:     record.NewDesk(),
	}
}

// now is the world's time.
func (s *scheduler) now() float64 { return float64(s.tick) / float64(s.tickRate) }

func (s *scheduler) note(kind, detail string) { s.events.add(1000*s.now(), kind, detail) }

// command logs a voice command and has the mixer follow. A re-simulation that
// makes the same sound again changes no record, and so is not heard.
func (s *scheduler) command(e plugins.Effect, voice sound.Voice) {
	log := s.voices[voice.ID]
	if log == nil {
		log = &voiceLog{}
		s.voices[voice.ID] = log
	}
	before, _ := log.current()
	log.add(e, voice)
	switch after, stands := log.current(); {
	case !stands:
		s.mixer.Drop(voice.ID)
		s.note("cancel", s.sounds.path(voice.Sound))
	case after != before:
		s.play(voice.ID, true)
	}
}

// play gives the mixer the record that stands for a voice. A fresh one-shot plays
// whole, even if it comes a little late; all else joins where the world has it.
func (s *scheduler) play(id sound.VoiceID, fresh bool) {
	log := s.voices[id]
	if log == nil {
		return
	}
	voice, stands := log.current()
	if !stands {
		return
	}
	decoded, ready := s.sounds.get(voice.Sound, s.exact)
	if !ready {
		s.waiting = append(s.waiting, id)
	}
	if decoded == nil {
		return
	}
	now := s.now()
	if !log.begun && fresh {
		path := s.sounds.path(voice.Sound)
		s.note("play", path)
		if !voice.Loop && now-voice.Since < grace && !videofile.IsFile(path) { // a video's sound keeps to its picture
			now = voice.Since
		}
	} else if log.begun && fresh && !voice.Loop && !s.mixer.Has(id) && voice.Since == voice.Started {
		return // a correction to the start of a sound that has already been heard
	}
	log.begun = true
	stolen := s.mixer.Set(voice, decoded, now)
	if log := s.voices[stolen]; log != nil {
		victim, _ := log.current()
		s.note("steal", s.sounds.path(victim.Sound))
	}
}

// replace forgets every record, and plays the given ones from where the world has them.
func (s *scheduler) replace(voices []sound.Voice, desk sound.Desk) {
	clear(s.voices)
	for _, voice := range voices {
		if record.CheckVoice(&voice) == nil {
			s.voices[voice.ID] = &voiceLog{confirmed: &voice}
		}
	}
	if record.CheckDesk(&desk) == nil {
		s.setDesk(desk)
	}
	s.rejoin()
}

// rejoin puts every voice where the world has it.
func (s *scheduler) rejoin() {
	s.mixer.Clear()
	started := func(id sound.VoiceID) float64 {
		voice, _ := s.voices[id].current()
		return voice.Started
	}
	oldestFirst := func(a, b sound.VoiceID) int {
		return cmp.Or(cmp.Compare(started(a), started(b)), cmp.Compare(a, b))
	}
	for _, id := range slices.SortedFunc(maps.Keys(s.voices), oldestFirst) {
		s.play(id, false)
	}
}

func (s *scheduler) reload(paths []string) {
	if s.sounds.reload(paths) {
		s.rejoin()
	}
}

var transportEvents = map[sound.TransportState]string{
	sound.TransportStarted: "transport-start",
	sound.TransportPaused:  "transport-pause",
	sound.TransportStopped: "transport-stop",
}

func (s *scheduler) setDesk(desk sound.Desk) {
	if state := desk.Transport.State; state != s.desk.Transport.State && state != sound.TransportNone {
		s.note(transportEvents[state], "")
	}
	s.desk = desk
	desk.Mix.Master.Muted = desk.Mix.Master.Muted || s.muted
	s.mixer.SetDesk(desk)
}

func (s *scheduler) mute(muted bool) {
	s.muted = muted
	s.setDesk(s.desk)
	if muted {
		s.note("mute", "")
	} else {
		s.note("unmute", "")
	}
}

// render mixes the next frames.
func (s *scheduler) render(out []float32) {
	waiting := s.waiting
	s.waiting = waiting[:0] // play adds back at most the one that it is given
	for _, id := range waiting {
		s.play(id, true)
	}
	sounded := s.mixer.Render(out)
	s.history.add(out, sounded)
	s.freeUnused()
}

// freeUnused lets go of the sounds and the records that are done with.
func (s *scheduler) freeUnused() {
	s.blocks++
	if s.blocks%keepEvery == 0 {
		clear(s.playing)
		for voice := range s.mixer.Voices() {
			if !s.playing[voice.Sound] {
				s.playing[voice.Sound] = true
				s.sounds.keep(voice.Sound)
			}
		}
	}
	s.sounds.sweep()

	if s.tick-s.pruned >= uint64(s.tickRate) && len(s.voices) > 0 {
		s.pruned = s.tick
		maps.DeleteFunc(s.voices, func(_ sound.VoiceID, log *voiceLog) bool { return log.settled(s.now() - grace) })
	}
}
