package dynamics

import "github.com/ogkernel/ogkernel/plugins/geom"

// Softness is a damped spring, in the form in which a substep solves it.
type Softness struct {
	Rate  float32 // the speed at which it mends each unit of error
	Yield float32 // how much it gives way to its own impulse, as a share of the constraint's inverse mass
}

// Spring returns the softness of a frequency and a damping ratio, for substeps of h seconds.
func Spring(hertz, dampingRatio, h float32) Softness {
	omega := geom.Tau * hertz
	damping := 2*dampingRatio + h*omega
	return Softness{Rate: omega / damping, Yield: 1 / (h * omega * damping)}
}

// Impulse is the change in a constraint's impulse, given its error, its speed, its mass and the impulse so far.
func (s Softness) Impulse(err, speed, mass, total float32) float32 {
	return -(mass*(speed+s.Rate*err) + s.Yield*total) / (1 + s.Yield)
}

// Tuning is the springs of one pass. Those of a pass that does not push are zero, which is rigid.
type Tuning struct {
	Contact, Joint Softness
	MaxPush        float32 // the fastest that an overlap parts
	// Lead is how far ahead joints look along the curves that their points follow. Half a substep makes each move
	// a chord and not a tangent, without which a whipping chain comes apart.
	Lead    float32
	H, InvH float32 // the seconds of a substep, and their inverse
}

// Tunings returns the tuning of each pass. The springs are as stiff as the substep can bear.
func (e *Engine[M]) Tunings() [3]Tuning {
	const stiffness, contactDamping, jointDamping, maxPush = 0.25, 10, 1, 3
	h := e.Dt / float32(e.Substeps)
	rigid := Tuning{H: h, InvH: 1 / h}
	soft := rigid
	soft.Contact = Spring(stiffness/h, contactDamping, h)
	soft.Joint = Spring(stiffness/h, jointDamping, h)
	soft.MaxPush, soft.Lead = maxPush*e.Meter, h/2
	return [...]Tuning{Warm: rigid, Push: soft, Relax: rigid}
}
