package asset

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/fault"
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
	fsys fs.FS

	mu      sync.Mutex
	paths   map[ID]string
	entries map[ID][]*entry // one for each loader that has been asked
	version uint64
}

// entry is what one loader made of one asset.
type entry struct {
	loader any // a *Loader[T]
	value  any // the last T that loaded
	err    error
	files  []string // what the loader opened, or tried to
	stale  bool

	loading sync.Mutex // lets one goroutine decode while others use the store
}

// NewStore returns an empty store over an assets folder.
func NewStore(fsys fs.FS) *Store {
	return &Store{fsys: fsys, paths: map[ID]string{}, entries: map[ID][]*entry{}}
}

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

// Errors lists why each failed asset failed, in the order of their paths.
func (s *Store) Errors() []error {
	var errs []error
	for _, path := range s.Paths() {
		if _, err := s.Status(IDOf(path)); err != nil {
			errs = append(errs, err)
		}
	}
	return errs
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

// Loader decodes one kind of asset through a [Store]. Make each once, with [NewLoader].
type Loader[T any] struct {
	load func(fsys fs.FS, path string) (T, error)
}

// NewLoader wraps a function that decodes a file. The files that it opens
// through fsys become the asset's dependencies.
func NewLoader[T any](load func(fsys fs.FS, path string) (T, error)) *Loader[T] {
	return &Loader[T]{load}
}

// Get returns an asset, loading it now if need be. Failures are cached too, so
// it is cheap to call on every tick, and then allocates nothing. When a reload
// fails, the last good value comes back along with the error. The value is
// shared: do not change it.
func (l *Loader[T]) Get(s *Store, id ID) (T, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	path, known := s.paths[id]
	if !known {
		var none T
		return none, unknown(id)
	}
	e := s.entry(id, l)
	if e.stale {
		l.refresh(s, e, path)
	}
	value, _ := e.value.(T)
	return value, e.err
}

// Load is [Loader.Get] by path.
func (l *Loader[T]) Load(s *Store, path string) (T, error) { return l.Get(s, s.Register(path)) }

// refresh is entered and left with s.mu held, but decodes without it.
func (l *Loader[T]) refresh(s *Store, e *entry, path string) {
	s.mu.Unlock()
	e.loading.Lock()
	defer e.loading.Unlock()
	s.mu.Lock()
	for e.stale {
		version, files := s.version, recorder{FS: s.fsys}
		value, err := func() (T, error) {
			s.mu.Unlock()
			defer s.mu.Lock()
			return l.load(&files, path)
		}()
		if err == nil {
			e.value = value
		}
		e.err, e.files, e.stale = err, files.opened, s.version != version
	}
}

func (s *Store) entry(id ID, loader any) *entry {
	for _, e := range s.entries[id] {
		if e.loader == loader {
			return e
		}
	}
	e := &entry{loader: loader, stale: true}
	s.entries[id] = append(s.entries[id], e)
	return e
}

var errNone = fault.New("asset-none", "no asset is named").Fix("set the field to a path")

func unknown(id ID) error {
	if id == 0 {
		return errNone
	}
	return fault.New("asset-unknown", "no path is known for asset %016x", uint64(id)).
		Fix("get ids from the game or the store, which remember the path, rather than from asset.IDOf")
}

// recorder notes which files a loader opens.
type recorder struct {
	fs.FS
	mu     sync.Mutex
	opened []string
}

func (r *recorder) Open(name string) (fs.File, error) {
	r.mu.Lock()
	r.opened = append(r.opened, name)
	r.mu.Unlock()
	return r.FS.Open(name)
}
