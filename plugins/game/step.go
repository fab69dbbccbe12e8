package game

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// run is what the SDK knows about the tick or edit in progress. None of it is state.
type run struct {
	began     uint64 // the world's tick when it began
	again     bool
	rehearsal bool // the second run of a verified tick, which must leave no trace outside
	atLoad    bool // see [AtLoad]
	spans     span.Recorder
	ticks     int
	system    string
	turns     uint64

	editScope world.Scope
	barrier   bool
	undo      []byte // the world before the edit

	// observe, if set, is called after each system.
	observe func(s *system)
}

func (e engine) Step(step plugins.Step) (err error) {
	defer blame(&err)
	if err := e.catchUp(); err != nil {
		return err
	}
	e.run.again = step.Again
	e.watcher.Note("a restore", e.world.Tick())
	if !e.host.Settings.Verify {
		e.runTick(step)
	} else if err := e.verifyTick(step); err != nil {
		return err
	}
	e.run.ticks++
	e.watcher.Note("the engine", e.world.Tick())
	return e.world.Tidy()
}

// catchUp takes in whatever the kernel restored, which may date from before a reload.
func (g *Game) catchUp() error {
	if g.world.Sync() {
		return nil
	}
	_, err := g.migrate(g.world.Snapshot(nil))
	return err
}

func (g *Game) runTick(step plugins.Step) {
	w := g.world
	g.run.began = w.Tick()
	g.run.spans = g.host.Spans.Numbered(g.run.began)
	whole := g.run.spans.Begin("tick")

	if !step.StepOnly {
		if g.debug.Read().Lines.Len() > 0 {
			g.debug.Get().Lines.Clear()
		}
		g.beginInput()
		g.runPhase(PhaseInput)
	}
	g.seatPlayers(step)
	g.runPhase(PhaseStep)
	g.advanceTime()
	w.SetMoment(g.run.began, 0)
	w.ExpireEvents(Shared, world.Arrears{})
	if !step.StepOnly {
		g.scenes.follow()
		g.scenes.fresh = false // the late phase will see whatever has loaded so far
		g.runPhase(PhaseLate)
		g.endInput()
		w.ExpireEvents(Local, world.Arrears{})
		g.runAtLoad()
		g.saver.writePending()
	}
	g.assets.Sweep()

	whole.End()
	if g.run.spans.Enabled() {
		g.run.spans.Count("entities", int64(w.Len()))
	}
}

func (g *Game) runPhase(phase Phase) {
	t, w := &g.tick, g.world
	t.phase, t.side = phase, phase.side()
	if len(g.phases[phase]) == 0 {
		return
	}
	whole := g.run.spans.Begin(phase.String())
	start := span.Now() // one reading ends a system and starts the next, for its time and its span alike
	for _, s := range g.phases[phase] {
		g.out.Enter(s.index)
		g.run.turns, g.run.system = g.run.turns+1, s.name
		g.readClock()
		w.SetMoment(g.run.began, uint16(s.index+1))
		w.Enter(&s.scope)
		due := s.due(t)
		if due {
			s.run(t)
			g.scenes.switchIfAsked()
		}
		w.Leave()
		end := span.Now()
		if due {
			g.run.spans.Span(s.name, start, end)
		}
		s.last, s.total, start = end.Sub(start), s.total+end.Sub(start), end
		if g.run.observe != nil {
			g.run.observe(s)
			start = span.Now()
		}
	}
	g.out.Enter(-1)
	whole.End()
}

// runAtLoad runs the systems marked [AtLoad], if a scene has loaded that they have not seen.
func (g *Game) runAtLoad() {
	if !g.scenes.fresh {
		return
	}
	t, w := &g.tick, g.world
	g.run.atLoad = true
	defer func() { g.run.atLoad = false }()
	w.SetMoment(w.Tick(), 0)
	for _, s := range g.systems {
		if !s.atLoad {
			continue
		}
		g.run.turns++
		g.readClock()
		t.phase, t.side, t.Dt, t.RealDt, t.seconds = PhaseEdit, s.phase.side(), 0, 0, 0
		w.Enter(&world.Scope{Rule: s.scope.Rule, Deaf: true})
		if s.due(t) {
			s.run(t)
			g.scenes.switchIfAsked()
		}
		w.Leave()
	}
}

// Stop reports each system's mean time for the run's summary.
func (e engine) Stop() plugins.Report {
	type timing struct {
		Name    string  `json:"name"`
		Ms      float64 `json:"ms"`
		TotalMs float64 `json:"totalMs"`
	}
	var summary struct {
		Systems []timing `json:"systems"`
	}
	for _, s := range e.systems {
		total := s.total.Seconds() * 1000
		summary.Systems = append(summary.Systems, timing{s.name, total / float64(max(e.run.ticks, 1)), total})
	}
	e.saver.finish()
	e.writes.Flush(true)
	return plugins.Report{Summary: summary, Failed: e.writes.Failed()}
}
