// Package solids places the models, meshes, mirrors and terrains of a world, and culls them for each camera.
package solids

import (
	"sync"

	"github.com/ogkernel/ogkernel/internal/render/assembly"
	"github.com/ogkernel/ogkernel/internal/render/cameras"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/lights3d"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/terrain"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxSolids is how many primitives a frame may place; those past it are left out.
const maxSolids = 1 << 20

// Scene is every primitive of the world in its place, whoever sees it.
type Scene struct {
	src       *source.Source
	views     *cameras.Views
	landscape terrain.Landscape
	lights    lights3d.Lights
	culling   culling

	modelLights []frame.PlacedLight
	placements
	gatherers []*gatherer
	do        func(int)

	models  map[asset.Model]*assembly.Assembly
	current map[asset.Model]*assembly.Assembly // those that this frame names

	mu    sync.Mutex     // guards the rest while gatherers run
	pool  []*frame.Solid // this frame's come first
	byKey map[solidKey]*frame.Solid
	forms map[formKey]*assembly.Assembly
}

// placements is primitives in their places, entity by entity.
type placements struct {
	placed    []placed
	instances []frame.Instance
	balls     []geom.Vec4 // round each: the centre, and the radius
}

type placed struct {
	solid  *frame.Solid
	entity world.Entity
	layers uint32
	casts  bool
}

func (p *placements) reset() { *p = placements{p.placed[:0], p.instances[:0], p.balls[:0]} }

// gatherer places the solids of some rows of a table, on a core of its own.
type gatherer struct {
	src        *source.Source
	all        *Scene
	table      *world.Table
	first, end int

	placements
	joints  []geom.Mat4
	weights []float32
	lights  []frame.PlacedLight
	full    bool // it left out what would not fit

	poser
	solidCache solidCache
	forms      [32]struct {
		key      formKey
		assembly *assembly.Assembly
	}
}

// NewScene returns an empty scene, whose mirrors add to some views.
func NewScene(src *source.Source, views *cameras.Views) *Scene {
	s := &Scene{src: src, views: views}
	s.culling.do = s.cullJob
	s.models = map[asset.Model]*assembly.Assembly{}
	s.current = map[asset.Model]*assembly.Assembly{}
	s.byKey = map[solidKey]*frame.Solid{}
	s.forms = map[formKey]*assembly.Assembly{}
	s.do = func(job int) {
		s.gatherers[job].gatherModels()
		s.gatherers[job].gatherMeshes()
	}
	return s
}

// gatherer returns one of the scene's gatherers, emptied.
func (s *Scene) gatherer(index int) *gatherer {
	if index == len(s.gatherers) {
		s.gatherers = append(s.gatherers, &gatherer{src: s.src, all: s})
	}
	g := s.gatherers[index]
	g.reset()
	g.solidCache.reset()
	g.joints = g.joints[:0]
	g.weights = g.weights[:0]
	g.lights = g.lights[:0]
	g.full = false
	return g
}

// Rows that are work enough to hand to another core.
const (
	rigidRowsPerJob = 2048
	posedRowsPerJob = 32
)

// Gather places all models, meshes and mirrors, in the order of their tables whichever core is first.
// It has the renderer upload one asset ahead of need, unless that is zero.
func (s *Scene) Gather(upcoming asset.ID) {
	src := s.src
	f, v := src.Frame, src.View
	clear(s.byKey)
	s.loadModels()
	jobs := 0
	worthSharing := false
	models, meshes := world.Reader[scene.Model](v), world.Reader[scene.Mesh](v)
	animators, poses := world.Reader[scene.Animator](v), world.Reader[scene.Pose](v)
	for _, t := range world.Raw(v).Tables() {
		rows := max(len(world.Column(models, t)), len(world.Column(meshes, t)))
		stretch := rigidRowsPerJob
		if world.Column(animators, t) != nil || world.Column(poses, t) != nil {
			stretch = posedRowsPerJob
		}
		for first := 0; first < rows; first, jobs = first+stretch, jobs+1 {
			g := s.gatherer(jobs)
			g.table = t
			g.first = first
			g.end = min(first+stretch, rows)
		}
		worthSharing = worthSharing || rows > stretch
	}
	src.Workers.Share(jobs, worthSharing, s.do)
	last := s.gatherer(jobs)
	last.gatherMirrors()
	last.gatherTerrains()
	if upcoming != 0 {
		last.preload(upcoming)
	}

	s.reset()
	f.Joints, f.Weights = f.Joints[:0], f.Weights[:0]
	s.modelLights = s.modelLights[:0]
	for _, g := range s.gatherers[:jobs+1] {
		if g.full || len(s.placed)+len(g.placed) > maxSolids {
			src.Assets.PastLimit("solids", maxSolids)
			break
		}
		for i := 0; i < len(g.instances) && len(g.joints)+len(g.weights) > 0; i++ {
			g.instances[i].FirstJoint += float32(len(f.Joints))
			g.instances[i].FirstWeight += float32(len(f.Weights))
		}
		s.placed = append(s.placed, g.placed...)
		s.instances = append(s.instances, g.instances...)
		s.balls = append(s.balls, g.balls...)
		f.Joints = append(f.Joints, g.joints...)
		f.Weights = append(f.Weights, g.weights...)
		s.modelLights = append(s.modelLights, g.lights...)
	}
	s.lights.Gather(src, s.modelLights, s.balls)
}

// Len is how many primitives were gathered.
func (s *Scene) Len() int { return len(s.placed) }

// At returns one of them: its entity, what it is, where it is, and a ball round it.
func (s *Scene) At(i int) (world.Entity, *frame.Solid, *frame.Instance, geom.Vec4) {
	return s.placed[i].entity, s.placed[i].solid, &s.instances[i], s.balls[i]
}

// gatherTerrains places the patches of every terrain.
func (g *gatherer) gatherTerrains() {
	src := g.src
	g.all.landscape.NextFrame()
	for e, t := range world.Reader[scene.Terrain](src.View).All() {
		at := placing{
			entity: e, place: src.Place(e), layers: src.LayersOf(e), casts: !t.NoShadow,
			color: geom.V4(1, 1, 1, 1), metallic: 1, roughness: 1,
		}
		for _, p := range g.all.landscape.Patches(src, e, t, at.place) {
			g.addModel(&surfaceKey{model: p.Assembly, effect: src.Effects.Of(e)}, &at, nil)
		}
	}
}
