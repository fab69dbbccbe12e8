// Race the other players to the gem. To play together, run `ogkernel relay`, and then this game twice.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Player is a component: the disc of whoever has a seat in the room.
type Player struct {
	Seat, Gems int32
	Velocity   game.Vec2
	Speed      float32 `og:"tunable,min=0,max=2000,default=420"`
}

// Collected is an event, which other systems and playtests can see.
type Collected struct{ Seat int32 }

// seats has each player's name, colour and starting place.
var seats = []struct {
	name, color string
	home        game.Vec2
}{
	{"Gold", "#ffc857", game.V2(-300, 0)}, {"Rose", "#ff6b9d", game.V2(400, 0)},
	{"Sky", "#6cb6ff", game.V2(0, 200)}, {"Lime", "#a6e06a", game.V2(0, -200)},
}

func main() { game.Main(setup) }

// setup only declares things. Every peer runs the step systems with every player's input, so all have the same world.
func setup(g *game.Game) {
	g.Online()
	declarePlayers(g)
	declareGem(g)
	declareMenus(g)
}

// field is where the players and the gem stay.
func field() geom.Rect { return geom.RectAround(game.Vec2{}, game.V2(1100, 460)) }

func declarePlayers(g *game.Game) {
	move := g.Vector("move", game.WASD(), game.Arrows(), game.LeftStick()).OnScreen("Move")
	players := game.Query2[game.Transform, Player](g)
	seated := func(seat int) game.Entity {
		for e, row := range players.Rows() {
			if int(row.B.Seat) == seat {
				return e
			}
		}
		return 0
	}

	g.System("join and leave", func(t *game.Tick) {
		for seat, player := range t.Players() {
			switch e := seated(seat); {
			case player.Present && e == 0:
				spawnPlayer(t, seat)
			case !player.Present && e != 0:
				t.Despawn(e)
			}
		}
	})
	g.System("move", func(t *game.Tick) {
		for at, player := range players.All() {
			wanted := move.Of(int(player.Seat)).Vector(t).Scale(player.Speed)
			player.Velocity = player.Velocity.MoveToward(wanted, 5*player.Speed*t.Dt)
			at.SetXY(field().Clamp(at.XY().AddScaled(player.Velocity, t.Dt)))
		}
	})
}

func spawnPlayer(t *game.Tick, seat int) {
	look := seats[seat%len(seats)]
	t.Instantiate("prefabs/player.toml", game.At(look.home.X, look.home.Y),
		game.Overrides{"Player.seat": seat, "og.Shape.color": look.color})
}

func declareGem(g *game.Game) {
	players := game.Query2[game.Transform, Player](g)
	collected := game.Event[Collected](g)
	snd := audio.Use(g)
	chime := snd.Load("sounds/gem.wav")

	g.System("collect", func(t *game.Tick) {
		gem := game.Get[game.Transform](t, t.Find("gem"))
		gem.Turn(2 * t.Dt)
		for at, player := range players.All() {
			if at.XY().Dist(gem.XY()) < 50 {
				gem.Teleport(t.Rand().In(field()).Vec3(0))
				player.Gems++
				collected.Send(t, Collected{Seat: player.Seat})
				snd.Play(t, chime, audio.Options{})
			}
		}
	})
	g.Facts(func(*game.Tick) any {
		gems := make([]int32, len(seats))
		for _, player := range players.All() {
			gems[int(player.Seat)%len(seats)] = player.Gems
		}
		return map[string]any{"players": players.Len(), "gems": gems}
	})
}
