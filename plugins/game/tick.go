package game

import (
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Tick is what running game code works through. It is the world, and so has Spawn, Despawn, Add, Find,
// Text and the rest. Do not keep it, or any pointer that it gave, from one system to the next.
type Tick struct {
	*world.World

	// Dt is the game time that this tick covers, in seconds: scaled, and 0 while paused.
	Dt float32
	// RealDt is one tick in seconds, whatever the pause and the time scale.
	RealDt float32

	game    *Game
	phase   Phase
	side    world.Partition // whose events, effects and random numbers the running code has
	seconds float64         // Dt before rounding
}

// Phase says which part of the tick is running.
func (t *Tick) Phase() Phase { return t.phase }

// Side is the partition that the running code belongs to: Shared in the step, Local in input and late.
func (t *Tick) Side() world.Partition { return t.side }

// Serial differs for every run of a system, edit or call in this process. It is for keying a cache, and must
// not affect the world.
func (t *Tick) Serial() uint64 { return t.game.run.turns }

// Quit ends the run after this tick.
func (t *Tick) Quit() {
	if !t.game.run.dryRun {
		t.game.out.Quit()
	}
}

// Ask has an edit journalled and applied straight after this tick. It is how something fetched from
// outside, such as a file, gets into the world and its replay. When a recording or a seek runs the tick
// again, the journal's edit is used instead.
func (t *Tick) Ask(edit string, data []byte) {
	t.game.world.MustBeAlone("ask for an edit")
	if !t.game.run.dryRun {
		t.game.out.Ask(edit, data)
	}
}

// Again reports whether this tick has run before, in a rollback, a seek, a replay or a verification.
// It must not affect the world: it is for skipping work on the outside, such as logging.
func (t *Tick) Again() bool {
	return t.game.run.again || t.game.run.dryRun || t.game.host.Settings.Replay
}

// Span starts a span of the trace: defer t.Span("pathfind").End(). Untraced, it costs next to nothing.
func (t *Tick) Span(name string) span.Open { return t.game.run.spans.Begin(name) }

// Count records a counter's value in the trace.
func (t *Tick) Count(name string, value int64) { t.game.run.spans.Count(name, value) }

// Log returns the run's log.
func (t *Tick) Log() hclog.Logger { return t.game.host.Log }

// Warn logs an error that the game can live with, once, and lists it in the run's summary. Nil is ignored.
func (t *Tick) Warn(err error) {
	if err != nil && t.game.warnings.isNew(err.Error()) {
		t.Log().Warn(err.Error())
	}
}

// maxWarnings bounds the memory of [Tick.Warn].
const maxWarnings = 1000

// warnings remembers what has been logged. Lanes may warn at once.
type warnings struct {
	mutex sync.Mutex
	given map[string]bool
}

func (w *warnings) isNew(text string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.given[text] || len(w.given) == maxWarnings {
		return false
	}
	if w.given == nil {
		w.given = map[string]bool{}
	}
	w.given[text] = true
	return true
}

func (w *warnings) forget() { clear(w.given) }
