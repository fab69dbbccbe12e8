package asset

import (
	"cmp"
	"slices"
)

// How long a [Store] keeps what nothing asks for. Ages are counted in calls of [Store.Sweep].
const (
	idleBudget = 128 << 20 // bytes of idle assets that are kept, the most recently used first
	idleAge    = 8         // after which an asset is idle
	oldAge     = 3600      // after which a large one is freed, even within the budget
	largeAsset = 1 << 20   // bytes

	sweepsPerCheck = 4 // between looks at the entries, while the budget may be passed
)

// Sweep marks the end of a frame or a tick. It frees the assets that have gone unused longest, until
// the idle ones take at most 128 MiB. A freed asset loads again when it is next asked for.
func (s *Store) Sweep() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sweeps++
	mayBeOver := s.held > idleBudget && s.sweeps%sweepsPerCheck == 0
	if mayBeOver || s.held >= largeAsset && s.sweeps%(oldAge/8) == 0 {
		s.freeIdle()
	}
}

func (s *Store) freeIdle() {
	idle := s.idle[:0]
	for _, entries := range s.entries {
		for _, e := range entries {
			// The last good value of a file that is now broken could not be loaded again.
			if e.size > 0 && e.err == nil && !e.stale && s.sweeps-e.used > idleAge {
				idle = append(idle, e)
			}
		}
	}
	slices.SortFunc(idle, func(a, b *entry) int { return cmp.Compare(b.used, a.used) })
	kept := 0
	for _, e := range idle {
		old := e.size >= largeAsset && s.sweeps-e.used > oldAge
		if !old && kept+e.size <= idleBudget {
			kept += e.size
			continue
		}
		s.held -= e.size
		e.value = nil
		e.size = 0
		e.freed = true
	}
	s.idle = idle
}

// Holds reports whether anything of an asset is in memory. A cache beside the store lets go when it is not.
func (s *Store) Holds(id ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.entries[id], func(e *entry) bool { return e.value != nil || e.err != nil })
}

// Forget lets go of all that was loaded of an asset now. It loads again when next asked for.
func (s *Store) Forget(id ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries[id] {
		s.held -= e.size
		e.size = 0
	}
	delete(s.entries, id)
}
