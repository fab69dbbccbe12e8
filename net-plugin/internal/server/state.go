package server

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/relay"
	"github.com/ogkernel/ogkernel/net-plugin/internal/roomfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// state is the server's folder. The keepers write the worlds in it, and the server the locks on the rooms' doors.
type state struct {
	dir  string
	lock *flock.Flock
	log  hclog.Logger

	mu sync.Mutex // puts the writes of one door in order
}

func openState(dir string, log hclog.Logger) (*state, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	s := &state{dir: dir, lock: flock.New(filepath.Join(dir, "server.lock")), log: log}
	free := false
	err = os.MkdirAll(dir, 0o700)
	if err == nil {
		free, err = s.lock.TryLock()
	}
	if err == nil && !free {
		err = errors.New("another server is using it")
	}
	if err != nil {
		return nil, fault.New("serve-state", "cannot keep rooms here: %w", err).At(dir, 0).
			Fix("give --state a writable folder that is this server's alone")
	}
	return s, nil
}

func (s *state) close() { _ = s.lock.Unlock() } // the process's end unlocks it too

func (s *state) world(room string) string { return roomfile.Path(s.dir, room) }

// door is the file that lists who is admitted to a room, while it is locked.
func (s *state) door(room string) string { return s.world(room) + ".door" }

// out is where a room's game writes, as it does the replay of a crash.
func (s *state) out(room string) string { return s.world(room) + ".out" }

func (s *state) worlds() (n int) {
	entries, _ := os.ReadDir(s.dir) // a keeper reports a folder that has gone
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), roomfile.Extension) {
			n++
		}
	}
	return n
}

func (s *state) lookUp(room string) (stored relay.Stored) {
	if _, err := os.Stat(s.world(room)); err != nil {
		return stored
	}
	stored.Exists = true
	text, err := os.ReadFile(s.door(room))
	if errors.Is(err, fs.ErrNotExist) {
		return stored
	}
	if err := errors.Join(err, json.Unmarshal(text, &stored.Admitted)); err != nil {
		s.log.Error("a room stays shut, since its list of players cannot be read", "file", s.door(room), "error", err)
		stored.Admitted = []protocol.PlayerID{}
	}
	return stored
}

// tidy removes what is left of a room whose match never began.
func (s *state) tidy(room string) {
	if _, err := os.Stat(s.world(room)); errors.Is(err, fs.ErrNotExist) {
		_ = os.Remove(s.door(room))
		_ = os.Remove(s.world(room) + ".lock")
	}
}

// keepLock stores who is admitted to a locked room, or with nil that it is not locked.
func (s *state) keepLock(room string, admitted []protocol.PlayerID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if admitted == nil {
		return os.RemoveAll(s.door(room))
	}
	text, _ := json.Marshal(admitted) // strings
	return atomicfile.WriteFile(s.door(room), text, 0o600)
}
