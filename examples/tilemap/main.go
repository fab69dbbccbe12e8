// Tilemap walks a character over a Tiled level: the arrows run, Space jumps,
// and Down digs, or drops through a plank.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func build(t *game.Tick) {
	ground := t.Spawn(t.Named("level"), game.At(0, 0), tilemap.New(t, "level.tmx", 1))
	level := tilemap.Open(t, ground)

	middle := level.Bounds().Center()
	camera := game.Camera{Height: level.Bounds().Height(), Background: game.Hex(0x9fd4f0)}
	t.SpawnLocal(game.At(middle.X, middle.Y), camera)

	start, _ := level.Object("start")
	t.Spawn(t.Named("player"), game.At(start.Position.X, start.Position.Y+0.6),
		game.Shape{Size: game.V2(0.7, 1.2), Corner: 0.35, Color: game.Hex(0xe2485a)},
		physics.Capsule(0.35, 1.2),
		physics.Character{GravityScale: 4})
}

func spawnGem(t *game.Tick, o tilemap.Object) game.Entity {
	return t.Spawn(o.Transform(), game.Circle(0.3, game.Hex(0xffd23f)), physics.Circle(0.3).AsTrigger())
}

func main() {
	game.Main(func(g *game.Game) {
		phys := physics.Use(g)
		run := g.Axis("run", game.Arrows())
		jump := g.Button("jump", game.Keys(input.Space))
		dig := g.Button("dig", game.Keys(input.ArrowDown))

		g.Start(build)
		tilemap.OnObject(g, "gem", spawnGem)
		g.System("play", func(t *game.Tick) {
			player := t.Find("player")
			hero := game.Get[physics.Character](t, player)
			hero.Velocity.X = 7 * run.Value(t)
			hero.Drop = dig.Pressed(t)
			if hero.Grounded && jump.Pressed(t) {
				hero.Velocity.Y = 17
			}
			if dig.Pressed(t) {
				level := tilemap.Open(t, t.Find("level"))
				below := level.Cell(game.Read[game.Transform](t, player).XY().Sub(game.V2(0, 1)))
				if tile := level.Tile("ground", below); tile != nil && tile.Class == "earth" {
					level.Set("ground", below, 0)
				}
			}
			for contact := range phys.Began(player) {
				if contact.Trigger {
					t.Despawn(contact.Other)
				}
			}
		})
	})
}
