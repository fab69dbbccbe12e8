package asset

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/internal/span"
)

// Status is how far an asset has got in one [Store].
type Status uint8

// The statuses.
const (
	Unloaded Status = iota // nothing has asked for it, or it has changed since
	Loaded
	Failed
)

// String is the status in lower case.
func (s Status) String() string { return [...]string{"unloaded", "loaded", "failed"}[s] }

// Store is one process's table of paths and cache of decoded assets. It is
// safe for concurrent use.
type Store struct {
	fsys  fs.FS
	spans span.Recorder

	mu      sync.Mutex
	paths   map[ID]string
	entries map[ID][]*entry // one for each loader that has been asked
	version uint64

	sweeps uint64
	held   int      // the bytes of all values
	idle   []*entry // memory for a sweep
}

// entry is what one loader made of one asset.
type entry struct {
	loader any // a *Loader[T]
	value  any // the last T that loaded
	err    error
	files  []string // what the loader opened, or tried to
	stale  bool

	size  int    // of value, in bytes; 0 if it is never freed
	used  uint64 // the sweep in which it was last asked for
	freed bool   // value must be loaded again, though its files have not changed

	loading sync.Mutex // lets one goroutine decode while others use the store
}

// NewStore returns an empty store over an assets folder.
func NewStore(fsys fs.FS) *Store {
	return &Store{fsys: fsys, paths: map[ID]string{}, entries: map[ID][]*entry{}}
}

// Trace has each load recorded on the load track, by its path. Call it before any load.
func (s *Store) Trace(spans span.Recorder) { s.spans = spans.On(span.Load) }

// FS is the assets folder.
func (s *Store) FS() fs.FS { return s.fsys }

// Register returns the id of a path and remembers the path. It reads nothing.
func (s *Store) Register(path string) ID {
	id := IDOf(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.paths[id]; !known && id != 0 {
		s.paths[id] = Clean(path)
	}
	return id
}

// Path is the registered path of an id, or "".
func (s *Store) Path(id ID) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.paths[id]
}

// Paths lists every registered path, sorted. Registering them elsewhere copies the table.
func (s *Store) Paths() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Values(s.paths))
}

// Status reports on the last attempt to load an asset, with its error if it failed.
func (s *Store) Status(id ID) (Status, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := Unloaded
	for _, e := range s.entries[id] {
		switch {
		case e.stale:
		case e.err != nil:
			return Failed, e.err
		default:
			status = Loaded
		}
	}
	return status, nil
}

// Invalidate says that files have changed. Every asset whose loader read one of
// them, or failed to find it, loads again when next asked for. It returns those
// assets, in order.
func (s *Store) Invalidate(paths ...string) []ID {
	changed := make(map[string]bool, len(paths))
	for _, path := range paths {
		changed[Clean(path)] = true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var ids []ID
	for id, entries := range s.entries {
		for _, e := range entries {
			if slices.ContainsFunc(e.files, func(file string) bool { return changed[file] }) {
				e.stale = true
				ids = append(ids, id)
			}
		}
	}
	if len(ids) > 0 {
		s.version++
	}
	slices.SortFunc(ids, cmp.Compare)
	return slices.Compact(ids)
}

// Version rises whenever [Store.Invalidate] affects an asset, so that a cache
// built on the store knows when to look again.
func (s *Store) Version() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.version
}
