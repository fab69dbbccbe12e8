package search

import (
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// maxAdded is the most routes that one search adds to a corpus, besides those of its findings.
const maxAdded = 32

// followCorpus plays the scripts of the corpus, and starts the archive from all that they pass through.
func (s *Search) followCorpus() {
	var states []*archive.State
	for _, script := range s.config.Corpus {
		if s.done() {
			break
		}
		j := s.jobAt(s.model.Start)
		j.Script = script
		for _, step := range s.absorb(s.model.Start, <-s.config.Workers.Submit(j), s.model.Learn) {
			states = append(states, step.to)
		}
	}
	if states == nil {
		return
	}
	// The states can only be told apart once the model knows the hero.
	for _, state := range spread(states, contrastRolls) {
		if !s.done() {
			s.finishRoll(s.main, s.startRoll(s.main, archive.Pick{State: state}, true))
		}
	}
	s.main.archive.Refile(states...)
	s.known = states
}

// spread returns at most so many of some states, evenly spaced, and always the last.
func spread(states []*archive.State, count int) (some []*archive.State) {
	count = min(count, len(states))
	for i := 1; i <= count; i++ {
		some = append(some, states[i*len(states)/count-1])
	}
	return some
}

// Frontier returns routes that lead through the cells which the corpus did not reach.
func (s *Search) Frontier() (routes []route.Route) {
	likeness := s.main.archive.Coarse()
	known := map[uint64]bool{}
	for _, state := range s.known {
		known[likeness(state)] = true
	}
	var fresh []*archive.State
	for _, state := range s.main.archive.Representatives() {
		if !known[likeness(state)] && !state.Spoilt && state.Ticks > 0 {
			fresh = append(fresh, state)
		}
	}
	for _, state := range spread(archive.Leaves(fresh), maxAdded) {
		routes = append(routes, state.Route().Joined())
	}
	return routes
}
