// Package effects carries what the game does for the outside to the plugins that
// present it, so that a rollback neither doubles nor loses anything.
package effects

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// Ledger gives effects their identities, and remembers those that are only predicted.
// The zero Ledger is ready.
type Ledger struct {
	predicted []contract.Effect
	doubted   map[uint64]bool // predicted, and not yet made again by the rollback in progress
	serial    uint64
}

// Admit returns copies of the effects that are news. A shared one is only predicted unless its
// tick is before confirmed. All of one tick's effects come in one call.
func (l *Ledger) Admit(made []contract.Emitted, confirmed uint64) (news []contract.Effect) {
	var twins map[uint64]uint64 // how many of each content there have been
	for _, e := range made {
		effect := contract.Effect{Tick: e.Tick, Kind: e.Kind, Data: slices.Clone(e.Data)}
		if !e.Shared || e.Tick < confirmed && len(l.doubted) == 0 {
			l.serial++
			effect.ID = l.serial
			news = append(news, effect)
			continue
		}
		if twins == nil {
			twins = map[uint64]uint64{}
		}
		content := xxh3.HashSeed(e.Data, xxh3.HashStringSeed(e.Kind, e.Tick))
		effect.ID = (content + twins[content]) | 1<<63 // never a serial
		twins[content]++
		if l.doubted[effect.ID] {
			delete(l.doubted, effect.ID)
			continue
		}
		effect.State = contract.Predicted
		l.predicted = append(l.predicted, effect)
		news = append(news, effect)
	}
	return news
}

// BeginRollback begins a rollback to a tick: what it does not make again will be cancelled.
func (l *Ledger) BeginRollback(from uint64) {
	l.doubted = map[uint64]bool{}
	for _, e := range l.predicted {
		if e.Tick >= from {
			l.doubted[e.ID] = true
		}
	}
}

// Settle returns the cancellations of the effects still in doubt, and the
// confirmations of those before a tick.
func (l *Ledger) Settle(confirmed uint64) (news []contract.Effect) {
	slices.SortStableFunc(l.predicted, func(a, b contract.Effect) int { return cmp.Compare(a.Tick, b.Tick) })
	l.predicted = slices.DeleteFunc(l.predicted, func(e contract.Effect) bool {
		switch {
		case l.doubted[e.ID]:
			e.State = contract.Cancelled
		case e.Tick < confirmed:
			e.State = contract.Confirmed
		default:
			return false
		}
		e.Settles = true
		news = append(news, e)
		return true
	})
	l.doubted = nil
	return news
}
