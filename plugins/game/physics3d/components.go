package physics3d

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/space"
)

// Layers is a set of up to 32 kinds of thing, a bit each. A game names its own
// from 1<<3 on.
type Layers uint32

// The layers that have a meaning by default.
const (
	Scenery    Layers = 1 << 0 // colliders and height fields
	Characters Layers = 1 << 1
	Terrains   Layers = 1 << 2 // every og.Terrain, which is solid as it is
)

// Shape is the form of a [Collider].
type Shape uint8

// The shapes.
const (
	BoxShape Shape = iota
	SphereShape
	CapsuleShape  // along Y
	MeshShape     // a model's triangles at rest: a surface, solid from both sides and hollow
	CylinderShape // along Y
	HullShape     // the convex hull of some points, or of a model
)

// EnumNames gives the shapes' names in scenes and dumps.
func (Shape) EnumNames() []string {
	return []string{"box", "sphere", "capsule", "mesh", "cylinder", "hull"}
}

// Collider is the component og.Collider3D: a shape that follows its entity's
// transform, parents and scale included. A round shape stays round.
// Without a [Body] it stays where the game puts it.
type Collider struct {
	_       struct{} `og:"name=og.Collider3D"`
	Shape   Shape
	Trigger bool                 `doc:"It stops nothing, and reports what enters and leaves. Not for a mesh."`
	Size    game.Vec3            `og:"min=0,default=[1,1,1]" doc:"A box's width, height and depth."`
	Radius  float32              `og:"min=0,default=0.5" doc:"Of a sphere, a capsule or a cylinder."`
	Height  float32              `og:"min=0,default=2" doc:"Of a capsule, from tip to tip, or of a cylinder."`
	Offset  game.Vec3            `doc:"Where the shape's centre is in the entity's space."`
	Layers  Layers               `og:"default=1" doc:"What kinds of thing it is."`
	Notices Layers               `og:"default=2" doc:"What a trigger reports; by default, characters."`
	Ignores Layers               `doc:"The layers that it passes through. One side of a pair is enough."`
	Model   asset.Model          `doc:"A mesh's file, or a hull's."`
	Points  game.List[game.Vec3] `doc:"Of a hull that has no model, in any order."`

	Friction float32 `og:"min=0,default=0.5" doc:"A pair has the geometric mean of the two."`
	Bounce   float32 `og:"min=0,max=1" doc:"Share of speed kept in a collision. A pair has the greater."`
	Rolling  float32 `og:"min=0" doc:"Resistance to rolling, as a share of the weight. A pair has the greater."`
	Density  float32 `og:"min=0,default=100,unit=kg/m3" doc:"Gives a body its mass, unless that is set."`
}

// Box returns a box collider.
func Box(width, height, depth float32) Collider {
	return Collider{Shape: BoxShape, Size: game.V3(width, height, depth)}
}

// Sphere returns a sphere collider.
func Sphere(radius float32) Collider { return Collider{Shape: SphereShape, Radius: radius} }

// Capsule returns an upright capsule collider, of a height from tip to tip.
func Capsule(radius, height float32) Collider {
	return Collider{Shape: CapsuleShape, Radius: radius, Height: height}
}

// Cylinder returns an upright cylinder collider.
func Cylinder(radius, height float32) Collider {
	return Collider{Shape: CylinderShape, Radius: radius, Height: height}
}

// Hull returns the convex collider round some points.
func Hull(t *game.Tick, points ...game.Vec3) Collider {
	return Collider{Shape: HullShape, Points: game.NewList(t, points...)}
}

// HullOf returns the convex collider round a glTF model.
func HullOf(model asset.Model) Collider { return Collider{Shape: HullShape, Model: model} }

// Mesh returns a collider of a glTF model's triangles.
func Mesh(model asset.Model) Collider { return Collider{Shape: MeshShape, Model: model} }

// At returns the same shape, shifted. Box(w, h, d).At(0, h/2, 0) stands on the entity's origin.
func (c Collider) At(x, y, z float32) Collider {
	c.Offset = game.V3(x, y, z)
	return c
}

