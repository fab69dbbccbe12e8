package search

import (
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// acquittal is how many safe cells a suspect must lead to. A pit may share a few with those who jump over it.
const acquittal = 12

// inquiry is a search for a way out from one state.
type inquiry struct {
	graph  *graph
	cells  map[uint64]bool // that it has reached
	places map[place]bool
	safe   int // of those cells
	won    bool
	last   *archive.State // that was still play
	newsAt int            // the search's ticks when it last reached a new cell
}

// place is where the hero is, whatever else is so.
type place struct {
	area, menu string
	tile       [3]int32
}

func (s *Search) placeOf(state *archive.State) place {
	p := place{area: state.Area, menu: state.Menu}
	if hero := s.tour.hero; hero.Body != nil && state.Menu == "" {
		p.tile = hero.TileOf(state.Point(hero.Body).At)
	}
	return p
}

// holds reports whether a state is one of those that the inquiry reached, and that lead nowhere.
func (q *inquiry) holds(state *archive.State) bool {
	key := q.graph.likeness(state)
	return q.cells[key] && !q.graph.isSafe(key)
}

// inquire searches from a suspect until it gets out, gets nowhere new, or has taken too long to tell.
func (s *Search) inquire(suspect *archive.State, g *graph) {
	q := &inquiry{graph: g, cells: map[uint64]bool{}, places: map[place]bool{}, last: suspect}
	f := s.newFront(suspect, s.config.Memory/8)
	f.reached = func(state *archive.State) { s.reachedIn(q, state) }
	f.reached(suspect)
	began := s.ticks
	acquitted := func() bool { return q.won || q.safe >= acquittal }
	stalled := func() bool { return s.ticks-q.newsAt > min(20_000+200*len(q.cells), 60_000+s.ticksToGoal) }
	s.play(f, func() bool { return acquitted() || stalled() || s.ticks-began > 200_000+3*s.ticksToGoal })
	if acquitted() || !stalled() {
		return
	}
	lasts := s.lasts(q)
	known := slices.ContainsFunc(s.locks.traps, q.overlaps)
	s.locks.traps = append(s.locks.traps, q)
	if lasts && !known {
		s.noteLock(suspect, q)
	} else if !lasts {
		clear(q.places) // it is no finding, so it must not stand for one
	}
}

func (s *Search) reachedIn(q *inquiry, state *archive.State) {
	q.won = q.won || state.Won
	if s.isPlaying(state) {
		q.last = state
		q.places[s.placeOf(state)] = true
	}
	key := q.graph.likeness(state)
	if q.cells[key] {
		return
	}
	q.cells[key], q.newsAt = true, s.ticks
	s.main.archive.Add(state, archive.Pick{}) // it may be news there too
	if q.graph.isSafe(key) {
		q.safe++
	}
}

// lasts reports whether a trap is still there after a long wait. A player who is about to lose is not locked in.
func (s *Search) lasts(q *inquiry) bool {
	wait := max(2*s.winner.Ticks, 60*s.Survey.Rate)
	end := s.walk(q.last, route.Move{Ticks: wait})
	return end != nil && !end.Won && s.isPlaying(end) && q.places[s.placeOf(end)]
}

// overlaps reports whether two inquiries were shut in much the same place.
func (q *inquiry) overlaps(other *inquiry) bool {
	shared := 0
	for p := range q.places {
		if other.places[p] {
			shared++
		}
	}
	return shared > 0 && 4*shared >= len(q.places)+len(other.places)-shared
}
