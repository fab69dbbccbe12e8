package space

import (
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Contact is two pieces that are close.
type Contact = dynamics.Contact[Manifold]

// Manifold is a contact's geometry, with the impulses of the last substep, from which the next one starts.
type Manifold struct {
	N      int32
	Origin geom.Vec3 // A's centre of mass
	Normal geom.Vec3 // out of B, towards A
	Points [solid.MaxPoints]Point
	// The impulses of friction, and of the resistance to twisting and to rolling.
	Drag  geom.Vec3
	Twist float32
	Roll  geom.Vec3
	dynamics.Surface
	_ [4]byte
}

// Point is one point of a manifold.
type Point struct {
	Arm       geom.Vec3 // from the origin to B's surface
	Gap, Push float32
}

// Middle is the middle of the points that touch, from the origin, and their gap.
func (m *Manifold) Middle() (arm geom.Vec3, gap float32) {
	nearest := m.nearest()
	var total float32
	for _, p := range m.Points[:m.N] {
		weight := max(1-(p.Gap-max(nearest, 0))/dynamics.Slop, 0)
		arm, gap, total = arm.AddScaled(p.Arm, weight), gap+p.Gap*weight, total+weight
	}
	if total == 0 {
		return arm, 0
	}
	return arm.Scale(1 / total), gap / total
}

func (m *Manifold) nearest() float32 {
	gap := m.Points[0].Gap
	for _, p := range m.Points[:m.N] {
		gap = min(gap, p.Gap)
	}
	return gap
}

// Collide implements [dynamics.Dimension].
func (s *Space) Collide(lane int, slot int32, partners []int32, before, contacts []Contact) []Contact {
	a, finder, start := &s.Bodies[slot], &s.finders[lane], len(contacts)
	for i := range a.Pieces {
		finder.Begin(&a.Pieces[i])
		for _, other := range partners {
			s.approach(finder, a, other)
		}
		patches := finder.Finish()
		for n := range patches {
			if len(patches[n].Points) > 0 {
				contacts = append(contacts, Contact{})
				s.describe(&contacts[len(contacts)-1], slot, i, &patches[n], n, before)
			}
		}
	}
	dynamics.SortContacts(contacts[start:])
	return contacts
}

// approach tries another object's pieces. Looking ahead by the pair's motion lets it be stopped at the surface
// rather than pushed out of it afterwards. What is beyond a body's own size is left to the sweep.
func (s *Space) approach(finder *solid.PatchFinder, a *Body, other int32) {
	b, kind := &s.Bodies[other], s.Objects[other].Kind
	motion := a.Velocity.Sub(b.VelocityAt(a.Center)).Scale(s.Dt)
	ahead := motion.Len()
	if kind != dynamics.Kinematic {
		ahead = min(ahead, a.Inner)
	}
	way := solid.Approach{Motion: solid.Widen(motion), Within: float64(dynamics.Margin + ahead + a.swing(s.Dt))}
	if kind == dynamics.Character { // its walker would take anything nearer for an intruder
		way.Pad = solid.Skin / 2
	}
	for i := range b.Pieces {
		scenery := kind == dynamics.Static || !b.Pieces[i].IsConvex()
		finder.Add(other, int32(i), &b.Pieces[i], scenery, &way)
	}
}

// The bits of a contact's part that tell apart the patches of one pair of pieces.
const patchBits = 16

func (s *Space) describe(c *Contact, slot int32, piece int, patch *solid.Patch, nth int, before []Contact) {
	a, b, other, m := &s.Bodies[slot], &s.Bodies[patch.Slot], &s.Objects[patch.Slot], &c.Manifold
	c.A, c.B, c.Role = s.Objects[slot].Entity, other.Entity, other.Role
	c.Part = (uint64(piece)<<24|uint64(patch.Piece))<<patchBits | uint64(uint16(nth))
	m.N, m.Origin, m.Normal = int32(len(patch.Points)), a.Center, patch.Normal.Narrow()
	for i, p := range patch.Points {
		m.Points[i] = Point{Arm: p.Arm(solid.Widen(a.Center)).Narrow(), Gap: float32(p.Gap)}
	}
	own, theirs := &a.Pieces[piece], &b.Pieces[patch.Piece]
	m.Surface = own.Against(theirs.Surface, float32(max(own.Radius(), theirs.Radius())))

	middle, _ := m.Middle()
	at := a.Center.Add(middle)
	c.Speed = max(b.VelocityAt(at).Sub(a.VelocityAt(at)).Dot(m.Normal), 0)
	c.Bounces = m.Bounce > 0 && c.Speed > dynamics.MinBounce
	gap := m.nearest()
	c.Touching = gap < dynamics.Slop || other.Kind == dynamics.Character && gap < dynamics.Skin
	if gap < -a.Inner/2 && other.Kind != dynamics.Dynamic && !s.Objects[slot].Asleep {
		a.sunk = true
	}
	m.warm(predecessor(c, dynamics.With(before, c.B)))
}

// warm carries impulses over. Each push goes to the point that is now nearest, so that their sum is kept.
func (m *Manifold) warm(old *Manifold) {
	if old == nil {
		return
	}
	m.Drag, m.Twist, m.Roll = old.Drag, old.Twist, old.Roll
	for _, was := range old.Points[:old.N] {
		nearest, least := 0, float32(dynamics.Limit)
		for i := range m.Points[:m.N] {
			if distance := m.Points[i].Arm.Sub(was.Arm).LenSq(); distance < least {
				nearest, least = i, distance
			}
		}
		m.Points[nearest].Push += was.Push
	}
}

// predecessor is the last step's manifold between the same pieces that has the most like normal, if any is like it.
func predecessor(c *Contact, before []Contact) (found *Manifold) {
	likeness := float32(0.95)
	for i := range before {
		old := &before[i]
		cos := old.Manifold.Normal.Dot(c.Manifold.Normal)
		if old.Part>>patchBits == c.Part>>patchBits && cos > likeness {
			found, likeness = &old.Manifold, cos
		}
	}
	return found
}
