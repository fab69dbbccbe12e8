// Package effects carries what the game does for the outside to the plugins that
// present it, so that a rollback neither doubles nor loses anything.
package effects

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// Ledger gives effects their identities, and remembers those that are only predicted.
// The zero Ledger is ready.
type Ledger struct {
	predicted []*wire.Effect
	doubted   map[uint64]bool // predicted, and not yet made again by the rollback in progress
	serial    uint64
}

// Admit returns the effects that are news. A shared one is only predicted unless its
// tick is before confirmed. All of one tick's effects come in one call.
func (l *Ledger) Admit(made []host.Emitted, confirmed uint64) (news []*wire.Effect) {
	var twins map[uint64]uint64
	for _, e := range made {
		if !e.Shared || e.Tick < confirmed && len(l.doubted) == 0 {
			l.serial++
			e.Id = l.serial
			news = append(news, e.Effect)
			continue
		}
		if twins == nil {
			twins = map[uint64]uint64{}
		}
		content := xxh3.HashSeed(e.Data, xxh3.HashStringSeed(e.Kind, e.Tick))
		e.Id = (content + twins[content]) | 1<<63 // never a serial
		if twins[content]++; l.doubted[e.Id] {
			delete(l.doubted, e.Id)
			continue
		}
		e.State = wire.Effect_STATE_PREDICTED
		l.predicted, news = append(l.predicted, e.Effect), append(news, e.Effect)
	}
	return news
}

// Doubt begins a rollback to a tick: what it does not make again will be cancelled.
func (l *Ledger) Doubt(from uint64) {
	l.doubted = map[uint64]bool{}
	for _, e := range l.predicted {
		if e.Tick >= from {
			l.doubted[e.Id] = true
		}
	}
}

// Settle returns the cancellations of the effects still in doubt, and the
// confirmations of those before a tick.
func (l *Ledger) Settle(confirmed uint64) (news []*wire.Effect) {
	slices.SortStableFunc(l.predicted, func(a, b *wire.Effect) int { return cmp.Compare(a.Tick, b.Tick) })
	l.predicted = slices.DeleteFunc(l.predicted, func(e *wire.Effect) bool {
		state := wire.Effect_STATE_CONFIRMED
		if l.doubted[e.Id] {
			state = wire.Effect_STATE_CANCELLED
		} else if e.Tick >= confirmed {
			return false
		}
		news = append(news, &wire.Effect{Id: e.Id, Tick: e.Tick, Kind: e.Kind, Data: e.Data, State: state, Settles: true})
		return true
	})
	l.doubted = nil
	return news
}
