// Run with the arrow keys and jump with Space, past the gems to the flag. Tiled edits assets/level.tmx.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Player is a component. The scene sets its fields, and tools can tune them.
type Player struct {
	Speed    float32   `og:"tunable,min=0,max=30,default=7"`
	Jump     float32   `og:"tunable,min=0,max=40,default=19"`
	Home     game.Vec3 `doc:"Where it comes back after a fall."`
	Airborne float32   `doc:"Seconds since it stood on something."`
}

// Gem marks what can be collected.
type Gem struct{}

// Flag marks the end of the level.
type Flag struct{}

// Score is a resource: the world has exactly one.
type Score struct {
	Gems int32
	Won  bool
}

// Restart is a one-shot: a choice that the menu sends to the game.
type Restart struct{}

const (
	grace = 0.1 // seconds after leaving a ledge in which a jump still works
	abyss = -16 // the height at which the player has fallen off the map
)

func main() { game.Main(setup) }

// setup only declares things. All state is in the world, which is why it survives a reload.
func setup(g *game.Game) {
	camera.Use(g)
	tilemap.OnObject(g, "", func(t *game.Tick, o tilemap.Object) game.Entity {
		return t.Instantiate("prefabs/"+o.Class+".toml", o.Transform())
	})
	declareMoving(g)
	declareScoring(g)
	declareMenus(g)
}

func declareMoving(g *game.Game) {
	run := g.Axis("run", game.Arrows(), game.WASD(), game.LeftStick(), game.DPad()).OnScreen("Run")
	jump := g.Button("jump", game.Keys(input.Space), game.PadButtons(input.PadA)).OnScreen("Jump")
	players := game.Query4[game.Transform, game.Sprite, physics.Character, Player](g)

	g.System("move", func(t *game.Tick) {
		for _, row := range players.Rows() {
			at, sprite, body, player := row.Get()
			body.Velocity.X = player.Speed * run.Value(t)
			if body.Velocity.X != 0 {
				sprite.FlipX = body.Velocity.X < 0
			}
			player.Airborne += t.Dt
			if body.Grounded {
				player.Airborne = 0
			}
			if jump.Pressed(t) && player.Airborne < grace {
				body.Velocity.Y = player.Jump
				player.Airborne = grace
			}
			if jump.Released(t) && body.Velocity.Y > 0 { // a tap is a hop
				body.Velocity.Y /= 2
			}
			if at.Position.Y < abyss {
				at.Teleport(player.Home)
				body.Velocity = game.Vec2{}
			}
		}
	})
}

func declareScoring(g *game.Game) {
	phys := physics.Use(g)
	snd := audio.Use(g)
	chime := snd.Load("sounds/gem.wav")
	gems, flags := game.Component[Gem](g), game.Component[Flag](g)
	score := game.Resource[Score](g)
	restarts := game.OneShot[Restart](g)

	g.System("touch", func(t *game.Tick) {
		for contact := range phys.Began(t.Find("player")) {
			switch {
			case gems.Has(contact.Other):
				t.Despawn(contact.Other)
				score.Get().Gems++
				snd.Play(t, chime, audio.Options{})
			case flags.Has(contact.Other):
				score.Get().Won = true
			}
		}
	})
	g.System("restart", func(t *game.Tick) {
		for range restarts.All(t) {
			score.Reset()
			t.LoadScene("scenes/main.toml")
		}
	})
	g.Facts(func(*game.Tick) any { return map[string]any{"gems": score.Read().Gems, "won": score.Read().Won} })
}

func declareMenus(g *game.Game) {
	score := game.Resource[Score](g)
	restarts := game.OneShot[Restart](g)

	ui.Use(g, ui.Options{Theme: "theme.toml"}, func(t *game.Tick, f *ui.Frame) {
		f.With("badge top-left").Richf("[image=gem.png/] [b]%d[/b]", score.Read().Gems)
		f.With("badge top-right").Rich("[action=run/] runs   [action=jump/] jumps")
		if score.Read().Won {
			f.Dialog("won", "You made it!", func() {
				if f.Button("again", "Play again") {
					restarts.Send(t, Restart{})
				}
			})
		}
	})
}
