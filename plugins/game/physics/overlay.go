package physics

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/space"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// draw outlines the colliders in view, and marks each contact with its normal.
func (m *Module) draw(t *game.Tick) {
	if !m.Overlay.Read().Show {
		return
	}
	s, lines, eye := m.index(t), t.Debug(), t.Eye()
	for _, piece := range s.Near(eye.Bounds()) {
		b := &s.Bodies[piece.Body]
		color := colorOf(b, piece)
		outline(t, lines, &piece.Hull, color)
		if piece.N == 1 && b.Kind == space.Dynamic { // a spoke, to show it turning
			lines.Line(t, b.Center, b.Center.AddScaled(piece.Normals[0], piece.Radius), color)
		}
	}
	kept := m.memory.Read()
	for _, list := range [...][]space.Contact{kept.Contacts.Items(t), kept.Overlaps.Items(t)} {
		for i := range list {
			if c := &list[i]; c.Touching && !c.Trigger {
				lines.Line(t, c.Point, c.Point.AddScaled(c.Normal, eye.Bounds().Height()/60), geom.Hex(0xff4d4d))
			}
		}
	}
}

func colorOf(b *space.Body, piece *space.Piece) geom.Color {
	switch {
	case piece.Trigger:
		return geom.Hex(0xffe14d)
	case piece.OneWay:
		return geom.Hex(0x4dffe1)
	case b.Asleep:
		return geom.Hex(0x9aa0aa)
	}
	return geom.Hex([...]uint32{space.Static: 0x5cff7a, space.Kinematic: 0x5ca8ff, space.Dynamic: 0xff9ad5, space.Character: 0xffffff}[b.Kind])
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
