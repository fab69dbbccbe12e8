package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// contactRow is a contact as the kernels solve it.
type contactRow struct {
	a, b     int32
	masses   masses
	normal   geom.Vec2
	friction float32
	coupling float32 // the speed at one point from a unit push at the other
	points   [2]contactPoint
	rolling  float32 // the lever arm of the resistance to rolling
	roll     float32 // its impulse
}

type contactPoint struct {
	pushArmA, pushArmB float32 // each body's lever arm for an impulse along the normal
	dragArmA, dragArmB float32 // and along the surface
	give               float32 // the speed here from a unit push
	dragMass           float32
	gap                float32
	push, drag         float32 // the impulses of a substep
	total              float32 // the pushes of the whole step
}

// absent is the second point of a contact that has only one: it is too far away ever to push.
var absent = contactPoint{give: 1, gap: 1e15}

func (c *contactRow) prepare(s *Space, row dynamics.Row) {
	*c = contactRow{a: row.A, b: row.B}
	c.points = [2]contactPoint{absent, absent}
	if row.Source == dynamics.None {
		return
	}
	slotA, slotB := s.Ends(row.Source)
	a, b, m := &s.Bodies[slotA], &s.Bodies[slotB], &s.Contacts[row.Source].Manifold
	c.masses, c.normal, c.friction = massesOf(a, b), m.Normal, m.Friction
	if m.Rolling > 0 && a.InvInertia+b.InvInertia > 0 {
		c.rolling, c.roll = m.Rolling, m.Roll
	}
	for i := range m.N {
		k := &c.points[i]
		k.gap, k.push, k.drag = m.Gaps[i], m.Push[i], m.Drag[i]
		toA := m.Points[i].AddScaled(m.Normal, k.gap).Sub(a.Center)
		toB := m.Points[i].Sub(b.Center)
		k.pushArmA, k.pushArmB = toA.Cross(m.Normal), toB.Cross(m.Normal)
		k.dragArmA, k.dragArmB = toA.Dot(m.Normal), toB.Dot(m.Normal)
		k.give = c.masses.give(k.pushArmA*k.pushArmA, k.pushArmB*k.pushArmB)
		k.dragMass = 1 / c.masses.give(k.dragArmA*k.dragArmA, k.dragArmB*k.dragArmB)
	}
	if p, q := &c.points[0], &c.points[1]; m.N == 2 {
		c.coupling = c.masses.give(p.pushArmA*q.pushArmA, p.pushArmB*q.pushArmB)
	}
}

// give is the speed at one point from a unit impulse at another, given the products of their lever arms.
func (m *masses) give(armsA, armsB float32) float32 {
	return m.invMassA + m.invMassB + m.invInertiaA*armsA + m.invInertiaB*armsB
}

func (c *contactRow) warm(a, b *motion, _ *tuning) {
	p, q := &c.points[0], &c.points[1]
	impulse := c.normal.Scale(p.push+q.push).AddScaled(c.normal.Perp(), p.drag+q.drag)
	momentA := p.push*p.pushArmA + p.drag*p.dragArmA + q.push*q.pushArmA + q.drag*q.dragArmA
	momentB := p.push*p.pushArmB + p.drag*p.dragArmB + q.push*q.pushArmB + q.drag*q.dragArmB
	c.masses.apply(a, b, impulse, momentA+c.roll, momentB+c.roll)
}

// gapNow is a point's gap after the moves of the substeps so far.
func (c *contactRow) gapNow(k *contactPoint, a, b *motion) float32 {
	return k.gap + a.shift.Sub(b.shift).Dot(c.normal) + a.turn*k.pushArmA - b.turn*k.pushArmB
}

