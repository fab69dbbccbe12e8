package search

import (
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// A soft lock is a state from which play goes on, but not to the goal. The passages between cells say where to
// suspect one, and a search of its own from there acquits it or not.

const (
	maxLocks = 4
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
	var candidates []*vertex
	switch l.turn % 3 {
	case 1:
		g = newGraph(l.passages.all, likenesses.Loose)
		candidates = g.suspects()
	case 2:
		g = newGraph(l.passages.all, likenesses.Strict)
		candidates = g.suspects()
	default:
		g = newGraph(l.passages.all, likenesses.Loose)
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
