// Rig2d has a DragonBones arm reach for the mouse by inverse kinematics, and
// snap while a drifting bee is in the hit box of its claw.
package main

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/rig2d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func main() {
	game.Main(func(g *game.Game) {
		rigs := rig2d.Use(g)
		aim := g.Vector("aim", game.Aim())

		g.Start(func(t *game.Tick) {
			t.Spawn(game.At3(0, -310, -1), game.Box(1280, 120, game.Hex(0x39425a)))
			t.Spawn(t.Named("arm"), game.At(-150, -250), rig2d.New(t, "arm_ske.json"))
			t.Spawn(t.Named("bee"), game.At3(0, 0, 1), game.Circle(12, game.Hex(0x7dffb0)))
		})
		g.System("reach", func(t *game.Tick) {
			bee := game.V2(150+20*geom.Sin(float32(t.Seconds())), 30)
			game.Get[game.Transform](t, t.Find("bee")).SetXY(bee)

			arm := t.Find("arm")
			rigs.Pin(t, arm, "goal", aim.Vector(t))
			var buffer [1]rig2d.Box
			boxes := rigs.Boxes(t, buffer[:0], arm)
			if slices.ContainsFunc(boxes, func(box rig2d.Box) bool { return box.Contains(bee) }) {
				rigs.Play(t, arm, "snap", 0.1)
			} else {
				rigs.Play(t, arm, "idle", 0.3)
			}
		})
	})
}
