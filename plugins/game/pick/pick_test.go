package pick_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/pick"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

type Card struct{}

const side = 200 // of the surface

// scatter spawns cards of every kind, some of them children of the one before.
func scatter(t *game.Tick, r *game.Random) {
	var previous game.Entity
	for i := range 12 {
		at := game.At3(r.Range(-60, 60), r.Range(-60, 60), r.Range(-5, 5))
		at.SetAngle(r.Range(0, geom.Tau))
		at.Scale = game.V3(r.Range(0.7, 1.4), r.Range(0.7, 1.4), 1)
		size := game.V2(r.Range(20, 60), r.Range(20, 60))
		layer, hidden := int16(r.IntN(3)), r.Chance(0.1)
		sprite := game.Sprite{
			Image: t.Image("card.png"), Color: geom.White(), Pivot: game.V2(r.Range(-1, 1), r.Range(-1, 1)),
			FlipX: r.Chance(0.5), FlipY: r.Chance(0.5), Layer: layer, YSort: layer == 1, Hidden: hidden,
		}
		var look any
		switch r.IntN(4) {
		case 0:
			look = game.Shape{
				Size: size, Color: geom.White(), Corner: r.Range(0, 30), Ellipse: r.Chance(0.5),
				Layer: layer, YSort: layer == 1, Hidden: hidden,
			}
		case 1:
			sprite.Size = size
			look = sprite
		case 2:
			sprite.Source = scene.Cell(1, 0, 20, 25)
			look = sprite
		default:
			look = sprite
		}
		card := t.Spawn(t.Named(fmt.Sprint("card", i)), at, look, Card{})
		if i%3 == 1 {
			t.SetParent(card, previous)
		}
		previous = card
	}
}

func TestItPicksWhatTheRendererDraws(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 50, 30))); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"card.png": {Data: file.Bytes()}}
	options := gametest.Options{Assets: files, Settings: plugins.Settings{Width: side, Height: side}}
	hits := 0
	for seed := range uint64(8) {
		var cards pick.Picker[Card]
		run := gametest.New(t, func(g *game.Game) { cards = pick.Among[Card](g) }, options)
		random := game.NewRandom(seed)
		run.Do(func(tick *game.Tick) { scatter(tick, &random) })
		drawn := drawnBy(run, files)
		for range 60 {
			pixel := game.V2(random.Range(20, side-20), random.Range(20, side-20))
			want := drawn(pixel)
			if nearAnEdge(drawn, pixel) {
				continue
			}
			run.Do(func(tick *game.Tick) {
				got := cards.At(tick, game.V2(pixel.X-side/2, side/2-pixel.Y))
				if got != tick.Find(want) {
					t.Fatalf("seed %d, pixel %v: picked %v, but %q is drawn there", seed, pixel, got, want)
				}
				if got != 0 {
					hits++
				}
			})
		}
	}
	if hits < 100 {
		t.Errorf("only %d points were on a card", hits)
	}
}

// drawnBy returns a function that gives the name of what the renderer shows at a pixel.
func drawnBy(run *gametest.Run, files fstest.MapFS) func(game.Vec2) string {
	builder := render.NewBuilder(render.Options{Assets: asset.NewStore(files), Surface: image.Pt(side, side)})
	return func(pixel game.Vec2) string {
		if picked := builder.Pick(run.World.View(), pixel.X, pixel.Y); picked != nil {
			return picked.Entity
		}
		return ""
	}
}

func nearAnEdge(drawn func(game.Vec2) string, pixel game.Vec2) bool {
	for i := range 8 {
		if drawn(pixel.AddScaled(geom.Direction(float32(i)*geom.Tau/8), 1.5)) != drawn(pixel) {
			return true
		}
	}
	return false
}

func TestOnlyItsOwnComponentCounts(t *testing.T) {
	var cards pick.Picker[Card]
	run := gametest.New(t, func(g *game.Game) { cards = pick.Among[Card](g) }, gametest.Options{})
	run.Do(func(tick *game.Tick) {
		card := tick.Spawn(game.At(0, 0), game.Box(10, 10, geom.White()), Card{})
		tick.Spawn(game.At3(0, 0, 1), game.Box(99, 99, geom.White()))
		if on, off := cards.At(tick, game.V2(4, 4)), cards.At(tick, game.V2(6, 4)); on != card || off != 0 {
			t.Errorf("on the card is %v, and beside it %v", on, off)
		}
	})
}
