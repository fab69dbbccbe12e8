package dialoguebox_test

import (
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/dialogue"
	"github.com/ogkernel/ogkernel/plugins/game/dialoguebox"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
	"github.com/ogkernel/ogkernel/plugins/input"
)

const script = `title: Start
---
<<declare $name = "[b]">>
Ann: [b]Press [color=bad]now[/b], [action=jump/] or [wave]{$name}[/wave][/color] [icon=star/]
-> [i]Yes[/i]
===
`

func TestTheBoxShowsMarkup(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		g.Button("jump", game.Keys(input.KeyE))
		ui.Use(g, ui.Options{}, dialoguebox.Use(g, dialoguebox.Options{Speed: 30}).Show)
		talk := dialogue.Use(g)
		g.Start(func(t *game.Tick) { talk.Start(t, "a.yarn", "Start") })
	}, gametest.Options{Assets: moduletest.Files("a.yarn", script)})
	element := func(id string) inspect.UIElement {
		t.Helper()
		var dump inspect.UIDump
		err := run.Call(inspect.CallUI.Name, nil, &dump)
		i := slices.IndexFunc(dump.Elements, func(e inspect.UIElement) bool { return e.ID == "dialogue/box/"+id })
		if i < 0 {
			t.Fatalf("no %s in %+v (%v)", id, dump.Elements, err)
		}
		return dump.Elements[i]
	}
	var typed []string
	for range 60 {
		run.Step(1)
		typed = append(typed, element("text").Text)
	}
	if !slices.Contains(typed, "Press now, ") || !slices.Contains(typed, "Press now, E o") {
		t.Errorf("the typewriter showed %q", slices.Compact(typed))
	}
	const markup = `[b]Press [/][b][color=bad]now[/][color=bad], [/]` +
		`[color=bad][action=jump] or [/][color=bad]\[b\][/] [icon=star]`
	if text := element("text"); text.Text != "Press now, E or [b] star" || text.Value != markup {
		t.Errorf("the line is %q, from %q", text.Text, text.Value)
	}
	run.Key(input.Enter, input.Press)
	run.Step(3)
	if choice := element("choice-0"); choice.Text != "Yes" || choice.Value != "[i]Yes[/]" || run.Log() != "" {
		t.Errorf("the choice is %+v; %s", choice, run.Log())
	}
}
