package physics

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// gather fills the space from the world, for a step of dt seconds or, if that is 0, for casts.
func (m *Module) gather(t *game.Tick, dt float32) {
	s, settings := &m.space, m.Settings.Read()
	s.Reset()
	s.Meter, s.Substeps, m.indexed = cmp.Or(settings.Meter, 1), max(int(settings.Substeps), 1), t.Serial()
	m.gatherMaps(t)
	for chunk := range m.shapes.Chunks() {
		for i, e := range chunk.Entities {
			if !m.maps.Contains(e) && t.Alive(e) {
				m.gatherBody(t, e, &chunk.A[i], &chunk.B[i], dt)
			}
		}
	}
}

func (m *Module) gatherMaps(t *game.Tick) {
	s := &m.space
	for e, tilemap := range m.maps.All() {
		level := game.Load(t, tiled.Maps, tilemap.Map)
		if level == nil {
			continue
		}
		if len(m.terrains) == len(s.Terrains) {
			m.terrains = append(m.terrains, &terrain{})
		}
		tn, b := m.terrains[len(s.Terrains)], s.Add(uint64(e), space.Static)
		tn.update(mapdata.Of(level), t.Placement(e).Affine().Mul(tilemap.Space(level.TileWidth)), tilemap.Edits.Items(t))
		tn.body, s.Terrains = b.Body, append(s.Terrains, tn)
		collider := m.colliders.Default()
		if own := m.colliders.Read(e); own != nil {
			collider = *own
		}
		collider.coat(b)
	}
}

// coat gives a body the collider's surface and layers.
func (c *Collider) coat(b *space.Body) {
	b.Filter, b.Bounce = space.Filter{Layers: uint32(c.Layers), Ignores: uint32(c.Ignores)}, c.Bounce
	if !c.Slippery && c.Friction > 0 {
		b.Friction = min(c.Friction, limit)
	}
}

func (m *Module) gatherBody(t *game.Tick, e game.Entity, at *game.Transform, collider *Collider, dt float32) {
	b := m.space.Add(uint64(e), space.Static)
	collider.coat(b)
	if collider.Points.Len() > convex.MaxPoints {
		t.Warn(fault.New("physics-polygon", "the collider of %s has %d points, and only %d count", t.ID(e), collider.Points.Len(), convex.MaxPoints).
			Fix("simplify it, or draw it in a Tiled map"))
	}
	b.Hull, b.Trigger, b.OneWay = collider.hull(t), collider.Trigger, collider.OneWay
	mass, now := b.Mass(), traceOf(t, e, at)
	if parent := t.Parent(e); parent != 0 && (m.bodies.Has(parent) || m.characters.Has(parent)) {
		b.Kind, b.Carrier = space.Kinematic, uint64(parent)
	}
	body, character := m.bodies.Read(e), m.characters.Read(e)
	switch {
	case character != nil:
		b.Kind = space.Character
	case body == nil || body.Kind == Static:
	case body.Kind == Kinematic:
		now = body.drive(b, now, mass.Center, dt)
	default:
		body.weigh(b, mass, m.Settings.Read())
	}
	b.Center, b.Inner = convex.Turn(mass.Center, now.Facing).Add(now.Position), mass.Inner
	b.Place(mass.Center, now.Facing, b.Center)
	if !sound(b) || character != nil && !character.sound() {
		m.space.RemoveLast()
		m.refuse(t, e, dt > 0)
	}
}

// traceOf is an entity's place in the world.
func traceOf(t *game.Tick, e game.Entity, at *game.Transform) trace {
	if t.Parent(e) != 0 {
		place := t.Placement(e).Affine()
		facing := place.Y.Perp().Neg().Normalize() // by Y, which a sprite's flip leaves alone
		return trace{place.Origin, cmp.Or(facing, geom.V2(1, 0)), at.Teleports}
	}
	q := &at.Rotation
	return trace{at.XY(), geom.V2(1-2*q.Z*q.Z, 2*q.Z*q.W), at.Teleports}
}

// drive makes b kinematic, and returns where it starts the step. If the game has
// moved it since the last step, that is where it was, with the velocity to get
// here, so that it carries and pushes things on the way.
func (body *Body) drive(b *space.Body, now trace, center geom.Vec2, dt float32) trace {
	b.Kind, b.Velocity, b.Spin = space.Kinematic, body.Velocity, body.Spin
	left := body.left
	if dt == 0 || left == now || left.Teleports != now.Teleports || left.Facing == (geom.Vec2{}) {
		return now
	}
	moved := now.Position.Sub(left.Position).Add(convex.Turn(center, now.Facing.Sub(left.Facing)))
	b.Velocity = b.Velocity.AddScaled(moved, 1/dt)
	b.Spin += geom.Atan2(left.Facing.Cross(now.Facing), left.Facing.Dot(now.Facing)) / dt
	return left
}

// weigh makes b dynamic.
func (body *Body) weigh(b *space.Body, shape convex.Mass, settings *Settings) {
	b.Kind, b.InvMass = space.Dynamic, 1/cmp.Or(body.Mass, shape.Area/settings.Meter/settings.Meter, 1)
	if !body.FixedRotation && shape.Gyration > 0 {
		b.InvInertia = b.InvMass / shape.Gyration
	}
	b.Velocity, b.Spin = body.Velocity.AddScaled(body.Impulse, b.InvMass), body.Spin
	b.Acceleration, b.SpinAcceleration = body.Force.Scale(b.InvMass), body.Torque*b.InvInertia
	if !body.Weightless {
		b.Acceleration = b.Acceleration.AddScaled(settings.Gravity, body.GravityScale*settings.Meter)
	}
	b.Damping, b.SpinDamping, b.Rest, b.Asleep = body.Damping, body.SpinDamping, body.rest, body.Asleep
	if body.Force != (geom.Vec2{}) || body.Torque != 0 {
		b.Rest = 0
	}
}

// steepest is the greatest MaxSlope, in degrees: crossing ground any nearer to upright would take an endless climb.
const steepest = 85

// seatWalkers adds a walker for each character.
func (m *Module) seatWalkers() {
	s, settings := &m.space, m.Settings.Read()
	for i := range s.Bodies {
		if s.Bodies[i].Kind != space.Character {
			continue
		}
		c := m.characters.Read(game.Entity(s.Bodies[i].ID))
		w := space.Walker{
			Body: int32(i), Velocity: c.Velocity, FloorY: geom.Cos(geom.Radians(min(geom.Abs(c.MaxSlope), steepest))), Step: c.StepHeight,
			Push: c.Push, Drop: c.Drop, Floating: c.Floating, Normal: c.GroundNormal,
		}
		if !c.Floating {
			w.Gravity, w.MaxFall = settings.Gravity.Scale(c.GravityScale*settings.Meter), c.MaxFall
		}
		if c.Grounded && !c.Floating && c.GroundNormal.Y > 0 {
			w.Ground = uint64(c.Ground)
		}
		s.Walkers = append(s.Walkers, w)
	}
}
