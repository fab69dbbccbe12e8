package loop

import (
	"encoding/json"
	"slices"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Replay, rewind and crash recovery are all a checkpoint, then the journal from there.

func refused(format string, args ...any) *fault.Error {
	return fault.New(contract.CodeRefused, format, args...)
}

// canTravel says why the world cannot leave its place in time, if it cannot.
func (l *Loop) canTravel() error {
	if l.pacing.room != nil {
		return refused("the peers of a room share one time line").Fix("leave the room, or play its replay")
	}
	return nil
}

// barrier starts the journal again from the world as it is.
func (l *Loop) barrier() {
	l.tick = l.world.Tick()
	base := l.capture(nil)
	fresh := journal.Journal{Base: base, First: l.tick, Last: l.tick, Room: l.pacing.room != nil}
	l.timeline.Begin(fresh, journal.Checkpoint{Tick: l.tick, State: base})
	l.recording.finalHash = ""
}

// branch drops the journal's future.
func (l *Loop) branch() {
	l.timeline.DropFuture(l.tick)
	l.recording.finalHash = ""
}

// restore puts the game's state back, and has everyone forget the published assets that are now different.
func (l *Loop) restore(state journal.State) error {
	if err := l.world.Restore(state.World); err != nil {
		return err
	}
	if changed := l.config.Published.Restore(state.Published); changed != nil {
		paths, _ := json.Marshal(changed)
		if l.game.Gone() == nil {
			l.game.Edit(contract.EditRepublished, paths)
		}
		l.Announce(contract.EffectAssets, paths)
	}
	return nil
}

// rewind puts the world at the last checkpoint before a tick and an entry.
func (l *Loop) rewind(tick uint64, next int) error {
	checkpoint := l.timeline.Before(tick, next)
	if err := l.restore(checkpoint.State); err != nil {
		return err
	}
	l.tick, l.timeline.Next = checkpoint.Tick, checkpoint.Next
	return nil
}

// again grants the ticks up to one that has been reached before.
func (l *Loop) again(until uint64) contract.Grant {
	return contract.Grant{Step: contract.Step{Again: true}, Ticks: uint32(min(until-l.tick, maxBatch)), Hurry: true}
}

// Seek goes to a tick of the journal, whose future stays. With everyTick, it skips to no checkpoint on the way.
func (l *Loop) Seek(tick uint64, everyTick bool) error {
	t := &l.timeline
	if err := l.canTravel(); err != nil {
		return err
	}
	if tick < t.First || tick > t.Last {
		return refused("tick %d is outside the journal", tick).Fix("seek to a tick from %d to %d", t.First, t.Last)
	}
	if tick < l.tick || !everyTick && t.Before(tick, len(t.Entries)).Tick > l.tick {
		if err := l.rewind(tick, len(t.Entries)); err != nil {
			return err
		}
	}
	before := l.crashes.count
	l.recall(true, true)
	for l.tick < tick && l.crashes.count == before {
		l.step(l.again(tick), true)
	}
	l.jump()
	return l.crashes.since(before)
}

// Replace puts a whole or shared snapshot into the world from outside, as a barrier.
func (l *Loop) Replace(snapshot []byte) error {
	if err := l.world.Restore(snapshot); err != nil {
		return err
	}
	l.barrier()
	l.jump()
	return nil
}

// Capture copies the game's state for [Loop.Revert], into a buffer if that is large enough.
func (l *Loop) Capture(buffer []byte) journal.State { return l.capture(buffer) }

// Revert goes to a state, as a barrier, even from a run that has quit or failed. It is for a search.
func (l *Loop) Revert(state journal.State) error {
	if err := l.restore(state); err != nil {
		return err
	}
	l.quit, l.ended, l.end, l.crashes.stopped = false, false, l.config.End, nil
	l.barrier()
	l.jump()
	return nil
}

// Journal returns the journal up to the present tick. It shares the loop's memory, and does not read the world.
func (l *Loop) Journal() journal.Journal { return l.timeline.Past(l.tick).Journal }

// Replay returns the run so far, with the hash at its end if that is final. The loop keeps none of it.
func (l *Loop) Replay() journal.Replay {
	replay := journal.Replay{Journal: l.Journal()}
	if l.confirmed() {
		replay.Hash = journal.Hex(l.markedHash())
	}
	// A rollback rewrites turns and marks in place.
	replay.Entries, replay.Marks = slices.Clone(replay.Entries), slices.Clone(replay.Marks)
	return replay
}
