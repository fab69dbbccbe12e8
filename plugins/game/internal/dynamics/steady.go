package dynamics

import "github.com/ogkernel/ogkernel/plugins/geom"

// One pass over the constraints in each substep cannot steady everything. These are the remedies, for an awake object.

// Settling is the damping to add to an object's own, given the speed of its centre. Contacts do not damp the slow sway
// of a tall stack, so this does, for a slow body that lies among others.
func (e *Engine[M]) Settling(o *Object, speed float32) float32 {
	const slow, damping = 0.15, 4
	if o.neighbours < 2 || o.Jointed() || !o.Pulled || speed > slow*e.Meter {
		return 0
	}
	return damping
}

// LeastInertia is the inertia that an object needs about any axis. A joint's pull turns it like a spring, which with
// less would swing further in each substep (Andrews, Teichmann and Kry, "Geometric Stiffness", 2017).
func (e *Engine[M]) LeastInertia(o *Object) float32 {
	h := e.Dt / float32(e.Substeps)
	return min(o.tension, Limit) * h * h
}

// MaxSpin is the fastest that an object may turn. Past it, a joint would lose track of its anchor.
func (e *Engine[M]) MaxSpin(o *Object) float32 {
	const radians = 1.5 // in a substep
	if o.Jointed() {
		return radians * float32(e.Substeps) / e.Dt
	}
	return Limit
}

// ImpactSpeed is that at which two things meet, given their speed and acceleration of approach and the gap between
// them. A bounce from the speed that they began the step with would lose the height of that gap.
func ImpactSpeed(speed, acceleration, gap float32) float32 {
	return geom.Sqrt(max(speed*speed+2*acceleration*max(gap, 0), 0))
}
