package world

import (
	"sync/atomic"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Rule limits which partitions the running code may use.
type Rule uint8

// The rules.
const (
	AnyPartition Rule = iota
	SharedOnly        // may not use local state; queries pass over it
	WriteLocal        // may read shared state, but not write it
)

type access uint8

const (
	read access = iota
	write
)

func (r Rule) allows(a access, p Partition) bool {
	return r == AnyPartition || r == SharedOnly && p == Shared || r == WriteLocal && (p == Local || a == read)
}

// Scope records what a system or an edit does with the world, and holds it to a rule.
type Scope struct {
	Rule   Rule
	Side   Partition // to which its phase belongs
	Missed uint32    // ticks in which it was skipped since it last ran, whose events it sees too
	Deaf   bool      // it sees no events, though it may send some
	// BeforeWrite, if set, is called before it first gets write access to each type or to a partition's entities.
	BeforeWrite func()

	// Since it was last entered:
	Matched     int   // rows that its queries visited
	WroteShared bool  // whether it had write access to shared state
	Lost        *Type // an event that it read, and of which too many had waited

	used [2]typeSet // by access
}

// Enter makes s the running scope, until [Driver.Leave].
func (w Driver) Enter(s *Scope) {
	s.Matched = 0
	s.WroteShared = false
	s.Lost = nil
	w.setScope(s)
}

// Leave ends the running scope, and despawns the children of the entities that it despawned. It panics if the
// scope wrote through a stale pointer or left a list with two owners.
func (w Driver) Leave() {
	w.settle()
	if len(w.loans.open)+len(w.loans.oldBlocks) > 0 {
		w.loans.check()
	}
	w.setScope(nil)
}

func (w *World) setScope(s *Scope) {
	w.scope = s
	w.stamp++
	w.closeShortcuts()
	w.loans.close()
	w.owners.moved = false
	w.spawned = w.spawned[:0]
}

// Uses lists the types that a scope has ever only read, and those that it has written.
func (w Driver) Uses(s *Scope) (reads, writes []string) {
	reads, writes = []string{}, []string{}
	for id, store := range w.stores {
		if s.used[write].has(id) {
			writes = append(writes, store.typ.Name)
		} else if s.used[read].has(id) {
			reads = append(reads, store.typ.Name)
		}
	}
	return reads, writes
}

func (w *World) rule() Rule {
	if w.scope == nil {
		return AnyPartition
	}
	return w.scope.Rule
}

// touch notes an access. After the first under a scope it is one comparison.
func (s *store) touch(a access, p Partition) {
	if atomic.LoadUint64(&s.seen[a&1][p&1]) != s.world.stamp {
		s.admit(a, p)
	}
}

func (s *store) admit(a access, p Partition) {
	w := s.world
	w.mustExist()
	if scope := w.scope; scope != nil {
		if !scope.Rule.allows(a, p) {
			panic(trespass(p, s.typ.Name))
		}
		if w.lanes.running {
			w.lanes.mutex.Lock()
			defer w.lanes.mutex.Unlock()
		}
		if a == write && scope.BeforeWrite != nil {
			scope.BeforeWrite()
		}
		scope.used[a].add(s.typ.id)
		scope.WroteShared = scope.WroteShared || a == write && p == Shared
	}
	atomic.StoreUint64(&s.seen[a][p], w.stamp)
}

// touchStructure notes that entities of a partition come, go or move.
func (w *World) touchStructure(p Partition) {
	if w.restructuring[p] != w.stamp {
		w.admitStructure(p)
	}
}

func (w *World) admitStructure(p Partition) {
	w.mustExist()
	w.mustBeAlone()
	if scope := w.scope; scope != nil {
		if !scope.Rule.allows(write, p) {
			panic(trespass(p, "entities"))
		}
		if scope.BeforeWrite != nil {
			scope.BeforeWrite()
		}
		scope.WroteShared = scope.WroteShared || p == Shared
	}
	w.hdr.parts[p].version++
	if w.scope != nil { // no view is taken during a scope, so once is enough
		w.restructuring[p] = w.stamp
	}
}

func (w *World) mustExist() {
	if w.hdr == nil {
		panic(fault.New("world-too-early", "the world is used before it exists").
			Fix("only declare things in the game's set-up; do this in g.Start"))
	}
}

func trespass(p Partition, what string) *fault.Error {
	if p == Local {
		return fault.New("online-partition", "shared code uses local %s, which other peers do not have", what).
			Fix("move this to the input or late phase, or pass the value in the player's input")
	}
	return fault.New("online-partition", "local code writes shared %s, which other peers would not see", what).
		Fix("use Read, game.Reads or game.OnlyLocal; or send a command and make the change in the step phase")
}
