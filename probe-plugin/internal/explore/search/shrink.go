package search

import (
	"context"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// Shrink returns as short a way to a finding as a budget allows.
func (s *Search) Shrink(ctx context.Context, f *Finding, budget Budget) route.Route {
	shrunk, _ := s.shrink(ctx, f, budget)
	if f.coast > 0 {
		return append(slices.Clip(shrunk), route.Move{Held: shrunk.Held(), Ticks: f.coast})
	}
	return shrunk
}

func (s *Search) shrink(ctx context.Context, f *Finding, budget Budget) (shrunk route.Route, ticks int) {
	if f.shows == nil {
		return f.Routes[0], 0
	}
	t := trials{search: s, finding: f, ctx: ctx, budget: budget, began: time.Now()}
	if _, index, _ := t.judge(f.Routes); index < 0 {
		return f.Routes[0], t.ticks
	}
	shrunk = route.Shrink(t.kept, t.judge)
	return shrunk, t.ticks
}

// trials tries routes from the start, to see if they still show a finding.
type trials struct {
	search  *Search
	finding *Finding
	ctx     context.Context
	budget  Budget
	began   time.Time
	ticks   int
	kept    route.Route
}

func (t *trials) judge(candidates []route.Route) (kept route.Route, index int, more bool) {
	workers := t.search.config.Workers
	if t.finding.Verify {
		workers = t.search.config.Verifier
	}
	// A candidate that is kept makes those after it pointless, so only a few are under way at once.
	ahead := workers.Size()
	var underWay []<-chan job.Result
	for i, candidate := range candidates {
		for _, next := range candidates[len(underWay):min(i+ahead, len(candidates))] {
			underWay = append(underWay, workers.Submit(job.Job{Trial: true, Moves: next, Checks: t.finding.checks}))
		}
		result := <-underWay[i]
		t.ticks += t.cost(candidate)
		if t.finding.shows(t.end(result), result) {
			t.kept = result.Route()
			return t.kept, i, t.more()
		}
	}
	return nil, -1, t.more()
}

func (t *trials) more() bool { return t.ctx.Err() == nil && !t.budget.spent(t.ticks, t.began) }

func (t *trials) end(result job.Result) *archive.State {
	if len(result.Strides) == 0 {
		return nil
	}
	return t.search.model.Follow(t.search.model.Start, result.Strides[0])
}

// cost returns the ticks of a candidate from where it leaves the route. What a worker really plays depends on the
// checkpoints that it happens to have, and a budget must not.
func (t *trials) cost(candidate route.Route) int {
	const overhead = 50
	shared := 0
	for shared < min(len(candidate), len(t.kept)) && candidate[shared].Equal(t.kept[shared]) {
		shared++
	}
	return candidate[shared:].Ticks() + overhead
}
