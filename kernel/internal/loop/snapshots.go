package loop

import (
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
)

// maxSnapshots is how many named snapshots a run keeps.
const maxSnapshots = 256

// saved is a named snapshot, with the past that led to it.
type saved struct {
	state   journal.State
	past    journal.Past
	reloads int
}

// Snapshot keeps the world under a name.
func (l *Loop) Snapshot(name string) (contract.SnapshotInfo, error) {
	if l.snapshots[name] == nil && len(l.snapshots) == maxSnapshots {
		err := refused("there are %d named snapshots already", maxSnapshots).Fix("use one of their names again")
		return contract.SnapshotInfo{}, err
	}
	s := &saved{state: l.capture(nil), past: l.timeline.Past(l.tick), reloads: l.reloads}
	l.snapshots[name] = s
	return contract.SnapshotInfo{Tick: l.tick, Hash: l.world.Hash(), Bytes: len(s.state.World)}, nil
}

// Restore returns to a named snapshot, and to the journal as it was then.
func (l *Loop) Restore(name string) error {
	if err := l.canTravel(); err != nil {
		return err
	}
	s := l.snapshots[name]
	if s == nil {
		return refused("there is no snapshot named %q", name).Fix("take it first")
	}
	if s.reloads != l.reloads {
		_, err := l.adopt(l.game, &s.state)
		return err
	}
	if err := l.restore(s.state); err != nil {
		return err
	}
	l.tick = s.past.Last
	l.timeline.Resume(s.past)
	l.recording.finalHash = ""
	l.jump()
	return nil
}

// Forget drops a named snapshot.
func (l *Loop) Forget(name string) { delete(l.snapshots, name) }
