package ui_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

var (
	azerty = map[input.Key]string{
		input.KeyQ: "a", input.KeyA: "q", input.KeyW: "z", input.KeyZ: "w", input.KeyM: ",", input.Semicolon: "m",
	}
	russian = map[input.Key]string{input.KeyA: "ф", input.KeyZ: "я"}
)

func useLayout(run *gametest.Run, layout map[input.Key]string) {
	for key, label := range layout {
		run.Input(input.Event{Kind: input.KindLabel, Key: key, Text: label})
	}
}

func lastText(t *testing.T, run *gametest.Run) string {
	t.Helper()
	run.Step(2)
	var dump inspect.UIDump
	if err := run.Call(inspect.CallUI.Name, nil, &dump); err != nil {
		t.Fatal(err)
	}
	return dump.Elements[len(dump.Elements)-1].Text
}

func TestAnActionShowsWhatThePlayerPresses(t *testing.T) {
	var label string
	run := gametest.New(t, func(g *game.Game) {
		talk := g.Button("talk", game.Keys(input.KeyE, input.Enter), game.PadButtons(input.PadA))
		g.Vector("walk", game.WASD(), game.Arrows(), game.LeftStick())
		g.Button("map", game.Keys(input.KeyM))
		ui.Use(g, ui.Options{}, func(t *game.Tick, f *ui.Frame) {
			label = talk.Label(t) + " " + talk.Bindings(t)[0].String()
			f.Rich("[action=talk/] [action=walk/] [action=map/]")
		})
	}, gametest.Options{Settings: plugins.Settings{Verify: true}})
	shows := func(want string) {
		t.Helper()
		if got := lastText(t, run); got != want {
			t.Errorf("it shows %q, want %q", got, want)
		}
	}
	bottom := input.PadButtons(0).With(input.PadA)
	shows("E WASD M")
	useLayout(run, azerty)
	run.Input(input.Event{Kind: input.KindGamepad, Axes: [4]float32{0.1}})
	shows("E ZQSD ,")
	run.Input(input.Event{Kind: input.KindGamepad, Buttons: bottom})
	shows("A LS ,")
	run.Input(input.Event{Kind: input.KindLabel, Buttons: bottom, Text: "B"})
	shows("B LS ,")
	if label != "B E" {
		t.Errorf("the label and the first binding are %q", label)
	}
	run.Key(input.KeyJ, input.Press)
	shows("E ZQSD ,")
}

func TestAnActionShowsWhatAFingerWorks(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		g.Button("talk", game.Keys(input.KeyE), game.PadButtons(input.PadA)).OnScreen("Talk")
		g.Axis("run", game.KeyAxis(input.KeyA, input.KeyD)).OnScreen("Run")
		g.Vector("walk", game.WASD()).OnScreen("Walk")
		g.Button("fire", game.Keys(input.KeyF), game.Mouse(input.ButtonLeft))
		g.Vector("aim", game.Aim())
		g.Button("map", game.Keys(input.KeyM))
		ui.Use(g, ui.Options{}, func(_ *game.Tick, f *ui.Frame) {
			f.Rich("[action=talk/] [action=run/] [action=walk/] [action=fire/] [action=aim/] [action=map/]")
		})
	}, gametest.Options{Settings: plugins.Settings{Verify: true}})
	const keys, pad, touch = "E AD WASD F Mouse M", "A AD WASD F Mouse M", "Talk ←→ Stick Tap Touch M"
	for _, step := range []struct {
		event input.Event
		want  string
	}{
		{input.Event{Kind: input.KindPointer, ID: 1, Action: input.Click}, touch},
		{input.Event{Kind: input.KindPointer, Action: input.Move, X: 5}, touch},
		{input.Event{Kind: input.KindPointer, Action: input.Click}, keys},
		{input.Event{Kind: input.KindGamepad, Buttons: input.PadButtons(0).With(input.PadA)}, pad},
		{input.Event{Kind: input.KindControl, Path: "run", X: -1}, touch},
		{input.Event{Kind: input.KindKey, Key: input.KeyJ, Action: input.Press}, keys},
		{input.Event{Kind: input.KindControl, Path: "run"}, keys},
	} {
		run.Input(step.event)
		if got := lastText(t, run); got != step.want {
			t.Errorf("after %+v it shows %q, want %q", step.event, got, step.want)
		}
	}
}

func TestALabelNamesOnlyTheKeysThatWork(t *testing.T) {
	var steer, skate game.Action
	run := gametest.New(t, func(g *game.Game) {
		g.Players(2)
		steer = g.Axis("steer", game.WASD())
		skate = g.Vector("skate", game.WASD().For(1), game.Arrows())
	}, gametest.Options{})
	run.Do(func(tick *game.Tick) {
		got := [...]string{steer.Label(tick), skate.Label(tick), skate.Of(1).Label(tick)}
		if want := [...]string{"AD", "↑←↓→", "WASD"}; got != want {
			t.Errorf("the labels are %q, want %q", got, want)
		}
	})
}

type signature struct{ Name game.Text }

func TestShortcutsGoByWhatIsPrinted(t *testing.T) {
	for name, c := range map[string]struct {
		layout         map[input.Key]string
		all, undo, not input.Key
	}{
		"azerty":  {azerty, input.KeyQ, input.KeyW, input.KeyZ},
		"russian": {russian, input.KeyA, input.KeyZ, input.KeyW},
	} {
		run := gametest.New(t, func(g *game.Game) {
			text := game.LocalResource[signature](g)
			ui.Use(g, ui.Options{}, func(_ *game.Tick, f *ui.Frame) {
				f.Menu("m", func() { f.Field("name", "", &text.Get().Name) })
			})
		}, gametest.Options{})
		control := func(key input.Key) {
			held := input.Modifiers{Control: true}
			run.Input(input.Event{Kind: input.KindKey, Key: key, Action: input.Press, Modifiers: held})
		}
		useLayout(run, c.layout)
		run.Input(input.Event{Kind: input.KindText, Text: "old"})
		control(c.all)
		run.Input(input.Event{Kind: input.KindText, Text: "new"})
		control(c.not)
		got := lastText(t, run)
		control(c.undo)
		got += lastText(t, run)
		if got != "newold" {
			t.Errorf("with %s the field went through %q", name, got)
		}
	}
}
