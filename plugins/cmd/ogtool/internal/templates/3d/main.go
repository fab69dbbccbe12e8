// Walk with the arrow keys and jump with Space, to collect every gem on the island.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Player is a component. The scene sets its fields, and tools can tune them.
type Player struct {
	Speed float32   `og:"tunable,min=0,max=30,default=6,unit=m/s"`
	Jump  float32   `og:"tunable,min=0,max=30,default=9,unit=m/s"`
	Home  game.Vec3 `doc:"Where it comes back after a fall."`
}

// Gem marks what can be collected.
type Gem struct{}

// Restart is a one-shot: a choice that the menu sends to the game.
type Restart struct{}

// drowned is the height at which the player has fallen into the sea.
const drowned = -4

func main() { game.Main(setup) }

// setup only declares things. All state is in the world, which is why it survives a reload.
func setup(g *game.Game) {
	camera.Use(g)
	declareMoving(g)
	declareGems(g)
}

func declareMoving(g *game.Game) {
	move := g.Vector("move", game.WASD(), game.Arrows(), game.LeftStick()).OnScreen("Walk")
	jump := g.Button("jump", game.Keys(input.Space), game.PadButtons(input.PadA)).OnScreen("Jump")
	players := game.Query3[game.Transform, physics3d.Character, Player](g)

	g.System("move", func(t *game.Tick) {
		for _, row := range players.Rows() {
			at, body, player := row.Get()
			way := game.V3(move.Vector(t).X, 0, -move.Vector(t).Y) // the camera looks along -Z
			body.Velocity.X = way.X * player.Speed
			body.Velocity.Z = way.Z * player.Speed
			if way.Len() > 0 {
				at.LookAt(at.Position.Add(way))
			}
			if body.Grounded && jump.Pressed(t) {
				body.Velocity.Y = player.Jump
			}
			if at.Position.Y < drowned {
				at.Teleport(player.Home)
				body.Velocity = game.Vec3{}
			}
		}
	})
}

func declareGems(g *game.Game) {
	phys, snd := physics3d.Use(g), audio.Use(g)
	chime := snd.Load("sounds/gem.wav")
	gems := game.Query1[Gem](g, game.ReadOnly())
	restarts := game.OneShot[Restart](g)

	g.System("collect", func(t *game.Tick) {
		for contact := range phys.Began(t.Find("player")) {
			if gems.Contains(contact.Other) {
				t.Despawn(contact.Other)
				snd.Play(t, chime, audio.Options{})
			}
		}
	})
	g.System("restart", func(t *game.Tick) {
		for range restarts.All(t) {
			t.LoadScene("scenes/main.toml")
		}
	})
	ui.Use(g, ui.Options{Theme: "theme.toml"}, func(t *game.Tick, f *ui.Frame) {
		f.With("badge top-left").Richf("[color=accent][icon=star/][/color] [b]%d[/b] to find", gems.Len())
		f.With("badge top-right").Rich("[action=move/] walks   [action=jump/] jumps")
		if gems.Len() == 0 {
			f.Dialog("won", "You found them all!", func() {
				if f.Button("again", "Play again") {
					restarts.Send(t, Restart{})
				}
			})
		}
	})
	g.Facts(func(*game.Tick) any { return map[string]any{"gemsLeft": gems.Len()} })
}
