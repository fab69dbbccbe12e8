package loop

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// room is a stretch of ticks that run on turns.
type room struct {
	confirmed uint64
	kept      [contract.RollbackWindow]struct {
		tick   uint64
		shared []byte
	}
}

// snapshot returns the shared partition at a recent tick, or nil.
func (r *room) snapshot(tick uint64) []byte {
	if r == nil || r.kept[tick%contract.RollbackWindow].tick != tick {
		return nil
	}
	return r.kept[tick%contract.RollbackWindow].shared
}

func (l *Loop) enterRoom(confirmed uint64) {
	l.pacing.room = &room{confirmed: max(confirmed, l.tick)}
	l.barrier()
}

// leaveRoom lets what was predicted stand.
func (l *Loop) leaveRoom() {
	if l.pacing.room != nil {
		l.pacing.room = nil
		l.publish(l.ledger.Settle(contract.Never))
	}
}

// load continues from a peer's shared snapshot.
func (l *Loop) load(snapshot []byte) error {
	if err := l.world.RestoreFromPeer(snapshot); err != nil {
		return err
	}
	l.tick = l.world.Tick()
	l.pacing.progress.Hashes = nil
	l.ledger.BeginRollback(0)
	l.publish(l.ledger.Settle(0))
	l.enterRoom(l.tick)
	l.jump()
	return nil
}

// keepShared snapshots and hashes the shared partition before the step from this tick.
func (l *Loop) keepShared() {
	kept := &l.pacing.room.kept[l.tick%contract.RollbackWindow]
	kept.tick, kept.shared = l.tick, l.world.SnapshotShared(kept.shared[:0])
	hash := l.world.NetHash()
	l.timeline.Mark(l.tick, hash)
	l.pacing.progress.Hashes = append(l.pacing.progress.Hashes, contract.TickHash{Tick: l.tick, Hash: hash})
}

// rollback runs the step phase of past ticks again with corrected turns, which
// replace those in the journal. The local partition stays in the present.
func (l *Loop) rollback(turns []contract.Turn) error {
	t, from := &l.timeline, turns[0].Tick
	snapshot := l.pacing.room.snapshot(from)
	if snapshot == nil || from+uint64(len(turns)) != l.tick || from < t.First {
		return fault.New("pace-rollback", "a rollback of %d turns from tick %d does not fit tick %d",
			len(turns), from, l.tick).
			Fix("roll back at most %d ticks, up to the present, and not across a reload or a loaded save",
				contract.RollbackWindow)
	}
	l.config.Spans.Mark("rollback")
	if err := l.world.Restore(snapshot); err != nil {
		return err
	}
	l.tick = from
	t.Next = t.Index(from+1) - 1 // a tick's turn is its last entry
	t.DropCheckpoints(from)
	l.ledger.BeginRollback(from)
	var news []contract.Effect
	for i := range turns {
		if i > 0 {
			l.keepShared()
		}
		t.Entries[t.Next].Turn = journal.TurnOf(&turns[i], nil)
		step := contract.Step{Turn: &turns[i], StepOnly: true, Again: true}
		outcome := l.game.Step(contract.Grant{Step: step, Ticks: 1, Hurry: true})
		if outcome.Failed {
			_ = l.fail(outcome, nil) // the run's status has it
			return nil
		}
		news = append(news, l.ledger.Admit(outcome.Effects, from)...)
		l.tick++
		t.Next++
		if !l.redoSharedEdits() {
			return nil
		}
	}
	l.version++
	l.publish(news)
	return nil
}

// redoSharedEdits passes the journal's edits up to its next turn, and applies again
// those that wrote the shared partition. It reports false if the game failed.
func (l *Loop) redoSharedEdits() bool {
	for t := &l.timeline; t.Next < len(t.Entries) && t.Entries[t.Next].Turn == nil; t.Next++ {
		entry := t.Entries[t.Next]
		if !entry.Shared {
			continue
		}
		if outcome := l.game.Edit(entry.Name, entry.Data); outcome.Failed {
			_ = l.fail(outcome, &entry) // the run's status has it
			return false
		}
	}
	return true
}

// SharedSnapshot returns the shared partition at a kept tick, or at the present one.
func (l *Loop) SharedSnapshot(tick uint64) ([]byte, error) {
	if tick == l.tick {
		return l.world.SnapshotShared(nil), nil
	}
	if kept := l.pacing.room.snapshot(tick); kept != nil {
		return slices.Clone(kept), nil
	}
	return nil, refused("tick %d is not among the last %d of a room", tick, contract.RollbackWindow)
}
