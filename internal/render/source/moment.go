package source

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// MaxAncestors bounds a chain of parents, so that a damaged view cannot hang a renderer.
const MaxAncestors = 256

// Moment finds where entities are at the moment that a frame shows. It is safe
// for concurrent use.
type Moment struct {
	View     *world.View
	Previous *world.View // nil when nothing is interpolated
	Alpha    float32

	transforms, earlier world.Typed[scene.Transform]
	parents, fosters    world.Typed[world.Parent] // now, and earlier
	layers              world.Typed[scene.Layers]
}

// NewMoment is a view, or with a previous one, the moment alpha of the way from that to it.
func NewMoment(view, previous *world.View, alpha float32) Moment {
	rd := Moment{
		View: view, Alpha: 1,
		transforms: world.Reader[scene.Transform](view),
		parents:    world.Reader[world.Parent](view),
		layers:     world.Reader[scene.Layers](view),
	}
	if previous != nil && alpha < 1 {
		rd.Previous, rd.Alpha = previous, max(alpha, 0)
		rd.earlier, rd.fosters = world.Reader[scene.Transform](previous), world.Reader[world.Parent](previous)
	}
	return rd
}

// Place takes an entity's space to the world. One without a Transform is at its parent.
func (r *Moment) Place(e world.Entity) geom.Mat4 {
	m := geom.Mat4Identity()
	for step := 0; e != 0 && step < MaxAncestors; step++ {
		parent := parentIn(r.parents, e)
		if t := r.transforms.Get(e); t != nil {
			local := *t
			if r.Previous != nil && parentIn(r.fosters, e) == parent {
				if before := r.earlier.Get(e); before != nil {
					local = Tween(before, t, r.Alpha)
				}
			}
			m = local.Matrix().Mul(m)
		}
		e = parent
	}
	return m
}

func parentIn(parents world.Typed[world.Parent], e world.Entity) world.Entity {
	if p := parents.Get(e); p != nil {
		return p.Entity
	}
	return 0
}

// Shows reports whether an eye's layers admit an entity.
func (r *Moment) Shows(eye *scene.Eye, e world.Entity) bool {
	if l := r.layers.Get(e); l != nil {
		return admits(eye, *l)
	}
	return eye.Layers&1 != 0
}

func admits(eye *scene.Eye, l scene.Layers) bool { return max(l.Mask, 1)&eye.Layers != 0 }

// Rows reads the places of one table's entities faster than reader.place can.
type Rows struct {
	*Moment
	Entities []world.Entity
	Now      []scene.Transform // nil unless each row is placed by its own Transform alone
	Masks    []scene.Layers

	// The table of the previous view that the last row was found in. Most entities
	// are still in the same row of it.
	wasEntities []world.Entity
	was         []scene.Transform
}

// Rows returns the reader of a table.
func (r *Moment) Rows(t *world.Table) Rows {
	rs := Rows{Moment: r, Entities: t.Entities, Masks: r.layers.Column(t)}
	if r.parents.Column(t) == nil {
		rs.Now = r.transforms.Column(t)
	}
	return rs
}

// Admitted reports whether an eye's layers admit a row.
func (rs *Rows) Admitted(row int, eye *scene.Eye) bool {
	if rs.Masks == nil {
		return eye.Layers&1 != 0
	}
	return admits(eye, rs.Masks[row])
}

// Before is a row's Transform in the previous view, or nil.
func (rs *Rows) Before(row int) *scene.Transform {
	if row >= len(rs.was) || rs.wasEntities[row] != rs.Entities[row] {
		table, then := rs.Previous.Locate(rs.Entities[row])
		if rs.was = rs.earlier.Column(table); rs.was == nil || rs.fosters.Column(table) != nil {
			rs.was = nil
			return nil
		}
		rs.wasEntities, row = table.Entities, then
	}
	return &rs.was[row]
}

// Pose is an entity's place as flat things need it: its origin in the world, and
// what becomes of its X and Y axes in the plane.
type Pose struct {
	At   geom.Vec3
	X, Y geom.Vec2
}

// Pose gives the place of a row. For a billboard, only the turn about its own Z counts.
func (rs *Rows) Pose(row int, billboard bool, p *Pose) {
	if rs.Now == nil {
		*p = PoseOf(rs.Place(rs.Entities[row]), billboard)
		return
	}
	t := &rs.Now[row]
	p.At = t.Position
	if rs.Previous != nil {
		if before := rs.Before(row); before != nil && before.Teleports == t.Teleports {
			p.At = before.Position.Lerp(t.Position, rs.Alpha)
			if before.Rotation != t.Rotation || before.Scale != t.Scale {
				between := Tween(before, t, rs.Alpha)
				t = &between
			}
		}
	}
	scale := t.Scaling()
	switch q := &t.Rotation; {
	case q.X != 0 || q.Y != 0:
		*p = PoseOf(geom.Mat4TRS(p.At, *q, scale), billboard)
	default:
		sin, cos := 2*q.Z*q.W, 1-2*q.Z*q.Z
		p.X, p.Y = geom.V2(cos*scale.X, sin*scale.X), geom.V2(-sin*scale.Y, cos*scale.Y)
	}
}

// PoseOf is the pose that a matrix gives.
func PoseOf(m geom.Mat4, billboard bool) Pose {
	if billboard {
		at, q, scale := m.Decompose()
		twist := geom.Quat{Z: q.Z, W: q.W}.Normalize()
		m = geom.Mat4TRS(at, twist, scale)
	}
	return Pose{m.Translation(), geom.V2(m[0], m[1]), geom.V2(m[4], m[5])}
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
	// A sign that changes is a flip, which would otherwise be drawn as a squeeze.
	if from, to := before.Scaling(), t.Scaling(); from != to && min(from.X*to.X, from.Y*to.Y, from.Z*to.Z) >= 0 {
		between.Scale = from.Lerp(to, alpha)
	}
	return between
}

// LayersOf is the mask of an entity's layers.
func (r *Moment) LayersOf(e world.Entity) uint32 {
	if l := r.layers.Get(e); l != nil {
		return max(l.Mask, 1)
	}
	return 1
}
