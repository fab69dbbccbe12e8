package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

const riderPrefab = `[entities.rider.Hero]
jump = 5.0
pet = "horse"

[entities.horse]
parent = "rider"
Hero = { jump = 20.0 }
og.Transform.position = [0, -1]
`

// names lists the named entities, sorted.
func names(run *gametest.Run) string {
	var all []string
	for _, table := range world.Reflect(run.World).Tables() {
		for _, e := range table.Entities {
			all = append(all, run.World.Name(e))
		}
	}
	slices.Sort(all)
	return strings.Join(strings.Fields(strings.Join(all, " ")), " ")
}

func hero(run *gametest.Run, id string) (h Hero) {
	run.Do(func(t *game.Tick) { h = *game.Read[Hero](t, t.Find(id)) })
	return h
}

func TestASceneReportsEveryErrorWithItsLine(t *testing.T) {
	_, err := gametest.Start(t, jumper, inScene(files("loop.toml", "[entities.a]\nprefab = 'loop.toml'", "main.toml",
		`entitys = 1
[resources.Rulez]
[entities.player.Hero]
jupm = 1.0
jump = 41.0
pet = "nobody"
[entities.player.Transform]
[entities.hat]
parent = "playr"
prefab = "loop.toml"
`)))
	var got []string
	for _, e := range fault.List(err) {
		got = append(got, fmt.Sprintf("%s:%d %s", e.File, e.Line, e.Code))
	}
	slices.Sort(got)
	equal(t, "the errors", strings.Join(got, "\n"), `loop.toml:2 scene-prefab-loop
main.toml:1 scene-unknown-key
main.toml:10 scene-prefab
main.toml:2 scene-unknown-resource
main.toml:4 scene-unknown-field
main.toml:5 scene-out-of-range
main.toml:6 scene-unknown-entity
main.toml:7 scene-unknown-component
main.toml:9 scene-unknown-entity`)
	wantError(t, err, "mean Rules", "mean jump", "from 0 to 40", "og.Transform", "mean player")

	_, err = gametest.Start(t, jumper, inScene(files("main.toml", "version = 2")))
	wantError(t, err, "main.toml:1", "scene-version")
}

func TestASceneSavedOnWindowsIsTheSame(t *testing.T) {
	clean := gametest.New(t, jumper, inScene(files("main.toml", mainScene)))
	windows := gametest.New(t, jumper, inScene(files("main.toml",
		"\ufeff"+strings.ReplaceAll(mainScene, "\n", "\r\n"))))
	equal(t, "the hash", windows.Hash(), clean.Hash())
}

func TestSwitchingScenes(t *testing.T) {
	for _, online := range []bool{false, true} {
		var loaded []string
		run := gametest.New(t, func(g *game.Game) {
			jumper(g)
			if online {
				g.Online()
			}
			g.OnScene(func(_ *game.Tick, path string) { loaded = append(loaded, path) })
			g.Start(func(t *game.Tick) {
				t.Spawn(t.Named("bullet"))
				t.Spawn(t.Named("song"), game.Parent{Entity: t.Spawn(t.Named("radio"), game.Keep{})})
			})
			heroes := game.Query1[Hero](g)
			g.System("leave", func(t *game.Tick) {
				for range heroes.All() {
					t.LoadScene("next.toml")
				}
			}, game.InScene("main.toml"))
		}, inScene(files("main.toml", mainScene, "next.toml",
			"[entities.door]\n[entities.sign]\nlocal = true\nparent = 'door'")))
		before := run.World.SnapshotShared(nil)
		run.Step(2)
		equal(t, "the entities", names(run), "door radio sign song")
		equal(t, "the hooks", fmt.Sprint(loaded), "[main.toml next.toml]")
		if online { // a rollback undoes the switch, and the local entities follow
			run.Restore(before)
			run.Do(func(t *game.Tick) { t.Pause(true) })
			run.Step(1)
			equal(t, "the entities after a rollback", names(run), "bullet camera player radio song")
		}
	}
}

func TestPrefabs(t *testing.T) {
	run := gametest.New(t, jumper, inScene(files("rider.toml", riderPrefab, "pair.toml", "[entities.a]\n[entities.b]",
		"main.toml",
		"[entities.knight]\nprefab = 'rider.toml'\nHero.jump = 6.0")))
	equal(t, "the entities", names(run), "knight knight/horse")
	equal(t, "the knight", hero(run, "knight"), Hero{Jump: 6, Pet: run.World.Find("knight/horse")})

	run.Do(func(tick *game.Tick) {
		plain := tick.Instantiate("rider.toml", game.At(10, 0))
		swift := tick.Instantiate("rider.toml", game.Overrides{"Hero.jumps": 2, "horse.Hero.jump": 30})
		horse := tick.Member(plain, "horse")
		equal(t, "a plain rider", *game.Get[Hero](tick, plain), Hero{Jump: 5, Pet: horse})
		equal(t, "its horse", game.Get[Hero](tick, horse).Jump, 20)
		equal(t, "where its horse is", tick.Placement(horse), (&game.Transform{Position: game.V3(10, -1, 0)}).Matrix())
		equal(t, "a swift rider", game.Get[Hero](tick, swift).Jumps, 2)
		equal(t, "its horse", game.Get[Hero](tick, tick.Member(swift, "horse")).Jump, 30)
		pair := tick.Instantiate("pair.toml")
		equal(t, "the count", tick.Len(), 9)
		tick.Despawn(plain)
		tick.Despawn(pair)
	})
	equal(t, "the count after despawning two instances", run.World.Len(), 4)
}

