package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// contactRow is a contact as the kernels solve it. Each point pushes for itself; friction acts once, at their
// middle, with a resistance to twisting about the normal.
type contactRow struct {
	a, b            int32
	masses          masses
	normal, tangent geom.Vec3
	offset          geom.Vec3 // from a point's moment about a's centre to that about b's
	points          [4]contactPoint
	couplings       [6]float32 // the speed at one point from a unit push at another: 0 and 1, 0 and 2, and so on
	_               [2]float32

	armA, armB geom.Vec3 // of friction
	friction   float32
	dragMass   [3]float32 // a symmetric matrix
	drag       geom.Vec2
	twistMass  float32
	twist      float32
	rolling    float32 // the lever arm of the resistance to rolling
	rollMass   float32
	roll       geom.Vec3
	slideMass  float32   // at most the mass in any direction
	dragged    geom.Vec2 // the drag of the whole step
	twisted    float32
}

type contactPoint struct {
	moment geom.Vec3 // about a's centre, of a unit push
	gap    float32
	mass   float32
	lever  float32 // from the middle
	push   float32 // the impulse of a substep
	total  float32 // those of the whole step
}

// absent is the gap of a point that a contact does not have: it is too far away ever to push.
const absent = 1e12

func (c *contactRow) prepare(s *Space, row dynamics.Row) {
	*c = contactRow{a: row.A, b: row.B}
	for i := range c.points {
		c.points[i].gap = absent
	}
	if row.Source == dynamics.None {
		c.masses.invMassA = 1
		return
	}
	slotA, slotB := s.Ends(row.Source)
	a, b, m := &s.Bodies[slotA], &s.Bodies[slotB], &s.Contacts[row.Source].Manifold
	apart := a.Center.Sub(b.Center)
	middle, gap := m.Middle()
	c.masses, c.normal, c.tangent, c.offset = massesOf(a, b), m.Normal, across(m.Normal), apart.Cross(m.Normal)
	c.armA, c.armB, c.friction = middle.AddScaled(m.Normal, gap), middle.Add(apart), m.Friction
	c.drag, c.twist = geom.V2(m.Drag.Dot(c.tangent), m.Drag.Dot(c.normal.Cross(c.tangent))), m.Twist
	if m.Rolling > 0 {
		c.rolling, c.roll = m.Rolling, m.Roll
	}
	for i, p := range m.Points[:m.N] {
		c.points[i] = contactPoint{moment: p.Arm.Cross(m.Normal), gap: p.Gap, push: p.Push}
	}
}

// give is the speed at one point from a unit push at another.
func (c *contactRow) give(p, q *contactPoint) float32 {
	m := &c.masses
	return m.invMassA + m.invMassB + m.turning(p.moment, p.moment.Add(c.offset), q.moment, q.moment.Add(c.offset))
}

// weigh works out the row's masses.
func (c *contactRow) weigh(_, _ *motion, _ *tuning) {
	m := &c.masses
	linear, middle := m.invMassA+m.invMassB, c.armA.Cross(c.normal)
	for i := range c.points {
		k := &c.points[i]
		k.mass = 1 / c.give(k, k)
		k.lever = k.moment.Sub(middle).Len()
	}
	p := &c.points
	c.couplings = [6]float32{
		c.give(&p[0], &p[1]), c.give(&p[0], &p[2]), c.give(&p[0], &p[3]),
		c.give(&p[1], &p[2]), c.give(&p[1], &p[3]), c.give(&p[2], &p[3]),
	}
	second := c.normal.Cross(c.tangent)
	a1, b1, a2, b2 := c.armA.Cross(c.tangent), c.armB.Cross(c.tangent), c.armA.Cross(second), c.armB.Cross(second)
	xx, xy, yy := linear+m.turning(a1, b1, a1, b1), m.turning(a2, b2, a1, b1), linear+m.turning(a2, b2, a2, b2)
	share := 1 / (xx*yy - xy*xy)
	c.dragMass = [3]float32{yy * share, -xy * share, xx * share}

	c.slideMass = 1 / (wide.Max(xx, yy) + wide.Max(xy, -xy))

	twisting := m.turning(c.normal, c.normal, c.normal, c.normal)
	if twisting > 0 {
		// No direction gives more than this, so solving for all of them with it never overshoots.
		trace := m.invInertiaA.trace() + m.invInertiaB.trace()
		c.twistMass, c.rollMass = 1/twisting, 1.5/trace
	}
}

