package session

import (
	"context"
	"fmt"
	"strconv"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// keptSnapshots is how many of the member's snapshots can be restored.
const keptSnapshots = 16

// A script's snapshots and the member's have names that cannot meet.
func numberedSnapshot(id int) string   { return "#" + strconv.Itoa(id) }
func namedSnapshot(name string) string { return "script " + name }

func (s *Session) snapshot(ctx context.Context, _ none) (protocol.Snapshot, error) {
	id := s.Snapshots + 1
	info, err := s.kernel.Snapshot(ctx, numberedSnapshot(id))
	if err != nil {
		return protocol.Snapshot{}, err
	}
	if s.Snapshots = id; id > keptSnapshots {
		err = s.kernel.Forget(ctx, numberedSnapshot(id-keptSnapshots))
	}
	return protocol.Snapshot{ID: id, Tick: info.Tick, Hash: fmt.Sprintf("%016x", info.Hash), Bytes: info.Bytes}, err
}

func (s *Session) restore(ctx context.Context, p struct {
	ID int `json:"id"`
}) (bool, error) {
	return true, s.jumped(s.kernel.Restore(ctx, numberedSnapshot(p.ID)))
}

func (s *Session) seek(ctx context.Context, p struct {
	Tick uint64 `json:"tick"`
}) (bool, error) {
	return true, s.jumped(s.kernel.Seek(ctx, p.Tick, false))
}

func (s *Session) actSnapshot(ctx context.Context, c cue) error {
	_, err := s.kernel.Snapshot(ctx, namedSnapshot(c.Rest(0)))
	return err
}

func (s *Session) actRestore(ctx context.Context, c cue) error {
	return s.jumped(s.kernel.Restore(ctx, namedSnapshot(c.Rest(0))))
}
