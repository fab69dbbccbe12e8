package search

import (
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// step is a stride between two states.
type step struct {
	from, to *archive.State
	moves    route.Route
	news     float64
}

// learner returns the state that a stride leads to, and how much was new in it.
type learner func(from *archive.State, stride job.Stride) (to *archive.State, news float64)

// follow is the learner for play that was not random.
func (s *Search) follow(from *archive.State, stride job.Stride) (*archive.State, float64) {
	s.model.Ran(stride.Ran)
	return s.model.Follow(from, stride), 0
}

// jobAt returns a job that goes to a state, with the checks that are still to be made there.
func (s *Search) jobAt(state *archive.State) job.Job {
	j := s.checkpoints.JobAt(state.Node)
	j.Checks = s.checks
	j.Checks.NaN = !state.Spoilt
	if state.Won {
		j.Checks.Goal = ""
	}
	return j
}

// absorb takes in all that a job from a state has shown, and returns its steps.
func (s *Search) absorb(from *archive.State, result job.Result, learn learner) (steps []step) {
	s.ticks += max(result.Ticks, 1)
	if result.Error != "" {
		s.err = fault.New("explore-worker", "%s", result.Error)
		return nil
	}
	if result.Hash != from.Hash && result.Fault == nil {
		s.cameOutOtherwise(from)
	}
	if result.Checkpoint != nil {
		s.checkpoints.Keep(from.Node, result.Checkpoint)
	}
	for _, stride := range result.Strides {
		to, news := learn(from, stride)
		if stride.Checkpoint != nil && news == 0 { // what is new is worth playing twice
			s.checkpoints.Keep(to.Node, stride.Checkpoint)
		}
		next := step{from, to, stride.Moves, news}
		if s.habits.pauses(next) && to.Left == nil {
			to.Left = from.Scene
		}
		if to.Won && !from.Won {
			s.win(to)
		}
		s.visit(next)
		s.locks.record(s, next)
		steps = append(steps, next)
		from = to
	}
	s.model.Ran(result.Ran)
	if result.Fault != nil {
		s.failed(from, result.Unfinished, result.Fault)
	}
	if s.config.Progress != nil {
		s.config.Progress(s.Progress())
	}
	return steps
}

// walk plays a move from a state, and returns where it ends: nil if the game fails or quits.
func (s *Search) walk(from *archive.State, move route.Move) *archive.State {
	return s.walkEach(from, []route.Move{move})[0]
}

// walkEach is walk for several moves from one state, side by side.
func (s *Search) walkEach(from *archive.State, moves []route.Move) []*archive.State {
	var underWay []<-chan job.Result
	for _, move := range moves {
		j := s.jobAt(from)
		j.Moves = route.Route{move}
		underWay = append(underWay, s.config.Workers.Submit(j))
	}
	ends := make([]*archive.State, len(moves))
	for i, result := range underWay {
		for _, step := range s.absorb(from, <-result, s.follow) {
			ends[i] = step.to
		}
	}
	return ends
}

// survey returns all that there is to see at a state, or nil if the game fails there.
func (s *Search) survey(state *archive.State) *job.Survey {
	j := s.jobAt(state)
	j.Survey = true
	result := <-s.config.Workers.Submit(j)
	s.ticks += result.Ticks
	return result.Survey
}
