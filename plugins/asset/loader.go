package asset

import (
	"io/fs"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Loader decodes one kind of asset through a [Store]. Make each once, with [NewLoader].
type Loader[T any] struct {
	load   func(fsys fs.FS, path string) (T, error)
	pinned bool
}

// NewLoader wraps a function that decodes a file. The files that it opens
// through fsys become the asset's dependencies.
func NewLoader[T any](load func(fsys fs.FS, path string) (T, error)) *Loader[T] {
	return &Loader[T]{load: load}
}

// Pinned has stores keep the loader's assets however long they go unused. It returns the loader.
func (l *Loader[T]) Pinned() *Loader[T] {
	l.pinned = true
	return l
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
	e.used = s.sweeps
	if e.stale || e.freed {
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
	for e.stale || e.freed {
		version := s.version
		files := recorder{FS: s.fsys}
		value, size, err := l.decode(s, &files, path)
		if err == nil && slices.Contains(s.entries[IDOf(path)], e) { // unless it was forgotten meanwhile
			s.held += size - e.size
			e.size = size
		}
		if err == nil {
			e.value = value
		}
		e.err = err
		e.files = files.opened
		e.stale = s.version != version
		e.used = s.sweeps
		e.freed = false
	}
}

// decode lets go of s.mu while it works.
func (l *Loader[T]) decode(s *Store, fsys fs.FS, path string) (value T, size int, err error) {
	s.mu.Unlock()
	defer s.mu.Lock()
	defer s.spans.Begin(path).End()
	value, err = l.load(fsys, path)
	if err == nil && !l.pinned {
		size = weigh(value)
	}
	return value, size, err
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