// AsTrigger returns the same shape as a trigger.
func (c Collider) AsTrigger() Collider {
	c.Trigger = true
	return c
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

// Body is the component og.Body3D, which makes a [Collider] move. The zero value is a dynamic body.
type Body struct {
	_        struct{}  `og:"name=og.Body3D"`
	Velocity game.Vec3 `og:"unit=m/s" doc:"Of the centre of mass."`
	Spin     game.Vec3 `og:"unit=rad/s" doc:"About the world's axes."`

	Force   game.Vec3 `doc:"Applied over the next step, then cleared."`
	Torque  game.Vec3 `doc:"Applied over the next step, then cleared."`
	Impulse game.Vec3 `doc:"Applied at the start of the next step, then cleared."`

	Mass         float32 `og:"min=0,unit=kg" doc:"0 takes it from the density of its colliders."`
	GravityScale float32 `og:"default=1"`
	Damping      float32 `og:"min=0,unit=1/s" doc:"Rate at which Velocity decays."`
	SpinDamping  float32 `og:"min=0,unit=1/s" doc:"Rate at which Spin decays."`

	Kind          Kind
	FixedRotation bool `doc:"Collisions do not turn it."`
	Compound      bool `doc:"The colliders on its descendants are parts of it."`
	Sleepless     bool `doc:"It never falls asleep."`
	Asleep        bool `doc:"Set while it is at rest and not simulated. Anything that should move it wakes it."`

	rest   float32
	island uint32
	left   trace // of a kinematic body
}

// trace is where the last step left a body, so that the next can tell how the game has moved it.
type trace struct {
	space.Pose
	Teleports uint32
}

// HeightField is the component og.HeightField: ground given by heights on a grid.
// Sample x + z*Columns lies at (x, z) times Spacing in the entity's space. Each
// cell is two triangles that meet on the diagonal from (x+1, z) to (x, z+1).
type HeightField struct {
	Columns, Rows int32              `og:"min=0,max=8193" doc:"Samples along X and Z; at least 2."`
	Spacing       float32            `og:"min=0,default=1"`
	Layers        Layers             `og:"default=1"`
	Friction      float32            `og:"min=0,default=0.5"`
	Bounce        float32            `og:"min=0,max=1"`
	Heights       game.List[float32] `doc:"Row by row."`
}

// Character is the component og.Character3D: an upright capsule that walks. Its
// entity has no parent, and its position is the capsule's lowest point. The game
// sets the velocity's X and Z to walk, and its Y to jump.
type Character struct {
	_            struct{}  `og:"name=og.Character3D"`
	Velocity     game.Vec3 `og:"unit=m/s"`
	Radius       float32   `og:"min=0.05,default=0.4,unit=m"`
	Height       float32   `og:"min=0.1,default=1.8,unit=m"`
	StepHeight   float32   `og:"tunable,min=0,max=2,default=0.3,unit=m" doc:"The highest edge that it walks up."`
	MaxSlope     float32   `og:"tunable,min=0,max=85,default=50,unit=deg" doc:"Anything steeper is a wall."`
	GravityScale float32   `og:"tunable,default=1"`
	MaxFall      float32   `og:"min=0,unit=m/s" doc:"Top falling speed; 0 for none."`
	Push         float32   `og:"tunable,min=0,default=800,unit=N" doc:"Force with which it shoves dynamic bodies."`
	Mass         float32   `og:"tunable,min=0,default=70,unit=kg" doc:"It presses on a body that it stands on."`
	Floating     bool      `doc:"Gravity does not pull it."`
	Layers       Layers    `og:"default=2" doc:"What kinds of thing it is."`
	Ignores      Layers    `doc:"What it walks through."`

	// What the last move found.
	Grounded     bool
	Ground       game.Entity `doc:"What it stands on, and moves with."`
	GroundNormal game.Vec3
	Wall         game.Entity `doc:"What it walked into."`
	WallNormal   game.Vec3
	OnCeiling    bool `doc:"It hit its head."`
	Squeezed     bool `doc:"Something has pushed it into something else."`

	// Where it stood, in the ground's space and in the world's, and its transform's
	// teleports then: if the two part, the ground has moved.
	footing, stood game.Vec3
	teleports      uint32
}

// Settings is the resource og.Physics3D.
type Settings struct {
	_        struct{}  `og:"name=og.Physics3D"`
	Gravity  game.Vec3 `og:"tunable,default=[0,-9.81,0],unit=m/s2"`
	Substeps uint8     `og:"min=1,max=32,default=6" doc:"More make tall stacks stiffer, and take longer."`
}

// Overlay is the local resource og.PhysicsOverlay3D, which draws what physics sees.
type Overlay struct {
	_    struct{} `og:"name=og.PhysicsOverlay3D"`
	Show bool     `og:"tunable"`
}

// memory is what each step leaves for the next.
type memory struct {
	_ struct{} `og:"name=og.PhysicsMemory3D,was=og.Touches3D"`
	dynamics.Memory[space.Manifold]
	// Pairs is what was in which trigger, as a saved world of format 1 has it.
	Pairs game.List[struct{ Trigger, Other game.Entity }]
}

// upgrade moves a saved world's pairs to where they are now kept.
func (m *memory) upgrade(t *game.Tick) {
	for _, pair := range m.Pairs.Items(t) {
		overlap := dynamics.Pair{A: pair.Trigger, B: pair.Other, Touching: true, Trigger: true}
		m.Overlaps.Append(t, space.Contact{Pair: overlap})
	}
	m.Pairs.Clear()
}
