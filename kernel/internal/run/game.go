package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
	"github.com/ogkernel/ogkernel/kernel/internal/pump"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// games fills the game's slot. The loop, not the supervisor, notices a game's death,
// since only the loop can rebuild the world for another.
type games struct {
	run     *Run
	slot    *slot
	current atomic.Pointer[game]

	handedOver *journal.Replay // the world to go on from; nil for a new one

	crashTick uint64
	crashes   int // in a row, at that tick
	// diedLate is set if a game's process went after the run was told to end. One that went before is recovered
	// from, even if the run is told so meanwhile.
	diedLate bool
}

// game is a plugin that simulates, and has started.
type game struct {
	*supervisor.Instance
	started contract.Started
}

// start gives a plugin the world, which it does not touch until it is told to.
func (g *games) start(ctx context.Context, i *supervisor.Instance) (*game, error) {
	r := g.run
	memory := contract.Memory{Name: r.memory.Name, Bytes: r.memory.Bytes}
	started, err := g.slot.start(ctx, i, contract.Start{World: memory, Effects: r.slots.wantedEffects()})
	if err == nil && started.Layout != world.Layout {
		const problem = "plugin game lays out its world in version %d, and this kernel in version %d"
		err = fault.New("plugin-protocol", problem, started.Layout, world.Layout).
			Fix("build the game and the engine from the same sources")
	}
	if err != nil {
		i.Close()
		if fault.Code(err) == "" {
			err = fault.New("plugin-start", "plugin game did not start: %v: %w", err, i.Err())
		}
		return nil, err
	}
	go g.slot.Guard(i, r.ending.Done())
	return &game{i, started}, nil
}

func (g *games) launch(ctx context.Context) (*game, error) {
	i, err := g.slot.Negotiate(ctx)
	if err != nil {
		return nil, err
	}
	return g.start(ctx, i)
}

// install makes a game the one that runs, and returns the one before. It is for the loop's goroutine.
func (g *games) install(next *game) *game {
	g.slot.member.Seat(g.slot.seatOf(next.Instance).session)
	g.slot.Set(next.Instance, next.started.Methods, supervisor.Running)
	return g.current.Swap(next)
}

func (g *games) boot(ctx context.Context) error {
	first, err := g.start(ctx, g.slot.first)
	if err != nil {
		return err
	}
	g.install(first)
	if replay := g.run.recorder.playing; replay != nil {
		return g.run.loop.BootReplay(first.Game(), replay)
	}
	if g.handedOver != nil {
		return g.run.loop.BootReplay(first.Game(), g.handedOver)
	}
	return g.run.loop.Boot(first.Game(), first.started.Boot)
}

func (g *games) relaunch() (contract.Game, error) {
	g.diedLate = g.run.ending.Err() != nil
	g.slot.SetState(supervisor.Restarting)
	next, err := g.launch(context.Background())
	if err != nil {
		g.slot.SetState(supervisor.Stopped)
		return nil, err
	}
	g.install(next).Close()
	return next.Game(), nil
}

// serve calls the game between two ticks.
func (g *games) serve(ctx context.Context, method string, params []byte) (json.RawMessage, error) {
	return pump.Ask(ctx, g.run.pump, func() (json.RawMessage, error) {
		return g.slot.serve(ctx, g.current.Load().Instance, method, params)
	})
}

// identity asks the game what two runs must share to stay in step. It does not wait for the loop.
func (g *games) identity(ctx context.Context) (identity map[string]string) {
	if answer, err := g.slot.serve(ctx, g.current.Load().Instance, contract.MethodIdentity, nil); err == nil {
		_ = json.Unmarshal(answer, &identity) // a game need not have one
	}
	return identity
}

// crashed leaves a replay of a game's failure, and says how the run goes on.
func (g *games) crashed(failure error, repeat journal.Journal) loop.Recovery {
	r := g.run
	if repeat.Last != g.crashTick {
		g.crashTick, g.crashes = repeat.Last, 0
	}
	g.crashes++
	if !g.slot.Required && g.crashes <= supervisor.MaxTries && !g.diedLate {
		r.log.Warnf("going on from the last whole tick: %v", failure)
		return loop.TryAgain
	}
	r.recorder.saveCrash(context.Background(), repeat)
	toldToEnd := r.ending.Err() != nil
	if !r.manifest.Run.Watch && !r.manifest.Run.Linger || toldToEnd {
		return loop.EndRun
	}
	r.log.Errorf("%v\nThe world waits at the last whole tick until the code changes.", failure)
	r.announce(contract.EffectNotice, []byte(failure.Error()))
	return loop.AwaitReload
}

// retire ends a game that another has replaced, once it has finished what it was writing.
func (g *games) retire(ctx context.Context, old *game) {
	defer old.Close()
	g.slot.catchUp(ctx, old.Instance)
	ctx, cancel := g.slot.Bound(context.WithoutCancel(ctx))
	defer cancel()
	if report, err := old.Stop(ctx); err == nil {
		_ = g.run.summary.add(contract.Report{Lines: report.Lines, Failed: report.Failed}) // it has no JSON to refuse
	}
}

func (g *games) stop(ctx context.Context) error {
	last := g.current.Load()
	defer last.Close()
	if last.Game().Gone() != nil {
		return nil // and the run has failed already
	}
	switch err := g.slot.Stop(ctx, last.Instance); {
	case errors.Is(err, contract.ErrNoAnswer):
		return fault.New("plugin-hung", "plugin game did not stop: %w", err)
	case err != nil:
		return fmt.Errorf("plugin game: %w", err)
	}
	return nil
}
