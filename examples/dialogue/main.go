// Dialogue plays a conversation in the ready-made box: its own, or with `--setup open:PATH` any .yarn file.
package main

import (
	"errors"
	"io/fs"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/dialogue"
	"github.com/ogkernel/ogkernel/plugins/game/dialoguebox"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

const ownScript = "ferry.yarn"

func main() {
	game.Main(func(g *game.Game) {
		talk := dialogue.Use(g)
		talk.Function("assert", func(_ *game.Tick, holds bool) bool {
			if !holds {
				panic("an assertion is false")
			}
			return true
		})
		box := dialoguebox.Use(g, dialoguebox.Options{
			Portraits: map[string]string{"Ferryman": "@ferryman.png", "Ferryman#cross": "@ferryman-cross.png"},
		})
		g.Start(func(t *game.Tick) {
			paintScenery(t)
			if _, err := fs.Stat(t.Assets().FS(), ownScript); err == nil { // the assets may be someone else's
				talk.Start(t, ownScript, "Start")
			}
		})
		ui.Use(g, ui.Options{}, box.Show)
		declareCommands(g, talk)
		g.Facts(func(t *game.Tick) any { return facts(t, talk) })
	})
}

func declareCommands(g *game.Game, talk *dialogue.Module) {
	g.Command("open:<path>", "Run a .yarn file from its node Start.", func(t *game.Tick, args *game.Args) error {
		if err := talk.Check(t, args.String(0)); err != nil {
			return err
		}
		talk.Start(t, args.String(0), "Start")
		return nil
	})
	g.Command("next", "Go on from a line or a command.", func(t *game.Tick, _ *game.Args) error {
		talk.Next(t)
		return nil
	})
	g.Command("choose:<n>", "Take an option, counted from 0.", func(t *game.Tick, args *game.Args) error {
		if !talk.Choose(t, args.Int(0, 0, 1<<20)) {
			return errors.New("that option is not on offer")
		}
		return nil
	})
}

func facts(t *game.Tick, talk *dialogue.Module) map[string]any {
	waiting, text, options := talk.Waiting(), talk.Pending(t), []string{}
	if waiting == dialogue.ForLine {
		text = talk.Line(t).String()
	}
	for _, option := range talk.Options(t) {
		options = append(options, option.String())
	}
	return map[string]any{"waiting": waiting.EnumNames()[waiting], "text": text, "options": options}
}