// dragVector is an impulse of friction in the world's axes.
func (c *contactRow) dragVector(drag geom.Vec2) geom.Vec3 {
	return c.tangent.Scale(drag.X).AddScaled(c.normal.Cross(c.tangent), drag.Y)
}

func (c *contactRow) warm(a, b *motion, _ *tuning) {
	var pushed float32
	moment := c.roll.AddScaled(c.normal, c.twist)
	for i := range c.points {
		k := &c.points[i]
		pushed += k.push
		moment = moment.AddScaled(k.moment, k.push)
	}
	drag := c.dragVector(c.drag)
	c.masses.push(a, b, drag.AddScaled(c.normal, pushed))
	c.masses.twist(a, b, moment.Add(c.armA.Cross(drag)), moment.AddScaled(c.offset, pushed).Add(c.armB.Cross(drag)))
}

// gapNow is a point's gap after the moves of the substeps so far.
func (c *contactRow) gapNow(k *contactPoint, a, b *motion) float32 {
	parted := a.shift.Sub(b.shift).Dot(c.normal) - b.turn.Dot(c.offset)
	return k.gap + parted + a.turn.Sub(b.turn).Dot(k.moment)
}

// trial is a point's push while the four are being agreed.
type trial struct {
	alone  float32 // what it would be if the others stayed as they are
	mass   float32
	was    float32
	change float32
}

// adjust allows for the parting speed that the changes at the other points add.
func (p *trial) adjust(parting float32) { p.change = wide.Max(p.alone-p.mass*parting, 0) - p.was }

// agree adjusts each point in turn.
func (c *contactRow) agree(p *[4]trial) {
	k := &c.couplings
	p[0].adjust(k[0]*p[1].change + k[1]*p[2].change + k[2]*p[3].change)
	p[1].adjust(k[3]*p[2].change + k[4]*p[3].change + k[0]*p[0].change)
	p[2].adjust(k[5]*p[3].change + k[1]*p[0].change + k[3]*p[1].change)
	p[3].adjust(k[2]*p[0].change + k[4]*p[1].change + k[5]*p[2].change)
}

// pushes finds the changes that leave no point closing too fast, and none pulling. It goes round the points more than
// once, or the bodies would tip towards the last.
func (c *contactRow) pushes(p *[4]trial, a, b *motion, t *tuning) {
	parting, spin := a.velocity.Sub(b.velocity).Dot(c.normal)-b.spin.Dot(c.offset), a.spin.Sub(b.spin)
	for i := range c.points {
		k := &c.points[i]
		gap, speed := c.gapNow(k, a, b), parting+spin.Dot(k.moment)
		keep, bias := float32(1), gap*t.invH // they may close the gap, and no more
		if gap <= 0 {
			keep, bias = t.keep, wide.Max(t.rate*gap, -t.maxPush)
		}
		p[i] = trial{alone: keep * (k.push - k.mass*(speed+bias)), mass: keep * k.mass, was: k.push}
	}
	c.agree(p)
	c.agree(p)
	c.agree(p)
}

func (c *contactRow) solve(a, b *motion, t *tuning) {
	var trials [4]trial
	c.pushes(&trials, a, b, t)
	var pushed, load, grip float32
	var moment geom.Vec3
	for i := range c.points {
		k, change := &c.points[i], trials[i].change
		k.push += change
		k.total += t.counts * k.push
		pushed += change
		load += k.push
		grip += k.push * k.lever
		moment = moment.AddScaled(k.moment, change)
	}
	c.masses.twist(a, b, moment, moment.AddScaled(c.offset, pushed))
	c.resistTurning(a, b, load, grip)
	c.twisted += t.counts * c.twist

	c.masses.push(a, b, c.normal.Scale(pushed))
	c.drag = c.rub(a, b, c.drag, load)
	c.dragged = c.dragged.AddScaled(c.drag, t.counts)
}

