package audio

import (
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxLag is how far, in seconds, a video's sound may be from its picture before it is started again in step.
const maxLag = 0.04

// soundtracks keeps a local voice in step with each video that is playing. The world cannot know whether a video
// has sound, so each has one, which plays silence if need be.
type soundtracks struct {
	videos *world.Query1[scene.Video]
	voices *voiceTable
}

func soundtrackID(e game.Entity, s Sound, started float64) Voice {
	return voiceID(game.Local, uint64(e), uint64(s), math.Float64bits(started))
}

// playhead is where a video was when this tick began, and how fast it goes. It reports whether it should be heard.
func playhead(t *game.Tick, v *scene.Video) (seconds float64, speed float32, heard bool) {
	speed = v.Speed * t.Dt / t.RealDt
	seconds = v.Time - float64(v.Speed*t.Dt)
	const rounding = 1e-6
	heard = v.File != 0 && !v.Paused && v.Gain > 0 && speed == clampPitch(speed) && seconds > -rounding
	return max(seconds, 0), speed, heard
}

func (s soundtracks) update(t *game.Tick) {
	for _, voice := range s.voices.all(t, true) {
		if voice.Follow != 0 && voice.ID == soundtrackID(voice.Follow, voice.Sound, voice.Started) {
			s.follow(t, &voice)
		}
	}
	for e, v := range s.videos.All() {
		seconds, speed, heard := playhead(t, v)
		playing := func(voice sound.Voice) bool {
			return voice.Follow == e && voice.Sound == Sound(v.File) && !voice.Stopping
		}
		if heard && seconds < soundfile.MaxSeconds && !slices.ContainsFunc(s.voices.all(t, true), playing) {
			options := Options{Gain: v.Gain, Pitch: speed, Offset: seconds, Follow: e, Priority: math.MaxInt16}
			id := soundtrackID(e, Sound(v.File), now(t))
			s.voices.add(t, newVoice(t, id, Sound(v.File), soundfile.MaxSeconds, &options))
		}
	}
}

// follow gives a voice its video's speed and gain, or stops it if the video has stopped or jumped.
func (s soundtracks) follow(t *game.Tick, voice *sound.Voice) {
	v := game.Read[scene.Video](t, voice.Follow)
	if v == nil || Sound(v.File) != voice.Sound {
		s.voices.stop(t, voice.ID, 0)
		return
	}
	seconds, speed, heard := playhead(t, v)
	if !heard || math.Abs(seconds-voice.At(now(t))) > maxLag {
		s.voices.stop(t, voice.ID, 0)
		return
	}
	s.voices.fade(t, voice.ID, v.Gain, 0)
	s.voices.change(t, voice.ID, func(voice *sound.Voice) { voice.Pitch = speed })
}
