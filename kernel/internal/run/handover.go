package run

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/pump"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Handover implements [host.Reloader]. What it returns is a replay that has a world and no ticks.
func (d *reloader) Handover(ctx context.Context) ([]byte, error) {
	r := d.run
	replay, err := pump.Ask(ctx, r.pump, func() (journal.Replay, error) {
		status := r.loop.Status()
		if status.InRoom {
			return journal.Replay{}, fault.New(contract.CodeRefused, "the code cannot change in a room").
				Fix("leave the room, and load the page again")
		}
		base := journal.State{World: r.world.Snapshot(nil), Published: r.published.Snapshot()}
		return journal.Replay{Journal: journal.Journal{Base: base, First: status.Tick, Last: status.Tick}}, nil
	})
	if err != nil {
		return nil, err
	}
	replay.Describe(r.settings, nil)
	return replay.Encode()
}

// TakeOver has a run that is yet to be played go on from the world that another has handed over.
func (r *Run) TakeOver(handover []byte) (err error) {
	r.games.handedOver, err = journal.Decode("the handover", handover)
	return err
}
