package player

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// voiceLog is what the game has said about one voice: its last confirmed record,
// then the predicted ones, any of which a rollback may take back.
type voiceLog struct {
	confirmed *sound.Voice
	predicted []prediction // by tick
	begun     bool         // the mixer has been given it
}

type prediction struct {
	effect, tick uint64
	voice        sound.Voice
}

// add logs an effect.
func (l *voiceLog) add(e plugins.Effect, voice sound.Voice) {
	if e.Settles {
		l.predicted = slices.DeleteFunc(l.predicted, func(p prediction) bool { return p.effect == e.ID })
	}
	switch e.State {
	case plugins.Confirmed:
		l.confirmed = &voice
	case plugins.Predicted:
		at := len(l.predicted)
		for at > 0 && l.predicted[at-1].tick > e.Tick {
			at--
		}
		l.predicted = slices.Insert(l.predicted, at, prediction{e.ID, e.Tick, voice})
	}
}

// current is the record that stands, if any does.
func (l *voiceLog) current() (voice sound.Voice, ok bool) {
	if n := len(l.predicted); n > 0 {
		return l.predicted[n-1].voice, true
	}
	if l.confirmed == nil {
		return voice, false
	}
	return *l.confirmed, true
}

// settled reports whether nothing more can come of the voice after a time.
func (l *voiceLog) settled(now float64) bool {
	return len(l.predicted) == 0 && (l.confirmed == nil || l.confirmed.Over(now))
}
