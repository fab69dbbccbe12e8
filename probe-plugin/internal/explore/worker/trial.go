package worker

import (
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

const (
	trialCheckpoints = 64 // along one trial, at most
	trialSpacing     = 40 // ticks between them, at least
)

// trialCache holds checkpoints along the last trial, since the next one mostly starts with the same moves.
type trialCache struct {
	checks      job.Checks
	moves       route.Route
	checkpoints []trialCheckpoint
}

type trialCheckpoint struct {
	*job.Checkpoint
	after int // moves
}

// resume takes up a trial, and returns the last checkpoint that it shares with the one before.
func (c *trialCache) resume(j job.Job) (from trialCheckpoint) {
	shared := 0
	for sameChecks(c.checks, j.Checks) && shared < min(len(c.moves), len(j.Moves)) &&
		c.moves[shared].Equal(j.Moves[shared]) {
		shared++
	}
	c.checks, c.moves = j.Checks, j.Moves
	c.checkpoints = slices.DeleteFunc(c.checkpoints, func(kept trialCheckpoint) bool { return kept.after > shared })
	if len(c.checkpoints) > 0 {
		from = c.checkpoints[len(c.checkpoints)-1]
	}
	return from
}

// trial plays a whole route from the start, as one stride.
func (w *worker) trial() error {
	moves := w.job.Moves
	from := w.trials.resume(w.job)
	if err := w.player.load(from.Checkpoint); err != nil {
		return err
	}
	w.result.Unfinished = slices.Clone(moves[:from.after])
	spacing, since := max(moves.Ticks()/trialCheckpoints, trialSpacing), 0
	for i := from.after; i < len(moves); i++ {
		if err := w.play(moves[i]); err != nil {
			return err
		}
		if err := w.judge.afterMoves(); err != nil {
			return w.endStride(err)
		}
		since += moves[i].Ticks
		if since >= spacing && len(w.player.devices.Queue) == 0 {
			checkpoint, err := w.player.save()
			if err != nil {
				return err
			}
			w.trials.checkpoints = append(w.trials.checkpoints, trialCheckpoint{checkpoint, i + 1})
			since = 0
		}
	}
	return w.endStride(nil)
}
