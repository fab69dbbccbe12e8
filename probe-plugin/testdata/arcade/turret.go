package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Drone flies at a turret that is aimed with the mouse.
type Drone struct{ Speed float32 }

// Siege is the state of that game.
type Siege struct {
	Wave, Kills, Reload, Bombs int32
	Health                     int32 `og:"default=5"`
	Target                     game.Vec2
}

var bombsThrown int32

func turret(g *game.Game) {
	siege := game.Resource[Siege](g)
	drones := game.Query2[game.Transform, Drone](g)
	aim := g.Vector("aim", game.Aim())
	fire, bomb := g.Button("fire", game.Mouse(input.ButtonLeft)), g.Button("bomb", game.Keys(input.KeyB))

	g.Start(func(t *game.Tick) {
		t.Spawn(game.At(0, 0), game.Camera{Height: 24})
		t.Spawn(t.Named("turret"), game.At(0, 0), game.Circle(0.6, game.Hex(0xffcc00)))
	})
	g.System("waves", func(t *game.Tick) {
		s := siege.Get()
		if drones.Len() > 0 || s.Health <= 0 {
			return
		}
		speeds := []float32{1, 1.2, 1.4, 1.6}
		s.Wave = min(s.Wave+1, 5)
		if !planted("waves") && int(s.Wave) > len(speeds) {
			return
		}
		for range 1 + s.Wave {
			at := game.V2(t.Rand().Range(-1, 1), t.Rand().Range(0.2, 1)).Normalize().Scale(10)
			t.Spawn(game.At(at.X, at.Y), game.Circle(0.5, game.Hex(0xef476f)), Drone{speeds[s.Wave-1]})
		}
	})
	g.System("drones", func(t *game.Tick) {
		s := siege.Get()
		s.Reload = max(s.Reload-1, 0)
		firing := fire.Pressed(t) && s.Reload == 0 && s.Health > 0
		if firing {
			s.Reload = 20
		}
		for e, row := range drones.Rows() {
			at, drone := row.Get()
			at.Move(at.XY().Normalize().Scale(-drone.Speed * t.Dt))
			if firing && at.XY().Sub(aim.Vector(t)).Len() < 0.7 {
				s.Kills++
				t.Despawn(e)
			} else if at.XY().Len() < 1 {
				s.Health--
				t.Despawn(e)
			}
		}
	})
	g.System("lock", func(*game.Tick) {
		near := map[game.Vec2]bool{}
		for at := range drones.All() {
			if planted("map") && siege.Read().Wave >= 3 && at.XY().Len() < 4 {
				near[at.XY()] = true
			}
		}
		for at := range near {
			siege.Get().Target = at
		}
	})
	g.System("bomb", func(t *game.Tick) {
		if planted("global") && bomb.Pressed(t) {
			bombsThrown++
			siege.Get().Bombs = bombsThrown
		}
	})
	g.Facts(func(*game.Tick) any {
		s := siege.Read()
		return map[string]any{"health": s.Health, "won": s.Wave > 4 && s.Health > 0}
	})
}
