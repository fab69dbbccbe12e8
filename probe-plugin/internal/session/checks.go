package session

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// maxResults is how many results a report lists of each verdict.
const maxResults = 1000

// Checks evaluates expectations, and keeps their verdicts.
type Checks struct {
	// Report holds the results that no client has taken.
	Report protocol.ExpectReport
	// RunFailed says that the run's own setup or script failed, which no client can take back.
	RunFailed bool
	// Fence is where the latest script or program began, from which a client's checks count events.
	Fence         observe.Tally
	Invariants    []*watch
	Goal          *watch // nil once it is reached
	FirstEvidence *protocol.Evidence
	Started       time.Time

	game    *observe.Game
	clock   *Clock
	files   *Files
	options Options
}

// watch is an expectation that is checked after every tick, and counts once.
type watch struct {
	What  expect.Expectation
	Fence observe.Tally
	Role  scriptRole
	Last  protocol.ExpectResult // with no Status until it has been checked
}

func newChecks(game *observe.Game, clock *Clock, files *Files, options Options) *Checks {
	c := &Checks{Started: time.Now(), game: game, clock: clock, files: files, options: options}
	c.TakeReport()
	return c
}

// Evaluate checks an expectation now, without counting it. A provisional check is one that will be
// made again if it fails.
func (c *Checks) Evaluate(
	ctx context.Context, what expect.Expectation, fence observe.Tally, provisional bool,
) protocol.ExpectResult {
	pictures := references{c.game, c.files, c.options.Update, provisional}
	result := what.Check(ctx, c.game.Subject(fence, pictures))
	result.Tick = c.clock.Status.Tick
	return result
}

// Expect checks a client's expectation, and counts it.
func (c *Checks) Expect(ctx context.Context, what expect.Expectation) protocol.ExpectResult {
	result := c.Evaluate(ctx, what, c.Fence, false)
	c.record(ctx, result, sentScript)
	return result
}

// TakeReport hands over the results so far.
func (c *Checks) TakeReport() protocol.ExpectReport {
	report := c.Report
	c.Report = protocol.ExpectReport{Results: []protocol.ExpectResult{}}
	return report
}

// record makes a result count towards the run's.
func (c *Checks) record(ctx context.Context, result protocol.ExpectResult, from scriptRole) {
	if result.Status == protocol.Unchecked && c.options.Strict {
		result.Status, result.Reason = protocol.Fail, "it needed a renderer, and there is none"
	}
	count := &c.Report.Passed
	switch result.Status {
	case protocol.Unchecked:
		count = &c.Report.Unchecked
	case protocol.Fail:
		count = &c.Report.Failed
		c.RunFailed = c.RunFailed || from != sentScript
		c.explain(ctx, result)
	}
	*count++
	if *count <= maxResults {
		c.Report.Results = append(c.Report.Results, result)
	}
}

// explain logs a failure and, in a playtest, keeps the evidence of the first.
func (c *Checks) explain(ctx context.Context, result protocol.ExpectResult) {
	subject := "expectation"
	if result.Kind == answers.KindStep || result.Kind == answers.KindGoal {
		subject = result.Kind
	}
	if c.options.Playtest && c.FirstEvidence == nil {
		evidence := Gather(ctx, c.game, c.clock, c.files)
		simulated := float64(result.Tick) / float64(c.game.Kernel.Settings.TickRate)
		evidence.Headline = subject + " failed: " + result.Reason
		evidence.PredicateSource = result.Expect
		evidence.Elapsed = expect.Elapsed(evidence.Liveness, simulated, time.Since(c.Started))
		c.FirstEvidence = evidence
	}
	if result.Kind == answers.KindStep { // so that the summary's warnings hold all that the run complained of
		c.game.Kernel.Log.Warn(fmt.Sprintf("%s, at tick %d: %s", result.Expect, result.Tick, result.Reason))
		return
	}
	c.game.Kernel.Log.Error(subject + " " + result.String())
}

// watches returns the invariants and the goal.
func (c *Checks) watches() []*watch {
	if c.Goal == nil {
		return c.Invariants
	}
	return append(slices.Clip(c.Invariants), c.Goal)
}

func (c *Checks) countsEvents() bool {
	return slices.ContainsFunc(c.watches(), func(w *watch) bool { return w.What.CountsEvents() })
}

// skipTo says that the world has jumped to a tick, rather than run to it.
func (c *Checks) skipTo(tick uint64) {
	for _, w := range c.watches() {
		w.Last.Tick = tick
	}
}

func (c *Checks) refresh(ctx context.Context, w *watch, provisional bool) {
	at := w.Last.At
	w.Last = c.Evaluate(ctx, w.What, w.Fence, provisional)
	w.Last.At = at
}

// afterTick counts the invariants that have stopped passing, and the goal once it has stopped failing.
func (c *Checks) afterTick(ctx context.Context) {
	for _, w := range c.watches() {
		if w.Last.Tick != c.clock.Status.Tick {
			c.refresh(ctx, w, w == c.Goal)
		}
	}
	c.Invariants = slices.DeleteFunc(c.Invariants, func(w *watch) bool {
		ended := w.Last.Status == protocol.Fail || w.Last.Status == protocol.Unchecked
		if ended {
			c.record(ctx, w.Last, w.Role)
		}
		return ended
	})
	if c.Goal != nil && (c.Goal.Last.Status == protocol.Pass || c.Goal.Last.Status == protocol.Unchecked) {
		c.settleGoal(ctx)
	}
}

func (c *Checks) settleGoal(ctx context.Context) {
	result := c.Goal.Last
	result.Kind = answers.KindGoal
	if result.Status == protocol.Fail {
		result.Reason = fmt.Sprintf("it was not reached by tick %d, where %s", result.Tick, result.Reason)
	}
	c.Goal = nil
	c.record(ctx, result, mainScript)
}

// settle counts whatever is still being watched at the end of the run.
func (c *Checks) settle(ctx context.Context) {
	c.afterTick(ctx)
	for _, w := range c.Invariants {
		if w.Last.Status == "" {
			c.refresh(ctx, w, false)
		}
		c.record(ctx, w.Last, w.Role)
	}
	if c.Goal != nil {
		c.refresh(ctx, c.Goal, false)
		c.settleGoal(ctx)
	}
}

// OutOfTime adds to a failure that it was waited for.
func OutOfTime(result protocol.ExpectResult, budget uint64) protocol.ExpectResult {
	if result.Status == protocol.Fail {
		result.Reason = fmt.Sprintf("after %d ticks of waiting, %s", budget, result.Reason)
	}
	return result
}
