package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func tune(t *testing.T, run *gametest.Run, assignments ...string) {
	t.Helper()
	for _, assignment := range assignments {
		path, value, _ := strings.Cut(assignment, "=")
		must(t, run.Edit(inspect.EditSet, inspect.Assignment{Path: path, Value: value}, nil))
	}
}

func saveScene(t *testing.T, run *gametest.Run, spawned bool) (saved inspect.SavedScene) {
	t.Helper()
	must(t, run.Call(inspect.CallSaveScene.Name, inspect.SaveScene{Spawned: spawned}, &saved))
	return saved
}

func TestSavingASceneChangesOnlyTunedLines(t *testing.T) {
	const before = `# A level.
[entities.player."og.Transform"]
position = [2, 4, 0]   # where play starts

[entities.player.Hero]
jump = 12.0   # tuned by hand

[entities.crate]
Hero = { jumps = 1 }
og.Shape.color = "#102030"

[entities.bare]
`
	const after = `# A level.
[entities.player."og.Transform"]
position = [2, 4, 0]   # where play starts

[entities.player.Hero]
jump = 14.5   # tuned by hand
pet = "crate"

[entities.crate]
Hero = { jumps = 1, jump = 3.0 }
og.Shape.color = "#ff0033"
og.Shape.size = [1.0, 2.0]

[entities.bare]

[resources.Rules]
gravity = 20.0
`
	for _, style := range []func(string) string{
		func(s string) string { return s },
		func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	} {
		assets := files("main.toml", style(before))
		run := gametest.New(t, jumper, inScene(assets))
		run.Key(input.Space, input.Press) // play moves the player, which is not tuning
		run.Step(1)
		run.Do(func(t *game.Tick) { t.Spawn(t.Named("ghost"), Hero{}) })
		tune(t, run, "player.Hero.jump=14.5", `player.Hero.pet="crate"`, "crate.Hero.jump=3",
			`crate.og.Shape.color="#ff0033"`,
			"crate.og.Shape.size=[1,2]", "Rules.gravity=20", "ghost.Hero.jump=1")
		saved := saveScene(t, run, false)
		equal(t, "the text", saved.Text, style(after))
		equal(t, "the lines", fmt.Sprint(saved.Lines), "[6 7 10 11 12 15 16 17]")
		equal(t, "skipped", fmt.Sprint(saved.Skipped), "[ghost.Hero.jump: no scene made its entity]")

		assets["main.toml"].Data = []byte(saved.Text)
		again := saveScene(t, run, false)
		equal(t, "the text saved again", again.Text, saved.Text)
		equal(t, "the lines saved again", len(again.Lines), 0)
	}
}

func TestSavingSpawnedEntitiesAndPrefabs(t *testing.T) {
	assets := files("main.toml", mainScene, "rider.toml", riderPrefab)
	run := gametest.New(t, jumper, inScene(assets))
	run.Do(func(t *game.Tick) {
		ghost := t.Spawn(t.Named("ghost"), Hero{Jumps: 2, Pet: t.Find("player")})
		t.Spawn(game.At(1, 2), game.Parent{Entity: ghost})
		t.Instantiate("rider.toml", t.Named("rider"))
	})
	tune(t, run, "rider.Hero.jump=9")
	saved := saveScene(t, run, false)
	equal(t, "the prefab", saved.Scenes[1].Text, strings.Replace(riderPrefab, "5.0", "9.0", 1))

	saved = saveScene(t, run, true)
	equal(t, "spawned", saved.Spawned, 3)
	_, section, _ := strings.Cut(strings.TrimPrefix(saved.Text, mainScene), "this line.\n")
	equal(t, "the section", section, `
[entities.ghost]
[entities.ghost.Hero]
jumps = 2
pet = "player"

[entities.spawned-2-1]
parent = "ghost"
[entities.spawned-2-1."og.Transform"]
position = [1.0, 2.0, 0.0]

[entities.rider]
prefab = "rider.toml"
[entities.rider.Hero]
jump = 9.0
`)
	count := run.World.Len()
	rewrite(t, run, assets, "main.toml", saved.Text) // as --watch does on seeing the write
	equal(t, "the count after the reload", run.World.Len(), count)
	equal(t, "the text saved again", saveScene(t, run, true).Text, saved.Text)

	fresh := gametest.New(t, jumper, inScene(assets))
	equal(t, "a fresh run", names(fresh), "camera ghost player rider rider/horse spawned-2-1")
	equal(t, "the text saved from it", saveScene(t, fresh, true).Text, saved.Text)
}
