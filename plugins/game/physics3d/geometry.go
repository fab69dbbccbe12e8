package physics3d

import (
	"io/fs"
	"sync"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// geometry turns colliders into pieces.
type geometry struct {
	hulls map[dynamics.Digest]*solid.Hull // by their points, since many bodies tend to have the same
}

// maxHulls is how many are kept.
const maxHulls = 4096

// piece makes a collider's shape where a matrix puts its entity. One that must be convex takes a mesh's hull.
func (g *geometry) piece(t *game.Tick, e game.Entity, c *Collider, place geom.Mat4, convex bool) (solid.Piece, bool) {
	piece := solid.Piece{Surface: dynamics.SurfaceOf(c.Friction, c.Bounce, c.Rolling)}
	place = place.Mul(geom.Mat4Translate(c.Offset))
	switch {
	case c.Shape == MeshShape && c.Trigger:
		t.Warn(fault.New("physics-mesh-trigger", "%s is a mesh and a trigger, but a mesh has no inside", t.ID(e)).
			Fix("make the trigger a hull, or another convex shape"))
		return piece, false
	case c.Shape == MeshShape && !convex:
		file := game.Load(t, meshes, c.Model)
		if file == nil {
			return piece, false
		}
		piece.Mesh, piece.Frame = file.mesh, solid.FrameOf(place)
	case c.Shape == MeshShape || c.Shape == HullShape:
		hull := g.hull(t, e, c)
		if hull == nil {
			return piece, false
		}
		piece.Convex = hull.In(solid.FrameOf(place))
	default:
		piece.Convex = c.primitive(place)
	}
	return piece, true
}

// primitive places a shape that is neither a mesh nor a hull.
func (c *Collider) primitive(place geom.Mat4) solid.Convex {
	centre := solid.Widen(place.Translation())
	x, y, z := place.Column(0).XYZ().Len(), place.Column(1).XYZ(), place.Column(2).XYZ().Len()
	radius := c.Radius * max(x, z)
	switch c.Shape {
	case SphereShape:
		return solid.Sphere(centre, float64(c.Radius*max(x, y.Len(), z)))
	case CapsuleShape:
		half := y.Normalize().Scale(max(c.Height/2*y.Len()-radius, 0))
		return solid.Capsule(centre, solid.Widen(half), float64(radius))
	case CylinderShape:
		upright := solid.Rigid(place.Translation(), geom.QuatBetween(geom.V3(0, 1, 0), y))
		return solid.Cylinder(upright, float64(radius), float64(c.Height*y.Len()))
	}
	return solid.Box(solid.FrameOf(place), solid.Widen(c.Size.Scale(0.5)))
}

func (g *geometry) hull(t *game.Tick, e game.Entity, c *Collider) (hull *solid.Hull) {
	if c.Model != 0 {
		file := game.Load(t, meshes, c.Model)
		if file == nil {
			return nil
		}
		hull = file.hull()
	} else {
		hull = g.hullOf(c.Points.Items(t))
	}
	if hull == nil {
		t.Warn(fault.New("physics-hull", "the hull of %s is flat, or has a point that is not a number", t.ID(e)).
			Fix("give it four points that are not in one plane, or use a thin box"))
	}
	return hull
}

func (g *geometry) hullOf(points []game.Vec3) *solid.Hull {
	key := digest(0, points...)
	if _, known := g.hulls[key]; !known && bounded(points...) {
		if g.hulls == nil || len(g.hulls) >= maxHulls {
			g.hulls = map[dynamics.Digest]*solid.Hull{}
		}
		g.hulls[key] = solid.NewHull(points)
	}
	return g.hulls[key]
}

// meshFile is a model's triangles at rest.
type meshFile struct {
	mesh    *solid.Mesh
	hull    func() *solid.Hull
	content dynamics.Digest
}

var meshes = asset.NewLoader(func(fsys fs.FS, path string) (*meshFile, error) {
	model, err := modelfile.Load(fsys, path)
	if err != nil {
		return nil, err
	}
	var (
		rest      model3d.Pose
		triangles [][3]geom.Vec3
		content   dynamics.Digest
	)
	model.Rest(&rest)
	for primitive, positions := range model.Posed(&rest) {
		for i := range primitive.Triangles() {
			corners := primitive.Indices[3*i:]
			triangle := [3]geom.Vec3{positions[corners[0]], positions[corners[1]], positions[corners[2]]}
			if bounded(triangle[:]...) {
				triangles, content = append(triangles, triangle), digest(content, triangle[:]...)
			}
		}
	}
	if len(triangles) == 0 {
		return nil, fault.New("physics-empty-mesh", "the model has no triangles to collide with").At(path, 0).
			Fix("use a box, sphere or capsule")
	}
	mesh := solid.NewMesh(triangles)
	return &meshFile{mesh, sync.OnceValue(mesh.Hull), content}, nil
})

// content digests what a collider's shape depends on outside the component itself, or is zero if there is nothing.
func (c *Collider) content(t *game.Tick) dynamics.Digest {
	if c.Shape != MeshShape && c.Shape != HullShape {
		return 0
	}
	if file := game.Load(t, meshes, c.Model); file != nil {
		return file.content
	}
	return digest(1, c.Points.Items(t)...)
}

// digest mixes the collider's own fields into d.
func (c *Collider) digest(d dynamics.Digest) dynamics.Digest {
	d = digest(d, c.Size, c.Offset).Floats(c.Radius, c.Height, c.Friction, c.Bounce, c.Rolling, c.Density)
	return d.Word(uint64(c.Shape)).Word(uint64(c.Layers)<<32 | uint64(c.Ignores)).Flags(c.Trigger)
}

func digest(d dynamics.Digest, vectors ...game.Vec3) dynamics.Digest {
	for _, v := range vectors {
		d = d.Floats(v.X, v.Y, v.Z)
	}
	return d
}

func digestPose(d dynamics.Digest, p space.Pose) dynamics.Digest {
	return digest(d, p.Position).Floats(p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W)
}

func bounded(vectors ...game.Vec3) bool {
	for _, v := range vectors {
		if !dynamics.Bounded(v.X, v.Y, v.Z) {
			return false
		}
	}
	return true
}

func poseOf(place geom.Mat4) space.Pose {
	position, rotation, _ := place.Decompose()
	return space.Pose{Position: position, Rotation: rotation}
}
