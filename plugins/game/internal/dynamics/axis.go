package dynamics

import "github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"

// Axis is one measure of a joint, with what holds, bounds and drives it.
type Axis struct {
	Measure Measure
	held    bool // at rest, by the spring or, without one, rigidly
	bounded bool

	spring       Softness
	rest         float32
	lower, upper float32
	speed, most  float32 // of the motor, and its greatest impulse

	Impulses
}

// Impulses is what an axis applied in the last substep, from which the next one starts.
type Impulses struct{ Hold, Motor, Lower, Upper float32 }

// sum is the whole impulse along the axis.
func (i *Impulses) sum() float32 { return i.Hold + i.Motor + i.Lower - i.Upper }

func (a Axis) on(measure Measure) Axis {
	a.Measure = measure
	return a
}

// limited gives the axis a joint's limits, and its place of rest.
func (a Axis) limited(s *JointSettings) Axis {
	a.rest = s.Rest
	a.bounded, a.lower, a.upper = s.Limited, s.Min, s.Max
	return a
}

func (a Axis) driven(speed, most float32) Axis {
	a.speed, a.most = speed, most
	return a
}

// resume takes up the last step's impulses, of those parts that the axis still has.
func (a *Axis) resume(last Impulses) {
	if a.held {
		a.Hold = last.Hold
	}
	if a.bounded {
		a.Lower, a.Upper = last.Lower, last.Upper
	}
	a.Motor = wide.Max(-a.most, wide.Min(last.Motor, a.most))
}

// solve returns the impulse to apply along the axis in a pass. Give is the speed that a unit impulse adds.
func (a *Axis) solve(tuning *Tuning, position, speed, give float32) float32 {
	before := a.sum()
	if !(give > 1e-20) { // neither body can move this way
		a.Impulses = Impulses{}
		return 0
	}
	mass := 1 / give
	if a.held {
		softness := a.spring
		if softness == (Softness{}) {
			softness = tuning.Joint
		}
		impulse := softness.Impulse(position-a.rest, speed, mass, a.Hold)
		a.Hold += impulse
		speed += impulse * give
	}
	if a.most > 0 {
		total := wide.Max(-a.most, wide.Min(a.Motor+(a.speed-speed)*mass, a.most))
		speed += (total - a.Motor) * give
		a.Motor = total
	}
	if a.bounded {
		total := stop(tuning, position-a.lower, speed, mass, a.Lower)
		speed += (total - a.Lower) * give
		a.Lower = total
		a.Upper = stop(tuning, a.upper-position, -speed, mass, a.Upper)
	}
	return a.sum() - before
}

// stop returns the whole impulse of a limit, which lets the room that is left be used up, and no more.
func stop(tuning *Tuning, room, speed, mass, total float32) float32 {
	if room > 0 {
		return wide.Max(total-mass*(speed+room*tuning.InvH), 0)
	}
	return wide.Max(total+tuning.Joint.Impulse(room, speed, mass, total), 0)
}
