package dialoguebox_test

import (
	"image"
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

func TestAPortraitFollowsTheSpeakerAndTheLinesTag(t *testing.T) {
	const script = "title: Start\n---\nAnn: Hi\nAnn: No #cross\nBob: Oh\n===\n"
	var talk *dialogue.Module
	run := gametest.New(t, func(g *game.Game) {
		portraits := map[string]string{"Ann": "@calm.png", "Ann#cross": "@cross.png"}
		ui.Use(g, ui.Options{}, dialoguebox.Use(g, dialoguebox.Options{Portraits: portraits}).Show)
		talk = dialogue.Use(g)
		g.Start(func(t *game.Tick) {
			t.Texture("calm", image.NewGray(image.Rect(0, 0, 4, 4)))
			t.Texture("cross", image.NewGray(image.Rect(0, 0, 4, 2)))
			talk.Start(t, "a.yarn", "Start")
		})
	}, gametest.Options{Assets: moduletest.Files("a.yarn", script)})
	var heights []float32 // the theme makes a portrait 128 wide
	for range 3 {
		run.Step(1)
		var dump inspect.UIDump
		if err := run.Call(inspect.CallUI.Name, nil, &dump); err != nil {
			t.Fatal(err)
		}
		for _, e := range dump.Elements {
			if e.ID == "dialogue/box/portrait" {
				heights = append(heights, e.Height)
			}
		}
		run.Do(talk.Next)
	}
	if !slices.Equal(heights, []float32{128, 64}) || run.Log() != "" {
		t.Errorf("the portraits' heights are %v; %s", heights, run.Log())
	}
}
