package physics3d

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/asset/heightmap"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// The components that each give an entity a body.
const (
	asCollider = iota
	asField
	asTerrain
	asCharacter
	roles
)

// mirror says which of the scene's slots holds what, and from what it was made.
type mirror struct {
	slots   [][roles]int32 // by entity index; a slot plus one
	sources []source       // by slot
	pass    uint64
	serial  uint64 // of the system run that last refreshed it
}

type source struct {
	entity   game.Entity // zero in a free slot
	role     int
	pass     uint64    // the last in which it was seen
	above    geom.Mat4 // its parent's placement; zero until the slot is set
	at       game.Transform
	collider Collider
}

// Refresh makes casts see the colliders where they are now. They do so anyway at
// the first cast of each system, so call it only to cast again after moving,
// spawning or despawning something.
func (m *Module) Refresh(t *game.Tick) {
	known := &m.mirror
	known.pass, known.serial = known.pass+1, t.Serial()
	parent, above := game.Entity(0), geom.Mat4Identity() // siblings tend to come together
	for e, row := range m.colliders.Rows() {
		if p := t.Parent(e); p != parent {
			parent, above = p, t.Placement(p)
		}
		at, c := row.Get()
		slot := m.slot(e, asCollider)
		from := &known.sources[slot]
		if from.above == above && from.at == *at && from.collider == *c && (c.Shape != MeshShape || m.scene.Body(slot).Mesh == game.Load(t, meshes, c.Model)) {
			continue
		}
		from.above, from.at, from.collider = above, *at, *c
		m.scene.Set(slot, colliderBody(t, e, c))
	}
	for e, row := range m.fields.Rows() {
		m.scene.Set(m.slot(e, asField), fieldBody(t, e, row.B))
	}
	for e, terrain := range m.terrains.All() {
		m.scene.Set(m.slot(e, asTerrain), terrainBody(t, e, terrain))
	}
	for e, row := range m.standing.Rows() {
		m.scene.Set(m.slot(e, asCharacter), characterBody(e, row.A, row.B))
	}
	for slot := range known.sources {
		if from := &known.sources[slot]; from.entity != 0 && from.pass != known.pass {
			known.slots[from.entity.Index()][from.role], from.entity = 0, 0
			m.scene.Remove(slot)
		}
	}
}

// current returns the scene, refreshed if the running system has not yet.
func (m *Module) current(t *game.Tick) *solid.Scene {
	if m.mirror.serial != t.Serial() {
		m.Refresh(t)
	}
	return &m.scene
}

// slot returns the scene's slot for one of an entity's bodies, and marks it seen.
func (m *Module) slot(e game.Entity, role int) int {
	known := &m.mirror
	for int(e.Index()) >= len(known.slots) {
		known.slots = append(known.slots, [roles]int32{})
	}
	slot := &known.slots[e.Index()][role]
	if *slot == 0 {
		if *slot = int32(m.scene.Add()) + 1; int(*slot) > len(known.sources) {
			known.sources = append(known.sources, source{})
		}
	}
	from := &known.sources[*slot-1]
	if from.entity != e || from.role != role {
		*from = source{entity: e, role: role}
	}
	from.pass = known.pass
	return int(*slot - 1)
}

func colliderBody(t *game.Tick, e game.Entity, c *Collider) solid.Body {
	body := solid.Body{ID: uint64(e), Layers: uint32(c.Layers), Trigger: c.Trigger}
	place := t.Placement(e).Mul(geom.Mat4Translate(c.Offset))
	switch {
	case c.Shape != MeshShape:
		body.Convex = c.convex(place)
	case c.Trigger:
		t.Warn(fault.New("physics-mesh-trigger", "%s is a mesh and a trigger, but a mesh has no inside", t.ID(e)).Fix("make the trigger a box, sphere or capsule"))
		return solid.Body{}
	default:
		if body.Mesh, body.Frame = game.Load(t, meshes, c.Model), solid.FrameOf(place); body.Mesh == nil {
			return solid.Body{}
		}
	}
	return body
}

// convex places any shape but a mesh.
func (c *Collider) convex(place geom.Mat4) solid.Convex {
	centre := solid.Widen(place.Translation())
	x, y, z := place.Column(0).XYZ().Len(), place.Column(1).XYZ(), place.Column(2).XYZ().Len()
	switch c.Shape {
	case SphereShape:
		return solid.Sphere(centre, float64(c.Radius*max(x, y.Len(), z)))
	case CapsuleShape:
		radius := c.Radius * max(x, z)
		return solid.Capsule(centre, solid.Widen(y.Normalize().Scale(max(c.Height/2*y.Len()-radius, 0))), float64(radius))
	}
	return solid.Box(solid.FrameOf(place), solid.Widen(c.Size.Scale(0.5)))
}

var meshes = asset.NewLoader(func(fsys fs.FS, path string) (*solid.Mesh, error) {
	model, err := gltf.Load(fsys, path)
	if err != nil {
		return nil, err
	}
	var (
		rest      gltf.Pose
		triangles [][3]geom.Vec3
	)
	model.Rest(&rest)
	for primitive, positions := range model.Posed(&rest) {
		for i := range primitive.Triangles() {
			corners := primitive.Indices[3*i:]
			triangles = append(triangles, [3]geom.Vec3{positions[corners[0]], positions[corners[1]], positions[corners[2]]})
		}
	}
	if len(triangles) == 0 {
		return nil, fault.New("physics-empty-mesh", "the model has no triangles to collide with").At(path, 0).Fix("use a box, sphere or capsule")
	}
	return solid.NewMesh(triangles), nil
})

func fieldBody(t *game.Tick, e game.Entity, f *HeightField) solid.Body {
	heights := f.Heights.Items(t)
	if f.Columns < 2 || f.Rows < 2 || len(heights) != int(f.Columns)*int(f.Rows) {
		t.Warn(fault.New("physics-heights", "the height field of %s is %d by %d, but has %d heights", t.ID(e), f.Columns, f.Rows, len(heights)).
			Fix("give it columns times rows of them, and at least 2 by 2"))
		return solid.Body{}
	}
	return solid.Body{
		ID: uint64(e), Layers: uint32(f.Layers),
		Field: solid.Field{Columns: int(f.Columns), Rows: int(f.Rows), Heights: heights},
		Frame: solid.FrameOf(t.Placement(e).Mul(geom.Mat4Scale(geom.V3(f.Spacing, 1, f.Spacing)))),
	}
}

func terrainBody(t *game.Tick, e game.Entity, terrain *scene.Terrain) solid.Body {
	m := game.Load(t, heightmap.Maps, terrain.Heightmap)
	if m == nil {
		return solid.Body{}
	}
	level := *terrain
	level.Height = max(level.Height, 1e-6) // a frame that flattens has no inverse
	return solid.Body{ID: uint64(e), Layers: uint32(Terrains), Field: solid.Field(*m), Frame: solid.FrameOf(t.Placement(e).Mul(level.Grid(m)))}
}

func characterBody(e game.Entity, at *game.Transform, c *Character) solid.Body {
	walker := c.walker(e)
	return solid.Body{ID: uint64(e), Layers: uint32(c.Layers), Convex: walker.Shape(solid.Widen(at.Position))}
}
