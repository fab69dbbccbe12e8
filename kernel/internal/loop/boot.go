package loop

import (
	"fmt"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
)

// Boot has a game make a new world from the data of [contract.EditBoot].
func (l *Loop) Boot(game contract.Game, boot []byte) error {
	outcome, err := l.begin(game, journal.Journal{Entries: []journal.Entry{{Name: contract.EditBoot, Data: boot}}})
	if err != nil {
		return err
	}
	l.send(outcome, contract.Never, false)
	l.answer(copyAsks(outcome), maxAsks)
	return nil
}

// BootReplay has a game take up the world that a replay starts from. The replay's journal is then the run's future.
func (l *Loop) BootReplay(game contract.Game, replay *journal.Replay) error {
	l.recording = recording{finalHash: replay.Hash, foreign: replay.Engine != contract.Version}
	outcome, err := l.begin(game, replay.Journal)
	if err != nil {
		return err
	}
	if replay.Base.World != nil {
		l.jump()
	}
	l.send(outcome, contract.Never, true)
	l.recall(false, false)
	return nil
}

// begin brings the world to a journal's start.
func (l *Loop) begin(game contract.Game, j journal.Journal) (contract.Outcome, error) {
	first, applied := journal.Entry{Name: contract.EditAdopt}, 0
	if j.Base.World == nil {
		first, applied = j.Entries[0], 1
	} else if err := l.world.Restore(j.Base.World); err != nil {
		return contract.Outcome{}, err
	}
	l.config.Published.Restore(j.Base.Published)
	outcome := game.Edit(first.Name, first.Data)
	if outcome.Failed {
		return outcome, failure(outcome, "at its start")
	}
	if outcome.Err != nil {
		return outcome, outcome.Err
	}
	l.game, l.tick = game, l.world.Tick()
	l.timeline.Begin(j, journal.Checkpoint{Tick: l.tick, Next: applied, State: l.capture(nil)})
	return outcome, nil
}

// Adopt swaps in a new game, and returns its report. After an error, the old game and the world are as they were.
func (l *Loop) Adopt(game contract.Game) (report []byte, err error) {
	if err := l.canTravel(); err != nil {
		return nil, err
	}
	report, err = l.adopt(game, nil)
	if err != nil {
		return nil, err
	}
	l.game, l.crashes.stopped = game, nil
	l.reloads++
	l.config.Spans.Mark("reload")
	return report, nil
}

// adopt has a game migrate a state, or else the present one, to its own types.
func (l *Loop) adopt(game contract.Game, state *journal.State) (report []byte, err error) {
	before := l.capture(nil)
	if state != nil {
		if err := l.restore(*state); err != nil {
			return nil, err
		}
	}
	outcome := game.Edit(contract.EditAdopt, nil)
	err = outcome.Err
	if outcome.Failed {
		err = failure(outcome, "while taking over the world")
	}
	if err != nil {
		if err := l.restore(before); err != nil {
			panic(fmt.Errorf("restore the world that was just there: %w", err))
		}
		return nil, err
	}
	l.barrier()
	l.jump()
	return append([]byte(nil), outcome.Result...), nil
}
