// Package published holds the assets that a run's plugins have generated.
package published

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxBytes is the most that a run holds at a time.
const maxBytes = 1 << 30

// Files is assets by their paths. One that a [Store] has handed out never changes.
type Files map[string][]byte

// Beyond returns how many of the bytes are not shared with an earlier set.
func (f Files) Beyond(earlier Files) (size int) {
	for path, data := range f {
		if !same(data, earlier[path]) {
			size += len(data)
		}
	}
	return size
}

func same(a, b []byte) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// Store is safe for concurrent use. The zero Store is empty.
type Store struct {
	mu     sync.Mutex
	game   Files // these go back and forth in time with the world
	lent   bool  // game has been handed out, so it is copied before it changes
	others Files
	size   int
	gone   map[string]bool // taken away by a return to the past
}

// Get returns an asset.
func (s *Store) Get(path string) (data []byte, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.get(path)
}

func (s *Store) get(path string) (data []byte, ok bool) {
	data, ok = s.game[path]
	if !ok {
		data, ok = s.others[path]
	}
	return data, ok
}

// Put stores a copy of an asset, and reports whether plugins may know other contents by its path.
func (s *Store) Put(path string, data []byte, byGame bool) (replaced bool, err error) {
	if !strings.HasPrefix(path, "@") || !fs.ValidPath(path) {
		return false, fault.New("asset-path", "a generated asset cannot be called %q", path).
			Fix(`start its path with "@"`)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	old, existed := s.get(path)
	if existed && bytes.Equal(old, data) {
		return false, nil
	}
	if s.size+len(data)-len(old) > maxBytes {
		return false, fault.New("asset-too-large", "generated assets would take more than %d MiB", maxBytes>>20).
			At(path, 0).Fix("use their paths again")
	}
	s.size += len(data) - len(old)
	delete(s.others, path)
	_, ofGame := s.game[path]
	s.writable(byGame || ofGame)[path] = bytes.Clone(data)
	return existed || s.gone[path], nil
}

func (s *Store) writable(ofGame bool) Files {
	if s.others == nil {
		s.others = Files{}
	}
	if !ofGame {
		return s.others
	}
	if s.lent || s.game == nil {
		own := Files{}
		maps.Copy(own, s.game)
		s.game, s.lent = own, false
	}
	return s.game
}

// Snapshot returns the game's assets as they are now, without copying them.
func (s *Store) Snapshot() Files {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lent = true
	return s.game
}

// Restore returns the game's assets to a snapshot, and lists the paths whose contents that changes.
func (s *Store) Restore(files Files) (changed []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.gone == nil {
		s.gone = map[string]bool{}
	}
	for path, data := range s.game {
		s.size -= len(data)
		if _, stays := files[path]; !stays {
			s.gone[path] = true
			changed = append(changed, path)
		}
	}
	for path, data := range files {
		s.size += len(data)
		if now, there := s.game[path]; !there || !same(now, data) {
			changed = append(changed, path)
		}
	}
	s.game, s.lent = files, true
	slices.Sort(changed)
	return changed
}
