package loop

import (
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
)

const (
	// pacePoll is how often a pacer is asked while no tick is due.
	pacePoll = 4 * time.Millisecond
	// quitPatience is how long after its last tick a player who quits waits for the room to confirm it.
	quitPatience = 500 * time.Millisecond
)

// Pacer asks a plugin for its plan, and reports false if the plugin has failed.
// It may call the loop meanwhile, but not pump it.
type Pacer func(contract.Progress) (plan contract.Plan, ok bool)

// pacing is the loop's side of the pace role: netcode asks, and the loop acts.
type pacing struct {
	progress     contract.Progress // what the pacer has yet to be told
	answered     span.Time         // when it last did; 0 until the pump after that tells the time
	ticked       span.Time         // when it last had a tick run
	nextWait     span.Time         // when a frame of waiting may next run
	paced, hurry bool
	room         *room // nil while ticks run freely
}

func (p *pacing) hasNews() bool { return p.progress.Ran || p.progress.Refused != nil }

// certain returns the first tick whose step may yet be rolled back.
func (p *pacing) certain() uint64 {
	if p.room == nil {
		return contract.Never
	}
	return p.room.confirmed
}

// nextTurn returns when to ask the pacer, given when the next tick is due.
func (p *pacing) nextTurn(now, due span.Time) span.Time {
	if p.answered == 0 {
		p.answered = now
	}
	switch {
	case p.hasNews(), p.progress.Awaited:
		return now
	case due.Sub(now) < pacePoll: // a poll might make the tick late
		return due
	}
	return p.answered.Add(pacePoll)
}

func (l *Loop) confirmed() bool { return l.tick <= l.pacing.certain() }

// awaitConfirmed is confirmed for someone who waits for that, which the pacer is then told.
func (l *Loop) awaitConfirmed() bool {
	l.pacing.progress.Awaited = !l.confirmed()
	return l.confirmed()
}

// pace asks the pacer, if it is time to, and carries out its plan.
func (l *Loop) pace(pacer Pacer, now, due span.Time, paced bool) (next span.Time) {
	p := &l.pacing
	if next := p.nextTurn(now, due); next > now {
		return next
	}
	progress := p.progress
	progress.Tick = l.tick
	progress.MayRun = due <= now
	progress.Awaited = progress.Awaited && !l.confirmed()
	p.progress, p.answered = contract.Progress{}, 0
	plan, ok := pacer(progress)
	if !ok || l.ended {
		return now
	}
	p.paced, p.hurry = plan.Paced, plan.Hurry
	l.clock.slip(plan.Slip)
	if err := l.correct(plan); err != nil {
		l.End(err)
	}
	// The loop has been called meanwhile, so the gates may have shut.
	g := l.gates(l.Settle())
	mayRun := progress.MayRun && g.ticks > 0
	switch {
	case l.ended || p.progress.Refused != nil:
	case mayRun && plan.Turn != nil && plan.Turn.Tick == l.tick:
		if p.room == nil {
			l.enterRoom(plan.Confirmed)
		}
		p.progress.Record, p.progress.Ran = l.advance(g, plan.Turn, now, paced)
	case mayRun && plan.Free:
		l.leaveRoom()
		_, p.progress.Ran = l.advance(g, nil, now, paced)
	case plan.Wait && (mayRun || progress.Awaited && !l.confirmed() && !g.closed):
		p.progress.Waited = l.wait(now)
	}
	if p.progress.Ran {
		p.ticked = now
		p.nextWait = now.Add(2 * l.clock.period) // a tick that is late by less than a frame is not waited for
	}
	return now
}

// wait runs a frame without the step, if one is due, and reports whether it did. The frame is an
// edit, so the journal has it like any other. It takes the place of a tick on the clock.
func (l *Loop) wait(now span.Time) bool {
	p, period := &l.pacing, l.clock.period
	if l.config.Paced && now < p.nextWait || l.crashes.stopped != nil {
		return false
	}
	p.nextWait = max(p.nextWait, now.Add(-period/2)).Add(period)
	if l.clock.due <= now {
		l.clock.slip(period)
	}
	if !l.applyDevices(Idle, now) {
		return false
	}
	l.Edit(contract.EditWait, nil) // which a game may refuse
	l.members.waited()
	return true
}

// correct carries out the part of a plan that is about the past.
func (l *Loop) correct(plan contract.Plan) error {
	if plan.Load != nil {
		l.pacing.progress.Refused = l.load(plan.Load)
		if l.pacing.progress.Refused != nil {
			return nil
		}
	}
	if len(plan.Rollback) > 0 {
		if err := l.rollback(plan.Rollback); err != nil {
			return err
		}
	}
	if r := l.pacing.room; r != nil {
		r.confirmed = max(r.confirmed, plan.Confirmed)
		if news := l.ledger.Settle(r.confirmed); news != nil {
			l.publish(news)
		}
	}
	return plan.End
}
