package route

import (
	"strconv"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// Steps returns the script that plays the route at a tick rate. A key is one step, however long it is held.
func (r Route) Steps(rate int) (steps []script.Step) {
	tick := 0
	add := func(step script.Step) {
		step.At = Seconds(tick, rate)
		steps = append(steps, step)
	}
	for i, move := range r {
		for _, control := range Without(r[:i].Held(), move.Held...) {
			if !control.IsKey() {
				add(control.Release())
			}
		}
		for _, control := range r.pressedAt(i) {
			add(r.pressStep(control, i))
		}
		if move.Do != "" {
			step, _ := script.ParseCall(move.Do) // it has been played
			add(step)
		}
		tick += move.Ticks
	}
	return steps
}

// pressStep returns the step for a control that a move presses.
func (r Route) pressStep(control Control, i int) script.Step {
	step := control.Press()
	end := r.holdEnd(control, i)
	if !control.IsKey() || end == len(r) {
		return step
	}
	step.Action = "key_press"
	if ticks := r[i:end].Ticks(); ticks > 1 {
		step.Args = append(step.Args, strconv.Itoa(ticks))
	}
	return step
}

// Seconds returns the shortest time that a script rounds to a tick.
func Seconds(tick, rate int) float64 { return playfile.Recording{Rate: rate}.Seconds(uint64(tick)) }
