package archive

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// State is a node, with what was seen there.
type State struct {
	*Node
	*job.Scene
	// Left is the area that the player has paused in and not returned to, if any.
	Left *job.Scene
	// Doomed is set if a setback came soon after, as it does to a hero who is falling into a pit.
	Doomed    bool
	scene     uint64 // a digest of it
	serial    int    // counts the states of a search
	block     int    // of the code that ran on the way from its parent, the block that had run least often
	variables []job.Reading
	bodies    []job.Point
}

// size returns about how many bytes the state and its node take.
func (s *State) size() int { return 320 + 8*cap(s.variables) + 16*cap(s.bodies) + 64*len(s.moves) }

// isAstray reports whether the state is doomed, or in an area that the player reached by giving up another.
func (s *State) isAstray() bool { return s.Doomed || s.Left != nil && s.Left.Area != s.Area }

// Point returns where a body is.
func (s *State) Point(body *Body) job.Point { return body.in(s.bodies) }

// Reading returns a variable's value.
func (s *State) Reading(variable *Variable) job.Reading { return variable.in(s.variables) }

// Held returns what the player holds in the state.
func (s *State) Held() []route.Control { return s.moves.Held() }

// Series is a variable or a body, and what is known of how it behaves.
type Series[V comparable] struct {
	Name    string
	family  uint64 // the same for names that differ only by a number at the end
	initial V
	index   int // in a state's values, or -1 until it first changes

	changes int // among all strides
	// A change of scene often resets all, so these count only the strides that stayed in one.
	inPlay, inMenus, rises, falls int
	drifts, responses             int // among the contrasts
	values                        map[V]struct{}
}

// Variable is a number, or anything else that a game's progress may show in.
type Variable = Series[job.Reading]

// Body is something with a place.
type Body = Series[job.Point]

// maxValues is how many different values of a series are told apart.
const maxValues = 256

func (s *Series[V]) in(values []V) V {
	if s.index < 0 || s.index >= len(values) {
		return s.initial
	}
	return values[s.index]
}

// Trend returns 1 if the series has only ever risen within a scene, -1 if it has only fallen, and otherwise 0.
func (s *Series[V]) Trend() float32 { return float32(min(s.rises, 1) - min(s.falls, 1)) }

// table holds the variables, or the bodies. A state has room only for those that have changed at some time.
type table[V comparable] struct {
	byName  map[string]*Series[V]
	changed []*Series[V]
}

func newTable[V comparable](initial []job.Change[V]) table[V] {
	t := table[V]{byName: map[string]*Series[V]{}}
	for _, change := range initial {
		t.find(change.Name).initial = change.Value
	}
	return t
}

func (t *table[V]) find(name string) *Series[V] {
	if t.byName[name] == nil {
		family := xxh3.HashString(strings.TrimRight(name, "0123456789"))
		t.byName[name] = &Series[V]{Name: name, family: family, index: -1}
	}
	return t.byName[name]
}

// apply returns a state's values after some changes, and tells of each.
func (t *table[V]) apply(before []V, changes []job.Change[V], tell func(s *Series[V], from, to V)) []V {
	if len(changes) == 0 {
		return before
	}
	after := append(make([]V, 0, len(t.changed)), before...)
	for _, change := range changes {
		series := t.find(change.Name)
		if series.index < 0 {
			series.index, series.values = len(t.changed), map[V]struct{}{series.initial: {}}
			t.changed = append(t.changed, series)
		}
		for len(after) <= series.index {
			after = append(after, t.changed[len(after)].initial)
		}
		tell(series, after[series.index], change.Value)
		after[series.index] = change.Value
	}
	return after
}

// count notes a change to a value, and reports whether the series has not had that one before.
func (s *Series[V]) count(value V) (fresh bool) {
	s.changes++
	_, seen := s.values[value]
	if seen || len(s.values) == maxValues {
		return false
	}
	s.values[value] = struct{}{}
	return true
}
