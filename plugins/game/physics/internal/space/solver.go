package space

import "github.com/ogkernel/ogkernel/plugins/geom"

// The solver is sequential impulses with substeps and soft contacts, as Erin
// Catto describes in "Solver2D" (2024). Each substep pushes overlaps apart with
// a stiff, heavily damped spring, moves the bodies, and then solves again
// without the spring, so that the push leaves no speed behind.
type solver struct {
	motions     []motion // one for each body
	held        []int32  // the bodies that take part
	constraints []constraint
}

const (
	stiffness    = 0.25 // the spring's frequency, as a share of the substeps'
	dampingRatio = 10
	maxPush      = 3 // metres a second at which overlaps part
	minBounce    = 1 // metres a second of approach below which nothing bounces
)

// motion is the part of a body that the inner loops touch: half a cache line.
type motion struct {
	velocity            geom.Vec2
	spin                float32
	shift               geom.Vec2
	turn                float32
	invMass, invInertia float32
}

type constraint struct {
	a, b     int32
	contact  int32
	count    int32
	normal   geom.Vec2
	friction float32
	coupling float32 // the speed at one point from a unit push at the other
	points   [2]anchor
}

// anchor is one point of a constraint.
type anchor struct {
	pushArmA, pushArmB float32 // each body's lever arm for an impulse along the normal
	dragArmA, dragArmB float32 // and along the surface
	give               float32 // the speed here from a unit push
	dragMass           float32
	gap                float32
	push, drag         float32 // accumulated impulses
	speed              float32 // along the normal before the step; negative when closing
	pushed             bool
}

// spring is how one pass treats an overlap.
type spring struct {
	rate, limit float32 // the parting speed is rate * depth, up to limit
	softness    float32 // how much it yields, as a share of a point's give
}

func (v *solver) solve(s *Space, dt float32) {
	h := dt / float32(s.Substeps)
	v.prepare(s, dt)
	omega := geom.Tau * stiffness / h
	a1 := 2*dampingRatio + h*omega
	soft := spring{rate: omega / a1, limit: maxPush * s.Meter, softness: 1 / (h * omega * a1)}
	for range s.Substeps {
		for _, i := range v.held {
			v.motions[i].accelerate(&s.Bodies[i], h)
		}
		v.warmStart()
		v.pass(soft, 1/h)
		for _, i := range v.held {
			m := &v.motions[i]
			m.shift, m.turn = m.shift.AddScaled(m.velocity, h), m.turn+m.spin*h
		}
		v.pass(spring{}, 1/h)
	}
	v.store(s)
	for i := range s.Bodies {
		if b, m := &s.Bodies[i], &v.motions[i]; b.Kind == Kinematic || b.Kind == Dynamic {
			b.Velocity, b.Spin, b.Shift, b.Turn = m.velocity, m.spin, m.shift, m.turn
		}
	}
}

func (m *motion) accelerate(b *Body, h float32) {
	m.velocity = m.velocity.AddScaled(b.Acceleration, h)
	m.spin += b.SpinAcceleration * h
	if b.Damping != 0 || b.SpinDamping != 0 {
		m.velocity = m.velocity.Scale(1 / (1 + b.Damping*h))
		m.spin /= 1 + b.SpinDamping*h
	}
}

func (v *solver) prepare(s *Space, dt float32) {
	v.motions, v.held, v.constraints = v.motions[:0], v.held[:0], v.constraints[:0]
	for i := range s.Bodies {
		b := &s.Bodies[i]
		m := motion{velocity: b.Velocity, spin: b.Spin, invMass: b.InvMass, invInertia: b.InvInertia}
		switch {
		case b.Asleep || b.Kind == Static || b.Kind == Character:
			m = motion{}
		case s.islands[i].held:
			v.held = append(v.held, int32(i))
		default: // in free flight, the mean of the two speeds gives the exact parabola
			m.accelerate(b, dt)
			m.shift, m.turn = b.Velocity.Add(m.velocity).Scale(dt/2), (b.Spin+m.spin)*dt/2
		}
		v.motions = append(v.motions, m)
	}
	for i := range s.pairs {
		if p := &s.pairs[i]; p.manifold.N > 0 && !s.Bodies[p.a].Asleep {
			v.constrain(s, p, i)
		}
	}
}

