package nav

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

var statusColors = [...]geom.Color{
	Idle:    geom.Hex(0xb0b0b0),
	Walking: geom.Hex(0xffd23f),
	Arrived: geom.Hex(0x5fe07a),
	Blocked: geom.Hex(0xff5050),
}

// draw shows the grounds, and each agent with its route.
func (m *Module) draw(t *game.Tick) {
	if !m.Overlay.Read().Show {
		return
	}
	m.findGrounds(t)
	for _, ground := range m.grounds {
		ground.Draw(t)
	}
	lines := t.Debug()
	for at, agent := range m.seen.All() {
		ground := m.groundOf(agent, at.Position)
		if ground == nil {
			continue
		}
		const sides = 12
		color := statusColors[min(agent.Status, Blocked)]
		rim := func(i float32) geom.Vec3 {
			return at.Position.AddScaled(ground.Plane().Lift(geom.Direction(geom.Tau*i/sides)), agent.Radius)
		}
		for i := range sides {
			lines.Line3(t, rim(float32(i)), rim(float32(i+1)), color)
		}
		from := at.Position
		for _, waypoint := range agent.route.Items(t) {
			lines.Line3(t, from, waypoint.Position, color.WithAlpha(0.6))
			from = waypoint.Position
		}
	}
}
