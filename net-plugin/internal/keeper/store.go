package keeper

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/gofrs/flock"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/roomfile"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	// lockWait is how long the keeper of a server that was killed may take to store its room and go.
	lockWait = 10 * time.Second
	lockPoll = 20 * time.Millisecond
	// restEvery is the least time between two saves, however often the room empties.
	restEvery = 200 * time.Millisecond
)

// store is a room's file, which one keeper at a time has.
type store struct {
	kernel *plugins.Kernel
	orders Orders
	lock   *flock.Flock
	room   roomfile.Room // as last stored, without its snapshot
	tried  time.Duration
	failed bool
}

// openStore takes a room's file, and has the session start from what it holds.
func openStore(ctx context.Context, k *plugins.Kernel, o Orders, name string, rules *session.Config) (*store, error) {
	s := &store{kernel: k, orders: o, lock: flock.New(o.File + ".lock")}
	waiting, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	if _, err := s.lock.TryLockContext(waiting, lockPoll); err != nil {
		return nil, fault.New("room-file-busy", "another server has this room: %w", err).At(o.File, 0).
			Fix("give each server a --state folder of its own")
	}
	atomicfile.RemoveDrafts(o.File)
	stored, err := s.read(ctx, rules.Identity)
	if err != nil {
		s.close()
		return nil, err
	}
	if stored.Snapshot != nil {
		rules.Stored = &session.World{Tick: stored.Tick, Snapshot: stored.Snapshot}
		rules.Resume = stored.Seating
	}
	s.room = roomfile.Room{Name: name, Identity: rules.Identity, Seating: stored.Seating, Tick: stored.Tick}
	return s, nil
}

// read returns the stored room in this game's types, or a zero one if there is none.
func (s *store) read(ctx context.Context, game session.Identity) (roomfile.Room, error) {
	stored, err := roomfile.Read(s.orders.File)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return roomfile.Room{}, nil
	case err != nil || stored.Identity == game:
		return stored, err
	case stored.Identity.Game != game.Game:
		return stored, fault.New("room-file-game", "the room is one of the game %q", stored.Identity.Game).
			At(s.orders.File, 0).Fix("give each game a --state folder of its own")
	case stored.Identity.Schema == game.Schema:
		return stored, nil
	}
	// Fields may be dropped, so the room as the other version left it is kept.
	before := fmt.Sprintf("%s.tick-%d", s.orders.File, stored.Tick)
	if err := roomfile.Write(before, stored); err != nil {
		return stored, err
	}
	stored.Snapshot, err = s.kernel.Edit(ctx, online.EditMigrate, stored.Snapshot)
	if err != nil {
		return stored, fault.New("room-file-migrate", "this version of the game cannot take up the room: %w", err).
			At(s.orders.File, 0).Fix("serve it with the version that wrote it")
	}
	s.kernel.Log.Info("took up a room of another version of the game", "before", before)
	return stored, nil
}

// stale reports whether the match has moved on from what is stored.
func (s *store) stale(tick uint64, match *session.Session) bool {
	return match.Status().Running && (tick != s.room.Tick || match.Seating() != s.room.Seating)
}

// due reports whether to save now: every so often, and soon after the last player has gone.
func (s *store) due(now time.Duration, tick uint64, match *session.Session) bool {
	every := s.orders.SaveEvery
	if !s.failed && (match.Resting() || s.room.Seating.Seats == 0) {
		every = min(every, restEvery)
	}
	return now-s.tried >= every && s.stale(tick, match)
}

func (s *store) save(ctx context.Context, now time.Duration, tick uint64, seating session.Seating) (err error) {
	s.tried = now
	defer func() { s.failed = err != nil }()
	room := s.room
	room.Tick = tick
	room.Seating = seating
	room.Snapshot, err = s.kernel.SharedSnapshot(ctx, tick)
	if err != nil {
		return err
	}
	if err := roomfile.Write(s.orders.File, room); err != nil {
		return err
	}
	room.Snapshot = nil
	s.room = room
	return nil
}

func (s *store) close() { _ = s.lock.Unlock() } // the process's end unlocks it too