// rub solves friction, given its impulse so far and that along the normal, and returns its new impulse.
func (c *contactRow) rub(a, b *motion, drag geom.Vec2, load float32) geom.Vec2 {
	sliding := a.velocity.Add(a.spin.Cross(c.armA)).Sub(b.velocity.Add(b.spin.Cross(c.armB)))
	x, y := sliding.Dot(c.tangent), sliding.Dot(c.normal.Cross(c.tangent))
	total := drag.Sub(geom.V2(c.dragMass[0]*x+c.dragMass[1]*y, c.dragMass[1]*x+c.dragMass[2]*y))
	most := c.friction * load
	if total.LenSq() > most*most { // it slides, and only a step straight against that keeps friction so
		total = drag.AddScaled(geom.V2(x, y), -c.slideMass)
		total = total.Scale(within(total.LenSq(), most))
	}
	impulse := c.dragVector(total.Sub(drag))
	c.masses.push(a, b, impulse)
	c.masses.twist(a, b, c.armA.Cross(impulse), c.armB.Cross(impulse))
	return total
}

// resistTurning solves the friction against twisting, and the resistance to rolling.
func (c *contactRow) resistTurning(a, b *motion, load, grip float32) {
	spin, most := a.spin.Sub(b.spin), c.friction*grip
	twist := wide.Max(wide.Min(c.twist-c.twistMass*spin.Dot(c.normal), most), -most)
	moment := c.normal.Scale(twist - c.twist)
	c.twist = twist
	if c.rolling > 0 {
		roll := c.roll.AddScaled(spin, -c.rollMass)
		roll = roll.Scale(within(roll.LenSq(), c.rolling*load))
		moment = moment.Add(roll.Sub(c.roll))
		c.roll = roll
	}
	c.masses.twist(a, b, moment, moment)
}

// within is the factor that holds a vector to a length, given the square of its own.
func within(square, most float32) float32 {
	factor := float32(1)
	if square > most*most {
		factor = most / geom.Sqrt(square)
	}
	return factor
}

func (c *contactRow) store(contact *Contact) {
	m := &contact.Manifold
	m.Drag, m.Twist, m.Roll = c.dragVector(c.drag), c.twist, c.roll
	for i := range m.N {
		m.Points[i].Push = c.points[i].push
		contact.Impulse += c.points[i].total
	}
	contact.Touching = contact.Touching || contact.Impulse > 0
}

// Rebound implements [dynamics.Solver].
func (v *solver) Rebound(index int32) (change float32) {
	s, c := v.space, &v.contacts[v.space.RowOf[index]]
	contact, a, b := &s.Contacts[index], &v.motions[c.a], &v.motions[c.b]
	if contact.Impulse == 0 {
		return 0
	}
	slotA, slotB := s.Ends(index)
	wasA, wasB, m := &s.Bodies[slotA], &s.Bodies[slotB], &contact.Manifold
	m.Drag, m.Twist, m.Roll = geom.Vec3{}, 0, geom.Vec3{}
	pull := wasB.Acceleration.Sub(wasA.Acceleration).Dot(c.normal)
	var grip float32
	for i := range m.N {
		k := &c.points[i]
		m.Points[i].Push = 0
		grip += k.total * k.lever
		before := c.parting(k, wasA.Velocity.Sub(wasB.Velocity), wasA.Spin, wasB.Spin)
		if before >= 0 || k.total == 0 && c.gapNow(k, a, b) > dynamics.Slop {
			continue
		}
		wanted := m.Bounce * dynamics.ImpactSpeed(-before, pull, k.gap)
		lacking := wanted - c.parting(k, a.velocity.Sub(b.velocity), a.spin, b.spin)
		impulse := max(lacking*k.mass, -k.total)
		k.total += impulse
		contact.Impulse += impulse
		c.masses.push(a, b, c.normal.Scale(impulse))
		c.masses.twist(a, b, k.moment.Scale(impulse), k.moment.Add(c.offset).Scale(impulse))
		change = max(change, geom.Abs(impulse/k.mass))
	}
	// Friction acts all through a bounce, and undoes any sliding that solving the points in turn has caused.
	c.dragged = c.rub(a, b, c.dragged, contact.Impulse)
	twisted := geom.Clamp(c.twisted-c.twistMass*a.spin.Sub(b.spin).Dot(c.normal), -c.friction*grip, c.friction*grip)
	c.masses.twist(a, b, c.normal.Scale(twisted-c.twisted), c.normal.Scale(twisted-c.twisted))
	c.twisted = twisted
	return change
}

func (c *contactRow) parting(k *contactPoint, velocity, spinA, spinB geom.Vec3) float32 {
	return velocity.Dot(c.normal) + spinA.Dot(k.moment) - spinB.Dot(k.moment.Add(c.offset))
}
