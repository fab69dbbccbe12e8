package wire

import (
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// ProgressOf encodes what a pacer is told.
func ProgressOf(p contract.Progress) *Progress {
	return &Progress{
		Tick:    p.Tick,
		MayRun:  p.MayRun,
		Ran:     p.Ran,
		Record:  p.Record,
		Hashes:  Each(p.Hashes, func(h contract.TickHash) *TickHash { return &TickHash{Tick: h.Tick, Hash: h.Hash} }),
		Refused: FaultsOf(p.Refused),
		Waited:  p.Waited,
		Awaited: p.Awaited,
	}
}

// Plain decodes what a pacer is told.
func (p *Progress) Plain() contract.Progress {
	return contract.Progress{
		Tick:   p.Tick,
		MayRun: p.MayRun,
		Ran:    p.Ran,
		Record: p.Record,
		Hashes: Each(p.Hashes, func(h *TickHash) contract.TickHash {
			return contract.TickHash{Tick: h.Tick, Hash: h.Hash}
		}),
		Refused: ErrorOf(p.Refused),
		Waited:  p.Waited,
		Awaited: p.Awaited,
	}
}

// PlanOf encodes a plan.
func PlanOf(p contract.Plan) *Plan {
	plan := &Plan{
		Load: p.Load, Rollback: Each(p.Rollback, turnOf), Free: p.Free, Wait: p.Wait, Confirmed: p.Confirmed,
		Paced: p.Paced, Hurry: p.Hurry, Slip: int64(p.Slip), End: FaultsOf(p.End),
	}
	if p.Turn != nil {
		plan.Turn = turnOf(*p.Turn)
	}
	return plan
}

// Plain decodes a plan.
func (p *Plan) Plain() contract.Plan {
	plan := contract.Plan{
		Load: p.Load, Rollback: Each(p.Rollback, (*Turn).plain), Free: p.Free, Wait: p.Wait, Confirmed: p.Confirmed,
		Paced: p.Paced, Hurry: p.Hurry, Slip: time.Duration(p.Slip), End: ErrorOf(p.End),
	}
	if p.Turn != nil {
		plan.Turn = new(p.Turn.plain())
	}
	return plan
}

func turnOf(t contract.Turn) *Turn {
	seats := Each(t.Seats, func(s contract.Seat) *Seat { return &Seat{State: Seat_State(s.State), Record: s.Record} })
	return &Turn{Tick: t.Tick, Seats: seats, Local: int32(t.Local)}
}

func (t *Turn) plain() contract.Turn {
	seats := Each(t.Seats, func(s *Seat) contract.Seat {
		return contract.Seat{State: contract.SeatState(s.State), Record: s.Record}
	})
	return contract.Turn{Tick: t.Tick, Seats: seats, Local: int(t.Local)}
}
