package physics3d

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
)

// How far from the camera the overlay shows things, and the triangles of meshes and ground, in metres.
const (
	overlayReach  = 60
	triangleReach = 12
)

// draw outlines the colliders near the camera, and marks the contacts and the joints.
func (m *Module) draw(t *game.Tick) {
	if !m.Overlay.Read().Show {
		return
	}
	s, lines, eye := m.current(t), t.Debug(), t.Placement(t.Camera()).Translation()
	view := bvh.Box{Min: eye, Max: eye}.Grow(overlayReach)
	for _, slot := range s.Order {
		o := &s.Objects[slot]
		if !o.Bounds.Overlaps(&view) {
			continue
		}
		color := rigid.ColorOf(o, o.Trigger, false)
		for i := range s.Bodies[slot].Pieces {
			s.Bodies[slot].Pieces[i].Outline(eye, triangleReach,
				func(from, to game.Vec3) { lines.Line3(t, from, to, color) })
		}
	}
	const mark = 0.2
	for touch := range m.memory.Read().Touching(t) {
		if c := contactOf(touch); !c.Trigger && c.Point.Dist(eye) < overlayReach {
			lines.Line3(t, c.Point, c.Point.AddScaled(c.Normal, mark), rigid.ContactColor)
		}
	}
	for e, j := range m.drawn.All() {
		if body := cmp.Or(j.Body, e); j.bound != 0 && t.Alive(body) && (j.Other == 0 || t.Alive(j.Other)) {
			pose := poseOf(t.Placement(body))
			anchor := pose.Point(j.Anchor)
			axis := pose.Rotation.Mul(j.state.Frames[0].Rotation).Rotate(game.V3(mark, 0, 0))
			lines.Line3(t, anchor.Sub(axis), anchor.Add(axis), rigid.JointColor)
			lines.Line3(t, pose.Position, anchor, rigid.JointColor)
			lines.Line3(t, anchor, poseOf(t.Placement(j.Other)).Point(j.state.Frames[1].Position), rigid.JointColor)
		}
	}
}
