package loop

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Recovery is what follows a game's failure.
type Recovery int

// The ways to go on.
const (
	EndRun      Recovery = iota
	AwaitReload          // wait at the last whole tick for new code
	TryAgain
)

// crashes is the game's failures.
type crashes struct {
	count   int
	latest  error
	stopped error // the one for which no tick runs
}

// since returns the latest failure, if there have been more than so many.
func (c *crashes) since(count int) error {
	if c.count > count {
		return c.latest
	}
	return nil
}

// failure words a game's failure for its author.
func failure(outcome contract.Outcome, when string) error {
	who := contract.Culprit(outcome.System)
	faults := fault.List(outcome.Err)
	if len(faults) == 0 {
		return fault.New(contract.CodeGameFailed, "%s failed %s", who, when)
	}
	first := *faults[0]
	if first.Code != contract.CodeGameFailed && first.Code != "error" {
		first.Message = first.Code + ": " + first.Message
	}
	first.Code = contract.CodeGameFailed
	first.Message = fmt.Sprintf("%s failed %s (plugin game): %s", who, when, strings.TrimSpace(first.Message))
	all := []error{&first}
	for _, e := range faults[1:] {
		all = append(all, e)
	}
	return errors.Join(all...)
}

// noticeDeath handles a game that has gone between two calls.
func (l *Loop) noticeDeath() {
	if l.ended || l.crashes.stopped != nil {
		return
	}
	if err := l.game.Gone(); err != nil {
		_ = l.fail(contract.Outcome{Err: err}, nil) // the run's status has it
	}
}

// fail handles a game that broke in a tick, or in an edit if one is given: it
// rebuilds the last whole tick, which the game may have torn, and returns the failure.
func (l *Loop) fail(outcome contract.Outcome, edit *journal.Entry) error {
	err := failure(outcome, fmt.Sprintf("at tick %d", l.tick))
	l.crashes.count++
	l.crashes.latest = err
	repeat := l.Journal()
	if edit != nil {
		repeat.Entries = append(repeat.Entries, *edit)
	} else {
		repeat.Last++
	}
	rebuildErr := l.rebuild()
	recovery := l.config.Crashed(err, repeat)
	if rebuildErr != nil {
		l.config.Log.Errorf("the last whole tick could not be rebuilt, so the world is at tick %d: %v",
			l.tick, rebuildErr)
		recovery = EndRun
	}
	l.jump()
	if recovery != TryAgain {
		l.crashes.stopped = err
	}
	if recovery == EndRun {
		l.End(err)
	}
	return err
}

// rebuild runs the journal from a checkpoint to where the loop stands.
func (l *Loop) rebuild() error {
	tick, next := l.tick, l.timeline.Next
	if err := l.rewind(tick, next); err != nil {
		return err
	}
	if err := l.revive(); err != nil {
		return err
	}
	for {
		outcome, _ := l.recallEdits(next, true)
		if !outcome.Failed && l.tick == tick {
			return nil
		}
		if !outcome.Failed {
			outcome = l.grant(l.again(tick), true)
		}
		if outcome.Failed {
			err := failure(outcome, fmt.Sprintf("again at tick %d", l.tick))
			return errors.Join(err, l.rewind(l.tick, l.timeline.Next))
		}
	}
}

// revive replaces the game, if it has gone.
func (l *Loop) revive() error {
	if l.game.Gone() == nil {
		return nil
	}
	game, err := l.config.Relaunch()
	if err != nil {
		return err
	}
	l.game = game
	if game.Edit(contract.EditAdopt, nil).Err != nil {
		return errors.New("a new process did not take over the world")
	}
	return nil
}
