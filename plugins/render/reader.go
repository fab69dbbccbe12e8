package render

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxAncestors bounds a chain of parents, so that a damaged view cannot hang a renderer.
const maxAncestors = 256

// reader finds where entities are at the moment that a frame shows. It is safe
// for concurrent use.
type reader struct {
	view     *world.View
	previous *world.View // nil when nothing is interpolated
	alpha    float32

	transforms, earlier world.Typed[scene.Transform]
	parents, fosters    world.Typed[world.Parent] // now, and earlier
	layers              world.Typed[scene.Layers]
}

func newReader(r Request) reader {
	rd := reader{
		view: r.View, alpha: 1,
		transforms: world.Reader[scene.Transform](r.View),
		parents:    world.Reader[world.Parent](r.View),
		layers:     world.Reader[scene.Layers](r.View),
	}
	if r.Previous != nil && r.Alpha < 1 {
		rd.previous, rd.alpha = r.Previous, max(r.Alpha, 0)
		rd.earlier, rd.fosters = world.Reader[scene.Transform](r.Previous), world.Reader[world.Parent](r.Previous)
	}
	return rd
}

// place takes an entity's space to the world. One without a Transform is at its parent.
func (r *reader) place(e world.Entity) geom.Mat4 {
	m := geom.Mat4Identity()
	for step := 0; e != 0 && step < maxAncestors; step++ {
		parent := parentIn(r.parents, e)
		if t := r.transforms.Get(e); t != nil {
			local := *t
			if r.previous != nil && parentIn(r.fosters, e) == parent {
				if before := r.earlier.Get(e); before != nil {
					local = tween(before, t, r.alpha)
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

// shows reports whether an eye's layers admit an entity.
func (r *reader) shows(eye *scene.Eye, e world.Entity) bool {
	if l := r.layers.Get(e); l != nil {
		return admits(eye, *l)
	}
	return eye.Layers&1 != 0
}

func admits(eye *scene.Eye, l scene.Layers) bool { return max(l.Mask, 1)&eye.Layers != 0 }

// rows reads the places of one table's entities faster than reader.place can.
type rows struct {
	*reader
	entities []world.Entity
	now      []scene.Transform // nil unless each row is placed by its own Transform alone
	masks    []scene.Layers

	// The table of the previous view that the last row was found in. Most entities
	// are still in the same row of it.
	wasEntities []world.Entity
	was         []scene.Transform
}

func (r *reader) rows(t *world.Table) rows {
	rs := rows{reader: r, entities: t.Entities, masks: r.layers.Column(t)}
	if r.parents.Column(t) == nil {
		rs.now = r.transforms.Column(t)
	}
	return rs
}

func (rs *rows) admitted(row int, eye *scene.Eye) bool {
	if rs.masks == nil {
		return eye.Layers&1 != 0
	}
	return admits(eye, rs.masks[row])
}

// before is a row's Transform in the previous view, or nil.
func (rs *rows) before(row int) *scene.Transform {
	if row >= len(rs.was) || rs.wasEntities[row] != rs.entities[row] {
		table, then := rs.previous.Locate(rs.entities[row])
		if rs.was = rs.earlier.Column(table); rs.was == nil || rs.fosters.Column(table) != nil {
			rs.was = nil
			return nil
		}
		rs.wasEntities, row = table.Entities, then
	}
	return &rs.was[row]
}

// pose is an entity's place as flat things need it: its origin in the world, and
// what becomes of its X and Y axes in the plane.
type pose struct {
	at   geom.Vec3
	x, y geom.Vec2
}

// pose gives the place of a row. For a billboard, only the turn about its own Z counts.
func (rs *rows) pose(row int, billboard bool, p *pose) {
	if rs.now == nil {
		*p = poseOf(rs.place(rs.entities[row]), billboard)
		return
	}
	t := &rs.now[row]
	p.at = t.Position
	if rs.previous != nil {
		if before := rs.before(row); before != nil && before.Teleports == t.Teleports {
			p.at = before.Position.Lerp(t.Position, rs.alpha)
			if before.Rotation != t.Rotation || before.Scale != t.Scale {
				between := tween(before, t, rs.alpha)
				t = &between
			}
		}
	}
	scale := t.Scaling()
	switch q := &t.Rotation; {
	case q.X != 0 || q.Y != 0:
		*p = poseOf(geom.Mat4TRS(p.at, *q, scale), billboard)
	default:
		sin, cos := 2*q.Z*q.W, 1-2*q.Z*q.Z
		p.x, p.y = geom.V2(cos*scale.X, sin*scale.X), geom.V2(-sin*scale.Y, cos*scale.Y)
	}
}

func poseOf(m geom.Mat4, billboard bool) pose {
	if billboard {
		at, q, scale := m.Decompose()
		twist := geom.Quat{Z: q.Z, W: q.W}.Normalize()
		m = geom.Mat4TRS(at, twist, scale)
	}
	return pose{m.Translation(), geom.V2(m[0], m[1]), geom.V2(m[4], m[5])}
}

// tween is t on its way from before: there at 0, here at 1.
func tween(before, t *scene.Transform, alpha float32) scene.Transform {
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
