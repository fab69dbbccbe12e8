package loop

import (
	"context"
	"time"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// past is what lets the loop return to an earlier tick. Replay, rewind and crash
// recovery are all a checkpoint, then the journal from there.
type past struct {
	journal       journal.Journal
	next          int    // the first entry that has not been applied
	finalHash     string // a replay's, at journal.Last
	foreign       bool   // another release recorded it, whose hashes need not be ours
	warnedOfDrift bool

	checkpoints    journal.Checkpoints
	work           time.Duration // the game's, since the last checkpoint
	checkpointCost time.Duration

	snapshots map[string]*saved
	code      int // counts reloads
}

// Boot has the game make a new world, or take up the one that a replay starts from.
func (l *Loop) Boot(game *host.Game, boot []byte, replay *journal.Replay) error {
	l.welcome()
	first := journal.Entry{Name: plugins.EditBoot, Data: boot}
	if l.journal.Entries, l.next = []journal.Entry{first}, 1; replay != nil {
		l.journal, l.finalHash, l.foreign = replay.Journal, replay.Hash, replay.Engine != plugins.Version
		if replay.Base == nil {
			first = replay.Entries[0]
		} else if err := l.world.Restore(replay.Base); err != nil {
			return err
		} else {
			first, l.next = journal.Entry{Name: plugins.EditAdopt}, 0
		}
	}
	o := game.Edit(first.Name, first.Data)
	if o.Failed {
		return failure(o, "at its start")
	} else if o.Err != nil {
		return o.Err
	}
	l.game, l.tick = game, l.world.Tick()
	l.checkpoints.Reset(journal.Checkpoint{Tick: l.tick, Next: l.next, Snapshot: l.world.Snapshot(nil)})
	if l.journal.Base != nil {
		l.jump()
	}
	if l.react(o, Never, replay != nil, false); replay != nil {
		l.recall(stepping{})
	} else {
		l.answerAsks(o.Asks, maxAsks)
	}
	return nil
}

// barrier starts the journal again from the world as it is.
func (l *Loop) barrier() {
	base := l.world.Snapshot(nil)
	l.journal = journal.Journal{Base: base, First: l.tick, Last: l.tick, Room: l.pacing.room != nil}
	l.next, l.finalHash, l.work = 0, "", 0
	l.checkpoints.Reset(journal.Checkpoint{Tick: l.tick, Snapshot: base})
}

// branch drops the journal's future.
func (l *Loop) branch() {
	l.journal.Branch(l.tick, l.next)
	l.checkpoints.Drop(l.tick)
	l.finalHash = ""
}

// rewind puts the world at the last checkpoint before a tick and an entry.
func (l *Loop) rewind(tick uint64, next int) error {
	c := l.checkpoints.Before(tick, next)
	if err := l.world.Restore(c.Snapshot); err != nil {
		return err
	}
	l.tick, l.next = c.Tick, c.Next
	return nil
}

func refused(format string, args ...any) *fault.Error {
	return fault.New(plugins.CodeRefused, format, args...)
}

// canTravel says why the world cannot leave its place in time, if it cannot.
func (l *Loop) canTravel() error {
	if l.pacing.room != nil {
		return refused("the peers of a room share one time line").Fix("leave the room, or play its replay")
	}
	return nil
}

// Seek goes to a tick of the journal, whose future stays.
func (l *Loop) Seek(ctx context.Context, r *wire.SeekRequest) (*wire.RunStatus, error) {
	return ask(ctx, l, func() (*wire.RunStatus, error) {
		if err := l.canTravel(); err != nil {
			return nil, err
		} else if r.Tick < l.journal.First || r.Tick > l.journal.Last {
			return nil, refused("tick %d is outside the journal", r.Tick).Fix("seek to a tick from %d to %d", l.journal.First, l.journal.Last)
		}
		next := len(l.journal.Entries)
		if r.Tick < l.tick || !r.EveryTick && l.checkpoints.Before(r.Tick, next).Tick > l.tick {
			if err := l.rewind(r.Tick, next); err != nil {
				return nil, err
			}
		}
		how, before := stepping{again: true, hurry: true}, l.crashes
		for l.recall(how); l.tick < r.Tick && l.crashes == before; {
			l.step(min(r.Tick-l.tick, maxBatch), nil, how)
		}
		l.jump()
		return l.status(), l.failureSince(before)
	})
}

// Journal returns the run so far, with the hash at its end if the world is there.
func (l *Loop) Journal(ctx context.Context) (journal.Replay, error) {
	return ask(ctx, l, func() (r journal.Replay, _ error) {
		if r.Journal = l.journal.Until(l.tick, l.next); l.confirmed() {
			r.Hash = Hex(l.markedHash())
		}
		// A rollback rewrites turns and marks in place, and the caller reads these elsewhere.
		r.Entries, r.Marks = append([]journal.Entry(nil), r.Entries...), append([]journal.Mark(nil), r.Marks...)
		return r, nil
	})
}

// Edits lists the journal's edits from a tick on.
func (l *Loop) Edits(ctx context.Context, from uint64) (*wire.EditList, error) {
	return ask(ctx, l, func() (*wire.EditList, error) {
		var list wire.EditList
		for _, e := range l.journal.Entries[l.journal.Index(from):] {
			if e.Turn == nil {
				list.Edits = append(list.Edits, &wire.JournalEdit{Tick: e.Tick, Name: e.Name, Data: e.Data})
			}
		}
		return &list, nil
	})
}
