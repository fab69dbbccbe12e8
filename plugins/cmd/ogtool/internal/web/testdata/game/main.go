// Command game tells tests what it hears from a browser. Its keys ask things of the page.
package main

import (
	"io/fs"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/platform"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

const version = "first"

// Heard adds up what has happened.
type Heard struct {
	Jumps  int32
	Looked game.Vec2
	Click  game.Vec2
	Typing bool
	Name   game.Text
}

// Kept outlasts the page.
type Kept struct{ Saves int32 }

var words = asset.NewLoader(func(fsys fs.FS, path string) (string, error) {
	text, err := asset.ReadText(fsys, path)
	return strings.TrimSpace(string(text)), err
})

func main() { game.Main(setup) }

func setup(g *game.Game) {
	move := g.Vector("move", game.LeftStick()).OnScreen("Move")
	jump := g.Button("jump", game.Keys(input.Space), game.PadButtons(input.PadA)).OnScreen("<b>Jump")
	look := g.Vector("look", game.MouseMotion())
	heard := game.LocalResource[Heard](g)
	kept := platform.Store[Kept](g, "kept")
	colour := game.Asset[asset.ID](g, "colour.txt")

	g.Start(func(t *game.Tick) {
		game.Load(t, words, colour)
		t.Spawn(game.At(0, 0), game.Box(100, 100, game.Hex(0x00ff00)))
	})
	ui.Use(g, ui.Options{}, func(_ *game.Tick, f *ui.Frame) {
		if h := heard.Get(); h.Typing {
			f.Menu("form", func() { h.Typing = !f.Field("name", "Name", &h.Name) })
		}
	})
	g.Late("hear", func(t *game.Tick) {
		h := heard.Get()
		h.Looked = h.Looked.Add(look.Vector(t))
		if jump.Pressed(t) {
			h.Jumps++
		}
		for e := range t.DeviceEvents() {
			switch {
			case e.Action != input.Down || h.Typing:
			case e.Kind == input.KindPointer:
				h.Click = game.V2(e.X, e.Y)
			case e.Key == input.KeyS:
				kept.Get().Saves++
				kept.Save(t)
				t.SaveWorld("quick")
			default:
				obey(t, h, e.Key)
			}
		}
	})
	g.Facts(func(t *game.Tick) any {
		h := heard.Read()
		return map[string]any{
			"version": version, "colour": game.Load(t, words, colour), "locale": t.Locale(), "saves": kept.Read().Saves,
			"hidden": t.Surface().Hidden, "jumps": h.Jumps, "moveX": move.Vector(t).X, "moveY": move.Vector(t).Y,
			"clickX": h.Click.X, "clickY": h.Click.Y, "lookedX": h.Looked.X, "name": h.Name.In(t),
		}
	})
}

// recurse fills the stack.
func recurse(depth int32) int32 { return recurse(depth+1) + 1 }

func obey(t *game.Tick, h *Heard, key input.Key) {
	switch key {
	case input.KeyC:
		t.Window().Cursor = scene.CursorCaptured
	case input.KeyF:
		t.Window().Fullscreen = true
	case input.KeyL:
		t.LoadWorld("quick")
	case input.KeyR:
		h.Jumps = recurse(0)
	case input.KeyT:
		h.Typing = true
	case input.KeyX:
		panic("the fixture was told to crash")
	}
}
