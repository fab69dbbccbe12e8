package loop

import (
	"context"
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/host"
	"github.com/ogkernel/ogkernel/plugins/wire"
)

// MaxSnapshots is how many named snapshots a run keeps.
const MaxSnapshots = 256

// past is what lets the loop return to an earlier tick. Replay, rewind and crash
// recovery are all a checkpoint, then the journal from there.
type past struct {
	journal       journal.Journal
	next          int    // the first entry that has not been applied
	finalHash     string // a replay's, at journal.Last
	warnedOfDrift bool

	checkpoints    journal.Checkpoints
	work           time.Duration // the game's, since the last checkpoint
	checkpointCost time.Duration

	snapshots map[string]*saved
	code      int // counts reloads
}

// saved is a named snapshot, with the past that led to it.
type saved struct {
	world   []byte
	journal journal.Journal
	first   journal.Checkpoint
	code    int
}

// Boot has the game make a new world, or take up the one that a replay starts from.
func (l *Loop) Boot(game *host.Game, boot []byte, replay *journal.Replay) error {
	l.welcome()
	first := journal.Entry{Name: plugins.EditBoot, Data: boot}
	if l.journal.Entries, l.next = []journal.Entry{first}, 1; replay != nil {
		l.journal, l.finalHash = replay.Journal, replay.Hash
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

// Snapshot keeps the world under a name.
func (l *Loop) Snapshot(ctx context.Context, name string) (*wire.SnapshotInfo, error) {
	return ask(ctx, l, func() (*wire.SnapshotInfo, error) {
		if l.snapshots[name] == nil && len(l.snapshots) == MaxSnapshots {
			return nil, refused("there are %d named snapshots already", MaxSnapshots).Fix("use one of their names again")
		}
		s := &saved{l.world.Snapshot(nil), l.journal.Until(l.tick, l.next), l.checkpoints.First(), l.code}
		l.snapshots[name] = s
		return &wire.SnapshotInfo{Tick: l.tick, Hash: l.world.Hash(), Bytes: uint64(len(s.world))}, nil
	})
}

// Restore returns to a named snapshot, and to the journal as it was then.
func (l *Loop) Restore(ctx context.Context, name string) (*wire.RunStatus, error) {
	return ask(ctx, l, func() (*wire.RunStatus, error) {
		s := l.snapshots[name]
		if err := l.canTravel(); err != nil {
			return nil, err
		} else if s == nil {
			return nil, refused("there is no snapshot named %q", name).Fix("take it first")
		}
		if s.code != l.code {
			_, err := l.adopt(l.game, s.world)
			return l.status(), err
		}
		if err := l.world.Restore(s.world); err != nil {
			return nil, err
		}
		l.tick, l.journal, l.next, l.finalHash = s.journal.Last, s.journal, len(s.journal.Entries), ""
		l.checkpoints.Reset(s.first)
		l.work = time.Hour // so that the next batch starts with a checkpoint
		l.jump()
		return l.status(), nil
	})
}

// Forget drops a named snapshot.
func (l *Loop) Forget(ctx context.Context, name string) (*wire.Empty, error) {
	return ask(ctx, l, func() (*wire.Empty, error) {
		delete(l.snapshots, name)
		return &wire.Empty{}, nil
	})
}

// Adopted is the outcome of a reload.
type Adopted struct {
	Tick   uint64
	Report []byte // the game's
	Jumps  uint64 // of the first view with the new code
}

// Adopt swaps in a new game between two ticks, and calls swapped there. After an
// error, the old game and the world are as they were.
func (l *Loop) Adopt(ctx context.Context, game *host.Game, swapped func()) (Adopted, error) {
	return ask(ctx, l, func() (Adopted, error) {
		if err := l.canTravel(); err != nil {
			return Adopted{}, err
		}
		report, err := l.adopt(game, nil)
		if err != nil {
			return Adopted{}, err
		}
		l.game, l.failure = game, nil
		l.code++
		l.config.Spans.Mark("reload")
		swapped()
		return Adopted{l.tick, report, l.jumps}, nil
	})
}

// adopt has a game migrate a snapshot, or else the present world, to its own types.
func (l *Loop) adopt(game *host.Game, snapshot []byte) (report []byte, err error) {
	before := l.world.Snapshot(nil)
	if snapshot != nil {
		if err := l.world.Restore(snapshot); err != nil {
			return nil, err
		}
	}
	o := game.Edit(plugins.EditAdopt, nil)
	if err = o.Err; o.Failed {
		err = failure(o, "while taking over the world")
	}
	if err != nil {
		if restoreErr := l.world.Restore(before); restoreErr != nil {
			panic(fmt.Errorf("restore the world that was just there: %w", restoreErr))
		}
		return nil, err
	}
	l.tick = l.world.Tick()
	l.barrier()
	l.jump()
	return o.Result, nil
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
