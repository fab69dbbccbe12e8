package session

import (
	"context"
	"fmt"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Player runs ticks, and the agenda's steps as they fall due.
type Player struct {
	game    *observe.Game
	clock   *Clock
	agenda  *Agenda
	actions *Actions
	checks  *Checks
	editor  *Editor
	cursor  *cursor
	alone   bool // no clock, client or peer has a say in when ticks run
}

func newPlayer(s *Session) *Player {
	return &Player{
		game: s.Game, clock: s.Clock, agenda: s.Agenda, actions: s.Actions, checks: s.Checks, editor: s.Editor,
		cursor: s.cursor,
	}
}

// Schedule starts a client's script now, and warns of the steps that are bound to fail.
func (p *Player) Schedule(ctx context.Context, source string) (answers.Scheduled, error) {
	steps, err := expect.ParseScript(source)
	if err != nil {
		return answers.Scheduled{}, err
	}
	known, err := p.actions.Usages(ctx)
	if err != nil {
		return answers.Scheduled{}, err
	}
	now := p.clock.Status.Tick
	report := answers.Scheduled{Scheduled: len(steps), UntilTick: now, Warnings: []string{}}
	vet := p.actions.vetter(known)
	for _, step := range steps {
		report.UntilTick = now + step.Ticks(p.agenda.rate)
		if err := vet(step); err != nil {
			report.Warnings = append(report.Warnings, err.Error())
		}
	}
	return report, p.start(&run{Source: source, steps: steps})
}

// start puts a script on the agenda, with its time 0 and its fence now.
func (p *Player) start(r *run) error {
	p.checks.Fence = p.game.Events.Tally()
	r.Origin, r.Fence = p.clock.now(), p.checks.Fence
	return p.agenda.add(r)
}

// nextStop returns the next tick at which the world must be held, if any.
func (p *Player) nextStop() (tick uint64, held bool) {
	now := p.clock.Status.Tick
	tick, held = p.agenda.NextDue()
	stopBy := func(latest uint64) {
		if !held || latest < tick {
			tick, held = latest, true
		}
	}
	if len(p.checks.watches()) > 0 {
		stopBy(now + 1)
	}
	if end := p.clock.ReplayEnd; end != nil && *end > now {
		stopBy(*end)
	}
	return tick, held
}

// Advance does what is due, then runs a number of ticks, and any more that a
// step asks for, stopping wherever something is due. When there is an each, it is
// called after every tick, and ends the advance by returning false.
func (p *Player) Advance(ctx context.Context, ticks uint64, each func() bool) error {
	for {
		if err := p.runDue(ctx); err != nil {
			return err
		}
		stride := p.stride(ticks)
		if stride == 0 || p.clock.Over() {
			return nil
		}
		if each != nil && ticks > 0 {
			stride = 1
		}
		from := p.clock.Status.Tick
		if err := p.clock.take(p.game.Kernel.Advance(ctx, stride, false)); err != nil {
			return err
		}
		if p.clock.Status.Tick == from { // at the run's last tick
			return nil
		}
		ticks -= min(ticks, stride)
		if each != nil && !each() {
			ticks, each = 0, nil
		}
		if err := p.cursor.saveIfStale(ctx); err != nil {
			return err
		}
	}
}

// stride returns how many ticks to run at once, when a caller wants some more.
func (p *Player) stride(wanted uint64) uint64 {
	status := p.clock.Status
	stride := max(wanted, p.agenda.rushed(p.clock.now()))
	stop, held := p.nextStop()
	if !held {
		return stride
	}
	if stop == status.Tick+1 && p.alone && !status.Paused && p.agenda.Pending() > 0 {
		return 1 // cheaper than to let go, and be woken a tick later
	}
	return min(stride, stop-status.Tick)
}

// runDue checks what is watched and runs the steps that are due, the longest due first.
func (p *Player) runDue(ctx context.Context) error {
	if stop, held := p.nextStop(); p.clock.Status.InRoom && held && stop <= p.clock.Status.Tick {
		if err := p.clock.await(ctx); err != nil {
			return err
		}
	}
	p.checks.afterTick(ctx)
	if err := p.sendQueued(ctx); err != nil {
		return err
	}
	for p.clock.Quit == nil {
		p.agenda.dropFinished()
		if !p.agenda.Begun && p.agenda.Pending() == 0 {
			if err := p.beginMain(); err != nil {
				return err
			}
		}
		r := p.agenda.first()
		if r == nil || r.due(p.agenda.rate) > p.clock.now() {
			break
		}
		if err := p.step(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

// sendQueued sends the events that steps of earlier ticks left for this one.
func (p *Player) sendQueued(ctx context.Context) error {
	queued := len(p.agenda.Devices.Queue)
	err := p.actions.inputs.flush(ctx)
	if err != nil || len(p.agenda.Devices.Queue) == queued {
		return err
	}
	p.editor.mayRepeat = false
	return p.cursor.save(ctx)
}

func (p *Player) beginMain() error {
	p.agenda.Begun = true
	err := p.start(&run{Role: mainScript, steps: p.agenda.main})
	if goal := p.agenda.goal; goal != nil {
		p.checks.Goal = &watch{What: *goal, Fence: p.checks.Fence, Role: mainScript}
		p.checks.Goal.Last.Tick = p.clock.Status.Tick
	}
	return err
}

// step runs a script's next step. One that goes wrong counts as a failed check.
func (p *Player) step(ctx context.Context, r *run) error {
	c, wasWaiting := cue{r.steps[r.Next], r}, r.Wait != nil
	defer p.game.Kernel.Spans().Begin(c.Action).End()
	err := p.actions.run(ctx, c)
	if err != nil && fault.Code(err) != plugins.CodeGameFailed { // which the kernel reports
		p.fail(ctx, c.Step, r.Role, err)
	}
	p.editor.mayRepeat = false
	if r.Wait == nil {
		r.Next++
	}
	if p.clock.Quit != nil || wasWaiting && r.Wait != nil { // the kernel may be stopping; nothing is new
		return nil
	}
	return p.cursor.save(ctx)
}

func (p *Player) fail(ctx context.Context, step script.Step, role scriptRole, why error) {
	p.checks.record(ctx, protocol.ExpectResult{
		Tick: p.clock.Status.Tick, At: &step.At, Expect: step.Call(), Kind: answers.KindStep,
		Status: protocol.Fail, Reason: why.Error(),
	}, role)
}

// settle fails, at the end of the run, each check that was never reached, and each step that could
// never have run.
func (p *Player) settle(ctx context.Context) {
	if p.agenda.Begun && p.agenda.Pending() == 0 {
		return
	}
	tick := p.clock.Status.Tick
	known, unknowable := p.actions.Usages(ctx)
	vet := p.actions.vetter(known)
	left := 0
	for step, role := range p.agenda.unreached {
		check, checks, _ := expect.CheckOf(step)
		unreached := protocol.ExpectResult{
			Tick: tick, At: &step.At, Kind: step.Action, Status: protocol.Fail,
			Reason: "the run ended before this step was done",
		}
		switch {
		case checks:
			unreached.Expect = check.What.String()
			p.checks.record(ctx, unreached, role)
		case step.Action == actionAwaitGoal && !p.agenda.Begun:
			unreached.Expect, unreached.Kind = p.agenda.goal.String(), answers.KindGoal
			p.checks.record(ctx, unreached, role)
		case step.Action == actionAwaitGoal:
			continue
		case unknowable == nil && vet(step) != nil:
			p.fail(ctx, step, role, vet(step))
		}
		left++
	}
	if left > 0 && p.clock.Quit == nil {
		p.game.Kernel.Log.Warn(fmt.Sprintf("the run ended at tick %d with %d script steps still to run", tick, left))
	}
}
