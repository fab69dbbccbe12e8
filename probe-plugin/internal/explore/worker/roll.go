package worker

import (
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

const (
	// A roll ends at whichever of these it reaches first.
	rollTicks   = 80
	rollStrides = 20
	// settleTicks is how long a game is left alone before what still changes counts as drift.
	settleTicks = 30
)

// roll plays at random, a stride at a time.
func (w *worker) roll(roll *job.Roll) error {
	d := newDice(w, roll)
	if roll.Contrast && !w.seen.paused {
		if err := d.contrast(); err != nil {
			return err
		}
	}
	for _, move := range (route.Route{{Ticks: roll.Linger}}).Cut(max(roll.Linger/4, 1)) {
		if err := w.stride(move); err != nil {
			return err
		}
	}
	budget := rollTicks
	if roll.Style == job.Tapping {
		budget *= 2
	}
	saved := 0
	for ticks := 0; ticks < budget && len(w.result.Strides) < rollStrides; {
		wasPlaying := w.seen.Menu == ""
		moves := d.next()
		if err := w.stride(moves...); err != nil {
			return err
		}
		if wasPlaying && w.seen.Menu != "" { // the search will say if that menu is worth the time
			return nil
		}
		ticks += moves.Ticks()
		if roll.Checkpoints && ticks-saved >= w.player.checkpointCost() {
			saved = ticks
			if err := w.checkpointStride(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *worker) checkpointStride() (err error) {
	w.result.Strides[len(w.result.Strides)-1].Checkpoint, err = w.player.save()
	return err
}

// contrast plays the first stride, after a look at what would have happened without it.
func (d *dice) contrast() error {
	from, err := d.player.save()
	if err != nil {
		return err
	}
	seen := d.seen
	var idle []*sight
	for _, ticks := range []int{job.ContrastTicks, settleTicks, job.ContrastTicks} {
		if d.play(route.Move{Ticks: ticks}) != nil {
			break
		}
		if now, err := d.sensor.look(); err == nil {
			idle = append(idle, now)
		}
	}
	if err := d.player.load(from); err != nil {
		return err
	}
	d.result.Unfinished, d.seen = nil, seen
	d.code.take()
	first := d.next()[0]
	d.taps = nil // this is no tap
	first.Ticks = job.ContrastTicks
	if err := d.stride(first); err != nil || len(idle) < 3 {
		return err
	}
	if idle[2].Scene != seen.Scene {
		return nil
	}
	d.result.Contrast = &job.Contrast{Drift: idle[2].since(idle[1])}
	if d.seen.Scene == seen.Scene { // else everything responds, as to a pause
		d.result.Contrast.Response = d.seen.apart(idle[0])
	}
	return nil
}
