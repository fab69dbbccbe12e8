package source

import (
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// MaxAncestors bounds a chain of parents, so that a damaged view cannot hang a renderer.
const MaxAncestors = 1 << 20

// fewAncestors are walked for each entity. The places of those further up are remembered for the frame.
const fewAncestors = 6

// Moment finds where entities are at the moment that a frame shows. It is safe for concurrent use.
type Moment struct {
	View     *world.View
	Previous *world.View // nil when nothing is interpolated
	Alpha    float32

	transforms, earlierTransforms world.Typed[scene.Transform]
	parents, earlierParents       world.Typed[world.Parent]
	layers                        world.Typed[scene.Layers]

	mu     sync.Mutex // guards the rest
	placed map[world.Entity]geom.Mat4
	chain  []world.Entity
}

// Reset moves to a view, or with a previous one, to the moment alpha of the way from that to it.
func (m *Moment) Reset(view, previous *world.View, alpha float32) {
	m.View = view
	m.Previous = nil
	m.Alpha = 1
	m.transforms = world.Reader[scene.Transform](view)
	m.parents = world.Reader[world.Parent](view)
	m.layers = world.Reader[scene.Layers](view)
	if previous != nil && alpha < 1 {
		m.Previous = previous
		m.Alpha = max(alpha, 0)
		m.earlierTransforms = world.Reader[scene.Transform](previous)
		m.earlierParents = world.Reader[world.Parent](previous)
	}
	clear(m.placed)
}

// Place takes an entity's space to the world. One without a Transform is at its parent.
func (m *Moment) Place(e world.Entity) geom.Mat4 {
	place := geom.Mat4Identity()
	for step := 0; e != 0; step++ {
		if step == fewAncestors {
			return m.remembered(e).Mul(place)
		}
		local, parent := m.local(e)
		if step == 0 {
			place = local
		} else {
			place = local.Mul(place)
		}
		e = parent
	}
	return place
}

// remembered is Place for an entity deep in a chain. It visits each link of the chain once in a frame.
func (m *Moment) remembered(e world.Entity) geom.Mat4 {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.placed == nil {
		m.placed = map[world.Entity]geom.Mat4{}
	}
	place := geom.Mat4Identity()
	m.chain = m.chain[:0]
	for ; e != 0 && len(m.chain) < MaxAncestors; e = parentIn(m.parents, e) {
		if known, ok := m.placed[e]; ok {
			place = known
			break
		}
		m.chain = append(m.chain, e)
	}
	for _, link := range slices.Backward(m.chain) {
		local, _ := m.local(link)
		place = place.Mul(local)
		m.placed[link] = place
	}
	return place
}

// local is an entity's place in its parent, and that parent.
func (m *Moment) local(e world.Entity) (geom.Mat4, world.Entity) {
	now, before, parent := m.transformsOf(e)
	switch {
	case now == nil:
		return geom.Mat4Identity(), parent
	case before == nil:
		return now.Matrix(), parent
	}
	between := Tween(before, now, m.Alpha)
	return between.Matrix(), parent
}

// transformsOf returns an entity's Transform, the one that it moves from, and its parent. It may have none.
func (m *Moment) transformsOf(e world.Entity) (now, before *scene.Transform, parent world.Entity) {
	now, parent = lookUp(m.View, m.transforms, m.parents, e)
	if m.Previous == nil {
		return now, nil, parent
	}
	before, earlierParent := lookUp(m.Previous, m.earlierTransforms, m.earlierParents, e)
	if earlierParent != parent {
		before = nil
	}
	return now, before, parent
}

func lookUp(
	v *world.View, transforms world.Typed[scene.Transform], parents world.Typed[world.Parent], e world.Entity,
) (t *scene.Transform, parent world.Entity) {
	table, row := world.Raw(v).Locate(e)
	if column := world.Column(transforms, table); column != nil {
		t = &column[row]
	}
	if column := world.Column(parents, table); column != nil {
		parent = column[row].Entity
	}
	return t, parent
}

func parentIn(parents world.Typed[world.Parent], e world.Entity) world.Entity {
	if p := parents.Get(e); p != nil {
		return p.Entity
	}
	return 0
}

// Shows reports whether an eye's layers admit an entity.
func (m *Moment) Shows(eye *scene.Eye, e world.Entity) bool { return m.LayersOf(e)&eye.Layers != 0 }

// LayersOf is the mask of an entity's layers.
func (m *Moment) LayersOf(e world.Entity) uint32 {
	if l := m.layers.Get(e); l != nil {
		return max(l.Mask, 1)
	}
	return 1
}

// Tween is t on its way from before: there at 0, here at 1.
func Tween(before, t *scene.Transform, alpha float32) scene.Transform {
	between := *t
	if before.Teleports != t.Teleports {
		return between
	}
	between.Position = before.Position.Lerp(t.Position, alpha)
	if before.Rotation != t.Rotation {
		between.Rotation = before.Rotation.Slerp(t.Rotation, alpha)
	}
	if before.Scale != t.Scale {
		between.Scale = scaleBetween(before.Scaling(), t.Scaling(), alpha)
	}
	return between
}