func rewrite(t *testing.T, run *gametest.Run, assets fstest.MapFS, path, text string) {
	t.Helper()
	assets[path] = &fstest.MapFile{Data: []byte(text)}
	must(t, run.Edit(contract.EditAssets, []string{path}, nil))
}

func TestReloadingASceneAppliesOnlyWhatChanged(t *testing.T) {
	assets := files("main.toml", mainScene, "rider.toml", riderPrefab)
	run := gametest.New(t, jumper, inScene(assets))
	run.Do(func(t *game.Tick) { t.Instantiate("rider.toml", t.Named("rider")) })
	run.Key(input.Space, input.Press)
	run.Step(1)
	run.Reload(jumper) // a new process must know what the files held

	hash := run.Hash()
	rewrite(t, run, assets, "main.toml", mainScene[:40])
	if run.Hash() != hash || !strings.Contains(run.Log(), "main.toml:4") {
		t.Errorf("half a file changed the world or went unreported: %s", run.Log())
	}
	rewrite(t, run, assets, "main.toml", strings.NewReplacer("12.0", "15.0", "camera", "lamp", "gravity = 30.0",
		"").Replace(mainScene))
	rewrite(t, run, assets, "rider.toml", strings.Replace(riderPrefab, "5.0", "7.0", 1))
	equal(t, "the entities", names(run), "lamp player rider")
	equal(t, "the player", hero(run, "player"), Hero{Jump: 15, Jumps: 1})
	equal(t, "the instance", hero(run, "rider").Jump, 7)
	run.Do(func(tick *game.Tick) {
		equal(t, "the player's height", game.Get[game.Transform](tick, tick.Find("player")).Position.Y, 16)
		equal(t, "the rules", world.Reflect(tick).Resource(world.Reflect(tick).Schema().Type("Rules")).String(),
			`{"gravity":9.8}`)
	})
}

func TestASceneEditWaitsForTheCodeThatItNeeds(t *testing.T) {
	type Wings struct{ Span float32 }
	assets := files("main.toml", mainScene)
	run := gametest.New(t, jumper, inScene(assets))
	rewrite(t, run, assets, "main.toml", mainScene+"[entities.bat.Wings]\nspan = 2.0")
	equal(t, "the entities under the old code", names(run), "camera player")
	run.Reload(func(g *game.Game) {
		jumper(g)
		game.Component[Wings](g)
	})
	equal(t, "the entities under the new", names(run), "bat camera player")
}

func FuzzScene(f *testing.F) {
	f.Add(mainScene)
	f.Add(riderPrefab)
	f.Add("[entities.k]\nprefab='rider.toml'\nlocal=true\n'og.Sprite'={color='#ffcc00',image='a.png'}\n[resources.og.Time]\nscale=2")
	f.Fuzz(loadsOrIsRefused)
}

// loadsOrIsRefused checks that any text is refused with a code, or runs and can be saved and loaded again.
func loadsOrIsRefused(t *testing.T, text string) {
	options := inScene(files("main.toml", text, "rider.toml", riderPrefab))
	options.Memory = 256 << 10
	run, err := gametest.Start(t, jumper, options)
	if err != nil {
		if fault.Code(err) == "" {
			t.Fatalf("an error without a code: %v, for\n%s", err, text)
		}
		return
	}
	run.Step(1)
	must(t, world.Validate(run.Snapshot()))
	tune(t, run, "Rules.gravity=1")
	if run.World.Find("a") != 0 {
		run.Do(func(t *game.Tick) { t.Add(t.Find("a"), Hero{}) })
		tune(t, run, "a.Hero.jump=33")
	}
	saved := saveScene(t, run, true)
	options.Assets = files("main.toml", saved.Text, "rider.toml", riderPrefab)
	again, err := gametest.Start(t, jumper, options)
	if err != nil || len(saved.Skipped) > 0 || run.World.Find("a") != 0 && hero(again, "a").Jump != 33 {
		t.Fatalf("%v %v: saving\n%s\ngave\n%s", err, saved.Skipped, text, saved.Text)
	}
}

func TestScenesOfRandomLines(t *testing.T) {
	lines := []string{
		"[entities]", "[entities.a]", "[entities.a]", "[entities.b]", "[entities.a.Hero]",
		`[entities.a."og.Transform"]`,
		"[resources]", "[resources.Rules]", "resources = {}", "entities = { a = {} }", "entities.a.Hero.jumps = 1",
		"a = { Hero = {} }", "a.Hero.jump = 2", "Hero = { jump = 1 } # c", "Hero.pet = 'b'", "Rules = {}", "jump = 3",
		"parent = 'a'", "parent = 'b'", "prefab = 'rider.toml'", "local = true", "og = 1", "# note", "",
	}
	rapid.Check(t, func(r *rapid.T) {
		loadsOrIsRefused(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 0, 5).Draw(r, "lines"), "\n"))
	})
}

func TestASceneKnowsPartsWithoutTheRigModule(t *testing.T) {
	run := gametest.New(t, func(*game.Game) {}, inScene(files("main.toml", "[entities.doll]\nog.Parts.layer = 3\n")))
	run.Do(func(tick *game.Tick) {
		equal(t, "the layer", game.Read[scene.Parts](tick, tick.Find("doll")).Layer, 3)
	})
}
