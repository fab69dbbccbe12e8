package loop

import (
	"fmt"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// recording is what a replay says besides its journal.
type recording struct {
	finalHash string // at the journal's last tick
	foreign   bool   // another release made it, whose hashes need not be ours
	warned    bool   // of a difference that did not end the run
}

// recalledGrant cuts a grant short at the journal's next entry or mark, and gives it its turn if it has one.
func (l *Loop) recalledGrant(grant contract.Grant) contract.Grant {
	t := &l.timeline
	ticks := min(uint64(grant.Ticks), t.Last-l.tick)
	if mark, ok := t.MarkFrom(l.tick + 1); ok {
		ticks = min(ticks, mark.Tick()-l.tick)
	}
	grant.Step = contract.Step{Again: true}
	if t.Next < len(t.Entries) {
		entry := t.Entries[t.Next]
		ticks = min(ticks, max(entry.Tick-l.tick, 1))
		if entry.Tick == l.tick {
			grant.Turn = entry.Turn.Plain()
		}
	}
	grant.Ticks = uint32(ticks)
	return grant
}

// recall applies the journal's edits at the present tick, and checks its mark there. A difference ends
// the run, unless it is only seeking or the journal is another release's.
func (l *Loop) recall(quiet, seeking bool) {
	if outcome, entry := l.recallEdits(len(l.timeline.Entries), quiet); outcome.Failed {
		_ = l.fail(outcome, entry) // the run's status has it
		return
	}
	switch err := l.compare(); {
	case err == nil:
	case !seeking && !l.recording.foreign:
		l.End(err)
	case !l.recording.warned:
		l.recording.warned = true
		l.config.Log.Warnf("%v", err)
	}
}

// recallEdits applies the edits at the present tick that come before an entry. If the game fails, it returns where.
func (l *Loop) recallEdits(before int, quiet bool) (contract.Outcome, *journal.Entry) {
	for t := &l.timeline; t.Next < before; t.Next++ {
		entry := t.Entries[t.Next]
		if entry.Tick != l.tick || entry.Turn != nil {
			break
		}
		data := entry.Data
		if entry.Name == contract.EditWait {
			data = []byte("again")
		}
		outcome := l.game.Edit(entry.Name, data)
		l.version++
		if outcome.Failed {
			return outcome, new(entry)
		}
		if outcome.Err != nil {
			l.config.Log.Warnf("the journal's edit %s at tick %d is now refused: %v",
				entry.Name, entry.Tick, outcome.Err)
		}
		if !quiet {
			l.send(outcome, contract.Never, true)
		}
	}
	return contract.Outcome{}, nil
}

// compare checks the world against the journal's mark at this tick, if it has one.
func (l *Loop) compare() error {
	mark, found := l.timeline.MarkFrom(l.tick)
	marked := found && mark.Tick() == l.tick
	final := l.recording.finalHash != "" && l.tick == l.timeline.Last
	if !marked && !final {
		return nil
	}
	hash := l.markedHash()
	if (!marked || mark == journal.MarkOf(l.tick, hash)) && (!final || l.recording.finalHash == journal.Hex(hash)) {
		return nil
	}
	where := fmt.Sprintf("first differs from its recording at tick %d", l.tick)
	if agreed := l.timeline.MarkBefore(l.tick); agreed+1 < l.tick {
		where = fmt.Sprintf("differs from its recording at tick %d, and last agreed at tick %d", l.tick, agreed)
	}
	return fault.New("replay-diverged", "the run %s", where).
		Fix("use the code and assets that it was recorded with; if these are they, look for hidden state with --verify")
}

func (l *Loop) markedHash() uint64 {
	if l.timeline.Room {
		return l.world.NetHash()
	}
	return l.world.Hash()
}