// solve works in the contact's own axes, so that the vectors are touched only at the start and the end.
func (c *contactRow) solve(a, b *motion, t *tuning) {
	relative := a.velocity.Sub(b.velocity)
	parting, sliding := relative.Dot(c.normal), c.normal.Cross(relative)
	spinA, spinB := a.spin, b.spin
	var excess, give, totals [2]float32 // the parting speed beyond what is wanted, and how a push changes that
	for j := range c.points {
		k := &c.points[j]
		gap := c.gapNow(k, a, b)
		bias := gap * t.invH // they may close the gap, and no more
		give[j] = k.give
		if gap <= 0 {
			yield := t.contactYield * k.give
			bias = wide.Max(t.contactRate*gap, -t.maxPush) + yield*k.push
			give[j] += yield
		}
		excess[j] = parting + spinA*k.pushArmA - spinB*k.pushArmB + bias
	}
	totals[0], totals[1] = c.pushes(excess[0], excess[1], give[0], give[1])
	var pushed, dragged float32
	for j := range c.points {
		k := &c.points[j]
		impulse := totals[j] - k.push
		k.push = totals[j]
		k.total += t.counts * k.push
		pushed += impulse
		spinA += impulse * (c.masses.invInertiaA * k.pushArmA)
		spinB -= impulse * (c.masses.invInertiaB * k.pushArmB)
	}
	if c.rolling > 0 {
		most := c.rolling * (totals[0] + totals[1])
		wanted := c.roll - (spinA-spinB)/(c.masses.invInertiaA+c.masses.invInertiaB)
		total := wide.Max(wide.Min(wanted, most), -most)
		spinA += (total - c.roll) * c.masses.invInertiaA
		spinB -= (total - c.roll) * c.masses.invInertiaB
		c.roll = total
	}
	for j := range c.points {
		k := &c.points[j]
		grip := c.friction * k.push
		wanted := k.drag - k.dragMass*(sliding+spinA*k.dragArmA-spinB*k.dragArmB)
		total := wide.Max(wide.Min(wanted, grip), -grip)
		impulse := total - k.drag
		k.drag = total
		dragged += impulse
		sliding += impulse * (c.masses.invMassA + c.masses.invMassB)
		spinA += impulse * (c.masses.invInertiaA * k.dragArmA)
		spinB -= impulse * (c.masses.invInertiaB * k.dragArmB)
	}
	impulse := c.normal.Scale(pushed).AddScaled(c.normal.Perp(), dragged)
	a.velocity, a.spin = a.velocity.AddScaled(impulse, c.masses.invMassA), spinA
	b.velocity, b.spin = b.velocity.AddScaled(impulse, -c.masses.invMassB), spinB
}

// pushes is the accumulated impulses that leave no point closing too fast, and
// none pulling. Two points are solved together: taking them in turn would tip
// the bodies towards the second, and a stack would never stand quite still.
func (c *contactRow) pushes(excess0, excess1, give0, give1 float32) (float32, float32) {
	k := c.coupling
	// How fast each would close if neither pushed at all.
	closing0 := give0*c.points[0].push + k*c.points[1].push - excess0
	closing1 := k*c.points[0].push + give1*c.points[1].push - excess1

	var q float32
	p := wide.Max(closing0/give0, 0)
	if k*p < closing1 { // the first alone is not enough
		p, q = 0, wide.Max(closing1/give1, 0)
		det := give0*give1 - k*k
		both0, both1 := give1*closing0-k*closing1, give0*closing1-k*closing0
		if det > 1e-3*give0*give1 && both0 >= 0 && both1 >= 0 {
			share := 1 / det
			p, q = both0*share, both1*share
		}
	}
	return p, q
}

func (c *contactRow) store(s *Space, index int32) {
	contact, p, q := &s.Contacts[index], &c.points[0], &c.points[1]
	contact.Manifold.Push, contact.Manifold.Drag = [2]float32{p.push, q.push}, [2]float32{p.drag, q.drag}
	contact.Manifold.Roll, contact.Impulse = c.roll, p.total+q.total
	if contact.Impulse > 0 && !contact.Touching {
		_, other := s.Ends(index)
		contact.Touching = s.Objects[other].Kind != dynamics.Character
	}
}

// Rebound implements [dynamics.Solver].
func (v *solver) Rebound(index int32) (change float32) {
	s, c := v.space, &v.contacts[v.space.RowOf[index]]
	slotA, slotB := s.Ends(index)
	contact, a, b := &s.Contacts[index], &v.motions[c.a], &v.motions[c.b]
	wasA, wasB := &s.Bodies[slotA], &s.Bodies[slotB]
	pull := wasB.Acceleration.Sub(wasA.Acceleration).Dot(c.normal)
	for j := range contact.Manifold.N {
		k := &c.points[j]
		before := c.parting(k, wasA.Velocity.Sub(wasB.Velocity), wasA.Spin, wasB.Spin)
		if before >= 0 || k.total == 0 && (contact.Impulse == 0 || c.gapNow(k, a, b) > slop*s.Meter) {
			continue
		}
		wanted := contact.Manifold.Bounce * dynamics.ImpactSpeed(-before, pull, k.gap)
		lacking := wanted - c.parting(k, a.velocity.Sub(b.velocity), a.spin, b.spin)
		impulse := max(lacking/k.give, -k.total)
		k.total += impulse
		c.masses.apply(a, b, c.normal.Scale(impulse), impulse*k.pushArmA, impulse*k.pushArmB)
		change = max(change, geom.Abs(impulse*k.give))
		contact.Manifold.Push, contact.Manifold.Drag = [2]float32{}, [2]float32{}
	}
	contact.Impulse = c.points[0].total + c.points[1].total
	return change
}

func (c *contactRow) parting(k *contactPoint, velocity geom.Vec2, spinA, spinB float32) float32 {
	return velocity.Dot(c.normal) + spinA*k.pushArmA - spinB*k.pushArmB
}
