package explore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// result is the goal or a fault, with a playtest that has shown it in an ordinary run.
type result struct {
	*search.Finding
	route  route.Route
	file   playfile.File
	replay []byte
}

func (r *result) isGoal() bool { return r.Fault == nil }

// prove shrinks all that a search has found, and returns what an ordinary run confirms, with the goal first.
func (r *rig) prove(ctx context.Context, s *search.Search) []*result {
	findings := s.Findings
	if s.Goal != nil {
		findings = slices.Insert(slices.Clone(findings), 0, s.Goal)
	}
	if len(findings) > 0 {
		r.say(fmt.Sprintf("shrinking and confirming %s", counted(len(findings), "result")))
	}
	shrunk := make([]route.Route, len(findings))
	for i, f := range findings {
		shrunk[i] = s.Shrink(ctx, f, r.shrinkBudget(len(findings)))
	}
	results := make([]*result, len(findings))
	var playing errgroup.Group
	playing.SetLimit(r.Options.workers())
	for i, f := range findings {
		playing.Go(func() error {
			results[i] = r.confirmAny(ctx, f, slices.Insert(slices.Clone(f.Routes), 0, shrunk[i]), s.Survey.Rate)
			return nil
		})
	}
	_ = playing.Wait() // none returns an error
	return slices.DeleteFunc(results, func(r *result) bool { return r == nil })
}

// confirmAny returns the result of the first of some routes whose playtest does as it should, or nil.
func (r *rig) confirmAny(ctx context.Context, f *search.Finding, routes []route.Route, rate int) *result {
	var doubt error
	for _, way := range routes {
		candidate := &result{Finding: f, route: way.Joined()}
		if candidate.isGoal() {
			candidate.file = r.goalPlaytest(candidate.route, rate)
		} else {
			candidate.file = r.faultPlaytest(f, candidate.route, rate)
		}
		doubt = r.confirm(ctx, candidate)
		if doubt == nil {
			return candidate
		}
	}
	what := "the way to the goal"
	if f.Fault != nil {
		what = fmt.Sprintf("this %s: %s", f.Kind, r.message(f.Fault))
	}
	r.say(fmt.Sprintf("an ordinary run does not confirm %s\n  %v", what, doubt))
	return nil
}

// confirm plays a result's playtest from its file, and keeps the replay.
func (r *rig) confirm(ctx context.Context, candidate *result) error {
	dir, err := os.MkdirTemp(r.scratch, "confirm")
	if err != nil {
		return err
	}
	path := filepath.Join(dir, "playtest.toml")
	if err := candidate.file.Write(path); err != nil {
		return err
	}
	tests, err := playtest.Load(path)
	if err != nil {
		return err
	}
	keepReplay := func(path string) { candidate.replay, _ = os.ReadFile(path) } // the report says if there is none
	tests[0].Check = func(run *playtest.Run, _ *playtest.Checks) { keepReplay(filepath.Join(run.Dir, "run.ogreplay")) }
	played := tests[0].Play(ctx, playtest.Options{
		Manifest: r.Manifest, Kernel: r.Kernel, Out: filepath.Join(dir, "out"), Args: []string{"--no-render"},
	})
	passed := played.Status == protocol.Pass
	switch {
	case candidate.isGoal() && passed:
		return nil
	case passed:
		return errors.New("its playtest passes")
	case candidate.isGoal() || !strings.Contains(played.String(), symptom(candidate.Finding)):
		return fmt.Errorf("its playtest fails otherwise: %s", played)
	}
	if replay := played.Checks.Failures[0].Replay; replay != "" {
		keepReplay(replay)
	}
	return nil
}
