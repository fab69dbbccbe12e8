package main

import (
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

var sides = [2]struct {
	name, confetti string
	color          game.Color
}{
	{"BLUE", "fx/blue.toml", game.Hex(0x38d6ff)},
	{"PINK", "fx/pink.toml", game.Hex(0xff5c9a)},
}

// Dressed marks a disc that has its looks.
type Dressed struct{ Glow, Ring game.Entity }

// declareShow adds all that is seen and heard. Sounds are played from the step,
// so a rollback neither doubles nor loses one.
func declareShow(g *game.Game, r *rules) {
	speakers, sparks, cameras := audio.Use(g), particles.Use(g), camera.Use(g)
	knock, shot, goal := speakers.Load("bump.wav"), speakers.Load("shot.wav"), speakers.Load("goal.wav")
	pan := func(at game.Vec2) float32 { return geom.Clamp(at.X/halfLength, -1, 1) * 0.7 }
	g.System("noise", func(t *game.Tick) {
		for b := range r.bumps.All() {
			force := min(b.Speed/1000, 1)
			speakers.Play(t, knock, audio.Options{Gain: 0.2 + 0.6*force, Pitch: 0.8 + 0.5*force, Pan: pan(b.At)})
			if force > 0.35 {
				sparks.Burst(t, "fx/sparks.toml", b.At.Vec3(0))
			}
		}
		for s := range r.shots.All() {
			speakers.Play(t, shot, audio.Options{Pan: pan(s.At)})
			sparks.Burst(t, "fx/sparks.toml", s.At.Vec3(0))
			cameras.Shake(t, 4, 0.15)
		}
		for scored := range r.goals.All() {
			speakers.Play(t, goal, audio.Options{Pan: pan(scored.At)})
			sparks.Burst(t, sides[scored.Side].confetti, scored.At.Vec3(0))
			cameras.Shake(t, 14, 0.5)
		}
	})
	declareLooks(g, r)
	g.Late("scoreboard", func(t *game.Tick) {
		match := r.match.Read()
		caption(t, "leftScore").Text = t.Text(strconv.Itoa(int(match.Score[0])))
		caption(t, "rightScore").Text = t.Text(strconv.Itoa(int(match.Score[1])))
		banner, scorer := caption(t, "banner"), sides[match.Scorer]
		banner.Hidden, banner.Color, banner.Text = match.Break == 0, scorer.color.WithAlpha(min(match.Break*3, 1)), t.Text("GOAL")
		if r.won() {
			banner.Text = t.Text(scorer.name + " WINS")
		}
	})
	g.Late("follow", func(t *game.Tick) {
		game.Get[game.Transform](t, t.Find("trail")).Position = game.Read[game.Transform](t, t.Find("puck")).Position
		own := t.Find("p" + strconv.Itoa(t.Seat()))
		game.Get[game.Shape](t, t.Find("you")).Hidden = own == 0
		if own != 0 {
			game.Get[game.Transform](t, t.Find("you")).Position = game.Read[game.Transform](t, own).Position
		}
	})
}

func caption(t *game.Tick, name string) *game.Caption { return game.Get[game.Caption](t, t.Find(name)) }

// declareLooks gives each disc a body, a glow and a ring, and keeps them true to its state.
func declareLooks(g *game.Game, r *rules) {
	glow := g.Image("glow.png")
	bare := game.Query1[Disc](g, game.Without[Dressed](), game.ReadOnly())
	dressed := game.Query3[Disc, Dressed, game.Shape](g, game.Reads[Disc](), game.Reads[Dressed]())
	g.System("dress", func(t *game.Tick) {
		for e, disc := range bare.All() {
			child := game.Parent{Entity: e}
			t.Add(e, game.Shape{Size: game.V2(2, 2).Scale(disc.Radius), Ellipse: true, Layer: 12}, Dressed{
				Glow: t.Spawn(game.At(0, 0), child, game.Sprite{
					Image: glow, Size: game.V2(6, 6).Scale(disc.Radius), Blend: scene.BlendAdd, Filter: scene.FilterLinear, Layer: 10,
				}),
				Ring: t.Spawn(game.At(0, 0), child, game.Shape{Ellipse: true, Stroke: 4, Layer: 13}),
			})
		}
		for e, row := range dressed.Rows() {
			disc, parts, body := row.Get()
			color, ring, radius := game.Hex(0xfff3c4), game.Get[game.Shape](t, parts.Ring), disc.Radius
			body.Color, ring.Color = color, color
			if skater := game.Read[Skater](t, e); skater != nil {
				if color = sides[skater.side()].color; skater.Absent {
					color = game.Hex(0x46506e)
				}
				body.Color, ring.Color = color.Lerp(game.Hex(0x0a1030), 0.62), color.Lerp(geom.White(), skater.Rest/restTime)
				radius += reach * geom.Clamp((skater.Rest-restTime/2)*4/restTime, 0, 1)
			} else if side := game.Read[Puck](t, e).Side; side >= 0 {
				color, ring.Color = sides[side].color, sides[side].color
			}
			ring.Size = game.V2(2, 2).Scale(radius + 1)
			game.Get[game.Sprite](t, parts.Glow).Color = color.WithAlpha(0.55)
		}
	})
}
