package ui_test

import (
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func launch(t *testing.T, o ui.Options, path, text string, build func(*ui.Frame)) (*gametest.Run, error) {
	return gametest.Start(t, func(g *game.Game) {
		ui.Use(g, o, func(_ *game.Tick, f *ui.Frame) { build(f) })
	}, gametest.Options{Assets: moduletest.Files(path, text)})
}

func TestFormat1Theme(t *testing.T) {
	text, newer := moduletest.Fixture(t, "theme/format1.toml")
	options := ui.Options{Theme: "theme.toml"}
	build := func(f *ui.Frame) {
		f.With("badge").Row(func() {})
		f.With("badge").Disabled(true).Row(func() {})
	}
	run, err := launch(t, options, "theme.toml", text, build)
	if err != nil {
		t.Fatal(err)
	}
	run.Do(func(tick *game.Tick) {
		// The surface is twice the theme's height.
		shapes := world.RegisterResource[drawn.UI](tick.World, game.Local).Read().Shapes.Items(tick)
		if len(shapes) != 2 || shapes[0].Box != geom.RectXYWH(950, 10, 320, 40) || shapes[0].Radius != 6 ||
			shapes[0].Color != game.Hex(0xffc857) || shapes[1].Color != game.Hex(0x102030) {
			t.Errorf("it draws %+v", shapes)
		}
	})
	if _, err := launch(t, options, "theme.toml", newer, build); fault.Code(err) != "theme-version" {
		t.Errorf("a newer theme gives %v", err)
	}
}

func TestFormat1Strings(t *testing.T) {
	text, newer := moduletest.Fixture(t, "strings/format1.toml")
	var got string
	options := ui.Options{Languages: []string{"en"}}
	build := func(f *ui.Frame) {
		got = strings.Join([]string{
			f.T("title"), f.T("hud.best", "Time", "0:42"), f.Plural("hud.coins", 1), f.Plural("hud.coins", 3),
		}, "; ")
	}
	if _, err := launch(t, options, "strings/en.toml", text, build); err != nil ||
		got != "Zoë's garden; Best time 0:42; 1 coin; 3 coins" {
		t.Errorf("it says %q (%v)", got, err)
	}
	if _, err := launch(t, options, "strings/en.toml", newer, build); fault.Code(err) != "strings-version" {
		t.Errorf("a newer table gives %v", err)
	}
}
