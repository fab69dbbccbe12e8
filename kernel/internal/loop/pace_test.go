package loop

import (
	"errors"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func turn(tick uint64, record string) contract.Turn {
	return contract.Turn{Tick: tick, Seats: []contract.Seat{{State: contract.SeatActual, Record: []byte(record)}}}
}

// follow gives a rig a pacer that answers with plans in turn, and then waits. It returns what the pacer is told.
func (r *rig) follow(plans ...contract.Plan) *[]contract.Progress {
	told := new([]contract.Progress)
	r.session.Pacer = func(progress contract.Progress) (plan contract.Plan, ok bool) {
		*told = append(*told, progress)
		if len(plans) == 0 {
			r.Pause(true) // so that the pumps stop
			return plan, true
		}
		plan, plans = plans[0], plans[1:]
		return plan, true
	}
	return told
}

func TestARollbackGivesTheWorldOfTheCorrectedTurnsAndSettlesItsEffects(t *testing.T) {
	straight := booted(nil)
	straight.follow(
		contract.Plan{Turn: new(turn(0, "a"))},
		contract.Plan{Turn: new(turn(1, "true"))},
		contract.Plan{Turn: new(turn(2, "truer")), Confirmed: 3},
	)
	straight.drain(start)

	r := booted(nil)
	r.game.onTick = func(tick uint64, out *contract.Outcome) {
		if guessed := !r.game.grants[len(r.game.grants)-1].Again; tick == 1 && guessed || tick == 2 {
			emitAt(tick)(tick, out)
		}
	}
	told := r.follow(
		contract.Plan{Turn: new(turn(0, "a"))},
		contract.Plan{Turn: new(turn(1, "?"))},
		contract.Plan{Turn: new(turn(2, "?"))},
		contract.Plan{Rollback: []contract.Turn{turn(1, "true"), turn(2, "truer")}, Confirmed: 3},
	)
	r.drain(start)
	want(t, "the shared hash", r.Hashed().NetHash, straight.Hashed().NetHash)
	want(t, "the replay's shared hash", replayed(r.file(), nil).Hashed().NetHash, straight.Hashed().NetHash)
	want(t, "the tick whose hash is told again", (*told)[4].Hashes[0].Tick, 2)

	var states []contract.EffectState
	for _, effect := range r.heard.effects {
		states = append(states, effect.State)
	}
	want(t, "the effects", states, []contract.EffectState{
		contract.Predicted, contract.Predicted, contract.Cancelled, contract.Confirmed,
	})
	want(t, "a seek in the room", fault.Code(r.Seek(1, false)), contract.CodeRefused)
}

func TestAHoldIsReachedOnlyOnceItsTickIsConfirmed(t *testing.T) {
	r := booted(nil)
	r.member.Hold(1)
	r.follow(contract.Plan{Turn: new(turn(0, ""))})
	r.drain(start)
	want(t, "reached on a guess", []any{r.tick, r.member.Reached()}, []any{1, false})
	r.follow(contract.Plan{Confirmed: 1})
	r.drain(start.Add(2 * pacePoll))
	want(t, "reached", r.member.Reached(), true)
}

func TestAHeldLoopPollsItsPacer(t *testing.T) {
	r := booted(paused)
	told := r.follow()
	next := r.drain(start)
	want(t, "the wake-up", next, start.Add(pacePoll))
	before := len(*told)
	r.drain(next)
	want(t, "the polls", len(*told), before+1)
	want(t, "may run", (*told)[before].MayRun, false)
}

func TestAPlanThatDoesNotFitEndsTheRun(t *testing.T) {
	for code, plan := range map[string]contract.Plan{
		"pace-rollback": {Rollback: []contract.Turn{turn(7, "")}},
		"error":         {End: errors.New("desync")},
	} {
		r := booted(nil)
		r.follow(plan)
		r.drain(start)
		_, err := r.Outcome()
		want(t, "the failure", fault.List(err)[0].Code, code)
	}
}

func TestABadSnapshotFromAPeerIsRefusedAndTheRunGoesOn(t *testing.T) {
	r := booted(nil)
	told := r.follow(contract.Plan{Load: []byte("nonsense"), Free: true})
	r.drain(start)
	want(t, "the state", []any{r.tick, r.Ended(), (*told)[1].Refused != nil}, []any{0, false, true})
}

// stall gives a paced rig a pacer that runs one tick, on a guess, and then only waits.
func (r *rig) stall() {
	r.session.Pacer = func(progress contract.Progress) (contract.Plan, bool) {
		if progress.Tick == 0 {
			return contract.Plan{Turn: new(turn(0, "?"))}, true
		}
		return contract.Plan{Wait: true}, true
	}
}

// pumpFor pumps at every millisecond of a time after the start.
func (r *rig) pumpFor(from, until time.Duration) {
	for at := from; at < until; at += time.Millisecond {
		r.Pump(start.Add(at))
		r.Pump(start.Add(at))
	}
}

func TestFramesOfWaitingKeepToTheTickRateAndAreJournalled(t *testing.T) {
	r := booted(paced)
	r.stall()
	r.pumpFor(0, 2*period)
	want(t, "the edits while a tick is less than a frame late", len(r.game.edits), 0)
	r.Offer(start.Add(2*period), []byte("Escape"))
	r.pumpFor(2*period, 5*period)
	frames := []string{"1:og.Input", "1:og.Wait", "1:og.Wait", "1:og.Wait"}
	want(t, "the edits", r.game.edits, frames)
	want(t, "the replay's edits", replayed(r.file(), nil).game.edits[1:], frames)
	want(t, "the edits that are listed", len(r.Edits(1)), 1)

	r.member.Frame()
	want(t, "done before a frame has run", r.member.Advanced(), false)
	r.pumpFor(5*period, 6*period)
	want(t, "done after one", r.member.Advanced(), true)
}

func TestAPlayerCanQuitARoomThatHasStalled(t *testing.T) {
	r := booted(paced)
	r.game.onTick = func(_ uint64, out *contract.Outcome) { out.Quit = true }
	r.stall()
	r.pumpFor(0, quitPatience)
	want(t, "ended on a guess at once", r.Ended(), false)
	r.pumpFor(quitPatience, quitPatience+2*period)
	want(t, "ended", r.Ended(), true)
}
