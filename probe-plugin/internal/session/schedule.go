package session

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// maxScripts is how many scripts may be under way at once.
const maxScripts = 256

// scriptRole says where a script came from, and so where its steps are found again.
type scriptRole uint8

const (
	sentScript scriptRole = iota // by a client, or by another step
	setupScript
	mainScript
)

// run is a script under way. Its times are ticks since Origin.
type run struct {
	Role   scriptRole
	Source string // of a sentScript
	Origin int64  // moves with a restore, and by what an until waited
	Next   int    // the step to run, or that is waiting
	Wait   *wait
	Fence  tally

	steps []script.Step
}

// wait is the state of a step that takes time, and asks to be run again.
type wait struct {
	Began, Again int64
	Rush         bool // the ticks until then run at once, even when paused
}

// cue is a step about to be run.
type cue struct {
	script.Step
	run *run
}

func (r *run) finished() bool { return r.Next >= len(r.steps) }

// due returns the tick at which the script next has something to do.
func (r *run) due(rate int) int64 {
	if r.Wait != nil {
		return r.Origin + r.Wait.Again
	}
	return r.Origin + int64(r.steps[r.Next].Ticks(rate))
}

func (s *Session) now() int64 { return int64(s.status.Tick) }

// schedule starts a script whose time 0 is a tick.
func (s *Session) schedule(r *run, origin int64) error {
	if len(s.Scripts) >= maxScripts {
		return fault.New("script-limit", "%d scripts are under way already", maxScripts).Fix("let some finish, or join them into one")
	}
	r.Origin, r.Fence = origin, s.events.tally()
	if !r.finished() {
		s.Scripts = append(s.Scripts, r)
	}
	return nil
}

// nextStep returns the tick at which a script next has something to do, if one has.
func (s *Session) nextStep() (tick uint64, pending bool) {
	for _, r := range s.Scripts {
		if r.finished() {
			continue
		}
		if due := uint64(max(r.due(s.kernel.Settings.TickRate), 0)); !pending || due < tick {
			tick, pending = due, true
		}
	}
	return tick, pending
}

// nextStop returns the next tick at which the world must be held, if any.
func (s *Session) nextStop() (tick uint64, held bool) {
	tick, held = s.nextStep()
	if len(s.Invariants) > 0 && (!held || tick > s.status.Tick) {
		return s.status.Tick + 1, true
	}
	return tick, held
}

// advance does what is due, then runs a number of ticks, and any more that a
// step asks for, stopping wherever something is due. When there is an each, it is
// called after every tick, and ends the advance by returning false.
func (s *Session) advance(ctx context.Context, ticks uint64, each func() bool) error {
	for {
		if err := s.runDue(ctx); err != nil {
			return err
		}
		stride := ticks
		for _, r := range s.Scripts {
			if r.Wait != nil && r.Wait.Rush {
				stride = max(stride, uint64(r.Origin+r.Wait.Again-s.now()))
			}
		}
		from := s.status.Tick
		if stop, held := s.nextStop(); held && stop == from+1 && s.alone && !s.status.Paused && len(s.Scripts) > 0 {
			stride = 1 // cheaper than to let go, and be woken a tick later
		} else if held {
			stride = min(stride, stop-from)
		}
		if stride == 0 || s.over() {
			return nil
		}
		if each != nil && ticks > 0 {
			stride = 1
		}
		status, err := s.kernel.Advance(ctx, stride, false)
		if err != nil || status.Tick == from { // at the run's last tick
			return err
		}
		s.status, ticks = status, ticks-min(ticks, stride)
		if each != nil && !each() {
			ticks, each = 0, nil
		}
		if time.Since(s.saved) > saveDelay {
			if err := s.checkpoint(ctx); err != nil {
				return err
			}
		}
	}
}

// runDue checks the invariants and runs the steps that are due, the longest due first.
func (s *Session) runDue(ctx context.Context) (err error) {
	if stop, held := s.nextStop(); s.status.InRoom && held && stop <= s.status.Tick {
		if s.status, err = s.kernel.Await(ctx); err != nil { // until the tick is confirmed
			return err
		}
	}
	s.checkInvariants(ctx)
	for s.Quit == nil {
		s.Scripts = slices.DeleteFunc(s.Scripts, (*run).finished)
		if !s.Begun && len(s.Scripts) == 0 {
			s.Begun, s.Fence = true, s.events.tally()
			if err := s.schedule(&run{Role: mainScript, steps: s.main}, s.now()); err != nil {
				return err
			}
		}
		r := s.firstDue()
		if r == nil {
			break
		}
		if err := s.step(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) firstDue() (first *run) {
	earliest := s.now() + 1
	for _, r := range s.Scripts {
		if due := r.due(s.kernel.Settings.TickRate); due < earliest {
			first, earliest = r, due
		}
	}
	return first
}

// step runs a script's next step. What goes wrong in it is a warning, unless the probe is strict.
func (s *Session) step(ctx context.Context, r *run) error {
	c, waiting := cue{r.steps[r.Next], r}, r.Wait != nil
	defer s.kernel.Spans().Begin(c.Action).End()
	err := s.act(ctx, c)
	switch {
	case err == nil || fault.Code(err) == plugins.CodeGameFailed:
	case s.config.Strict:
		s.record(ctx, protocol.ExpectResult{Tick: uint64(s.now()), At: &c.At, Expect: c.Call(), Kind: "step", Status: protocol.Fail, Reason: err.Error()})
	default:
		s.warn(fmt.Errorf("%s, at tick %d: %w", c.Call(), s.now(), err))
	}
	if s.unsure = false; r.Wait == nil {
		r.Next++
	}
	if s.Quit != nil || waiting && r.Wait != nil { // the kernel may be stopping; nothing is new
		return nil
	}
	return s.checkpoint(ctx)
}

// jumped takes the status after a restore or a seek. Steps keep their delays.
func (s *Session) jumped(status plugins.Status, err error) error {
	if err != nil {
		return err
	}
	by := int64(status.Tick) - s.now()
	for _, r := range s.Scripts {
		r.Origin += by
	}
	for i := range s.Invariants {
		s.Invariants[i].Last.Tick = status.Tick
	}
	s.TypedUntil, s.status = s.TypedUntil+by, status
	return nil
}

func (s *Session) commands(ctx context.Context, p struct {
	Script string `json:"script"`
}) (protocol.Scheduled, error) {
	steps, err := expect.ParseScript(p.Script)
	if err != nil {
		return protocol.Scheduled{}, err
	}
	usages, err := s.usages(ctx)
	if err != nil {
		return protocol.Scheduled{}, err
	}
	report := protocol.Scheduled{Scheduled: len(steps), UntilTick: s.status.Tick, Warnings: []string{}}
	for _, step := range steps {
		report.UntilTick = s.status.Tick + step.Ticks(s.kernel.Settings.TickRate)
		if !slices.ContainsFunc(usages, func(u inspect.Usage) bool { return u.Name == step.Action }) {
			report.Warnings = append(report.Warnings, unknownAction(step.Action, usages).Error())
		}
	}
	s.Fence = s.events.tally()
	return report, s.schedule(&run{Source: p.Script, steps: steps}, s.now())
}
