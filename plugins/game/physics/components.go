package physics

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Layers is a set of up to 32 kinds of thing, a bit each.
type Layers uint32

// Collider gives an entity a shape at its Transform, whose scale it ignores.
// With Points it is a convex polygon, else with a Size a box, else a circle.
// Without a [Body] or a [Character] it stays where the game puts it.
//
// On a Tilemap, whose tiles are its shape, it sets the surface and the layers.
type Collider struct {
	Points world.List[geom.Vec2] `doc:"Corners of a convex polygon, in any order."`
	Size   geom.Vec2             `og:"min=0" doc:"Whole width and height of a box."`
	Radius float32               `og:"min=0" doc:"Of a circle; of a box's corners; or added round a polygon."`
	Offset geom.Vec2             `doc:"Of the shape from the entity's origin."`

	Friction float32 `og:"min=0,default=0.5" doc:"A pair has the geometric mean of the two."`
	Bounce   float32 `og:"min=0,max=1" doc:"Share of speed kept in a collision. A pair has the greater."`
	Rolling  float32 `og:"min=0" doc:"Resistance to rolling, as a share of the weight. A pair has the greater."`
	Density  float32 `og:"min=0,default=1,unit=kg/m2" doc:"Gives a body its mass, unless that is set."`

	Layers  Layers `og:"default=1" doc:"The layers that it is on, as bits."`
	Ignores Layers `doc:"The layers that it passes through. One side of a pair is enough."`

	Trigger  bool `doc:"It reports what overlaps it, and stops nothing."`
	OneWay   bool `doc:"It stops only what comes down on it."`
	Slippery bool `doc:"No friction, whatever Friction says."`
}

// Circle is a round collider.
func Circle(radius float32) Collider { return Collider{Radius: radius} }

// Box is a rectangular collider.
func Box(width, height float32) Collider { return Collider{Size: geom.V2(width, height)} }

// Capsule is an upright capsule, of a height from tip to tip.
func Capsule(radius, height float32) Collider {
	return Collider{Size: geom.V2(2*radius, max(height, 2*radius)), Radius: radius}
}

// Polygon is the convex collider round some points.
func Polygon(s world.Store, points ...geom.Vec2) Collider {
	return Collider{Points: world.NewList(s, points...)}
}

// At is c with its shape shifted. Box(w, h).At(0, h/2) stands on the entity's origin.
func (c Collider) At(x, y float32) Collider {
	c.Offset = geom.V2(x, y)
	return c
}

// AsTrigger is c as a trigger.
func (c Collider) AsTrigger() Collider {
	c.Trigger = true
	return c
}

// hull is the shape in the entity's own space.
func (c *Collider) hull(s world.Source) (h convex.Hull) {
	switch {
	case c.Points.Len() > 0:
		h = convex.Wrap(c.Points.Items(s), c.Radius)
		h.Move(c.Offset)
		return h
	case c.Size != geom.Vec2{}:
		return convex.Box(geom.RectAround(c.Offset, c.Size.Abs()), c.Radius)
	}
	return convex.Circle(c.Offset, c.Radius)
}

// hulls is the pieces of a polygon that has too many points for one.
func (c *Collider) hulls(s world.Source) []convex.Hull {
	hulls := convex.Cover(c.Points.Items(s), c.Radius)
	for i := range hulls {
		hulls[i].Move(c.Offset)
	}
	return hulls
}

// surface is how the collider rubs and rebounds.
func (c *Collider) surface() dynamics.Surface {
	if c.Slippery {
		return dynamics.SurfaceOf(0, c.Bounce, c.Rolling)
	}
	return dynamics.SurfaceOf(c.Friction, c.Bounce, c.Rolling)
}

func (c *Collider) filter() dynamics.Filter {
	return dynamics.Filter{Layers: uint32(c.Layers), Ignores: uint32(c.Ignores)}
}

// digest mixes all of the collider into d.
func (c *Collider) digest(s world.Source, d dynamics.Digest) dynamics.Digest {
	for _, p := range c.Points.Items(s) {
		d = d.Floats(p.X, p.Y)
	}
	d = d.Floats(c.Size.X, c.Size.Y, c.Radius, c.Offset.X, c.Offset.Y, c.Friction, c.Bounce, c.Rolling, c.Density)
	return d.Word(uint64(c.Layers)<<32|uint64(c.Ignores)).Flags(c.Trigger, c.OneWay, c.Slippery)
}

