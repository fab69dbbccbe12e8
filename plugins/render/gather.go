package render

import (
	"sync"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxSolids is how many primitives a frame may place; those past it are left out.
const maxSolids = 1 << 20

// solids is every primitive of the world in its place, whoever sees it.
type solids struct {
	placements
	gatherers []*gatherer
	do        func(int)

	models  map[asset.Model]*assembly
	current map[asset.Model]*assembly // those that this frame names

	mu    sync.Mutex // guards the rest while gatherers run
	pool  []*Solid   // this frame's come first
	byKey map[solidKey]*Solid
	forms map[formKey]*assembly
}

// placements is primitives in their places, entity by entity.
type placements struct {
	placed    []placed
	instances []Instance
	balls     []geom.Vec4 // round each: the centre, and the radius
}

type placed struct {
	solid  *Solid
	entity world.Entity
	layers uint32
	casts  bool
}

func (p *placements) reset() { *p = placements{p.placed[:0], p.instances[:0], p.balls[:0]} }

// gatherer places the solids of some rows of a table, on a core of its own.
type gatherer struct {
	b          *Builder
	table      *world.Table
	first, end int

	placements
	joints  []geom.Mat4
	weights []float32
	lights  []PlacedLight
	full    bool // it left out what would not fit

	poser
	kits  kits
	forms [32]struct {
		key      formKey
		assembly *assembly
	}
}

func (s *solids) open(b *Builder) {
	s.models, s.current = map[asset.Model]*assembly{}, map[asset.Model]*assembly{}
	s.byKey, s.forms = map[solidKey]*Solid{}, map[formKey]*assembly{}
	s.do = func(job int) {
		s.gatherers[job].gatherModels()
		s.gatherers[job].gatherMeshes()
	}
}

// gatherer returns one of the builder's gatherers, emptied.
func (b *Builder) gatherer(index int) *gatherer {
	s := &b.solids
	if index == len(s.gatherers) {
		s.gatherers = append(s.gatherers, &gatherer{b: b})
	}
	g := s.gatherers[index]
	g.reset()
	g.kits.reset()
	g.joints, g.weights, g.lights, g.full = g.joints[:0], g.weights[:0], g.lights[:0], false
	return g
}

// Rows that are work enough to hand to another core.
const (
	rigidRowsPerJob = 2048
	posedRowsPerJob = 32
)

// gatherSolids places all models, meshes and mirrors, in the order of their tables whichever core is first.
func (b *Builder) gatherSolids() {
	s, f, v := &b.solids, &b.frame, b.view
	clear(s.byKey)
	b.loadModels()
	jobs, worthSharing := 0, false
	for _, t := range v.Tables() {
		rows, stretch := max(len(world.Reader[scene.Model](v).Column(t)), len(world.Reader[scene.Mesh](v).Column(t))), rigidRowsPerJob
		if world.Reader[scene.Animator](v).Column(t) != nil || world.Reader[scene.Pose](v).Column(t) != nil {
			stretch = posedRowsPerJob
		}
		for first := 0; first < rows; first, jobs = first+stretch, jobs+1 {
			g := b.gatherer(jobs)
			g.table, g.first, g.end = t, first, min(first+stretch, rows)
		}
		worthSharing = worthSharing || rows > stretch
	}
	b.share(jobs, worthSharing, s.do)
	last := b.gatherer(jobs)
	last.gatherMirrors()
	last.gatherLandscape(&b.land)

	s.reset()
	f.Joints, f.Weights = f.Joints[:0], f.Weights[:0]
	for _, g := range s.gatherers[:jobs+1] {
		if g.full || len(s.placed)+len(g.placed) > maxSolids {
			b.pastLimit("solids", maxSolids)
			break
		}
		for i := 0; i < len(g.instances) && len(g.joints)+len(g.weights) > 0; i++ {
			g.instances[i].FirstJoint += float32(len(f.Joints))
			g.instances[i].FirstWeight += float32(len(f.Weights))
		}
		s.placements = placements{append(s.placed, g.placed...), append(s.instances, g.instances...), append(s.balls, g.balls...)}
		f.Joints, f.Weights, b.lights = append(f.Joints, g.joints...), append(f.Weights, g.weights...), append(b.lights, g.lights...)
	}
}

// share runs jobs on all cores if that is worth waking them for.
func (b *Builder) share(jobs int, worthIt bool, do func(job int)) {
	if worthIt {
		b.crew.run(jobs, do)
		return
	}
	for job := range jobs {
		do(job)
	}
}
