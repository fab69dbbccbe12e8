package camera

import (
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// LookAction is how this player turns the view, with the right stick or the mouse.
type LookAction struct {
	stick, mouse game.Action
	options      world.Resource[Options]
}

// Look declares the action "look", on the right stick and on any other bindings given, and "lookMouse", which is in
// pixels. A game has one, however often it asks, but only the first call may give bindings.
func Look(g *game.Game, more ...game.Bindings) *LookAction {
	if _, declared := g.Action("look"); declared && len(more) > 0 {
		g.Refuse(fault.New("camera-look", "the look action has already been declared, without these bindings").
			Fix("call camera.Look before anything that uses it, such as orbit.Use"))
	}
	return game.Module(g, func(g *game.Game) *LookAction {
		return &LookAction{
			stick:   g.Vector("look", append([]game.Bindings{game.RightStick()}, more...)...),
			mouse:   g.Vector("lookMouse", game.MouseMotion()),
			options: game.LocalResource[Options](g),
		}
	})
}

// Turn is the radians by which the player has turned the view in this tick, right and up. The mouse counts while the
// cursor is captured or its right button is down. It is local state.
func (l *LookAction) Turn(t *game.Tick) game.Vec2 {
	options := l.options.Read()
	turn := l.stick.Vector(t).Scale(geom.Radians(options.LookSpeed) * t.RealDt)
	if t.Window().Cursor == scene.CursorCaptured || t.Devices().Pointers[0].Button(input.ButtonRight).Down {
		turn = turn.AddScaled(l.mouse.Vector(t), geom.Radians(options.MouseSpeed))
	}
	if options.InvertY {
		turn.Y = -turn.Y
	}
	return turn
}
