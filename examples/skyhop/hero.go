package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tween"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Hero is the rabbit that the player steers. Its numbers are set in
// scenes/level.toml, and can be tuned while the game runs.
type Hero struct {
	Jump  float32 `og:"tunable,min=0,max=40,unit=m/s" doc:"Speed at take-off."`
	Speed float32 `og:"tunable,min=0,max=20,unit=m/s" doc:"Top running speed."`
	Grip  float32 `og:"tunable,min=1,max=200,unit=m/s2" doc:"How quickly it starts and stops."`

	Home       game.Vec2  `doc:"Where it comes back after a tumble."`
	Airborne   float32    `og:"unit=s" doc:"Time since it last stood on something."`
	JumpBuffer float32    `og:"unit=s,was=eager" doc:"Time for which a press of jump still counts."`
	Dazed      game.Timer `doc:"Runs from a tumble until it comes back."`
}

// Jumped is the event of the hero taking off.
type Jumped struct{ X, Y float32 }

const (
	// coyoteTime is how late after leaving a ledge a press of jump still works, in seconds.
	coyoteTime = 0.1
	// jumpBufferTime is how early before landing it does.
	jumpBufferTime = 0.1
	// hardLanding is how long a fall must last to raise dust.
	hardLanding = 0.3
	// shortHop multiplies gravity while the hero rises with jump let go.
	shortHop = 2.2
)

func (s *skyhop) addHero(g *game.Game) {
	heroes := game.Query3[game.Transform, physics.Character, Hero](g)
	jumped := game.Event[Jumped](g)

	g.System("hero", func(t *game.Tick) {
		for player, row := range heroes.Rows() {
			at, body, hero := row.Get()

			var move float32
			if s.run.Read().Stage == playing && !hero.Dazed.Running() {
				move = s.move.Value(t)
				if s.jump.Pressed(t) {
					hero.JumpBuffer = jumpBufferTime
				}
			}
			body.Velocity.X = geom.MoveToward(body.Velocity.X, move*hero.Speed, hero.Grip*t.Dt)

			if body.Grounded {
				if hero.Airborne > hardLanding {
					s.squash(t, player, 1.2)
				}
				hero.Airborne = 0
			} else {
				hero.Airborne += t.Dt
			}

			if hero.JumpBuffer > 0 && hero.Airborne < coyoteTime {
				body.Velocity.Y = hero.Jump
				hero.JumpBuffer = 0
				hero.Airborne = coyoteTime // so that it cannot jump again in the air
				jumped.Send(t, Jumped{X: at.Position.X, Y: at.Position.Y})
				s.play(t, "sounds/jump.wav")
				s.squash(t, player, 0.8)
			}
			hero.JumpBuffer = max(hero.JumpBuffer-t.Dt, 0)

			body.GravityScale = 1
			if body.Velocity.Y > 0 && !s.jump.Down(t) {
				body.GravityScale = shortHop
			}

			s.keepInLevel(t, player)
			s.flipbooks.Play(t, player, s.animation(body, hero))
			if move != 0 {
				game.Get[game.Sprite](t, player).FlipX = move < 0
			}
		}
	})
}

// animation chooses the hero's animation.
func (s *skyhop) animation(body *physics.Character, hero *Hero) string {
	switch {
	case hero.Dazed.Running():
		return "hurt"
	case hero.Airborne > 0 && body.Velocity.Y > 0:
		return "jump"
	case hero.Airborne > coyoteTime/2:
		return "fall"
	case s.run.Read().Stage == won:
		return "cheer"
	case geom.Abs(body.Velocity.X) > 0.5:
		return "run"
	}
	return "idle"
}

// squash kicks up dust, and squashes or stretches the hero for a moment.
func (s *skyhop) squash(t *game.Tick, player game.Entity, width float32) {
	at := game.Get[game.Transform](t, player)
	at.Scale = game.V3(width, 2-width, 1)
	s.particles.Burst(t, "effects/dust.toml", at.Position)
	tween.To(t, player, "og.Transform.scale", 1, 1).Over(0.18).Eased(ease.OutQuad).Start(t)
}

// keepInLevel stops the hero at the sides, and brings it back after a tumble.
func (s *skyhop) keepInLevel(t *game.Tick, player game.Entity) {
	at := game.Get[game.Transform](t, player)
	hero := game.Get[Hero](t, player)
	bounds := game.Read[camera.Bounds](t, t.Find("camera")).Rect
	at.Position.X = geom.Clamp(at.Position.X, bounds.Min.X+0.4, bounds.Max.X-0.4)
	if hero.Dazed.Tick(t) {
		at.Teleport(hero.Home.Vec3(0))
		game.Get[physics.Character](t, player).Velocity = game.Vec2{}
	} else if at.Position.Y < bounds.Min.Y-2 {
		s.tumble(t, player, game.Vec2{})
	}
}

// tumble knocks the hero over, unless it is down already.
func (s *skyhop) tumble(t *game.Tick, player game.Entity, knockback game.Vec2) {
	hero := game.Get[Hero](t, player)
	if hero.Dazed.Running() {
		return
	}
	hero.Dazed = game.After(0.6)
	game.Get[physics.Character](t, player).Velocity = knockback
	s.run.Get().Tumbles++
	s.play(t, "sounds/hurt.wav")
	s.cameras.Shake(t, 0.25, 0.35)
	t.Rumble(0, 0.7, 0.3, 0.2)
}