// Kind is what moves a [Body].
type Kind uint8

// The kinds of body.
const (
	Dynamic   Kind = iota // gravity, forces and collisions
	Kinematic             // its Velocity, or the game writing its Transform; nothing stops it
	Static                // nothing: as if it had no Body
)

// EnumNames spells the values for scenes and dumps.
func (Kind) EnumNames() []string { return []string{"dynamic", "kinematic", "static"} }

// Body makes a [Collider] move. The zero value is a dynamic body.
type Body struct {
	Velocity geom.Vec2 `doc:"Of the centre of mass, in units a second."`
	Spin     float32   `og:"unit=rad/s" doc:"Counter-clockwise."`

	Force   geom.Vec2 `doc:"Applied over the next step, then cleared."`
	Torque  float32   `doc:"Applied over the next step, then cleared."`
	Impulse geom.Vec2 `doc:"Applied at the start of the next step, then cleared."`

	Mass         float32 `og:"min=0,unit=kg" doc:"0 takes it from the density of its colliders."`
	GravityScale float32 `og:"default=1"`
	Damping      float32 `og:"min=0,unit=1/s" doc:"Rate at which Velocity decays."`
	SpinDamping  float32 `og:"min=0,unit=1/s" doc:"Rate at which Spin decays."`

	Kind          Kind
	FixedRotation bool `doc:"Collisions do not turn it."`
	Weightless    bool `doc:"No gravity, whatever GravityScale says."`
	Compound      bool `doc:"The colliders on its descendants are parts of it."`
	Sleepless     bool `doc:"It never falls asleep."`
	Asleep        bool `doc:"Set while it is at rest and not simulated. Anything that should move it wakes it."`

	rest   float32
	island uint32
	left   trace // of a kinematic body
}

// trace is where the last step left a body, so that the next can tell how the game has moved it.
type trace struct {
	Position, Facing geom.Vec2
	Teleports        uint32
}

// Character moves a [Collider] as a platformer's hero moves: at the Velocity
// that the game sets, along slopes, up steps and with platforms, never bouncing,
// turning or being knocked about. Up is +Y.
//
// If the Collider is a trigger the character still stops at the scenery, but it
// and other characters pass through each other, with contact events.
type Character struct {
	Velocity geom.Vec2 `doc:"Set X to walk and Y to jump. Gravity and what it runs into change it."`

	GravityScale float32 `og:"default=1"`
	MaxFall      float32 `og:"min=0" doc:"Top falling speed; 0 for none."`
	MaxSlope     float32 `og:"min=0,max=85,default=50,unit=deg" doc:"Anything steeper is a wall."`
	StepHeight   float32 `og:"min=0" doc:"Highest ledge that it walks up or down without leaving the ground."`
	Push         float32 `og:"min=0" doc:"Force with which it shoves dynamic bodies."`
	Floating     bool    `doc:"Seen from above, or flying: no gravity and no ground."`
	Drop         bool    `doc:"Set it to fall through a one-way platform. Each step clears it."`

	// What the last step found.
	Grounded     bool
	OnCeiling    bool
	Squeezed     bool `doc:"Something has pushed it into something else."`
	WallSide     int8 `doc:"-1 or 1 when it was stopped on its left or right."`
	Ground       world.Entity
	GroundNormal geom.Vec2
}

// Settings is the resource "og.Physics".
type Settings struct {
	_        struct{}  `og:"name=og.Physics"`
	Gravity  geom.Vec2 `og:"tunable,default=[0,-9.81],unit=m/s2"`
	Meter    float32   `og:"min=0.001,default=1" doc:"World units in a metre. It scales gravity, mass and tolerances."`
	Substeps uint8     `og:"min=1,max=32,default=6" doc:"More make tall stacks stiffer, and take longer."`
}

// Overlay is the local resource "og.PhysicsOverlay", which draws what physics sees.
type Overlay struct {
	_    struct{} `og:"name=og.PhysicsOverlay"`
	Show bool     `og:"tunable"`
}

// memory is what each step leaves for the next.
type memory struct {
	_ struct{} `og:"name=og.PhysicsMemory"`
	dynamics.Memory[space.Manifold]
}
