// Yard is the game that the probe's tests drive: a red square that walks a pixel
// a tick, and one of everything that the probe can see.
package main

import (
	"errors"
	"image"
	"image/color"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/platform"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

type Hero struct {
	Speed float32 `og:"tunable,min=0,max=600,step=10"`
	Lives int32   `og:"tunable,default=3"`
	Jumps int32
	Luck  float32 // a new random number on every tick
}

type Jumped struct{ Count int32 }

type Menu struct {
	Open bool
	Name game.Text
}

// Mouse is what the mouse has done.
type Mouse struct{ Look, RightClicks float32 }

type Record struct{ Jumps int32 }

func main() { game.Main(setup) }

func setup(g *game.Game) {
	walk, jump := g.Axis("walk", game.Arrows()), g.Button("jump", game.Keys(input.Space))
	heroes := game.Query2[game.Transform, Hero](g)
	jumped := game.Event[Jumped](g)
	menu := game.LocalResource[Menu](g)
	record, clock := platform.Store[Record](g, "record"), platform.UseClock(g)

	g.Start(func(t *game.Tick) { t.Add(t.Find("hero"), game.Box(40, 40, game.Hex(0xff0000))) })
	g.System("walk", func(t *game.Tick) {
		for at, hero := range heroes.All() {
			at.Position.X += walk.Value(t) * hero.Speed / float32(t.Rate())
			hero.Luck = t.Rand().Float()
			if hero.Lives < 0 {
				panic("the hero is beyond dead")
			}
		}
	})
	g.System("jump", func(t *game.Tick) {
		if _, _, hero := heroes.First(); hero != nil && jump.Pressed(t) {
			hero.Jumps++
			jumped.Send(t, Jumped{hero.Jumps})
			record.Get().Jumps++
			record.Save(t)
		}
	})
	mouse := game.LocalResource[Mouse](g)
	g.Late("mouse", func(t *game.Tick) {
		pointer := &t.Devices().Pointers[0]
		if pointer.Position == (game.Vec2{}) { // only a captured mouse moves and stays
			mouse.Get().Look += pointer.Delta.X
		}
		if pointer.Button(input.ButtonRight).Pressed {
			mouse.Get().RightClicks++
		}
	})
	ui.Use(g, ui.Options{}, func(_ *game.Tick, f *ui.Frame) {
		if m := menu.Get(); m.Open {
			f.Dialog("menu", "Who goes there?", func() {
				f.Field("name", "Name", &m.Name)
				m.Open = !f.Button("done", "Done")
			})
		}
	})

	g.Facts(func(t *game.Tick) any {
		facts := map[string]any{"record": record.Read().Jumps, "name": menu.Read().Name.In(t),
			"now": clock.UnixMilli(t), "locale": t.Locale()}
		if _, at, hero := heroes.First(); hero != nil {
			facts["x"], facts["jumps"] = at.Position.X, hero.Jumps
			facts["pace"] = hero.Speed / float32(hero.Lives)
		}
		return facts
	})
	g.Provide("luck", game.Assisted, func(t *game.Tick) any { return game.Read[Hero](t, t.Find("hero")) })
	g.Command("scatter:<count>:<largest>", "Strews sprites, each a ring of its own colour.", scatter)
	g.Command("window", "Has the name of an action.", func(*game.Tick, *game.Args) error { return nil })
	g.Command("sulk", "Fails.", func(*game.Tick, *game.Args) error { return errors.New("not today") })
}

func scatter(t *game.Tick, args *game.Args) error {
	ring := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		if x, y := i%8, i/8; x < 2 || x > 5 || y < 2 || y > 5 {
			ring.Set(x, y, color.White)
		}
	}
	picture, random, largest := t.Texture("ring", ring), t.Rand(), args.Float(1, 0, 1e6)
	for i := range args.Int(0, 0, 1<<20) {
		size := game.V2(random.Range(largest/2, largest), random.Range(largest/2, largest))
		t.Spawn(game.At(random.Range(-640, 640), random.Range(-360, 360)),
			game.Sprite{Image: picture, Size: size, Layer: int16(random.IntN(4)),
				Color: game.Hex(0x00ff00 + uint32(i%64)*4)})
	}
	return nil
}