func (v *solver) constrain(s *Space, p *pair, index int) {
	a, b, contact := &s.Bodies[p.a], &s.Bodies[p.b], &s.Contacts[index]
	ma, mb, normal := &v.motions[p.a], &v.motions[p.b], p.manifold.Normal
	v.constraints = append(v.constraints, constraint{})
	c := &v.constraints[len(v.constraints)-1]
	c.a, c.b, c.contact, c.count = p.a, p.b, int32(index), p.manifold.N
	c.normal, c.friction = normal, geom.Sqrt(a.Friction*b.Friction)
	give := func(p, q geom.Vec2) float32 { // each holds the arms of a and of b
		return ma.invMass + mb.invMass + ma.invInertia*p.X*q.X + mb.invInertia*p.Y*q.Y
	}
	for i := range c.count {
		k := &c.points[i]
		k.gap, k.push, k.drag = p.manifold.Gaps[i], contact.Push[i], contact.Drag[i]
		toA := p.manifold.Points[i].AddScaled(normal, k.gap).Sub(a.Center)
		toB := p.manifold.Points[i].Sub(b.Center)
		k.pushArmA, k.pushArmB = toA.Cross(normal), toB.Cross(normal)
		k.dragArmA, k.dragArmB = toA.Dot(normal), toB.Dot(normal)
		push, drag := geom.V2(k.pushArmA, k.pushArmB), geom.V2(k.dragArmA, k.dragArmB)
		k.give, k.dragMass = give(push, push), 1/give(drag, drag)
		c.coupling = give(push, geom.V2(c.points[0].pushArmA, c.points[0].pushArmB))
		k.speed = k.parting(ma, mb, normal)
		p.speed = max(p.speed, -k.speed)
	}
}

func (k *anchor) parting(a, b *motion, normal geom.Vec2) float32 {
	return a.velocity.Sub(b.velocity).Dot(normal) + a.spin*k.pushArmA - b.spin*k.pushArmB
}

func (v *solver) warmStart() {
	for i := range v.constraints {
		c := &v.constraints[i]
		a, b, p, q := &v.motions[c.a], &v.motions[c.b], &c.points[0], &c.points[1] // an unused point is all zeros
		impulse := c.normal.Scale(p.push+q.push).AddScaled(c.normal.Perp(), p.drag+q.drag)
		a.velocity = a.velocity.AddScaled(impulse, a.invMass)
		b.velocity = b.velocity.AddScaled(impulse, -b.invMass)
		a.spin += a.invInertia * (p.push*p.pushArmA + p.drag*p.dragArmA + q.push*q.pushArmA + q.drag*q.dragArmA)
		b.spin -= b.invInertia * (p.push*p.pushArmB + p.drag*p.dragArmB + q.push*q.pushArmB + q.drag*q.dragArmB)
	}
}

