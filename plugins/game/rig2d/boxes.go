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
		p = b.Place.Point(p)
		if i == 0 {
			r = geom.Rect{Min: p, Max: p}
		}
		r = r.Include(p)
	}
	return r
}

// Contains reports whether a point of the world is in the box.
func (b Box) Contains(p geom.Vec2) (inside bool) {
	for i := range b.Outline {
		from := b.Place.Point(b.Outline[i])
		to := b.Place.Point(b.Outline[(i+1)%len(b.Outline)])
		if (from.Y > p.Y) != (to.Y > p.Y) && p.X < geom.Lerp(from.X, to.X, geom.Unlerp(from.Y, to.Y, p.Y)) {
			inside = !inside
		}
	}
	return inside
}

// Boxes appends the hit boxes that an entity's skeleton shows now, frontmost
// first. In a rig that has none, the rectangles of its pictures stand in.
func (m *Module) Boxes(t *game.Tick, boxes []Box, e game.Entity) []Box {
	s, rig := skeletonOf(t, e)
	if rig == nil {
		return boxes
	}
	m.assemble(t, e, s, rig)
	place := t.Placement(e).Affine()
	vertices := m.figure.Vertices
	for _, piece := range slices.Backward(m.figure.Pieces) {
		box := Box{piece.Slot, piece.Outline, place.Mul(piece.Place)}
		if piece.Mesh != nil {
			first := len(vertices) - len(piece.Mesh.UVs)
			around := Box{Outline: vertices[first:], Place: geom.AffineIdentity()}.Bounds()
			box.Place = box.Place.Mul(geom.AffineTRS(around.Min, 0, around.Size()))
			vertices = vertices[:first]
		}
		if isBox := piece.Image == ""; isBox == rig.HasBoxes {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// Bone is where a bone of an entity's skeleton is now: its Origin is the joint,
// in the world, and its X runs along the limb.
func (m *Module) Bone(t *game.Tick, e game.Entity, name string) (geom.Affine, bool) {
	s, rig := skeletonOf(t, e)
	if rig == nil {
		return geom.Affine{}, false
	}
	bone := boneOf(t, s, rig, name)
	if bone < 0 {
		return geom.Affine{}, false
	}
	m.solve(t, e, s, rig)
	return t.Placement(e).Affine().Mul(m.pose.Bones[bone]), true
}

// skeletonOf returns a nil rig if the entity has no skeleton, or that does not load.
func skeletonOf(t *game.Tick, e game.Entity) (*Skeleton, *dragonbones.Rig) {
	s := game.Read[Skeleton](t, e)
	if s == nil {
		return nil, nil
	}
	return s, game.Load(t, dragonbones.Rigs, s.Rig)
}
