package physics

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/rigid"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// draw outlines the colliders in view, and marks the contacts and the joints.
func (m *Module) draw(t *game.Tick) {
	if !m.Overlay.Read().Show {
		return
	}
	s, lines, eye := m.current(t), t.Debug(), t.Eye()
	view := eye.Bounds()
	s.Visit(view, func(piece *space.Piece) {
		o := &s.Objects[piece.Body]
		color := rigid.ColorOf(o, piece.Trigger, piece.OneWay)
		outline(t, lines, &piece.Hull, color)
		if piece.N == 1 && o.Kind == dynamics.Dynamic { // a spoke, to show it turning
			lines.Line(t, piece.Points[0], piece.Points[0].AddScaled(piece.Normals[0], piece.Radius), color)
		}
	})
	mark := view.Height() / 60
	for touch := range m.memory.Read().Touching(t) {
		if c := contactOf(touch); !c.Trigger && view.Contains(c.Point) {
			lines.Line(t, c.Point, c.Point.AddScaled(c.Normal, mark), rigid.ContactColor)
		}
	}
	for e, j := range m.drawn.All() {
		if body := cmp.Or(j.Body, e); j.bound != 0 && t.Alive(body) && (j.Other == 0 || t.Alive(j.Other)) {
			j.draw(t, poseOf(t.Placement(body).Affine()), poseOf(t.Placement(j.Other).Affine()), mark)
		}
	}
}

// draw rings a joint's anchor, and joins that to its body and to its other end.
func (j *Joint) draw(t *game.Tick, body, other space.Pose, mark float32) {
	lines, anchor := t.Debug(), body.Point(j.Anchor)
	lines.Circle(t, anchor, mark/2, rigid.JointColor)
	lines.Line(t, body.Position, anchor, rigid.JointColor)
	lines.Line(t, anchor, other.Point(j.state.Frames[1].Position), rigid.JointColor)
}

func outline(t *game.Tick, lines *scene.Debug, h *convex.Hull, color geom.Color) {
	if h.N == 1 {
		lines.Circle(t, h.Points[0], h.Radius, color)
		return
	}
	for i := range h.N {
		from, to := h.Edge(i)
		normal, next := h.Normals[i], h.Normals[(i+1)%h.N]
		last := to.AddScaled(normal, h.Radius)
		lines.Line(t, from.AddScaled(normal, h.Radius), last, color)
		const steps = 8
		for step := float32(1); step <= steps && h.Radius > 0; step++ {
			angle := geom.Abs(geom.Atan2(normal.Cross(next), normal.Dot(next))) * step / steps
			point := to.AddScaled(normal.Rotate(angle), h.Radius)
			lines.Line(t, last, point, color)
			last = point
		}
	}
}
