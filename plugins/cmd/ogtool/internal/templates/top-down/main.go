// Find every gem in the dungeon, and keep away from the slimes. Tiled edits assets/level.tmx.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// Player is a component. The scene sets its fields, and tools can tune them.
type Player struct {
	Speed float32   `og:"tunable,min=0,max=30,default=5"`
	Home  game.Vec3 `doc:"Where it comes back when it is caught."`
}

// Slime follows a player who is near.
type Slime struct {
	Speed float32 `og:"tunable,min=0,max=30,default=2"`
	Sight float32 `og:"tunable,min=0,max=30,default=5"`
}

// Gem marks what can be collected.
type Gem struct{}

// Caught is an event, which other systems and playtests can see.
type Caught struct{}

// Restart is a one-shot: a choice that the menu sends to the game.
type Restart struct{}

func main() { game.Main(setup) }

// setup only declares things. All state is in the world, which is why it survives a reload.
func setup(g *game.Game) {
	tilemap.OnObject(g, "", func(t *game.Tick, o tilemap.Object) game.Entity {
		return t.Instantiate("prefabs/"+o.Class+".toml", o.Transform())
	})
	declareMoving(g)
	declareTouching(g)
	declareMenus(g)
}

func declareMoving(g *game.Game) {
	move := g.Vector("move", game.WASD(), game.Arrows(), game.LeftStick(), game.DPad()).OnScreen("Walk")
	players := game.Query3[game.Sprite, physics.Character, Player](g)
	slimes := game.Query3[game.Transform, physics.Character, Slime](g)

	g.System("walk", func(t *game.Tick) {
		for _, row := range players.Rows() {
			sprite, body, player := row.Get()
			body.Velocity = move.Vector(t).Scale(player.Speed)
			if body.Velocity.X != 0 {
				sprite.FlipX = body.Velocity.X < 0
			}
		}
	})
	g.System("hunt", func(t *game.Tick) {
		prey := game.Read[game.Transform](t, t.Find("player")).XY()
		for _, row := range slimes.Rows() {
			at, body, slime := row.Get()
			body.Velocity = game.Vec2{}
			if way := prey.Sub(at.XY()); way.Len() < slime.Sight {
				body.Velocity = way.Normalize().Scale(slime.Speed)
			}
		}
	})
}

func declareTouching(g *game.Game) {
	phys, cameras, snd := physics.Use(g), camera.Use(g), audio.Use(g)
	chime := snd.Load("sounds/gem.wav")
	gems, slimes := game.Component[Gem](g), game.Component[Slime](g)
	caught := game.Event[Caught](g)

	g.System("touch", func(t *game.Tick) {
		player := t.Find("player")
		for contact := range phys.Began(player) {
			switch {
			case gems.Has(contact.Other):
				t.Despawn(contact.Other)
				snd.Play(t, chime, audio.Options{})
			case slimes.Has(contact.Other):
				game.Get[game.Transform](t, player).Teleport(game.Read[Player](t, player).Home)
				cameras.Shake(t, 0.3, 0.4)
				caught.Send(t, Caught{})
			}
		}
	})
}

func declareMenus(g *game.Game) {
	gems := game.Query1[Gem](g, game.ReadOnly())
	restarts := game.OneShot[Restart](g)

	g.System("restart", func(t *game.Tick) {
		for range restarts.All(t) {
			t.LoadScene("scenes/main.toml")
		}
	})
	ui.Use(g, ui.Options{Theme: "theme.toml"}, func(t *game.Tick, f *ui.Frame) {
		f.With("badge top-left").Richf("[image=gem.png/] [b]%d[/b] to find", gems.Len())
		f.With("badge top-right").Rich("[action=move/] walks")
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
