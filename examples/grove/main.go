// Grove is a walk on an island: the arrow keys or WASD steer a fox, Space jumps,
// Shift slows it to a trot, and Q and E, the right stick or the right mouse button turn the camera.
// Gather the five wisps, under their beams of light, to wake the shrine.
//
// It shows terrain, a character controller, rigid bodies, triggers, streaming and an animation graph.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/anim"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/stream"
	"github.com/ogkernel/ogkernel/plugins/game/terrain"
	"github.com/ogkernel/ogkernel/plugins/input"
)

//go:generate go run ./tools

// sea is the height of all water.
const sea = 2.6

// Planted marks an entity whose height in the scene is from the ground.
type Planted struct{}

func main() { game.Main(grove) }

func grove(g *game.Game) {
	land := terrain.Use(g)
	planted := game.Query1[game.Transform](g, game.With[Planted]())
	g.Start(func(t *game.Tick) {
		for _, at := range planted.All() {
			at.Position.Y += land.Height(t, at.Position.X, at.Position.Z)
		}
	})
	camera.Look(g, game.KeyAxis(input.KeyQ, input.KeyE))
	declareFox(g)
	quest := declareQuest(g)
	declareWoods(g)
	declareCairns(g)

	graphs, streamer, plants := anim.Use(g), stream.Use(g), game.Query1[Plant](g)
	g.Facts(func(t *game.Tick) any {
		player := t.Find("player")
		at := game.Read[game.Transform](t, player).Position
		return map[string]any{
			"x": at.X, "y": at.Y, "z": at.Z,
			"grounded": game.Read[physics3d.Character](t, player).Grounded,
			"gait":     graphs.State(t, player, 0), "wisps": quest.Read().Found,
			"plants": plants.Len(), "streamed": streamer.Budget().Used,
		}
	})
}
