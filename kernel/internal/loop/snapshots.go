package loop

import (
	"context"
	"time"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
)

// maxSnapshots is how many named snapshots a run keeps.
const maxSnapshots = 256

// saved is a named snapshot, with the past that led to it.
type saved struct {
	world   []byte
	journal journal.Journal
	first   journal.Checkpoint
	code    int
}

// Snapshot keeps the world under a name.
func (l *Loop) Snapshot(ctx context.Context, name string) (*wire.SnapshotInfo, error) {
	return ask(ctx, l, func() (*wire.SnapshotInfo, error) {
		if l.snapshots[name] == nil && len(l.snapshots) == maxSnapshots {
			return nil, refused("there are %d named snapshots already", maxSnapshots).Fix("use one of their names again")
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
