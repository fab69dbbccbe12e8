package physics3d

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/asset/heightmap"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func colliderBody(t *game.Tick, e, carrier game.Entity, c *Collider) solid.Body {
	body := solid.Body{ID: uint64(e), Carrier: uint64(carrier), Layers: uint32(c.Layers), Trigger: c.Trigger}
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
	model, err := modelfile.Load(fsys, path)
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
