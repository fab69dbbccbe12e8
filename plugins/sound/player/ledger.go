package player

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// account is what the game has said about one voice: its last confirmed record,
// then the predicted ones, any of which a rollback may take back.
type account struct {
	confirmed *sound.Voice
	predicted []prediction // by tick
	begun     bool         // the mixer has been given it
}

type prediction struct {
	effect, tick uint64
	voice        sound.Voice
}

// enter books an effect.
func (a *account) enter(e plugins.Effect, voice sound.Voice) {
	if e.Settles {
		a.predicted = slices.DeleteFunc(a.predicted, func(p prediction) bool { return p.effect == e.ID })
	}
	switch e.State {
	case plugins.Confirmed:
		a.confirmed = &voice
	case plugins.Predicted:
		at := len(a.predicted)
		for at > 0 && a.predicted[at-1].tick > e.Tick {
			at--
		}
		a.predicted = slices.Insert(a.predicted, at, prediction{e.ID, e.Tick, voice})
	}
}

// current is the record that stands, if any does.
func (a *account) current() (voice sound.Voice, ok bool) {
	if n := len(a.predicted); n > 0 {
		return a.predicted[n-1].voice, true
	}
	if a.confirmed == nil {
		return voice, false
	}
	return *a.confirmed, true
}

// settled reports whether nothing more can come of the account after a time.
func (a *account) settled(now float64) bool {
	return len(a.predicted) == 0 && (a.confirmed == nil || a.confirmed.Over(now))
}
