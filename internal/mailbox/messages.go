package mailbox

import (
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// flags qualify a request or a reply.
type flags uint32

func (f flags) has(flag flags) bool { return f&flag != 0 }

func (f flags) when(set bool) flags {
	if !set {
		return 0
	}
	return f
}

// Flags of a request. Its body is an edit's name and data, or a turn's seats.
const (
	isEdit   flags = 1 << iota // apply an edit instead of running ticks
	hasTurn                    // the tick has a turn
	stepOnly                   // run the step phase alone
	again                      // these ticks have run before
	eager                      // the next request will follow at once: spin
)

// Flags of a reply. Its body is a list of items.
const (
	failed flags = 1 << iota
	quit
	shared
	barrier
)

// The kinds of item in a reply.
const (
	itemEffect      = iota // tick, kind, data
	itemLocalEffect        // the same, from a phase that is never rolled back
	itemAsk                // an edit's name and data
	itemResult             // the local player's record, or an edit's answer
	itemFault              // as JSON
)

// WriteGrant writes a request for ticks, and reports whether its turn fitted. With Hurry, the game spins afterwards.
func (b *Box) WriteGrant(grant contract.Grant) bool {
	r := &b.request
	r.flags = stepOnly.when(grant.StepOnly) | again.when(grant.Again) | eager.when(grant.Hurry)
	r.ticks, r.length = grant.Ticks, 0
	if grant.Turn == nil {
		return true
	}
	r.flags |= hasTurn
	r.local = int32(grant.Turn.Local)
	for _, seat := range grant.Turn.Seats {
		if !r.put(uint8(seat.State), 0, "", seat.Record) {
			return false
		}
	}
	return true
}

// ReadGrant reads a request for ticks, which is valid until the reply is written.
func (b *Box) ReadGrant() contract.Grant {
	r := &b.request
	step := contract.Step{StepOnly: r.flags.has(stepOnly), Again: r.flags.has(again)}
	grant := contract.Grant{Ticks: r.ticks, Step: step}
	if r.flags.has(hasTurn) {
		b.turn = contract.Turn{Seats: b.turn.Seats[:0], Local: int(r.local)}
		for seat := range r.items {
			b.turn.Seats = append(b.turn.Seats, contract.Seat{State: contract.SeatState(seat.kind), Record: seat.data})
		}
		grant.Turn = &b.turn
	}
	return grant
}

// WriteEdit writes a request to apply an edit, and reports whether it fitted.
func (b *Box) WriteEdit(name string, data []byte) bool {
	b.request.flags, b.request.length = isEdit, 0
	return b.request.put(0, 0, name, data)
}

// ReadEdit reads the request, if it is an edit.
func (b *Box) ReadEdit() (name string, data []byte, ok bool) {
	if b.request.flags.has(isEdit) {
		for edit := range b.request.items {
			return string(edit.name), edit.data, true
		}
	}
	return "", nil, false
}

// Eager reports whether the kernel will make another request as soon as this one is answered.
func (b *Box) Eager() bool { return b.request.flags.has(eager) }

// WriteOutcome writes the reply. The system that failed, if one did, is in the gauge already.
func (b *Box) WriteOutcome(o contract.Outcome) {
	r := &b.reply
	r.flags = failed.when(o.Failed) | quit.when(o.Quit) | shared.when(o.Shared) | barrier.when(o.Barrier)
	r.ticks, r.work, r.length = o.Ticks, o.Work, 0
	for _, effect := range o.Effects {
		kind := uint8(itemLocalEffect)
		if effect.Shared {
			kind = itemEffect
		}
		r.put(kind, effect.Tick, effect.Kind, effect.Data)
	}
	for _, ask := range o.Asks {
		r.put(itemAsk, 0, ask.Name, ask.Data)
	}
	if len(o.Result) > 0 {
		r.put(itemResult, 0, "", o.Result)
	}
	for _, e := range fault.List(o.Err) {
		encoded, _ := json.Marshal(e) // strings and a number
		if !r.put(itemFault, 0, "", encoded) {
			r.put(itemFault, 0, "", []byte(`{"code":"error","message":"its errors are too long to list"}`))
			break
		}
	}
}

// ReadOutcome reads the reply, which is valid until the next request is written.
func (b *Box) ReadOutcome() contract.Outcome {
	r, o := &b.reply, &b.outcome
	*o = contract.Outcome{Ticks: r.ticks, Work: r.work, Effects: o.Effects[:0], Asks: o.Asks[:0]}
	o.Failed, o.Quit = r.flags.has(failed), r.flags.has(quit)
	o.Shared, o.Barrier = r.flags.has(shared), r.flags.has(barrier)
	var faults []error
	for it := range r.items {
		switch it.kind {
		case itemEffect, itemLocalEffect:
			effect := contract.Emitted{
				Tick: it.tick, Kind: string(it.name), Data: it.data, Shared: it.kind == itemEffect,
			}
			o.Effects = append(o.Effects, effect)
		case itemAsk:
			o.Asks = append(o.Asks, contract.Ask{Name: string(it.name), Data: it.data})
		case itemResult:
			o.Result = it.data
		case itemFault:
			e := new(fault.Error)
			faults = append(faults, e, json.Unmarshal(it.data, e))
		}
	}
	o.Err = errors.Join(faults...)
	return *o
}
