package loop

import (
	"errors"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
)

// maxAsks bounds a chain of edits that edits ask for.
const maxAsks = 16

// edit is the one door: it has the game apply an edit, and journals it. A refused
// edit leaves no trace, so it does not branch the journal either.
func (l *Loop) edit(name string, data []byte) ([]byte, error) {
	o, err := l.apply(name, data)
	if err == nil {
		l.answerAsks(o.Asks, maxAsks)
	}
	return o.Result, err
}

func (l *Loop) apply(name string, data []byte) (host.Outcome, error) {
	entry := journal.Entry{Tick: l.tick, Name: name, Data: data}
	o := l.game.Edit(name, data)
	if o.Failed {
		l.fail(o, &entry)
		return o, l.lastCrash
	} else if o.Err != nil {
		return o, o.Err
	}
	l.version++
	if moved := l.world.Tick() != l.tick; moved || o.Barrier {
		l.tick = l.world.Tick()
		l.barrier()
		l.jump()
	} else {
		entry.Shared = o.Shared
		l.branch()
		l.journal.Entries = append(l.journal.Entries, entry)
		l.next++
	}
	l.react(o, Never, false, false)
	return o, nil
}

func (l *Loop) answerAsks(asks []*wire.NamedBytes, depth int) {
	for _, ask := range asks {
		o, err := host.Outcome{}, errors.New("edits keep asking for more")
		if depth > 0 {
			o, err = l.apply(ask.Name, ask.Data)
		}
		if err == nil {
			l.answerAsks(o.Asks, depth-1)
		} else if l.failure == nil {
			l.config.Log.Warnf("%v", err)
		}
	}
}
