package search

import (
	"cmp"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// score returns the objective's value in a state. Less is better.
func (s *Search) score(state *archive.State) float32 {
	objective := s.config.Objective
	if objective == nil {
		return 0
	}
	return objective.Sign * state.Reading(s.objectiveVariable()).Number
}

func (s *Search) objectiveVariable() *archive.Variable {
	return s.model.Variable(job.FactPrefix + s.config.Objective.Fact)
}

func (s *Search) better(a, b *archive.State) bool {
	if a.Spoilt != b.Spoilt {
		return b.Spoilt
	}
	return cmp.Or(cmp.Compare(s.score(a), s.score(b)), cmp.Compare(a.Ticks, b.Ticks)) < 0
}

// win notes a state at which the goal has come to hold.
func (s *Search) win(state *archive.State) {
	if s.winner != nil && !s.better(state, s.winner) {
		return
	}
	if s.winner == nil {
		s.ticksToGoal = max(s.ticks, 1)
		s.Goal = &Finding{checks: job.Checks{Goal: s.config.Goal}, shows: s.winsAsWell}
		s.main.archive.Improving = s.config.Objective != nil
		if s.config.Lawful {
			s.Goal.checks.Invariants = s.config.Invariants
		}
	}
	s.winner = state
	s.Goal.prefer(state.Route())
}

// winsAsWell judges a trial. One that scores better is the winner from then on.
func (s *Search) winsAsWell(end *archive.State, _ job.Result) bool {
	if end == nil || !end.Won || s.score(end) > s.score(s.winner) {
		return false
	}
	if s.score(end) < s.score(s.winner) {
		s.win(end)
	}
	return true
}

// Best returns the objective's value at the goal.
func (s *Search) Best() float32 { return s.config.Objective.Sign * s.score(s.winner) }

// isHopeless reports whether play from a state cannot beat the winner, since the objective only ever gets worse.
func (s *Search) isHopeless(state *archive.State) bool {
	objective := s.config.Objective
	if objective == nil || s.winner == nil || s.config.KeepGoing {
		return false
	}
	worsens := s.objectiveVariable().Trend() == objective.Sign
	return worsens && s.score(state) >= s.score(s.winner)
}

// pick chooses a state to play on from, and passes over the hopeless.
func (s *Search) pick(f *front) archive.Pick {
	const tries = 16
	for range tries {
		pick := f.archive.Pick(s.random)
		if !s.isHopeless(pick.State) {
			return pick
		}
		f.archive.Shun(pick)
	}
	return archive.Pick{State: s.model.Start}
}

// polish spends about so many ticks on shrinking a new winner, which often improves its objective at little cost.
func (s *Search) polish(ticks int) {
	if s.config.Objective == nil || s.winner == s.polished || s.done() {
		return
	}
	_, spent := s.shrink(s.ctx, s.Goal, Budget{Ticks: ticks})
	s.ticks += spent
	s.polished = s.winner
}
