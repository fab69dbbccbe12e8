package loop

import (
	"context"
	"fmt"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/plugins"
)

// Adopted is the outcome of a reload.
type Adopted struct {
	Tick   uint64
	Report []byte // the game's
	Jumps  uint64 // of the first view with the new code
}

// Adopt swaps in a new game between two ticks, and calls swapped there. After an
// error, the old game and the world are as they were.
func (l *Loop) Adopt(ctx context.Context, game *host.Game, swapped func()) (Adopted, error) {
	return ask(ctx, l, func() (Adopted, error) {
		if err := l.canTravel(); err != nil {
			return Adopted{}, err
		}
		report, err := l.adopt(game, nil)
		if err != nil {
			return Adopted{}, err
		}
		l.game, l.failure = game, nil
		l.code++
		l.config.Spans.Mark("reload")
		swapped()
		return Adopted{l.tick, report, l.jumps}, nil
	})
}

// adopt has a game migrate a snapshot, or else the present world, to its own types.
func (l *Loop) adopt(game *host.Game, snapshot []byte) (report []byte, err error) {
	before := l.world.Snapshot(nil)
	if snapshot != nil {
		if err := l.world.Restore(snapshot); err != nil {
			return nil, err
		}
	}
	o := game.Edit(plugins.EditAdopt, nil)
	if err = o.Err; o.Failed {
		err = failure(o, "while taking over the world")
	}
	if err != nil {
		if restoreErr := l.world.Restore(before); restoreErr != nil {
			panic(fmt.Errorf("restore the world that was just there: %w", restoreErr))
		}
		return nil, err
	}
	l.tick = l.world.Tick()
	l.barrier()
	l.jump()
	return o.Result, nil
}
