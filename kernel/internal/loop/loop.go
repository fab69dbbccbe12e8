// Package loop owns time and the world's memory. It starts no goroutine and reads no clock: its host pumps
// it with the time, and it says when it next wants to run. Whatever else wants the world calls it between
// two pumps. Start at [Loop.Pump].
package loop

import (
	"errors"
	"math"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/published"
)

// Idle is the time at which a loop wants to run that has nothing to do until something changes.
const Idle = span.Time(math.MaxInt64)

// maxBatch is the most ticks in one grant.
const maxBatch = 1 << 14

// Config is what a loop needs from its host.
type Config struct {
	World     world.Driver
	Published *published.Store
	Log       *logs.Log
	Spans     span.Recorder
	TickRate  int
	Paced     bool
	Paused    bool
	End       uint64 // the last tick, or contract.Never
	// PauseHoldsEnd keeps the run open while it is paused at its last tick, as a replay is that someone inspects.
	PauseHoldsEnd bool
	// QuitHoldsEnd keeps it open after the game has quit, and lets an edit at an earlier tick take that back.
	QuitHoldsEnd bool
	// Mendable lets a tool's edit make a failed game ready to run again, as new code does.
	Mendable bool
	// HashEveryTick marks every tick in the journal, and not only paced ones and checkpoints.
	HashEveryTick bool
	RewindBytes   int
	Archive       *journal.Archive // nil unless the run is recorded
	// Relaunch replaces a game that has gone.
	Relaunch func() (contract.Game, error)
	// Crashed is told of a game's failure once the last whole tick is rebuilt, with a
	// journal that repeats it. It says what the loop does next.
	Crashed func(failure error, repeat journal.Journal) Recovery
}

// Loop is the tick loop. One goroutine at a time may call it.
type Loop struct {
	config  Config
	world   world.Driver
	game    contract.Game
	members members
	clock   clock
	devices devices
	ledger  effects.Ledger
	pacing  pacing

	timeline  journal.Timeline
	recording recording
	snapshots map[string]*saved

	tick    uint64
	version uint64 // counts changes to the world, for views
	jumps   uint64
	batches uint64 // counts those that moved the run on
	reloads int
	crashes crashes

	paused bool
	end    uint64
	ended  bool
	quit   bool  // the game asked to end
	err    error // why the run failed
}

// New returns a loop, which members may join until it boots.
func New(config Config) *Loop {
	return &Loop{
		config:    config,
		world:     config.World,
		clock:     clock{period: time.Second / time.Duration(config.TickRate)},
		timeline:  journal.NewTimeline(config.RewindBytes, config.Archive),
		snapshots: map[string]*saved{},
		version:   1,
		paused:    config.Paused,
		end:       config.End,
	}
}

// Pump does the next thing that there is to do, and returns when it wants to be pumped again: now, at some
// later time, or [Idle]. It should also be pumped after any other call, and when a subscriber catches up.
func (l *Loop) Pump(now span.Time) (next span.Time) {
	l.noticeDeath()
	settled := l.Settle()
	g := l.gates(settled)
	if l.ended || g.ticks == 0 && l.over(g, now) {
		l.ended = true
		return Idle
	}
	paced := (l.config.Paced || l.pacing.paced) && !l.pacing.hurry && !g.advancing
	due := Idle
	if g.ticks > 0 {
		due = l.clock.next(now, paced)
	} else if l.paused || l.crashes.stopped != nil {
		l.clock.stop()
	}
	switch {
	case g.pacer != nil && l.tick >= l.timeline.Last:
		return l.pace(g.pacer, now, due, paced)
	case due > now:
		return due
	}
	l.advance(g, nil, now, paced)
	return now
}

// gates is what the members, the pause and the run's end let the loop do now.
func (l *Loop) gates(settled bool) gates {
	g := l.members.gates(l.tick)
	g.ticks = min(g.ticks, l.end-min(l.end, l.tick))
	g.closed = g.closed || !settled
	if g.closed || l.paused && !g.advancing || l.crashes.stopped != nil {
		g.ticks = 0
	}
	return g
}

// over reports whether the last tick is reached, and nobody has more to do there.
func (l *Loop) over(g gates, now span.Time) bool {
	held := g.held || l.paused && l.config.PauseHoldsEnd || l.quit && l.config.QuitHoldsEnd
	if l.tick < l.end || g.closed || held || l.pacing.hasNews() {
		return false
	}
	givenUp := l.quit && l.config.Paced && now.Sub(l.pacing.ticked) > quitPatience
	return givenUp || l.awaitConfirmed()
}

// advance runs the next batch: one tick if the clock or a pacer gives it, else all that may run.
func (l *Loop) advance(g gates, turn *contract.Turn, now span.Time, paced bool) (record []byte, ran bool) {
	grant := contract.Grant{Step: contract.Step{Turn: turn}, Ticks: uint32(min(g.ticks, maxBatch)), Hurry: !paced}
	until := Idle
	if paced {
		until = l.clock.due
	}
	if paced || g.pacer != nil {
		grant.Ticks = 1
	}
	if !l.applyDevices(until, now) {
		return nil, false
	}
	done, record := l.step(grant, g.quiet)
	l.batches++
	l.clock.finish(done, paced)
	l.members.advanced(done)
	return record, done > 0
}

// End ends the run: as a failure, unless err is nil.
func (l *Loop) End(err error) {
	l.ended = true
	l.err = errors.Join(l.err, err)
}

// Ended reports whether no pump will do anything more.
func (l *Loop) Ended() bool { return l.ended }

// Pause stops or restarts the clock.
func (l *Loop) Pause(paused bool) { l.paused = paused }

// Batches counts the grants that the pumps have made.
func (l *Loop) Batches() uint64 { return l.batches }

// Status says where the run stands.
func (l *Loop) Status() contract.Status {
	return contract.Status{
		Tick:     l.tick,
		Paused:   l.paused,
		Entities: l.world.Len(),
		First:    l.timeline.First,
		Last:     l.timeline.Last,
		InRoom:   l.pacing.room != nil,
		Ended:    l.ended || l.tick >= l.end,
		Failure:  l.crashes.stopped,
	}
}

// Hashed is the status with the hashes, which cost a pass over the world.
func (l *Loop) Hashed() contract.Hashed {
	return contract.Hashed{Status: l.Status(), Hash: l.world.Hash(), NetHash: l.world.NetHash()}
}

// Moment says which state the world is in, for a view of it.
func (l *Loop) Moment() contract.Moment {
	return contract.Moment{Version: l.version, Tick: l.tick, Due: l.clock.shown, Jumps: l.jumps}
}

// Outcome says whether the game has asked to end, and why the run failed if it has.
func (l *Loop) Outcome() (quit bool, err error) { return l.quit, l.err }

// Announce sends an effect of the kernel's own.
func (l *Loop) Announce(kind string, data []byte) {
	l.version++ // the picture changes, though the world does not
	l.publish(l.ledger.Admit([]contract.Emitted{{Tick: l.tick, Kind: kind, Data: data}}, contract.Never))
}

func (l *Loop) publish(news []contract.Effect) { l.members.publish(news, l.tick) }

// jump tells everyone that the world no longer follows from what they have seen.
func (l *Loop) jump() {
	l.version++
	l.jumps++
	l.clock.stop()
	l.members.jump(l.tick)
}
