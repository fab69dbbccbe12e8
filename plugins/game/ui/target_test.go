package ui_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/game/video"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func TestOnlyAPictureThatNothingDrawsIsMissing(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		video.Use(g)
		g.Start(func(t *game.Tick) {
			t.Spawn(game.At(0, 0), game.Camera{Height: 40}, scene.CameraView{
				Target: t.Image("@radar"),
				Width:  96,
				Height: 48,
			})
			film := video.New(t, "film.mp4")
			film.Target = t.Image("video:left")
			t.Spawn(film)
		})
		ui.Use(g, ui.Options{}, func(_ *game.Tick, f *ui.Frame) {
			f.Row(func() {
				f.Image("@radar")
				f.Image("video:left")
				f.Image("@radra")
			})
		})
	}, gametest.Options{Assets: moduletest.Files("film.mp4", "")})
	run.Step(2)
	warnings := run.Log()
	if strings.Count(warnings, "asset-missing") != 1 || !strings.Contains(warnings, "@radra: asset-missing") {
		t.Errorf("the warnings are:\n%s", warnings)
	}
	var dump inspect.UIDump
	if err := run.Call(inspect.CallUI.Name, nil, &dump); err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(dump.Elements, func(e inspect.UIElement) bool {
		return e.Name == "@radar" && e.Width == 96
	}) {
		t.Errorf("the radar does not have its camera's size: %+v", dump.Elements)
	}
	run.Do(func(tick *game.Tick) {
		if status, err := game.AssetStatus(tick, tick.Image("@radar")); status != asset.Loaded {
			t.Errorf("the target is %v: %v", status, err)
		}
	})
}
