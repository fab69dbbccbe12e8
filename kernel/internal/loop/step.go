package loop

import (
	"bytes"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
)

// maxHashedLive is the most entities of a world that is hashed at every paced tick. A
// larger one would spend much of each tick on that, and is hashed at checkpoints.
const maxHashedLive = 1 << 17

// Step runs one tick as the caller says, whatever the gates. It is for a host that stands in for a pacer.
// It returns the local player's record, if the step has a turn.
func (l *Loop) Step(step contract.Step) (record []byte) {
	_, record = l.step(contract.Grant{Step: step, Ticks: 1, Hurry: true}, false)
	if step.StepOnly { // the journal cannot say that
		l.barrier()
	}
	return record
}

// step runs some of the granted ticks: from the journal while it has a future, else new ones.
// It returns how many ran, and the local player's record if there was a turn.
func (l *Loop) step(grant contract.Grant, quiet bool) (done uint64, record []byte) {
	recalled := l.tick < l.timeline.Last
	outcome := l.grant(grant, quiet)
	record = bytes.Clone(outcome.Result)
	switch {
	case outcome.Failed:
		_ = l.fail(outcome, nil) // the run's status has it
	case recalled:
		l.recall(quiet, grant.Again)
	default:
		l.answer(copyAsks(outcome), maxAsks)
	}
	return uint64(outcome.Ticks), record
}

// grant is step without what follows the ticks, and without handling a failure.
func (l *Loop) grant(grant contract.Grant, quiet bool) contract.Outcome {
	checkpointed := l.keepTimeline()
	recalled := l.tick < l.timeline.Last
	everyTick := l.config.HashEveryTick || !grant.Hurry && l.world.Len() <= maxHashedLive
	switch {
	case recalled:
		grant = l.recalledGrant(grant)
	case l.pacing.room != nil:
		l.keepShared()
	case everyTick:
		grant.Ticks = 1
		l.timeline.Mark(l.tick, l.markedHash())
	case checkpointed:
		l.timeline.Mark(l.tick, l.markedHash())
	}

	outcome := l.game.Step(grant)
	switch {
	case grant.Turn == nil || outcome.Failed:
	case recalled:
		l.timeline.Next++
	default:
		l.timeline.Append(journal.Entry{Tick: l.tick, Turn: journal.TurnOf(grant.Turn, outcome.Result)})
	}
	l.tick += uint64(outcome.Ticks)
	l.timeline.Last = max(l.timeline.Last, l.tick)
	l.timeline.Worked(outcome.Work)
	l.version++
	if !quiet {
		l.send(outcome, l.pacing.certain(), grant.Again)
	}
	return outcome
}

// send passes on what a batch or an edit sent out.
func (l *Loop) send(outcome contract.Outcome, confirmed uint64, replayed bool) {
	news := l.ledger.Admit(outcome.Effects, confirmed)
	for i := range news {
		news[i].Replayed = replayed
	}
	l.publish(news)
	if outcome.Quit {
		l.quit, l.end = true, l.tick
	}
}

func (l *Loop) keepTimeline() (checkpointed bool) {
	return l.timeline.Keep(l.tick, l.pacing.certain(), l.capture)
}

// capture copies the game's state, into a buffer if that is large enough.
func (l *Loop) capture(buffer []byte) journal.State {
	return journal.State{World: l.world.Snapshot(buffer), Published: l.config.Published.Snapshot()}
}
