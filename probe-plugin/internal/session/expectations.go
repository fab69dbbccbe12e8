package session

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// maxResults is how many results a report lists of each verdict.
const maxResults = 1000

// invariant is an expectation that is checked after every tick. It counts once:
// where it first does not pass, or else at the end of the run.
type invariant struct {
	What  expect.Expectation
	Fence tally
	Last  protocol.ExpectResult // with no Status until a tick has run
}

// since returns the game as seen by a script that began at a fence.
func (s *Session) since(fence tally) subject { return subject{Session: s, fence: fence} }

// check evaluates an expectation for a step at a time, or for a client.
func (s subject) check(ctx context.Context, e expect.Expectation, at *float64) protocol.ExpectResult {
	result := e.Check(ctx, s)
	result.Tick, result.At = s.status.Tick, at
	return result
}

// record makes a result count towards the run's.
func (s *Session) record(ctx context.Context, result protocol.ExpectResult) {
	report := &s.Expectations
	count := map[protocol.Verdict]*int{protocol.Pass: &report.Passed, protocol.Fail: &report.Failed, protocol.Unchecked: &report.Unchecked}[result.Status]
	if *count++; *count <= maxResults {
		report.Results = append(report.Results, result)
	}
	if result.Status != protocol.Fail {
		return
	}
	if s.config.Playtest && s.Evidence == nil {
		s.Evidence = s.evidence(ctx)
		s.Evidence.Headline, s.Evidence.PredicateSource = "expectation failed: "+result.Reason, result.Expect
		s.Evidence.Elapsed = expect.Elapsed(s.Evidence.Liveness, float64(result.Tick)/float64(s.kernel.Settings.TickRate), time.Since(s.Started))
	}
	s.kernel.Log.Error("expectation " + result.String())
}

func (s *Session) actExpect(ctx context.Context, c cue) error {
	e, err := expect.Parse(c.Rest(0))
	if err == nil {
		s.record(ctx, s.since(c.run.Fence).check(ctx, e, &c.At))
	}
	return err
}

func (s *Session) actInvariant(_ context.Context, c cue) error {
	e, err := expect.Parse(c.Rest(0))
	if err == nil {
		s.Invariants = append(s.Invariants, invariant{e, c.run.Fence, protocol.ExpectResult{Tick: s.status.Tick, At: &c.At}})
	}
	return err
}

func (s *Session) checkInvariants(ctx context.Context) {
	for i := range s.Invariants {
		if inv := &s.Invariants[i]; inv.Last.Tick != s.status.Tick {
			inv.Last = s.since(inv.Fence).check(ctx, inv.What, inv.Last.At)
		}
	}
	s.Invariants = slices.DeleteFunc(s.Invariants, func(inv invariant) bool {
		ended := inv.Last.Status == protocol.Fail || inv.Last.Status == protocol.Unchecked
		if ended {
			s.record(ctx, inv.Last)
		}
		return ended
	})
}

func (s *Session) actUntil(ctx context.Context, c cue) error {
	budget, e, err := expect.ParseUntil(c.Args)
	if err != nil {
		return err
	}
	r, now := c.run, s.now()-c.run.Origin
	if r.Wait == nil {
		r.Wait = &wait{Began: now, Rush: r.Role == setupScript}
	}
	waited := now - r.Wait.Began
	game := subject{s, r.Fence, waited < int64(budget)}
	result := game.check(ctx, e, &c.At)
	if result.Status == protocol.Fail && game.provisional {
		r.Wait.Again = now + 1
		return nil
	}
	r.Wait, r.Origin = nil, r.Origin+waited
	s.record(ctx, outOfTime(result, budget))
	return nil
}

func outOfTime(result protocol.ExpectResult, budget uint64) protocol.ExpectResult {
	if result.Status == protocol.Fail {
		result.Reason = fmt.Sprintf("after %d ticks of waiting, %s", budget, result.Reason)
	}
	return result
}

// settle accounts, at the end of the run, for whatever is still under way.
func (s *Session) settle(ctx context.Context) {
	s.checkInvariants(ctx)
	for _, inv := range s.Invariants {
		if inv.Last.Status == "" {
			inv.Last = s.since(inv.Fence).check(ctx, inv.What, inv.Last.At)
		}
		s.record(ctx, inv.Last)
	}
	left := 0
	for _, r := range s.Scripts {
		for i, step := range r.steps[r.Next:] {
			left++
			waiting := i == 0 && r.Wait != nil
			if checks := slices.Contains([]string{"expect", "invariant", "until"}, step.Action); checks && (waiting || s.config.Playtest) {
				s.record(ctx, protocol.ExpectResult{
					Tick: s.status.Tick, At: &step.At, Expect: step.Rest(0), Kind: step.Action, Status: protocol.Fail,
					Reason: "the run ended before this step was done",
				})
			}
		}
	}
	if left > 0 && s.Quit == nil {
		s.warn(fmt.Errorf("the run ended at tick %d with %d script steps still to run", s.status.Tick, left))
	}
}

type expectParams struct {
	What expect.Expectation `json:"what"`
}

func (s *Session) expect(ctx context.Context, p expectParams) (protocol.ExpectResult, error) {
	result := s.since(s.Fence).check(ctx, p.What, nil)
	s.record(ctx, result)
	return result, nil
}

func (s *Session) expectations(context.Context, none) (report protocol.ExpectReport, _ error) {
	report, s.Expectations = s.Expectations, emptyReport()
	return report, nil
}
