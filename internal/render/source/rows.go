package source

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Rows reads the places of one table's entities faster than [Moment.Place] can.
type Rows struct {
	*Moment
	Entities []world.Entity
	Now      []scene.Transform // nil unless each row is placed by its own Transform alone
	Masks    []scene.Layers

	own     []scene.Transform
	parents []world.Parent

	// The table of the previous view that the last row was found in. Most entities
	// are still in the same row of it.
	wasEntities []world.Entity
	was         []scene.Transform
	wasParents  []world.Parent

	// The last row's parent, which its neighbours often share.
	parent     world.Entity
	parentPose planar
	parentFlat bool
}

// Rows returns the reader of a table.
func (m *Moment) Rows(t *world.Table) Rows {
	rs := Rows{Moment: m, Entities: t.Entities, Masks: world.Column(m.layers, t)}
	rs.own = world.Column(m.transforms, t)
	rs.parents = world.Column(m.parents, t)
	if rs.parents == nil {
		rs.Now = rs.own
	}
	return rs
}

// Admitted reports whether an eye's layers admit a row.
func (rs *Rows) Admitted(row int, eye *scene.Eye) bool {
	if rs.Masks == nil {
		return eye.Layers&1 != 0
	}
	return max(rs.Masks[row].Mask, 1)&eye.Layers != 0
}

// Before is a row's Transform in the previous view, or nil if it had none or another parent.
func (rs *Rows) Before(row int) *scene.Transform {
	if rs.parents == nil && rs.wasParents == nil && row < len(rs.was) && rs.wasEntities[row] == rs.Entities[row] {
		return &rs.was[row]
	}
	return rs.findBefore(row)
}

func (rs *Rows) findBefore(row int) *scene.Transform {
	if rs.Previous == nil {
		return nil
	}
	then := row
	if row >= len(rs.was) || rs.wasEntities[row] != rs.Entities[row] {
		var table *world.Table
		table, then = world.Raw(rs.Previous).Locate(rs.Entities[row])
		rs.was = world.Column(rs.earlierTransforms, table)
		if rs.was == nil {
			return nil
		}
		rs.wasEntities = table.Entities
		rs.wasParents = world.Column(rs.earlierParents, table)
	}
	if parentAt(rs.wasParents, then) != parentAt(rs.parents, row) {
		return nil
	}
	return &rs.was[then]
}

func parentAt(column []world.Parent, row int) world.Entity {
	if column == nil {
		return 0
	}
	return column[row].Entity
}

// Pose gives the place of a row. For a billboard, only the turn about its own Z counts.
func (rs *Rows) Pose(row int, billboard bool, p *Pose) {
	if rs.own == nil || !p.set(&rs.own[row], rs.Before(row), rs.Alpha) ||
		rs.parents != nil && !rs.adopt(row, billboard, p) {
		*p = PoseOf(rs.Place(rs.Entities[row]), billboard)
	}
}

// adopt takes a row's pose from its parent's space to the world, if all its ancestors lie in the plane.
func (rs *Rows) adopt(row int, billboard bool, p *Pose) bool {
	parent := rs.parents[row].Entity
	if parent == 0 {
		return true
	}
	if parent != rs.parent {
		rs.parent = parent
		rs.parentFlat = rs.planarOf(parent, fewAncestors, &rs.parentPose)
	}
	rs.parentPose.carry(p)
	return rs.parentFlat && !billboard
}

// Beyond reports whether a row's origin is certainly further from a box than a reach, in its own units.
func (rs *Rows) Beyond(row int, box *geom.Rect, reach float32) bool {
	if rs.Now == nil {
		return false
	}
	now := &rs.Now[row]
	if box.Contains(now.Position.XY()) {
		return false
	}
	before := cmp.Or(rs.Before(row), now)
	reach *= geom.Sqrt(1 + now.Scale.X*now.Scale.X + now.Scale.Y*now.Scale.Y +
		before.Scale.X*before.Scale.X + before.Scale.Y*before.Scale.Y)
	from := &before.Position
	to := &now.Position
	return from.X+reach < box.Min.X && to.X+reach < box.Min.X || from.X-reach > box.Max.X && to.X-reach > box.Max.X ||
		from.Y+reach < box.Min.Y && to.Y+reach < box.Min.Y || from.Y-reach > box.Max.Y && to.Y-reach > box.Max.Y
}
