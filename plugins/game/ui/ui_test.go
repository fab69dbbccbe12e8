package ui_test

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

type tally struct{ Jumps, Ducks, Shots int32 }

// arcade counts its actions, and has a HUD button and a pause menu.
type arcade struct {
	*gametest.Run
	count func() tally
}

func newArcade(t *testing.T, options gametest.Options) arcade {
	var a arcade
	a.Run = gametest.New(t, func(g *game.Game) {
		jump := g.Button("jump", game.Keys(input.Space))
		duck := g.Button("duck", game.Keys(input.KeyS))
		shoot := g.Button("shoot", game.Mouse(input.ButtonLeft))
		pause := g.Button("pause", game.Keys(input.Escape))
		counts := game.Resource[tally](g)
		a.count = func() tally { return *counts.Read() }
		g.System("count", func(t *game.Tick) {
			for action, count := range map[game.Action]*int32{
				jump:  &counts.Get().Jumps,
				duck:  &counts.Get().Ducks,
				shoot: &counts.Get().Shots,
			} {
				if action.Pressed(t) {
					*count++
				}
			}
		})
		ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) {
			if f.Button("menu", "Menu") || pause.Pressed(t) {
				t.Pause(true)
			}
			if t.Paused() {
				f.Dialog("pause", "Paused", func() {
					t.Pause(!f.Button("resume", "Resume") && !f.Back())
					f.Rebind("jump", "Jump", jump)
				})
			}
		})
	}, options)
	a.Step(1)
	return a
}

func (a arcade) tap(keys ...input.Key) {
	for _, key := range keys {
		a.Key(key, input.Press)
		a.Step(3)
	}
}

func TestAMenuKeepsInputFromTheGame(t *testing.T) {
	a := newArcade(t, gametest.Options{Settings: plugins.Settings{Verify: true}})
	for _, x := range []float32{600, 40} { // the scene, then the button
		a.Input(input.Event{Kind: input.KindPointer, Action: input.Click, Button: input.ButtonLeft, X: x, Y: 40})
		a.Step(3)
	}
	err := a.Action("jump", true)
	if fault.Code(err) != inspect.CodeInputGated || fault.List(err)[0].Message != `the dialog "pause" has the input` {
		t.Errorf("an action under the menu gives %v", err)
	}
	a.Key(input.Space, input.Down) // presses Resume, and is still held in the game
	a.Step(5)
	a.Key(input.Space, input.Up)
	a.Step(1)
	a.tap(input.Escape, input.Escape, input.Space)
	if got, want := a.count(), (tally{Jumps: 1, Shots: 1}); got != want {
		t.Errorf("the game saw %+v, want %+v", got, want)
	}
}

func TestRebindingSwapsKeys(t *testing.T) {
	a := newArcade(t, gametest.Options{})
	a.tap(input.Escape, input.ArrowDown, input.Enter, input.KeyS)
	var dump inspect.UIDump
	if err := a.Call(inspect.CallUI.Name, nil, &dump); err != nil {
		t.Fatal(err)
	}
	if last := dump.Elements[len(dump.Elements)-1]; last.ID != "pause/jump" || last.Value != "S" {
		t.Errorf("the control is %+v, want it to show S", last)
	}
	a.tap(input.Escape, input.KeyS, input.KeyS, input.Space)
	if got, want := a.count(), (tally{Jumps: 2, Ducks: 1}); got != want {
		t.Errorf("the game saw %+v, want %+v", got, want)
	}
}

func TestASteadyGameTickAllocatesNothing(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		ui.Use(g, ui.Options{Languages: []string{"en"}}, func(_ *game.Tick, f *ui.Frame) {
			f.Row(func() { f.Icon("star"); f.Labelf("%d", 7) })
			f.Dialog("d", f.T("hello", "Name", "Ann"), func() { f.Button("ok", "OK") })
		})
	}, gametest.Options{Deaf: true, Assets: fstest.MapFS{"strings/en.toml": {Data: []byte(`hello = "Hi {{.Name}}"`)}}})
	run.Step(3)
	if n := testing.AllocsPerRun(20, func() { run.Step(1) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestFaultyFilesStopTheStart(t *testing.T) {
	_, err := gametest.Start(t, func(g *game.Game) {
		ui.Use(g, ui.Options{Theme: "theme.toml", Languages: []string{"de"}}, func(*game.Tick, *ui.Frame) {})
	}, gametest.Options{Assets: fstest.MapFS{"theme.toml": {Data: []byte("[panel]\nradious = 3")}}})
	faults := fault.List(err)
	if len(faults) != 2 || faults[0].File != "theme.toml" || faults[0].Line != 2 ||
		faults[1].File != "strings/de.toml" {
		t.Errorf("want the misspelt key and the missing table, got %v", err)
	}
}

func TestAThemesFontsAreReadAtTheStart(t *testing.T) {
	_, err := gametest.Start(t, func(g *game.Game) {
		ui.Use(g, ui.Options{Theme: "theme.toml"}, func(*game.Tick, *ui.Frame) {})
	}, gametest.Options{Assets: fstest.MapFS{"theme.toml": {Data: []byte(`dialog.font = "bold, gone.ttf"`)}}})
	if fault.Code(err) != "font-missing" {
		t.Errorf("want font-missing, got %v", err)
	}
}

func TestAnOpaquePanelOccludes(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		g.Start(func(t *game.Tick) { t.Spawn(t.Named("box"), game.At(0, 0), game.Box(200, 200, game.Hex(0xff0000))) })
		ui.Use(g, ui.Options{}, func(_ *game.Tick, f *ui.Frame) {
			f.At(game.V2(690, 310)).Size(100, 100).Panel("cover", func() {})
			f.At(game.V2(590, 310)).Size(100, 100).Opacity(0.5).Panel("glass", func() {})
		})
	}, gametest.Options{})
	run.Step(1)
	builder := render.NewBuilder(render.Options{Assets: asset.NewStore(run.Files()), Surface: image.Pt(1280, 720)})
	d := builder.Describe(run.World.View())
	if len(d.Entities) != 1 || d.Entities[0].Occlusion != 0.25 {
		t.Errorf("want one entity, a quarter hidden; got %+v", d.Entities)
	}
	if len(d.UI) != 2 || !d.UI[0].Opaque || d.UI[1].Opaque ||
		d.UI[0].Box != (render.ScreenBox{X: 640, Y: 260, Width: 100, Height: 100}) {
		t.Errorf("the UI is described as %+v", d.UI)
	}
}

func TestAVideoHasTheSizeOfItsSidecar(t *testing.T) {
	sidecar := videofile.Sidecar(videofile.Info{Width: 64, Height: 48, Rate: [2]int{30, 1}, Frames: 1})
	run := gametest.New(t, func(g *game.Game) {
		ui.Use(g, ui.Options{}, func(_ *game.Tick, f *ui.Frame) { f.Image("a.mp4") })
	}, gametest.Options{Assets: fstest.MapFS{"a.mp4": {}, "a.mp4.toml": {Data: sidecar}}})
	shown := world.RegisterResource[drawn.UI](run.World, game.Local).Read().Elements.Items(run.World)
	if len(shown) != 1 || shown[0].Box.Size() != game.V2(64, 48) || run.Log() != "" {
		t.Errorf("it shows %+v; %s", shown, run.Log())
	}
}
