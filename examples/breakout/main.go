// Breakout: move the paddle with the arrow keys or a stick, and serve with Space.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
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

// breakout holds handles, which never change. Everything that changes is in the world.
type breakout struct {
	steer, serve game.Action

	paddles *world.Query2[game.Transform, Paddle]
	balls   *world.Query3[game.Transform, physics.Body, Ball]
	bricks  *world.Query1[Brick]
	match   world.Resource[Match]
	broke   game.Events[Broke]
	missed  game.Events[Missed]

	physics   *physics.Module
	particles *particles.Module
	audio     *audio.Module

	brickSound asset.Sound
}

func main() { game.Main(setup) }

func setup(g *game.Game) {
	b := &breakout{
		steer: g.Axis("steer", game.Arrows(), game.WASD(), game.LeftStick()).OnScreen("Steer"),
		serve: g.Button("serve", game.Keys(input.Space), game.PadButtons(input.PadA)).OnScreen("Serve"),

		paddles: game.Query2[game.Transform, Paddle](g),
		balls:   game.Query3[game.Transform, physics.Body, Ball](g),
		bricks:  game.Query1[Brick](g),
		match:   game.Resource[Match](g),
		broke:   game.Event[Broke](g),
		missed:  game.Event[Missed](g),

		physics:   physics.Use(g),
		particles: particles.Use(g),
		audio:     audio.Use(g),
	}
	b.brickSound = b.audio.Load("sounds/brick.wav")

	g.OnScene(b.newMatch)
	g.System("steer", b.movePaddle)
	g.System("ball", b.moveBall)
	ui.Use(g, ui.Options{}, b.hud)
	g.Facts(func(*game.Tick) any {
		match := b.match.Read()
		return map[string]any{"score": match.Score, "lives": match.Lives, "bricks": b.bricks.Len()}
	})
}

func (b *breakout) newMatch(t *game.Tick, _ string) {
	*b.match.Get() = Match{Lives: 3}
	for row, color := range []uint32{0x4ea8de, 0x4ee1c1, 0xffc857, 0xff8c42, 0xef476f} {
		for column := range 10 {
			x := 2.2 * (float32(column) - 4.5)
			y := 2 + 0.9*float32(row)
			brick := Brick{Worth: 10 * int32(row+1)}
			t.Spawn(game.At(x, y), game.Box(2, 0.7, game.Hex(color)), physics.Box(2, 0.7), brick)
		}
	}
}

func (b *breakout) over() bool { return b.match.Read().Lives == 0 || b.bricks.Len() == 0 }

func (b *breakout) movePaddle(t *game.Tick) {
	for at, paddle := range b.paddles.All() {
		x := at.Position.X + b.steer.Value(t)*paddle.Speed*t.Dt
		at.Position.X = geom.Clamp(x, -paddle.Reach, paddle.Reach)
	}
}

func (b *breakout) moveBall(t *game.Tick) {
	paddle := t.Find("paddle")
	onPaddle := game.Get[game.Transform](t, paddle).XY().Add(game.V2(0, 0.6))
	for e, row := range b.balls.Rows() {
		at, body, ball := row.Get()
		for contact := range b.physics.Began(e) {
			if contact.Other == paddle {
				body.Velocity = game.V2(at.Position.X-onPaddle.X, 1.2) // the paddle's ends send it sideways
			} else if game.Has[Brick](t, contact.Other) {
				b.breakBrick(t, contact.Other, at.Position)
			}
		}

		if at.Position.Y < -9 {
			b.match.Get().Lives--
			b.missed.Send(t, Missed{})
			ball.Served = false
		}
		if b.over() {
			ball.Served = false
		} else if !ball.Served && b.serve.Pressed(t) {
			ball.Served = true
			body.Velocity = game.V2(t.Rand().Range(-0.5, 0.5), 1)
		}

		if ball.Served {
			body.Velocity = steepen(body.Velocity).Normalize().Scale(ball.Speed)
		} else {
			body.Velocity = game.Vec2{}
			at.Teleport(onPaddle.Vec3(0))
		}
	}
}

// steepen tips a velocity that is so flat that the ball would never come down.
func steepen(v game.Vec2) game.Vec2 {
	if v.Y*v.Y < v.X*v.X/25 {
		v.Y -= 0.1
	}
	return v
}

func (b *breakout) breakBrick(t *game.Tick, brick game.Entity, at game.Vec3) {
	worth := game.Read[Brick](t, brick).Worth
	b.match.Get().Score += worth
	b.broke.Send(t, Broke{Worth: worth})
	b.particles.Burst(t, "fx/chips.toml", at)
	b.audio.Play(t, b.brickSound, audio.Options{Pitch: 0.8 + float32(worth)/100})
	t.Despawn(brick)
}

func (b *breakout) hud(t *game.Tick, f *ui.Frame) {
	match := b.match.Read()
	f.With("top-left").Labelf("Score %d", match.Score)
	f.With("top-right").Labelf("Lives %d", match.Lives)
	if !b.over() {
		return
	}
	title := "Game over"
	if b.bricks.Len() == 0 {
		title = "You win"
	}
	f.Dialog("over", title, func() {
		if f.Button("again", "Play again") {
			t.LoadScene("scenes/main.toml")
		}
	})
}
