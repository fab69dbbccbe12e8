package game

import (
	"strings"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
	"github.com/ogkernel/ogkernel/plugins/game/internal/schedule"
	"github.com/ogkernel/ogkernel/plugins/game/internal/verify"
)

// runner puts a game's parts in order for a tick, an edit or a call, and knows which is in progress. None of
// that is state.
type runner struct {
	game     *Game
	verifier *verify.Verifier // made when it is first needed
	readOnly *verify.ReadOnly

	began  uint64 // the world's tick when it began
	again  bool
	dryRun bool // it must leave no trace outside: a call, or the second run of a verified tick
	atLoad bool // see [AtLoad]
	spans  span.Recorder
	ticks  int
	turns  uint64
}

func (r *runner) step(step plugins.Step) error {
	g := r.game
	r.again = step.Again
	r.ticks++
	err := r.verified(func() { r.tick(step) })
	if g.smoother != nil && g.host.Settings.Paced {
		g.smoother.Follow(step, g.tick.Rate())
	}
	return err
}

// wait runs a frame in which a room keeps the step waiting.
func (r *runner) wait(again bool) error {
	r.again = again
	return r.verified(r.waitingFrame)
}

// verified runs a frame: twice, and compares, if the run is to be verified.
func (r *runner) verified(frame func()) error {
	g := r.game
	if !g.host.Settings.Verify {
		frame()
		return nil
	}
	if r.verifier == nil {
		r.verifier = verify.New(g.world, g.schedule)
	}
	defer func() { r.dryRun = false }()
	return r.verifier.Tick(func(dryRun bool) {
		r.dryRun = dryRun
		frame()
	})
}

func (r *runner) begin() {
	r.began = r.game.world.Tick()
	r.spans = r.game.host.Spans.Numbered(r.began)
}

func (r *runner) tick(step plugins.Step) {
	g := r.game
	r.begin()
	whole := r.spans.Begin("tick")

	if !step.StepOnly {
		r.inputPhase()
	}
	g.schedule.BeginStep(r.began)
	record := g.input.seats.Fill(step)
	if step.Turn != nil && !step.StepOnly && !r.dryRun {
		g.out.Record(record)
	}
	r.phase(PhaseStep)
	g.clock.advance(g.world)
	g.schedule.ExpireEvents(Shared)
	if !step.StepOnly {
		r.latePhase()
	}
	g.assets.Sweep()

	whole.End()
	if r.spans.Enabled() {
		r.spans.Count("entities", int64(g.world.Len()))
	}
}

func (r *runner) waitingFrame() {
	g := r.game
	r.begin()
	defer r.spans.Begin("wait").End()
	r.inputPhase()
	g.input.seats.Wait(g.tick.Devices())
	r.latePhase()
	g.world.AgeLocalEvents()
}

func (r *runner) inputPhase() {
	g := r.game
	g.schedule.SetWaited(g.input.seats.Waited())
	if g.smoother != nil {
		g.smoother.Fade()
	}
	g.screen.clearDebug()
	g.input.actions.BeginTick()
	r.phase(PhaseInput)
}

func (r *runner) latePhase() {
	g := r.game
	g.scenes.follow()
	g.scenes.fresh = false // the late phase will see whatever has loaded so far
	r.phase(PhaseLate)
	g.schedule.SetWaited(0)
	g.input.devices.EndTick()
	g.schedule.ExpireEvents(Local)
	r.runAtLoad()
	g.saver.writePending()
}

func (r *runner) phase(phase Phase) {
	g := r.game
	g.tick.phase = phase
	g.tick.side = schedule.SideOf(phase)
	g.schedule.Run(phase, r.began, r.spans)
	g.out.Enter(-1)
}

// Begin, Finish and Warn are what the schedule asks of its host.
func (r *runner) Begin(s *schedule.System, atLoad bool) (paused bool) {
	g := r.game
	t := &r.game.tick
	r.turns++
	paused = g.clock.read(t)
	if atLoad {
		t.phase = PhaseEdit
		t.side = schedule.SideOf(s.Phase)
		t.Dt, t.RealDt, t.seconds = 0, 0, 0
	} else {
		g.out.Enter(s.Index)
	}
	return paused
}

func (r *runner) Finish()        { r.game.scenes.switchIfAsked() }
func (r *runner) Warn(err error) { r.game.tick.Warn(err) }

// runAtLoad runs the systems marked [AtLoad], if a scene has loaded that they have not seen.
func (r *runner) runAtLoad() {
	if !r.game.scenes.fresh {
		return
	}
	r.atLoad = true
	defer func() { r.atLoad = false }()
	r.game.schedule.RunAtLoad()
}

// between runs game code between two ticks.
func (r *runner) between(side world.Partition, scope *world.Scope, work func() error) error {
	g := r.game
	r.begin()
	r.turns++
	g.tick.phase = PhaseEdit
	g.tick.side = side
	g.clock.read(&g.tick)
	g.world.SetMoment(r.began, 0)
	g.world.Enter(scope)
	g.scenes.fresh = false
	err := work()
	if err == nil {
		g.scenes.switchIfAsked()
	}
	g.scenes.next = ""
	g.world.Leave()
	if err == nil {
		r.runAtLoad()
	}
	return err
}

// call runs game code that answers a call, and undoes whatever it does to the world.
func (r *runner) call(name string, answer func() error) error {
	r.dryRun = true // there is no output outside a tick or an edit
	defer func() {
		r.dryRun = false
		r.Warn(r.readOnly.End(name))
	}()
	return r.between(Local, r.readOnly.Begin(), answer)
}

// blame is deferred round a tick. A panic in the game's own code is not laid to the engine's system that called it.
func (r *runner) blame(err *error) {
	value := recover()
	if value == nil {
		return
	}
	g := r.game
	inGame, explained := blame.Explain(value)
	if s := g.schedule.Running(); inGame && s != nil && strings.HasPrefix(s.Name, "og.") {
		g.out.Enter(-1)
	}
	g.schedule.Reset()
	*err = explained
}

// traceLane records one lane's share of the running system.
func (r *runner) traceLane(lane int, share func()) {
	if s := r.game.schedule.Running(); s != nil {
		defer r.spans.On(span.FirstLane + span.Track(lane)).Begin(s.Name).End()
	}
	share()
}
