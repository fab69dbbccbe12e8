package loop

import (
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	// A checkpoint is taken after so much of the game's work, and after so many
	// times its own cost, which bounds both a seek's wait and the checkpoints' share.
	checkpointWork  = 20 * time.Millisecond
	checkpointRatio = 40
)

// stepping says how ticks are run.
type stepping struct {
	quiet bool // drop their effects
	again bool // they have run before in this run
	hurry bool
}

// step runs up to n ticks: from the journal while it has a future, else new ones.
// It returns how many ran, and the local player's record if there was a turn.
func (l *Loop) step(n uint64, turn *wire.Turn, how stepping) (done uint64, record []byte) {
	o, recalled := l.grant(n, turn, how)
	if o.Failed {
		l.fail(o, nil)
		return uint64(o.Ticks), nil
	}
	if recalled {
		l.recall(how)
	} else {
		l.answerAsks(o.Asks, maxAsks)
	}
	return uint64(o.Ticks), o.Result
}

// maxHashedLive is the most entities of a world that is hashed at every paced tick. A
// larger one would spend much of each tick on that, and is hashed at checkpoints.
const maxHashedLive = 1 << 17

// grant is step without what follows the ticks, and without handling a failure.
func (l *Loop) grant(n uint64, turn *wire.Turn, how stepping) (o host.Outcome, recalled bool) {
	due := l.work >= max(checkpointWork, checkpointRatio*l.checkpointCost)
	if due {
		start := time.Now()
		l.checkpoints.Add(l.tick, l.next, l.world.Snapshot)
		l.work, l.checkpointCost = 0, time.Since(start)
	}
	if recalled = l.tick < l.journal.Last; recalled {
		n, turn = l.nextRecalled(n)
	} else if turn != nil {
		l.keep()
	} else if everyTick := l.config.HashEveryTick || !how.hurry && l.world.Len() <= maxHashedLive; due || everyTick {
		if l.journal.Mark(l.tick, l.markedHash()); everyTick {
			n = 1
		}
	}

	o = l.game.Step(host.Grant{Ticks: uint32(n), Turn: turn, Again: how.again, Hurry: how.hurry})
	if turn != nil && !o.Failed {
		if l.next++; !recalled {
			l.journal.Entries = append(l.journal.Entries, journal.Entry{Tick: l.tick, Turn: journal.TurnOf(turn, o.Result)})
		}
	}
	l.tick += uint64(o.Ticks)
	l.journal.Last = max(l.journal.Last, l.tick)
	l.work += o.Work
	l.version++
	if !how.again {
		l.react(o, l.pacing.certain(), recalled, how.quiet)
	}
	return o, recalled
}

// nextRecalled limits a batch to what the journal says, and returns its turn if it has one.
func (l *Loop) nextRecalled(n uint64) (uint64, *wire.Turn) {
	n = min(n, l.journal.Last-l.tick)
	if mark, ok := l.journal.MarkFrom(l.tick + 1); ok {
		n = min(n, mark.Tick()-l.tick)
	}
	if l.next < len(l.journal.Entries) {
		e := l.journal.Entries[l.next]
		if e.Tick == l.tick {
			return 1, e.Turn.Wire()
		}
		n = min(n, e.Tick-l.tick)
	}
	return n, nil
}

// react passes on what a batch or an edit sent out.
func (l *Loop) react(o host.Outcome, confirmed uint64, recalled, quiet bool) {
	if quiet {
		return
	}
	news := l.ledger.Admit(o.Effects, confirmed)
	for _, e := range news {
		e.Replayed = recalled
	}
	if l.publish(news); o.Quit {
		l.quit, l.end = true, l.tick
	}
}

// recall applies the journal's edits at the present tick, and checks its mark there.
func (l *Loop) recall(how stepping) {
	if o, failed := l.recallEdits(len(l.journal.Entries), how); failed != nil {
		l.fail(o, failed)
	} else if err := l.compare(); err != nil && !how.again && !l.foreign {
		l.err, l.ended = err, true
	} else if err != nil && !l.warnedOfDrift {
		l.warnedOfDrift = true
		l.config.Log.Warnf("%v", err)
	}
}

// recallEdits stops before an entry, or returns the one at which the game failed.
func (l *Loop) recallEdits(before int, how stepping) (host.Outcome, *journal.Entry) {
	for ; l.next < before && l.journal.Entries[l.next].Tick == l.tick && l.journal.Entries[l.next].Turn == nil; l.next++ {
		e := l.journal.Entries[l.next]
		o := l.game.Edit(e.Name, e.Data)
		if l.version++; o.Failed {
			return o, &e
		} else if o.Err != nil {
			l.config.Log.Warnf("the journal's edit %s at tick %d is now refused: %v", e.Name, e.Tick, o.Err)
		}
		l.react(o, Never, true, how.quiet || how.again)
	}
	return host.Outcome{}, nil
}

// compare checks the world against the journal's mark at this tick, if it has one.
func (l *Loop) compare() error {
	mark, ok := l.journal.MarkFrom(l.tick)
	final := l.finalHash != "" && l.tick == l.journal.Last
	if ok = ok && mark.Tick() == l.tick; !ok && !final {
		return nil
	}
	if hash := l.markedHash(); (!ok || mark == journal.MarkOf(l.tick, hash)) && (!final || l.finalHash == Hex(hash)) {
		return nil
	}
	where := fmt.Sprintf("first differs from its recording at tick %d", l.tick)
	if agreed := l.journal.MarkBefore(l.tick); agreed+1 < l.tick {
		where = fmt.Sprintf("differs from its recording at tick %d, and last agreed at tick %d", l.tick, agreed)
	}
	return fault.New("replay-diverged", "the run %s", where).
		Fix("use the code and assets that it was recorded with; if these are they, look for hidden state with --verify")
}

func (l *Loop) markedHash() uint64 {
	if l.journal.Room {
		return l.world.NetHash()
	}
	return l.world.Hash()
}

// Hex writes a hash as users see it.
func Hex(hash uint64) string { return fmt.Sprintf("%016x", hash) }
