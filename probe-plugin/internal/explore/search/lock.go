package search

import (
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// A soft lock is a state from which play goes on, but not to the goal. The passages between cells say where to
// suspect one, and a search of its own from there acquits it or not.

const (
	maxLocks = 4
	// acquittal is how many safe cells a suspect must lead to. A pit may share a few with those who jump over it.
	acquittal = 12
	// suspectsPerGraph is how many are tried before the graph is built afresh.
	suspectsPerGraph = 6
)

// locks is what is known in the search for soft locks.
type locks struct {
	passages passages
	tried    map[*archive.State]bool
	graph    *graph
	waiting  []*vertex  // the suspects in it that are still to be tried
	traps    []*inquiry // that found no way out
	credit   int        // ticks
	turn     int
}

func (l *locks) record(s *Search, next step) {
	if !s.config.KeepGoing || s.config.Goal == "" || next.from.Won || next.from.Spoilt {
		return
	}
	if l.passages.index == nil {
		l.passages.index, l.tried = map[[2]uint64]int{}, map[*archive.State]bool{}
	}
	if len(l.passages.all) == 0 || s.tour.strides%heroPeriod == 0 {
		l.passages.likenesses = s.model.Likenesses(s.bounds)
	}
	l.passages.add(next.from, next.to)
}

// lookForLocks spends about so many ticks on suspects, once the goal has been reached.
func (s *Search) lookForLocks(ticks int) {
	l := &s.locks
	if s.Goal == nil || len(l.passages.all) == 0 {
		return
	}
	l.credit += ticks
	for l.credit > 0 && !s.done() {
		if len(l.waiting) == 0 {
			l.graph, l.waiting = s.nextSuspects()
			l.credit -= max(len(l.passages.all)/4, 1) // for building the graph
			continue
		}
		suspect := l.waiting[0].state
		l.waiting = l.waiting[1:]
		if !s.isTrapped(suspect) {
			began := s.ticks
			s.inquire(suspect, l.graph)
			l.credit -= s.ticks - began
		}
	}
}

// nextSuspects takes turns among the likenesses' suspects and states chosen at random, which a graph may wrongly
// take for safe.
func (s *Search) nextSuspects() (g *graph, chosen []*vertex) {
	l := &s.locks
	l.turn++
	likenesses := s.model.Likenesses(s.bounds)
	if s.tour.hero.Body == nil { // without its place, too little is left to tell whether a search is getting anywhere
		likenesses[loose] = likenesses[strict]
	}
	var candidates []*vertex
	switch l.turn % 3 {
	case 1:
		g = newGraph(l.passages.all, likenesses[loose])
		candidates = g.suspects()
	case 2:
		g = newGraph(l.passages.all, likenesses[strict])
		candidates = g.suspects()
	default:
		g = newGraph(l.passages.all, likenesses[loose])
		candidates = slices.Clone(g.vertices)
		s.random.Shuffle(len(candidates), func(i, j int) {
			candidates[i], candidates[j] = candidates[j], candidates[i]
		})
	}
	for _, v := range candidates {
		if len(chosen) < suspectsPerGraph && !l.tried[v.state] && s.isPlaying(v.state) && !s.isTrapped(v.state) {
			l.tried[v.state] = true
			chosen = append(chosen, v)
		}
	}
	return g, chosen
}

// isPlaying reports whether a state is neither an ending nor outside the level.
func (s *Search) isPlaying(state *archive.State) bool {
	hero := s.tour.hero
	if hero.Body == nil || state.Lost {
		return !state.Lost
	}
	point := state.Point(hero.Body)
	return point.Present && s.bounds.Contain(state.Area, point.At)
}

func (s *Search) isTrapped(state *archive.State) bool {
	return slices.ContainsFunc(s.locks.traps, func(trap *inquiry) bool { return trap.holds(state) })
}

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

func (s *Search) noteLock(suspect *archive.State, q *inquiry) {
	locks := 0
	for _, finding := range s.Findings {
		if finding.Kind == job.Stuck {
			locks++
		}
	}
	if locks == maxLocks {
		return
	}
	message := fmt.Sprintf("a suspected soft lock%s: play goes on, but %s was not reached from there",
		s.whereabouts(suspect), s.config.Goal)
	const grain = 100_000
	s.note(&Finding{
		Fault:       &job.Fault{Kind: job.Stuck, Cause: fmt.Sprint(locks), Message: message},
		SearchTicks: (5*s.ticksToGoal/grain + 2) * grain,
		checks:      job.Checks{Goal: s.config.Goal},
		shows: func(end *archive.State, _ job.Result) bool {
			return end != nil && !end.Won && s.isPlaying(end) && q.holds(end)
		},
	}, suspect, nil)
}

func (s *Search) whereabouts(state *archive.State) (text string) {
	if state.Menu != "" {
		text += " in the menu " + state.Menu
	} else if hero := s.tour.hero; hero.Body != nil {
		text += fmt.Sprintf(" with the player near %.3g", state.Point(hero.Body).At)
	}
	if state.Area != "" {
		text += " in " + state.Area
	}
	return text
}
