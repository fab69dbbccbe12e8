package suite

import (
	"context"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/failure"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// playOne plays a playtest. When updating, one that misses its goal gets new inputs, and is played again.
func (s *Suite) playOne(ctx context.Context, p playtest.Playtest) playtest.Result {
	result := p.Play(ctx, s.Options)
	if !s.Update || !explore.CanUpdate(p) || !slices.ContainsFunc(result.Checks.Failures, missesGoal) {
		return result
	}
	updated, err := s.update(ctx, p)
	if err != nil {
		result.Checks.Failures = append(result.Checks.Failures, failure.Failure{Message: err.Error()})
		return result
	}
	return updated.Play(ctx, s.Options)
}

func missesGoal(f failure.Failure) bool {
	return slices.ContainsFunc(f.Expectations, func(r protocol.ExpectResult) bool { return r.Kind == answers.KindGoal })
}

func (s *Suite) update(ctx context.Context, p playtest.Playtest) (playtest.Playtest, error) {
	s.searching.Lock() // a search takes every core
	defer s.searching.Unlock()
	options := s.Search
	options.Manifest, options.Kernel = s.Manifest, s.Kernel
	if options.Say != nil {
		options.Say("searching for new inputs for " + p.File)
	}
	if err := explore.Update(ctx, options, p); err != nil {
		return p, err
	}
	loaded, err := playtest.Load(p.File)
	if err != nil {
		return p, err
	}
	return loaded[0], nil
}
