package worker

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// dice makes up the moves of one roll.
type dice struct {
	*worker
	*rand.Rand
	roll *job.Roll
	rest int // ticks after a tap
	taps []tapRecord
	// meddling is the chance that a stride uses a button that stands beside the play, such as "Restart".
	meddling float64
	// fickleness has, for each axis, the chance that a stride changes it.
	// So one roll runs on and hops, and another weaves.
	fickleness []float64
}

func newDice(w *worker, roll *job.Roll) *dice {
	d := &dice{worker: w, Rand: rand.New(rand.NewPCG(roll.Seed, 0)), roll: roll}
	d.rest = pick(d.Rand, 1, 2, 6, 12, 24)
	d.meddling = pick(d.Rand, 0, 0, 0.05, 0.3)
	d.chooseFickleness()
	return d
}

// chooseFickleness also leaves some buttons alone for the whole roll, as swarm testing does. Otherwise no potion
// would be carried far without being drunk.
func (d *dice) chooseFickleness() {
	usual := max(min(0.6, 2/float64(len(d.controls.axes)+1)), 0.15)
	for _, axis := range d.controls.axes {
		fickleness := pick(d.Rand, usual/4, usual, usual, min(2*usual, 1))
		if len(axis) == 1 && d.chance(0.25) {
			fickleness = 0
		}
		d.fickleness = append(d.fickleness, fickleness)
	}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (d *dice) chance(p float64) bool { return d.Float64() < p }

// between returns a number in a range, with as many from 2 to 4 as from 20 to 40.
func (d *dice) between(low, high int) int {
	return int(float64(low) * math.Pow(float64(high+1)/float64(low), d.Float64()))
}

// next returns the moves of a stride.
func (d *dice) next() route.Route {
	var moves route.Route
	switch {
	case d.chance(0.01):
		return route.Route{{Ticks: d.between(60, 400)}}
	case len(d.seen.widgets) > 0 && d.chance(d.widgetChance()):
		moves = d.useWidget(pick(d.Rand, d.seen.widgets...))
	case d.seen.gated || d.chance(0.01):
		moves = tap(pick(d.Rand, pick(d.Rand, commonKeys...)...), 2)
	case d.chance(0.01) || d.controls.undeclared && d.chance(0.4):
		moves = d.click()
	case d.roll.Style == job.Tapping && len(d.controls.axes) > 0:
		moves = d.aimed(tap(d.tapped(), d.rest))
	default:
		return d.aimed(route.Route{d.hold()})
	}
	if d.chance(0.03) { // as an impatient player would
		return slices.Repeat(moves, d.between(2, 24))
	}
	return moves
}

func (d *dice) widgetChance() float64 {
	if d.seen.gated || d.controls.undeclared {
		return 0.85
	}
	return d.meddling
}

func tap(control route.Control, rest int) route.Route {
	return route.Route{{Held: []route.Control{control}, Ticks: 1}, {Ticks: rest}}
}

// wanted reports whether to press a control that has come up.
func (d *dice) wanted(control route.Control) bool {
	chance, rare := d.roll.Rarely[control]
	return !rare || d.chance(chance)
}

// tapped chooses a control to tap. It seldom takes back the last tap, which a walk at random does half of the time.
func (d *dice) tapped() route.Control {
	for {
		axis := pick(d.Rand, d.controls.axes...)
		control := pick(d.Rand, axis...)
		if d.wanted(control) && (!d.isIdle(control) || d.chance(0.1)) {
			d.taps = append(d.taps, tapRecord{control, len(d.result.Strides)})
			return control
		}
	}
}

// tapRecord is a control, and the index of the stride that tapped it.
type tapRecord struct {
	control route.Control
	stride  int
}

// isIdle reports whether a control is one that has done nothing since anything last moved, or would undo that move.
func (d *dice) isIdle(control route.Control) bool {
	for _, tap := range slices.Backward(d.taps) {
		moved := d.result.Strides[tap.stride].Bodies
		if len(moved) == 0 && len(d.result.Strides[tap.stride].Variables) == 0 {
			if tap.control == control {
				return true
			}
			continue
		}
		return len(moved) == 1 && d.controls.areOpposite(tap.control, control)
	}
	return false
}

// hold changes some of what is held, since a jump from a run needs the run to go on.
func (d *dice) hold() route.Move {
	move := route.Move{Ticks: d.between(3, 40)}
	if d.chance(0.03) {
		move.Ticks = d.between(40, 200)
	}
	for i, axis := range d.controls.axes {
		held := slices.IndexFunc(axis, func(c route.Control) bool { return slices.Contains(d.player.held, c) })
		if d.chance(d.fickleness[i]) {
			held = d.press(axis)
		}
		if held >= 0 && !slices.Contains(move.Held, axis[held]) {
			move.Held = append(move.Held, axis[held])
		}
	}
	return move
}

// press returns the index of a control of an axis, or -1 for none.
func (d *dice) press(axis []route.Control) int {
	index := d.IntN(len(axis))
	idle := 0.25
	if len(axis) == 1 {
		idle = 0.45
	}
	if d.chance(idle) || !d.wanted(axis[index]) {
		return -1
	}
	return index
}

// aimed has most taps and half of the holds start by aiming: at an entity, or somewhere between two.
func (d *dice) aimed(moves route.Route) route.Route {
	chance := 0.5
	if d.roll.Style == job.Tapping {
		chance = 0.85
	}
	if len(d.controls.aims) == 0 || !d.chance(chance) {
		return moves
	}
	aim := pick(d.Rand, d.controls.aims...)
	// A pile of cards is one thing to aim at.
	landmarks := slices.CompactFunc(d.sensor.landmarks(d.chance(0.2)), func(a, b landmark) bool {
		return a.At[0] == b.At[0] && a.At[1] == b.At[1]
	})
	if len(landmarks) == 0 || d.chance(0.25) {
		return slices.Concat(route.Route{
			{Held: d.player.held, Do: string(route.Action(aim.Name, "false", aim.Player)), Ticks: 1},
			{Held: d.player.held, Do: "touch_move:" + d.pixel(), Ticks: 1},
		}, moves)
	}
	at, other := pick(d.Rand, landmarks...).At, pick(d.Rand, landmarks...).At
	if d.chance(0.4) {
		at[0] += (other[0] - at[0]) * (1.5*d.Float32() - 0.25)
		at[1] += (other[1] - at[1]) * (1.5*d.Float32() - 0.25)
		at[0], at[1] = round2(at[0]), round2(at[1])
	}
	moves[0].Do = string(route.Action(aim.Name, fmt.Sprintf("%g,%g", at[0], at[1]), aim.Player))
	return moves
}

func round2(x float32) float32 { return float32(math.Round(float64(x)*100) / 100) }

func (d *dice) pixel() string {
	const grain = 10
	return fmt.Sprintf("%d,%d", d.IntN(d.player.width)/grain*grain, d.IntN(d.player.height)/grain*grain)
}

func (d *dice) click() route.Route {
	step := "click:" + d.pixel()
	if d.chance(0.15) {
		step += ":right"
	}
	return route.Route{{Do: step, Ticks: 2 + d.rest}}
}
