package rig2d

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Box is a hit box of a posed skeleton.
type Box struct {
	Slot    string
	Outline []geom.Vec2 // shared with the rig: do not change it
	Place   geom.Affine // takes Outline to the world
}

// Bounds is the rectangle round the box, in the world.
func (b Box) Bounds() (r geom.Rect) {
	for i, p := range b.Outline {
		if p = b.Place.Point(p); i == 0 {
			r = geom.Rect{Min: p, Max: p}
		}
		r = r.Include(p)
	}
	return r
}

// Contains reports whether a point of the world is in the box.
func (b Box) Contains(p geom.Vec2) (inside bool) {
	for i := range b.Outline {
		from, to := b.Place.Point(b.Outline[i]), b.Place.Point(b.Outline[(i+1)%len(b.Outline)])
		if (from.Y > p.Y) != (to.Y > p.Y) && p.X < geom.Lerp(from.X, to.X, geom.Unlerp(from.Y, to.Y, p.Y)) {
			inside = !inside
		}
	}
	return inside
}

// Boxes appends the hit boxes that an entity's skeleton shows now, frontmost
// first. In a rig that has none, the rectangles of its pictures stand in.
func (m *Module) Boxes(t *game.Tick, boxes []Box, e game.Entity) []Box {
	rig, skin := m.poseOf(t, e)
	if rig == nil {
		return boxes
	}
	place := t.Placement(e).Affine()
	for _, i := range slices.Backward(m.pose.Order) {
		if d, slot := m.pose.Display(skin, i), &rig.Slots[i]; d != nil && d.Source.Empty() == rig.HasBoxes {
			boxes = append(boxes, Box{slot.Name, d.Outline, place.Mul(m.pose.Bones[slot.Bone]).Mul(d.Place)})
		}
	}
	return boxes
}

// Bone is where a bone of an entity's skeleton is now: its Origin is the joint,
// in the world, and its X runs along the limb.
func (m *Module) Bone(t *game.Tick, e game.Entity, name string) (geom.Affine, bool) {
	if rig, _ := m.poseOf(t, e); rig != nil {
		if i := boneOf(t, game.Read[Skeleton](t, e), rig, name); i >= 0 {
			return t.Placement(e).Affine().Mul(m.pose.Bones[i]), true
		}
	}
	return geom.Affine{}, false
}

func (m *Module) poseOf(t *game.Tick, e game.Entity) (rig *dragonbones.Rig, skin int) {
	if s := game.Read[Skeleton](t, e); s != nil {
		if rig = game.Load(t, dragonbones.Rigs, s.Rig); rig != nil {
			skin = m.solve(t, e, s, rig)
		}
	}
	return rig, skin
}