// pass solves every constraint once. It works in each contact's own axes, so
// that the vectors are touched only at the start and the end.
func (v *solver) pass(soft spring, invH float32) {
	for i := range v.constraints {
		c := &v.constraints[i]
		a, b := &v.motions[c.a], &v.motions[c.b]
		relative := a.velocity.Sub(b.velocity)
		parting, sliding := relative.Dot(c.normal), c.normal.Cross(relative)
		parted := a.shift.Sub(b.shift).Dot(c.normal)
		spinA, spinB, invMass := a.spin, b.spin, a.invMass+b.invMass
		points := c.points[:c.count]
		var excess, give [2]float32 // the parting speed beyond what is wanted, and how a push changes that
		for j := range points {
			k := &points[j]
			excess[j], give[j] = parting+spinA*k.pushArmA-spinB*k.pushArmB, k.give
			if gap := k.gap + parted + a.turn*k.pushArmA - b.turn*k.pushArmB; gap > 0 {
				excess[j] += gap * invH // they may close the gap, and no more
			} else {
				yield := soft.softness * k.give
				excess[j] += geom.Clamp(soft.rate*gap, -soft.limit, 0) + yield*k.push
				give[j] += yield
			}
		}
		var pushed, dragged float32
		totals := c.pushes(excess, give)
		for j := range points {
			k := &points[j]
			impulse := totals[j] - k.push
			k.push, k.pushed, pushed = totals[j], k.pushed || totals[j] > 0, pushed+impulse
			spinA, spinB = spinA+impulse*(a.invInertia*k.pushArmA), spinB-impulse*(b.invInertia*k.pushArmB)
		}
		for j := range points {
			k := &points[j]
			grip := c.friction * k.push
			total := geom.Clamp(k.drag-k.dragMass*(sliding+spinA*k.dragArmA-spinB*k.dragArmB), -grip, grip)
			impulse := total - k.drag
			k.drag, dragged, sliding = total, dragged+impulse, sliding+impulse*invMass
			spinA, spinB = spinA+impulse*(a.invInertia*k.dragArmA), spinB-impulse*(b.invInertia*k.dragArmB)
		}
		impulse := c.normal.Scale(pushed).AddScaled(c.normal.Perp(), dragged)
		a.velocity, a.spin = a.velocity.AddScaled(impulse, a.invMass), spinA
		b.velocity, b.spin = b.velocity.AddScaled(impulse, -b.invMass), spinB
	}
}

// pushes is the accumulated impulses that leave no point closing too fast, and
// none pulling. Two points are solved together: taking them in turn would tip
// the bodies towards the second, and a stack would never stand quite still.
func (c *constraint) pushes(excess, give [2]float32) (totals [2]float32) {
	p, q, k := c.points[0].push, c.points[1].push, c.coupling
	if c.count == 1 {
		return [2]float32{positive(p - excess[0]/give[0])}
	}
	// The excess if neither pushed at all.
	e0, e1 := excess[0]-give[0]*p-k*q, excess[1]-k*p-give[1]*q
	if det := give[0]*give[1] - k*k; det > 1e-3*give[0]*give[1] {
		if p, q = k*e1-give[1]*e0, k*e0-give[0]*e1; p >= 0 && q >= 0 {
			return [2]float32{p / det, q / det}
		}
	}
	if p = positive(-e0 / give[0]); e1+k*p >= 0 {
		return [2]float32{p, 0}
	}
	return [2]float32{0, positive(-e1 / give[1])}
}

func positive(x float32) float32 {
	if x > 0 {
		return x
	}
	return 0
}

// store saves the impulses, and makes pairs that have collided bounce.
func (v *solver) store(s *Space) {
	for i := range v.constraints {
		c := &v.constraints[i]
		contact, p, q := &s.Contacts[c.contact], &c.points[0], &c.points[1]
		contact.Push, contact.Drag = [2]float32{p.push, q.push}, [2]float32{p.drag, q.drag}
		if !p.pushed && !q.pushed {
			continue
		}
		contact.Touching = s.Bodies[c.b].Kind != Character
		if s.pairs[c.contact].speed > minBounce*s.Meter {
			if bounce := max(s.Bodies[c.a].Bounce, s.Bodies[c.b].Bounce); bounce > 0 {
				v.bounce(c, bounce)
				contact.Push, contact.Drag = [2]float32{}, [2]float32{}
			}
		}
	}
}

func (v *solver) bounce(c *constraint, bounce float32) {
	a, b := &v.motions[c.a], &v.motions[c.b]
	var totals [2]float32
	for range 4*c.count - 3 { // two points disturb each other, so they take a few rounds
		for j := range c.count {
			k := &c.points[j]
			if !k.pushed || k.speed >= 0 {
				continue
			}
			impulse := max(-(k.parting(a, b, c.normal)+bounce*k.speed)/k.give, -totals[j])
			totals[j] += impulse
			a.velocity, a.spin = a.velocity.AddScaled(c.normal, impulse*a.invMass), a.spin+impulse*a.invInertia*k.pushArmA
			b.velocity, b.spin = b.velocity.AddScaled(c.normal, -impulse*b.invMass), b.spin-impulse*b.invInertia*k.pushArmB
		}
	}
}
