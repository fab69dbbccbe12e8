// This game shows a red player on blue, and prints what its devices do.
package main

import (
	"fmt"
	"image"
	"image/color"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func main() {
	game.Main(func(g *game.Game) {
		walk := g.Axis("walk", game.Arrows())
		player := func(t *game.Tick) *game.Sprite { return game.Get[game.Sprite](t, t.Find("player")) }
		g.Start(func(t *game.Tick) {
			t.Spawn(t.Named("player"), game.At(0, 0), game.Sprite{Size: game.V2(20, 20), Color: game.Hex(0xff0000)})
			t.Window().Background, t.Window().Title = game.Hex(0x0000ff), t.Text("Café fixture")
		})
		g.Command("resizable", "Have the surface follow the window.", func(t *game.Tick, _ *game.Args) error {
			t.Window().Scaling = scene.ScaleResize
			return nil
		})
		g.Command("wear:<path>", "Give the player a picture.", func(t *game.Tick, args *game.Args) error {
			player(t).Image, player(t).Color = t.Image(args.String(0)), game.Hex(0xffffff)
			return nil
		})
		g.Command("paint:<green>", "Give the player a one-pixel texture.", func(t *game.Tick, args *game.Args) error {
			pixels := image.NewNRGBA(image.Rect(0, 0, 1, 1))
			pixels.SetNRGBA(0, 0, color.NRGBA{G: uint8(args.Int(0, 0, 255)), A: 255})
			player(t).Image, player(t).Color = t.Texture("paint", pixels), game.Hex(0xffffff)
			return nil
		})
		g.System("walk", func(t *game.Tick) {
			at := game.Get[game.Transform](t, t.Find("player"))
			at.Position.X = min(at.Position.X+5*walk.Value(t), 100)
		})
		g.Late("report", func(t *game.Tick) {
			for e := range t.DeviceEvents() {
				if e.Kind == input.KindPointer && e.Action == input.Down {
					fmt.Printf("clicked %g,%g.\n", e.X, e.Y)
				}
			}
		})
	})
}
