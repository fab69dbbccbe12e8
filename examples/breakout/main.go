// Breakout: move the paddle with the arrow keys or a stick, and serve with Space.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Paddle is what the player moves.
type Paddle struct {
	Speed float32 `og:"tunable,min=0,max=60,default=18"`
	Reach float32 `og:"default=9.5" doc:"How far it may go from the middle."`
}

// Ball rides on the paddle until it is served.
type Ball struct {
	Speed  float32 `og:"tunable,min=1,max=60,default=14"`
	Served bool
}

// Brick breaks when the ball hits it.
type Brick struct{ Worth int32 }

// Match is the score so far.
type Match struct {
	Score int32
	Lives int32 `og:"default=3"`
}

// Broke is sent for each brick broken.
type Broke struct{ Worth int32 }

// Missed is sent when the ball gets past the paddle.
type Missed struct{}

func main() { game.Main(setup) }

func setup(g *game.Game) {
	steer := g.Axis("steer", game.Arrows(), game.WASD(), game.LeftStick())
	serve := g.Button("serve", game.Keys(input.Space), game.PadButtons(input.PadA))
	paddles := game.Query2[game.Transform, Paddle](g)
	balls := game.Query3[game.Transform, physics.Body, Ball](g)
	bricks := game.Query1[Brick](g)
	match := game.Resource[Match](g)
	broke, missed := game.Event[Broke](g), game.Event[Missed](g)
	phys, fx, snd := physics.Use(g), particles.Use(g), audio.Use(g)
	chime := snd.Load("sounds/brick.wav")
	over := func() bool { return match.Read().Lives == 0 || bricks.Len() == 0 }

	g.OnScene(func(t *game.Tick, _ string) {
		*match.Get() = Match{Lives: 3}
		for row, color := range []uint32{0x4ea8de, 0x4ee1c1, 0xffc857, 0xff8c42, 0xef476f} {
			for column := range 10 {
				t.Spawn(game.At(2.2*(float32(column)-4.5), 2+0.9*float32(row)),
					game.Box(2, 0.7, game.Hex(color)), physics.Box(2, 0.7), Brick{Worth: 10 * int32(row+1)})
			}
		}
	})

	g.System("steer", func(t *game.Tick) {
		for at, paddle := range paddles.All() {
			at.Position.X = min(max(at.Position.X+steer.Value(t)*paddle.Speed*t.Dt, -paddle.Reach), paddle.Reach)
		}
	})

	g.System("ball", func(t *game.Tick) {
		paddle := t.Find("paddle")
		rest := game.Get[game.Transform](t, paddle).XY().Add(game.V2(0, 0.6))
		for e, row := range balls.Rows() {
			at, body, ball := row.A, row.B, row.C
			for contact := range phys.Began(e) {
				if contact.Other == paddle {
					body.Velocity = game.V2(at.Position.X-rest.X, 1.2)
				} else if brick := game.Get[Brick](t, contact.Other); brick != nil {
					match.Get().Score += brick.Worth
					broke.Send(t, Broke{Worth: brick.Worth})
					fx.Burst(t, "fx/chips.toml", at.Position)
					snd.Play(t, chime, audio.Options{Pitch: 0.8 + float32(brick.Worth)/100})
					t.Despawn(contact.Other)
				}
			}
			if at.Position.Y < -9 {
				match.Get().Lives--
				missed.Send(t, Missed{})
				ball.Served = false
			}
			if over() {
				ball.Served = false
			} else if !ball.Served && serve.Pressed(t) {
				ball.Served, body.Velocity = true, game.V2(t.Rand().Range(-0.5, 0.5), 1)
			}
			if ball.Served {
				if v := &body.Velocity; v.Y*v.Y < v.X*v.X/25 { // too flat a ball would never come down
					v.Y -= 0.1
				}
				body.Velocity = body.Velocity.Normalize().Scale(ball.Speed)
			} else {
				body.Velocity = game.Vec2{}
				at.Teleport(rest.Vec3(0))
			}
		}
	})

	ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) {
		f.With("top-left").Labelf("Score %d", match.Read().Score)
		f.With("top-right").Labelf("Lives %d", match.Read().Lives)
		if over() {
			title := "Game over"
			if bricks.Len() == 0 {
				title = "You win"
			}
			f.Dialog("over", title, func() {
				if f.Button("again", "Play again") {
					t.LoadScene("scenes/main.toml")
				}
			})
		}
	})

	g.Facts(func(*game.Tick) any {
		return map[string]any{"score": match.Read().Score, "lives": match.Read().Lives, "bricks": bricks.Len()}
	})
}
