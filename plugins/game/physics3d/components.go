package physics3d

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// Layers is a set of up to 32 kinds of thing, a bit each. A game names its own
// from 1<<3 on.
type Layers uint32

// The layers that have a meaning by default.
const (
	Scenery    Layers = 1 << 0 // colliders and height fields
	Characters Layers = 1 << 1
	Terrains   Layers = 1 << 2 // every og.Terrain, which is solid as it is
	AllLayers  Layers = math.MaxUint32
)

// Shape is the form of a [Collider].
type Shape uint8

// The shapes.
const (
	BoxShape Shape = iota
	SphereShape
	CapsuleShape // along Y
	MeshShape    // a model's triangles at rest: a surface, solid from both sides and hollow
)

// EnumNames gives the shapes' names in scenes and dumps.
func (Shape) EnumNames() []string { return []string{"box", "sphere", "capsule", "mesh"} }

// Collider is the component og.Collider3D: a shape that follows its entity's
// transform, parents and scale included. A sphere or a capsule stays round.
type Collider struct {
	_       struct{} `og:"name=og.Collider3D"`
	Shape   Shape
	Trigger bool        `doc:"It stops nothing, and reports what enters and leaves. Not for a mesh."`
	Size    game.Vec3   `og:"min=0,default=[1,1,1]" doc:"A box's width, height and depth."`
	Radius  float32     `og:"min=0,default=0.5" doc:"Of a sphere or a capsule."`
	Height  float32     `og:"min=0,default=2" doc:"Of a capsule, from tip to tip."`
	Offset  game.Vec3   `doc:"Where the shape's centre is in the entity's space."`
	Layers  Layers      `og:"default=1" doc:"What kinds of thing it is."`
	Notices Layers      `og:"default=2" doc:"What a trigger reports; by default, characters."`
	Model   asset.Model `doc:"A mesh's file."`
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

// HeightField is the component og.HeightField: ground given by heights on a grid.
// Sample x + z*Columns lies at (x, z) times Spacing in the entity's space. Each
// cell is two triangles that meet on the diagonal from (x+1, z) to (x, z+1).
type HeightField struct {
	Columns, Rows int32              `og:"min=0,max=8193" doc:"Samples along X and Z; at least 2."`
	Spacing       float32            `og:"min=0,default=1"`
	Layers        Layers             `og:"default=1"`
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
	StepHeight   float32   `og:"tunable,min=0,max=2,default=0.3,unit=m" doc:"The highest edge that it walks up, or down without falling."`
	MaxSlope     float32   `og:"tunable,min=0,max=85,default=50,unit=deg" doc:"The steepest ground that it stands on."`
	GravityScale float32   `og:"tunable,default=1"`
	MaxFall      float32   `og:"min=0,unit=m/s" doc:"Top falling speed; 0 for none."`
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

	// Where it stood, in the ground's space and in the world's, and its transform's
	// teleports then: if the two part, the ground has moved.
	footing, stood game.Vec3
	teleports      uint32
}

// Settings is the resource og.Physics3D.
type Settings struct {
	_       struct{}  `og:"name=og.Physics3D"`
	Gravity game.Vec3 `og:"tunable,default=[0,-9.81,0],unit=m/s2"`
}

// Contact is the event og.Contact3D: something has entered or left a trigger, which is its Entity. An
// entity that is despawned leaves, so in that event it is no longer alive.
type Contact struct {
	_             struct{} `og:"name=og.Contact3D"`
	Entity, Other game.Entity
	Began         bool // else it ended
	Trigger       bool // they overlap, since one is a trigger
}

// For returns c as e sees it, with e as its Entity, if e is one of the two.
func (c Contact) For(e game.Entity) (Contact, bool) {
	if c.Other == e {
		c.Entity, c.Other = c.Other, c.Entity
	}
	return c, c.Entity == e
}
