package loop

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func TestAPacedLoopRunsATickAPeriodAndSaysWhenTheNextIsDue(t *testing.T) {
	r := booted(paced)
	want(t, "the first wake-up", r.drain(start), start.Add(period))
	want(t, "a pump that is early", r.drain(start.Add(period/2)), start.Add(period))
	want(t, "the tick", r.tick, 1)
	want(t, "a pump that is late", r.drain(start.Add(3*period+1)), start.Add(4*period))
	want(t, "the tick", r.tick, 4)
	want(t, "when it was due", r.Moment().Due, start.Add(3*period))
}

func TestAPacedLoopCatchesUpByAQuarterOfASecondAtMost(t *testing.T) {
	r := booted(paced)
	r.drain(start)
	r.drain(start.Add(time.Minute))
	want(t, "the tick", r.tick, uint64(1+1+250*time.Millisecond/period))
}

func TestAnUnpacedLoopGrantsAllTheTicksUpToTheNextGateAtOnce(t *testing.T) {
	r := booted(func(c *Config) { c.End = 15 })
	r.member.Hold(10)
	want(t, "the wake-up", r.drain(start), Idle)
	want(t, "the grant", r.game.grants, []contract.Grant{{Ticks: 10, Hurry: true}})
	want(t, "reached", r.member.Reached(), true)

	r.member.Hold(15)
	r.drain(start)
	want(t, "ended while held at the last tick", r.Ended(), false)
	r.member.Hold(contract.Never)
	r.drain(start)
	want(t, "ended", r.Ended(), true)
	want(t, "the tick", r.tick, 15)
}

func TestEachGateStopsTheTicks(t *testing.T) {
	for name, set := range map[string]func(r *rig, shut bool){
		"a pause":               func(r *rig, shut bool) { r.Pause(shut) },
		"a plugin not ready":    func(r *rig, shut bool) { r.session.Awaited, r.session.Ready = true, !shut },
		"a presenter behind":    func(r *rig, shut bool) { r.heard.behind = shut },
		"an answer that is due": func(r *rig, shut bool) { r.heard.owes = shut },
	} {
		r := booted(func(c *Config) { c.End = 5 })
		set(r, true)
		want(t, name+": the wake-up", r.drain(start), Idle)
		want(t, name+": the tick", r.tick, 0)
		set(r, false)
		r.drain(start)
		want(t, name+": the tick once it is open", r.tick, 5)
	}
}

func TestAdvanceIgnoresThePauseTheClockAndItsOwnHold(t *testing.T) {
	r := booted(func(c *Config) { c.Paced, c.Paused = true, true })
	r.game.onTick = emitAt(1, 8)
	r.member.Hold(2)
	r.run(7)
	want(t, "the tick", r.tick, 7)
	want(t, "advanced", r.member.Advanced(), true)
	r.member.Advance(3, true)
	r.drain(start)
	want(t, "the effects, without the quiet ticks'", len(r.heard.effects), 1)
}

func TestADevicesEventAppliesBeforeTheFirstTickDueAfterIt(t *testing.T) {
	r := booted(paced)
	r.drain(start)
	r.Offer(start.Add(period/2), []byte("a"))
	r.Offer(start.Add(2*period+1), []byte("b"))
	r.drain(start.Add(5 * period)) // catching up
	want(t, "the edits", r.game.edits, []string{"1:og.Input", "3:og.Input"})
}

func TestAnswersLandAtTheTickAfterTheirEffectInTheOrderOfTheMembers(t *testing.T) {
	r := newRig(func(c *Config) { c.End = 20 })
	second := r.Join()
	must(r.Boot(r.game, nil))
	r.game.onTick, r.heard.answers = emitAt(4), true
	r.drain(start)
	second.Post("late member", nil)
	r.drain(start)
	want(t, "the edits while an answer is owed", len(r.game.edits), 0)
	r.member.Post("early member", nil)
	r.heard.owes = false
	r.drain(start)
	want(t, "the edits", r.game.edits, []string{"5:early member", "5:late member"})
	want(t, "the tick", r.tick, 20)
}

func TestAPostedEditDoesNotDropTheJournalsFuture(t *testing.T) {
	r := booted(paused)
	r.run(10)
	must(r.Seek(3, false))
	r.member.Post("news", nil)
	r.run(2)
	want(t, "the journal's end", r.Status().Last, 10)
	r.run(6)
	want(t, "the edits", r.game.edits, []string{"10:news"})
}

func TestAnAskIsJournalledAndNotAskedAgain(t *testing.T) {
	r := booted(paused)
	r.game.onTick = func(tick uint64, out *contract.Outcome) {
		if tick == 2 {
			out.Asks = append(out.Asks, contract.Ask{Name: "fetched", Data: []byte("x")})
		}
	}
	r.run(5)
	hash := r.hash()
	must(r.Seek(0, false))
	r.run(5)
	want(t, "the hash", r.hash(), hash)
	want(t, "the journal's edits", len(r.Edits(1)), 1)
}

func TestAGameThatQuitsEndsTheRunAfterThatTick(t *testing.T) {
	r := booted(nil)
	r.game.onTick = func(tick uint64, out *contract.Outcome) { out.Quit = tick == 6 }
	r.drain(start)
	quit, err := r.Outcome()
	want(t, "the end", []any{r.Ended(), r.tick, quit, err}, []any{true, 7, true, nil})
}

func breakAt(broken uint64) func(uint64, *contract.Outcome) {
	return func(tick uint64, out *contract.Outcome) {
		if tick == broken {
			out.Failed, out.System, out.Err = true, "fall", errors.New("panic: no floor")
		}
	}
}

func TestAFailureLeavesTheLastWholeTickAndAJournalThatRepeatsIt(t *testing.T) {
	whole := booted(paused)
	whole.Edit("push", []byte("abc"))
	whole.run(77)

	r := booted(nil)
	r.game.onTick = breakAt(77)
	r.Edit("push", []byte("abc"))
	r.drain(start)
	_, err := r.Outcome()
	if fault.Code(err) != contract.CodeGameFailed || !strings.Contains(err.Error(), `system "fall" failed at tick 77`) {
		t.Errorf("the failure is %v", err)
	}
	want(t, "the hash", r.hash(), whole.hash())

	repeat := r.file()
	repeat.Journal, repeat.Hash = r.crashed[0], ""
	_, again := replayed(repeat, breakAt(77)).Outcome()
	want(t, "the replay's failure", again, err)
}

func TestAGameThatHasGoneIsReplacedAtTheSameHash(t *testing.T) {
	r := booted(paused)
	r.recovery = TryAgain
	r.run(50)
	hash, old := r.hash(), r.game
	old.gone = errors.New("killed")
	r.drain(start)
	want(t, "the state", []any{r.game != old, r.Ended(), r.tick, r.hash()}, []any{true, false, 50, hash})
	want(t, "the jumps", r.heard.jumps, []uint64{50})
}

func TestAFailedGameWaitsForNewCode(t *testing.T) {
	r := booted(func(c *Config) { c.End = 9 })
	r.recovery, r.game.onTick = AwaitReload, breakAt(4)
	want(t, "the wake-up", r.drain(start), Idle)
	want(t, "stopped", r.Status().Failure != nil, true)
	_, err := r.Adopt(newFakeGame(r.game.memory))
	must(err)
	r.drain(start)
	want(t, "the ticks that a seek can reach", []uint64{r.Status().First, r.Status().Last}, []uint64{4, 9})
}
