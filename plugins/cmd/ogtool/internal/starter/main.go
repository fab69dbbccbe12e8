// Steer the ball onto the gem with the arrow keys, WASD or a stick.
package main

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Player is a component. The scene sets its fields, and tools can tune them.
type Player struct {
	Speed float32 `og:"tunable,min=0,max=2000,default=400"`
}

// Gem is a component that marks what can be collected.
type Gem struct{}

// Score is a resource: the world has exactly one.
type Score struct{ Points int32 }

// Collected is an event, which other systems and playtests can see.
type Collected struct{}

func main() { game.Main(setup) }

// setup only declares things. All state is in the world, which is why it survives a reload.
func setup(g *game.Game) {
	move := g.Vector("move", game.Arrows(), game.WASD(), game.LeftStick())
	players := game.Query2[game.Transform, Player](g)
	gems := game.Query2[game.Transform, Gem](g)
	score := game.Resource[Score](g)
	collected := game.Event[Collected](g)
	snd := audio.Use(g)
	chime := snd.Load("sounds/gem.wav")
	field := geom.RectAround(game.Vec2{}, game.V2(1120, 520))

	g.System("move", func(t *game.Tick) {
		for at, player := range players.All() {
			at.Move(move.Vector(t).Scale(player.Speed * t.Dt))
			at.Position = field.Clamp(at.Position.XY()).Vec3(0)
		}
	})

	g.System("collect", func(t *game.Tick) {
		for player := range players.All() {
			for gem := range gems.All() {
				if gem.Position.Dist(player.Position) < 50 {
					gem.Position = t.Rand().In(field).Vec3(0)
					score.Get().Points++
					collected.Send(t, Collected{})
					snd.Play(t, chime, audio.Options{})
				}
			}
		}
	})

	g.System("show score", func(t *game.Tick) {
		caption := game.Get[game.Caption](t, t.Find("score"))
		caption.Text = t.Text(fmt.Sprint("Gems: ", score.Read().Points))
	}, game.If(collected.Any))

	g.Facts(func(*game.Tick) any { return map[string]any{"score": score.Read().Points} })
}
