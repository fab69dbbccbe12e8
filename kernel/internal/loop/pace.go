package loop

import (
	"context"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// pacePoll is how often a pacer is asked while no tick is due.
const pacePoll = 4 * time.Millisecond

// Pacer asks a plugin for its plan. It returns nil if the plugin has failed.
type Pacer func(*wire.Progress) *wire.Plan

// pacing is the loop's side of the pace role: netcode asks, and the loop acts.
type pacing struct {
	progress     wire.Progress // what the pacer has yet to be told
	asked        time.Time
	paced, hurry bool
	room         *room // nil while ticks run freely
}

// room is a stretch of ticks that run on turns.
type room struct {
	confirmed uint64
	kept      [plugins.RollbackWindow]struct {
		tick   uint64
		shared []byte
	}
}

func (p *pacing) hasNews() bool { return p.progress.Ran || p.progress.Refused != nil }

// certain returns the first tick whose step may yet be rolled back.
func (p *pacing) certain() uint64 {
	if p.room == nil {
		return Never
	}
	return p.room.confirmed
}

func (r *room) snapshot(tick uint64) []byte {
	if r == nil || r.kept[tick%plugins.RollbackWindow].tick != tick {
		return nil
	}
	return r.kept[tick%plugins.RollbackWindow].shared
}

func (l *Loop) confirmed() bool { return l.tick <= l.pacing.certain() }

// pace asks the pacer, if it is time to, and carries out its plan. The next tick is due after wait.
func (l *Loop) pace(pacer Pacer, wait time.Duration, paced bool) {
	p := &l.pacing
	if wait > 0 && !p.hasNews() {
		if poll := pacePoll - time.Since(p.asked); poll > 0 || wait < pacePoll {
			l.sleep(min(wait, max(poll, time.Millisecond)))
			return
		}
	}
	progress := &wire.Progress{Tick: l.tick, MayRun: wait <= 0, Ran: p.progress.Ran, Record: p.progress.Record, Hashes: p.progress.Hashes, Refused: p.progress.Refused}
	p.progress.Reset()
	plan := l.consult(pacer, progress)
	if p.asked = time.Now(); plan == nil || l.ended {
		return
	}
	p.paced, p.hurry = plan.Paced, plan.Hurry
	l.clock.slip(time.Duration(plan.Slip))
	if err := l.correct(plan); err != nil {
		l.err, l.ended = err, true
	}
	// Requests were answered meanwhile, so the gates may have shut.
	g := l.gates()
	switch {
	case l.ended || !progress.MayRun || g.ticks == 0 || p.progress.Refused != nil:
	case plan.Turn != nil && plan.Turn.Tick == l.tick:
		if p.room == nil {
			l.enterRoom(plan.Confirmed)
		}
		p.progress.Record, p.progress.Ran = l.advance(g, plan.Turn, paced)
	case plan.Free:
		l.leaveRoom()
		_, p.progress.Ran = l.advance(g, nil, paced)
	}
}

// consult waits for the pacer's answer, and meanwhile for requests, some of which may be its own.
func (l *Loop) consult(pacer Pacer, progress *wire.Progress) *wire.Plan {
	plans := make(chan *wire.Plan, 1)
	go func() { plans <- pacer(progress) }()
	for {
		select {
		case plan := <-plans:
			return plan
		case request := <-l.requests:
			l.waiting = append(l.waiting, request)
			l.serve()
		}
	}
}

// correct carries out the part of a plan that is about the past.
func (l *Loop) correct(plan *wire.Plan) error {
	if plan.Load != nil {
		if err := l.load(plan.Load); err != nil {
			l.pacing.progress.Refused = wire.FaultsOf(err)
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
	return wire.ErrorOf(plan.End)
}

func (l *Loop) enterRoom(confirmed uint64) {
	l.pacing.room = &room{confirmed: max(confirmed, l.tick)}
	l.barrier()
}

// leaveRoom lets what was predicted stand.
func (l *Loop) leaveRoom() {
	if l.pacing.room != nil {
		l.pacing.room = nil
		l.publish(l.ledger.Settle(Never))
	}
}

// load continues from a peer's shared snapshot.
func (l *Loop) load(snapshot []byte) error {
	if err := l.world.RestoreFromPeer(snapshot); err != nil {
		return err
	}
	l.tick, l.pacing.progress.Hashes = l.world.Tick(), nil
	l.ledger.Doubt(0)
	l.publish(l.ledger.Settle(0))
	l.enterRoom(l.tick)
	l.jump()
	return nil
}

// keep snapshots and hashes the shared partition before the step from this tick.
func (l *Loop) keep() {
	kept := &l.pacing.room.kept[l.tick%plugins.RollbackWindow]
	kept.tick, kept.shared = l.tick, l.world.SnapshotShared(kept.shared[:0])
	hash := l.world.NetHash()
	l.journal.Mark(l.tick, hash)
	l.pacing.progress.Hashes = append(l.pacing.progress.Hashes, &wire.TickHash{Tick: l.tick, Hash: hash})
}

// rollback runs the step phase of past ticks again with corrected turns, which
// replace those in the journal. The local partition stays in the present.
func (l *Loop) rollback(turns []*wire.Turn) error {
	from, present := turns[0].Tick, l.tick
	snapshot := l.pacing.room.snapshot(from)
	if snapshot == nil || from+uint64(len(turns)) != present || from < l.journal.First {
		return fault.New("pace-rollback", "a rollback of %d turns from tick %d does not fit tick %d", len(turns), from, present).
			Fix("roll back at most %d ticks, up to the present, and not across a reload or a loaded save", plugins.RollbackWindow)
	}
	l.config.Spans.Mark("rollback")
	if err := l.world.Restore(snapshot); err != nil {
		return err
	}
	l.checkpoints.Drop(from)
	l.ledger.Doubt(from)
	entries := l.journal.Entries
	l.tick, l.next = from, l.journal.Index(from+1)-1 // a tick's turn is its last entry
	var news []*wire.Effect
	for i, turn := range turns {
		if i > 0 {
			l.keep()
		}
		entries[l.next].Turn = journal.TurnOf(turn, nil)
		o := l.game.Step(host.Grant{Ticks: 1, Turn: turn, StepOnly: true, Again: true, Hurry: true})
		if o.Failed {
			l.fail(o, nil)
			return nil
		}
		news = append(news, l.ledger.Admit(o.Effects, from)...)
		for l.tick, l.next = l.tick+1, l.next+1; l.next < len(entries) && entries[l.next].Turn == nil; l.next++ {
			if e := entries[l.next]; e.Shared {
				if o := l.game.Edit(e.Name, e.Data); o.Failed {
					l.fail(o, &e)
					return nil
				}
			}
		}
	}
	l.version++
	l.publish(news)
	return nil
}

// SharedSnapshot returns the shared partition at a kept tick, or at the present one.
func (l *Loop) SharedSnapshot(ctx context.Context, tick uint64) (*wire.Bytes, error) {
	return ask(ctx, l, func() (*wire.Bytes, error) {
		if tick == l.tick {
			return &wire.Bytes{Data: l.world.SnapshotShared(nil)}, nil
		} else if kept := l.pacing.room.snapshot(tick); kept != nil {
			return &wire.Bytes{Data: slices.Clone(kept)}, nil
		}
		return nil, refused("tick %d is not among the last %d of a room", tick, plugins.RollbackWindow)
	})
}
