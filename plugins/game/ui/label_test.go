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
