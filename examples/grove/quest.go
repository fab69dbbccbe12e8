package main

import (
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Quest counts the wisps.
type Quest struct{ Found, Wisps int32 }

// Wisp is a light to gather.
type Wisp struct{}

// The quest's events.
type (
	// Gathered is sent for each wisp.
	Gathered struct{ Found int32 }
	// Awoke is sent after the last.
	Awoke struct{}
)

func declareQuest(g *game.Game) world.Resource[Quest] {
	quest, wisps := game.Resource[Quest](g), game.Query1[game.Transform](g, game.With[Wisp]())
	gathered, awoke := game.Event[Gathered](g), game.Event[Awoke](g)
	phys, speakers, sparks := physics3d.Use(g), audio.Use(g), particles.Use(g)
	chime := speakers.Load("chime.wav")

	show := func(t *game.Tick) {
		q := quest.Read()
		text := "Wisps  " + strconv.Itoa(int(q.Found)) + " / " + strconv.Itoa(int(q.Wisps))
		if q.Found == q.Wisps {
			text = "The grove is awake"
		}
		game.Get[game.Caption](t, t.Find("count")).Text = t.Text(text)
		share := float32(q.Found) / float32(max(q.Wisps, 1))
		game.Get[scene.Material](t, t.Find("crystal")).Glow = 0.6 + 9*share*share
		game.Get[scene.Light](t, t.Find("crystal")).Intensity = 1 + 30*share*share
	}
	g.Start(func(t *game.Tick) {
		quest.Get().Wisps = int32(wisps.Len())
		show(t)
	})
	g.System("gather", func(t *game.Tick) {
		for touch := range phys.Began(t.Find("player")) {
			if !game.Has[Wisp](t, touch.Other) {
				continue
			}
			q := quest.Get()
			speakers.Play(t, chime, audio.Options{Pitch: geom.Exp2(float32([]int{0, 2, 4, 7, 12}[q.Found%5]) / 12)})
			sparks.Burst(t, "burst.toml", t.Placement(touch.Other).Translation())
			t.Despawn(touch.Other)
			q.Found++
			gathered.Send(t, Gathered{q.Found})
			if q.Found == q.Wisps {
				game.Get[particles.Emitter](t, t.Find("crystal")).Off = false
				awoke.Send(t, Awoke{})
			}
			show(t)
		}
	})
	g.System("hover", func(t *game.Tick) {
		for _, at := range wisps.All() {
			at.Position.Y += 0.25 * t.Dt * geom.Cos(2*float32(t.Seconds())+at.Position.X)
		}
		onItsCorner := geom.QuatEuler(0.6155, float32(t.Seconds()), geom.Pi/4)
		game.Get[game.Transform](t, t.Find("crystal")).Rotation = onItsCorner
	})
	return quest
}
