package loop

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// failure words a game's failure for its author.
func failure(o host.Outcome, when string) error {
	who := "the game"
	if o.System != "" {
		who = fmt.Sprintf("system %q", o.System)
	}
	faults := fault.List(o.Err)
	if len(faults) == 0 {
		return fault.New(plugins.CodeGameFailed, "%s failed %s", who, when)
	}
	first := *faults[0]
	if first.Code != plugins.CodeGameFailed && first.Code != "error" {
		first.Message = first.Code + ": " + first.Message
	}
	first.Code, first.Message = plugins.CodeGameFailed, fmt.Sprintf("%s failed %s (plugin game): %s", who, when, strings.TrimSpace(first.Message))
	all := []error{&first}
	for _, e := range faults[1:] {
		all = append(all, e)
	}
	return errors.Join(all...)
}

// fail handles a game that broke in a tick, or in an edit if one is given: it
// rebuilds the last whole tick, which the game may have torn, and reports.
func (l *Loop) fail(o host.Outcome, in *journal.Entry) {
	err, repeat := failure(o, fmt.Sprintf("at tick %d", l.tick)), l.journal.Until(l.tick, l.next)
	if in != nil {
		repeat.Entries = append(repeat.Entries, *in)
	} else {
		repeat.Last++
	}
	l.crashes, l.lastCrash = l.crashes+1, err
	recovery := EndRun
	if rebuildErr := l.rebuild(); rebuildErr != nil {
		l.config.Log.Errorf("the last whole tick could not be rebuilt, so the world is at tick %d: %v", l.tick, rebuildErr)
		l.config.Crashed(err, repeat)
	} else {
		recovery = l.config.Crashed(err, repeat)
	}
	if l.jump(); recovery != TryAgain {
		l.failure = err
	}
	if recovery == EndRun {
		l.err, l.ended = errors.Join(l.err, err), true
	}
}

// failureSince returns the game's latest failure, if it has had more than so many.
func (l *Loop) failureSince(crashes int) error {
	if l.crashes > crashes {
		return l.lastCrash
	}
	return nil
}

// rebuild runs the journal from a checkpoint to where the loop stands.
func (l *Loop) rebuild() error {
	tick, next := l.tick, l.next
	if err := l.rewind(tick, next); err != nil {
		return err
	}
	err := l.rerun(tick, next)
	if err != nil {
		err = errors.Join(err, l.rewind(l.tick, l.next))
	}
	return err
}

func (l *Loop) rerun(tick uint64, next int) error {
	select {
	case <-l.game.Process.Done():
		game, err := l.config.Relaunch()
		if err != nil {
			return err
		}
		if l.game = game; game.Edit(plugins.EditAdopt, nil).Err != nil {
			return errors.New("a new process did not take over the world")
		}
	default:
	}
	how := stepping{again: true, hurry: true}
	for {
		o, _ := l.recallEdits(next, how)
		if !o.Failed && l.tick < tick {
			o, _ = l.grant(min(tick-l.tick, maxBatch), nil, how)
		} else if !o.Failed {
			return nil
		}
		if o.Failed {
			return failure(o, fmt.Sprintf("again at tick %d", l.tick))
		}
	}
}
