package peer

import (
	"context"
	"errors"
	"time"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
)

const (
	// networkWait is how long Pace waits for the network when it cannot run a tick that is due.
	networkWait = 5 * time.Millisecond
	// conductorWait is how long it waits for the other places of a playtest, before it lets the kernel ask again.
	conductorWait = 200 * time.Millisecond
)

// pacing is what the plugin remembers from one Pace to the next.
type pacing struct {
	news      plugins.Progress // that the session has yet to be told
	asked     bool             // the kernel has come back since the last plan, so the news is of that plan
	confirmed uint64           // by the last plan
	stalled   time.Duration    // until when a script has frozen this peer

	// On simulated time:
	simulated bool
	owed      *plugins.Plan // a frame that the kernel has yet to run
	ticked    bool          // a tick has run since the last plan
	hurry     bool          // the next tick belongs to the same frame
	midFrame  bool          // the other places have yet to end this frame
	moved     time.Duration // when a tick was last planned
}

func (p *pacing) note(progress plugins.Progress) {
	p.asked = true
	p.news.Tick = progress.Tick
	p.news.Hashes = append(p.news.Hashes, progress.Hashes...)
	p.news.Refused = errors.Join(p.news.Refused, progress.Refused)
	if progress.Ran {
		p.news.Ran = true
		p.news.Record = progress.Record
		p.ticked = true
	}
	if progress.Ran || progress.Waited {
		p.owed = nil
	}
}

// nothing is the plan that changes nothing.
func (p *pacing) nothing() plugins.Plan { return plugins.Plan{Confirmed: p.confirmed} }

// stuck reports whether a plan leaves the kernel without what it is waiting for.
func stuck(plan plugins.Plan, progress plugins.Progress) bool {
	if plan.Load != nil || plan.Turn != nil || plan.Free {
		return false
	}
	return progress.MayRun || progress.Awaited && plan.Confirmed < progress.Tick
}

// Pace says what may run next.
func (p *plugin) Pace(ctx context.Context, progress plugins.Progress) (plugins.Plan, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pacing.note(progress)
	if p.pacing.simulated {
		return p.paceSimulated(ctx, progress)
	}
	p.report()
	p.serveRequests(ctx)
	if p.network.Now() < p.pacing.stalled {
		time.Sleep(networkWait)
		return p.pacing.nothing(), nil
	}
	plan := p.plan(progress)
	if stuck(plan, progress) && len(plan.Rollback) == 0 {
		plan = p.awaitPlan(ctx, plan, progress)
	}
	// Frames of waiting come by the clock, so a run that keeps to none has none, and is the same every time.
	plan.Wait = p.kernel.Settings.Paced && stuck(plan, progress)
	return p.conclude(ctx, plan, progress)
}

// awaitPlan plans again on each arrival, for a moment, until there is something to do.
func (p *plugin) awaitPlan(ctx context.Context, plan plugins.Plan, progress plugins.Progress) plugins.Plan {
	ctx, cancel := context.WithTimeout(ctx, networkWait)
	defer cancel()
	for stuck(plan, progress) && len(plan.Rollback) == 0 && p.network.Wait(ctx) {
		plan = p.plan(progress)
	}
	return plan
}

// paceSimulated is Pace on a playtest's time. The kernel may ask at any moment, and more often on a slow machine, so
// the session hears of it only when a frame is wanted or a tick awaited, which happens alike in every run.
func (p *plugin) paceSimulated(ctx context.Context, progress plugins.Progress) (plugins.Plan, error) {
	pacing := &p.pacing
	switch owed := pacing.owed; {
	case !progress.MayRun && !progress.Awaited:
		return pacing.nothing(), nil
	case owed != nil && (progress.MayRun || owed.Wait):
		return *owed, nil
	case !pacing.midFrame:
		p.report()
		p.serveRequests(ctx)
	}
	sameFrame := pacing.hurry || pacing.ticked && !progress.MayRun
	if !sameFrame && !p.endFrame(ctx) {
		return pacing.nothing(), nil
	}
	pacing.ticked, pacing.hurry, pacing.owed = false, false, nil
	now := p.network.Now()
	if now < pacing.stalled {
		return pacing.nothing(), nil
	}
	plan := p.plan(progress)
	if !stuck(plan, progress) {
		pacing.moved = now
	}
	plan.Wait = now-pacing.moved >= noticeable
	pacing.hurry = plan.Hurry
	plan.Paced, plan.Hurry, plan.Slip = false, false, 0
	if plan.Turn != nil || plan.Free && progress.MayRun || plan.Wait {
		pacing.owed = &plugins.Plan{Turn: plan.Turn, Free: plan.Free, Wait: plan.Wait, Confirmed: plan.Confirmed}
	}
	return p.conclude(ctx, plan, progress)
}

// endFrame waits for a while for the other places to end this frame too, and reports whether they have.
func (p *plugin) endFrame(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, conductorWait)
	defer cancel()
	p.pacing.midFrame = !p.network.Wait(ctx)
	return !p.pacing.midFrame
}

// report tells the session what the kernel has done with the last plan, if the kernel has said.
func (p *plugin) report() {
	if !p.pacing.asked {
		return
	}
	if room := p.membership; room != nil {
		room.session.Report(p.network.Now(), p.pacing.news)
	}
	p.pacing.news = plugins.Progress{Tick: p.pacing.news.Tick}
}

// plan takes in what has arrived, and asks the session.
func (p *plugin) plan(progress plugins.Progress) plugins.Plan {
	p.pacing.asked = false
	room := p.membership
	if room == nil {
		return plugins.Plan{Free: true, Confirmed: progress.Tick}
	}
	room.receive()
	return room.session.Plan(p.network.Now(), progress)
}

// conclude tells the game the news, and acts on a membership that has failed.
func (p *plugin) conclude(ctx context.Context, plan plugins.Plan, progress plugins.Progress) (plugins.Plan, error) {
	p.pacing.confirmed = plan.Confirmed
	room := p.membership
	if room == nil {
		p.game.notifyOffline(ctx)
		return plan, p.saveCursor(ctx, cursor{})
	}
	p.game.notify(ctx, room.describe())
	if plan.Load == nil { // an event would not outlast the jump
		p.game.deliver(ctx, room.takeMessages())
		p.desync.update(ctx, p.kernel, room.session)
	}
	switch err := room.err(); {
	case err == nil:
	case errors.Is(err, session.ErrOver) && room.bound:
		p.kernel.Log.Info(err.Error())
		plan.Confirmed = progress.Tick
		return plan, p.kernel.Quit(ctx)
	case room.bound:
		plan.End = err
	default:
		p.fail(err)
	}
	return plan, p.saveCursor(ctx, cursor{room.join, room.bound, room.session.Seating()})
}

// fail leaves a room that the game chose. A player's slip, such as a wrong code, is nothing to warn of.
func (p *plugin) fail(why error) {
	p.leave(why)
	if code := p.game.offline.Code; code == online.CodeNoRoom || code == online.CodeLocked {
		p.kernel.Log.Info(why.Error())
	} else {
		p.kernel.Log.Warn("left the room: " + why.Error())
	}
}
