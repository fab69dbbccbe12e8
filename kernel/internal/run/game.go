package run

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// systemDeadline is how long one system may run, unless the game's slot has a timeout.
const systemDeadline = 3 * time.Second

// games holds the game's process. The loop, not the supervisor, notices its death,
// since only the loop can rebuild the world for another.
type games struct {
	current     atomic.Pointer[game]
	reloading   sync.Mutex
	assetNotice bool // a broken asset is shown on the screen
	crashTick   uint64
	crashes     int // in a row, at that tick
}

type game struct {
	*host.Game
	instance *supervisor.Instance
	started  *wire.Started
}

// startGame gives a process the world, which it does not touch until it is told to.
func (r *Run) startGame(ctx context.Context, i *supervisor.Instance) (*game, error) {
	s := r.slots[0]
	box, err := host.NewGame(i.Process)
	if err != nil {
		i.Kill()
		return nil, err
	}
	g := &game{Game: box, instance: i}
	if g.started, err = s.start(ctx, i, &wire.StartRequest{World: r.memory.Wire(), Mailbox: box.Mailbox(), Effects: r.effects}); err != nil {
		if g.retire(); fault.Code(err) == "" {
			err = fault.New("plugin-start", "plugin game did not start: %v: %w", err, i.Err())
		}
		return nil, err
	}
	if g.started.Layout != world.Layout {
		g.retire()
		return nil, fault.New("plugin-protocol", "plugin game lays out its world in version %d, and this kernel in version %d", g.started.Layout, world.Layout).
			Fix("build the game and the engine from the same sources")
	}
	g.Systems, g.Deadline = g.started.Systems, s.Deadline(systemDeadline)
	return g, nil
}

func (g *game) retire() {
	g.instance.Close()
	g.Close()
}

// install makes a game the one that runs, and returns the one before.
func (r *Run) install(g *game) *game {
	s := r.slots[0]
	s.seat(g.instance)
	s.Set(g.instance, g.started.Methods, supervisor.Running)
	return r.games.current.Swap(g)
}

func (r *Run) boot(ctx context.Context) error {
	g, err := r.startGame(ctx, r.slots[0].first)
	if err != nil {
		return err
	}
	r.install(g)
	return r.loop.Boot(g.Game, g.started.Boot, r.replay)
}

func (r *Run) launchGame(ctx context.Context) (*game, error) {
	i, err := r.slots[0].Negotiate(ctx)
	if err != nil {
		return nil, err
	}
	return r.startGame(ctx, i)
}

func (r *Run) relaunch() (*host.Game, error) {
	r.slots[0].SetState(supervisor.Restarting)
	g, err := r.launchGame(context.Background())
	if err != nil {
		r.slots[0].SetState(supervisor.Stopped)
		return nil, err
	}
	r.install(g).retire()
	return g.Game, nil
}

// crashed leaves a replay of a game's failure, and says how the run goes on.
func (r *Run) crashed(failure error, repeat journal.Journal) loop.Recovery {
	if r.games.crashes++; repeat.Last != r.games.crashTick {
		r.games.crashTick, r.games.crashes = repeat.Last, 1
	}
	if !r.slots[0].Required && r.games.crashes <= supervisor.MaxTries {
		r.log.Warnf("going on from the last whole tick: %v", failure)
		return loop.TryAgain
	}
	r.saveCrash(repeat)
	if !r.manifest.Run.Watch {
		return loop.EndRun
	}
	r.log.Errorf("%v\nThe world waits at the last whole tick until the code changes.", failure)
	r.loop.Announce(plugins.EffectNotice, []byte(failure.Error()))
	return loop.AwaitReload
}

func (r *Run) stopGame(ctx context.Context) error {
	g := r.games.current.Load()
	defer g.instance.Close()
	select {
	case <-g.instance.Done():
		return nil // and the run has failed already
	default:
	}
	if deadline := g.Deadline; deadline > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, deadline)
		defer cancel()
	}
	if err := r.slots[0].Stop(ctx, g.instance); err != nil && fault.Code(err) == "" {
		return fault.New("plugin-hung", "plugin game did not stop: %w", errors.Join(err, ctx.Err()))
	} else if err != nil {
		return fmt.Errorf("plugin game: %w", err)
	}
	return nil
}
