package loop

import (
	"bytes"
	"errors"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
)

// maxAsks bounds a chain of edits that edits ask for.
const maxAsks = 16

// Edited is what came of an edit.
type Edited struct {
	contract.Applied
	Err    error // its refusal or, with Failed, the game's failure
	Failed bool
}

// Edit is the one door: it has the game apply an edit, and journals it, keeping the data. A
// refused edit leaves no trace, so it does not branch the journal either.
func (l *Loop) Edit(name string, data []byte) Edited { return l.edit(name, data, maxAsks) }

func (l *Loop) edit(name string, data []byte, depth int) Edited {
	entry := journal.Entry{Tick: l.tick, Name: name, Data: data}
	outcome := l.game.Edit(name, data)
	if outcome.Failed {
		return Edited{Err: l.fail(outcome, &entry), Failed: true}
	}
	if outcome.Err != nil {
		return Edited{Err: outcome.Err}
	}
	l.version++
	if outcome.Barrier || l.world.Tick() != l.tick {
		l.barrier()
		l.jump()
	} else {
		entry.Shared = outcome.Shared
		l.branch()
		l.timeline.Append(entry)
		l.keepTimeline()
	}
	l.reopen(name)
	l.send(outcome, contract.Never, false)
	outcome.Result = bytes.Clone(outcome.Result)
	l.answer(copyAsks(outcome), depth)
	return Edited{Applied: outcome.Applied}
}

// reopen takes back the game's quitting or its failure, where the run allows it, after an edit that has changed what
// led to them.
func (l *Loop) reopen(edit string) {
	if l.config.QuitHoldsEnd && l.quit && l.tick < l.end {
		l.quit, l.end = false, l.config.End
	}
	byTool := edit != contract.EditInput && edit != contract.EditAssets
	if l.config.Mendable && byTool && l.crashes.stopped != nil {
		l.crashes.stopped, l.paused = nil, true
	}
}

// copyAsks returns an outcome's asks in memory that outlasts the next call to the game.
func copyAsks(outcome contract.Outcome) (asks []contract.Ask) {
	for _, ask := range outcome.Asks {
		asks = append(asks, contract.Ask{Name: ask.Name, Data: bytes.Clone(ask.Data)})
	}
	return asks
}

// answer applies edits that nobody waits for, so their refusals go to the log.
func (l *Loop) answer(asks []contract.Ask, depth int) {
	for _, ask := range asks {
		edited := Edited{Err: errors.New("edits keep asking for more")}
		if depth > 0 {
			edited = l.edit(ask.Name, ask.Data, depth-1)
		}
		if edited.Failed {
			return
		}
		if edited.Err != nil {
			l.config.Log.Warnf("%v", edited.Err)
		}
	}
}

// Settle applies the edits that members have posted, and reports whether that is all that can come of the
// effects so far. Posted edits wait while the journal has a future, which they would otherwise drop.
func (l *Loop) Settle() bool {
	for !l.ended && l.crashes.stopped == nil {
		// A subscriber posts before it stops owing, so this order misses nothing.
		if l.members.owe() {
			return false
		}
		if l.timeline.HasFuture(l.tick) {
			break
		}
		posted := l.members.takePosted()
		if posted == nil {
			break
		}
		l.answer(posted, maxAsks)
	}
	return true
}

// Edits lists the journal's edits from a tick on, but for the frames of waiting.
func (l *Loop) Edits(from uint64) (edits []contract.JournalEdit) {
	for _, entry := range l.timeline.Entries[l.timeline.Index(from):] {
		if entry.Turn == nil && entry.Name != contract.EditWait {
			edits = append(edits, contract.JournalEdit{Tick: entry.Tick, Name: entry.Name, Data: entry.Data})
		}
	}
	return edits
}
