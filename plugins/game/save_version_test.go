package game_test

import (
	"bytes"
	"encoding/json"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
)

func saveAs(run *gametest.Run, name string) {
	run.Do(func(t *game.Tick) { t.SaveWorld(name) })
	run.Step(1)
}

func mustLoad(t *testing.T, run *gametest.Run, name string) {
	t.Helper()
	equal(t, "the event", load(run, name), `{"name":"`+name+`","error":""}`)
}

// expect checks values by their paths, each written as "path=JSON".
func expect(t *testing.T, run *gametest.Run, values ...string) {
	t.Helper()
	for _, value := range values {
		path, want, _ := strings.Cut(value, "=")
		equal(t, path, string(inspected[json.RawMessage](t, run, inspect.CallGet.Name, inspect.Path{Path: path})), want)
	}
}

func savingIn(dir string, sceneFiles ...string) gametest.Options {
	options := gametest.Options{Assets: files(sceneFiles...), Settings: plugins.Settings{Out: dir}}
	if len(sceneFiles) > 0 {
		options.Settings.Scene = sceneFiles[0]
	}
	return options
}

func TestEverySaveOfATickIsWrittenEvenBeforeALoad(t *testing.T) {
	run := savingRun(t, t.TempDir(), 0)
	tune(t, run, "player.Hero.jumps=1")
	run.Do(func(t *game.Tick) {
		t.SaveWorld("a")
		t.SaveWorld("b")
	})
	run.Step(1)
	tune(t, run, "player.Hero.jumps=2")
	must(t, run.Command("save_world", "c"))
	for _, c := range [][2]string{{"a", "1"}, {"c", "2"}, {"b", "1"}} {
		run.Do(func(t *game.Tick) { t.LoadWorld(c[0]) })
		expect(t, run, "player.Hero.jumps="+c[1])
	}
}

func TestASaveHoldsWhatTheGamePublished(t *testing.T) {
	type Level struct{ Picture asset.Image }
	dir := t.TempDir()
	setup := func(g *game.Game) { game.Resource[Level](g) }
	paint := func(run *gametest.Run, width int) {
		run.Do(func(t *game.Tick) {
			t.Texture("level", image.NewGray(image.Rect(0, 0, width, 1)))
			t.Publish("notes.txt", bytes.Repeat([]byte("x"), width)) // which nothing in the world names
		})
	}
	first := gametest.New(t, setup, savingIn(dir))
	paint(first, 3)
	picture, err := fs.ReadFile(first.Files(), "@level.png")
	must(t, err)
	saveAs(first, "slot")
	paint(first, 5)
	for _, run := range []*gametest.Run{first, gametest.New(t, setup, savingIn(dir))} {
		for range 2 { // a save of a loaded world holds them too
			mustLoad(t, run, "slot")
			notes, _ := fs.ReadFile(run.Files(), "@notes.txt")
			now, _ := fs.ReadFile(run.Files(), "@level.png")
			equal(t, "the notes", string(notes), "xxx")
			equal(t, "the picture", string(now), string(picture))
			saveAs(run, "slot")
		}
	}
}

func TestAnotherGamesSaveIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	start := func(name string, accepted ...string) *gametest.Run {
		options := savingIn(dir, "main.toml", mainScene)
		options.Settings.Game = name
		return gametest.New(t, func(g *game.Game) {
			jumper(g)
			g.AcceptSaves(accepted...)
		}, options)
	}
	saveAs(start("demo"), "slot")
	farm := start("farm")
	tune(t, farm, "player.Hero.jumps=7")
	if event := load(farm, "slot"); !strings.Contains(event, `save-foreign: the save is of the game \"demo\"`) {
		t.Error(event)
	}
	expect(t, farm, "player.Hero.jumps=7")
	mustLoad(t, start("full", "demo"), "slot")

	stranger := gametest.New(t, func(g *game.Game) { game.Resource[Depot](g) }, savingIn("testdata"))
	if event := load(stranger, "format1"); !strings.Contains(event, "save-foreign") {
		t.Errorf("a save of the first format, which names no game: %s", event)
	}
}

func TestWhatIsUnsavedStaysOutOfTheFile(t *testing.T) {
	type Account struct {
		Score int32
		Token game.Text        `og:"unsaved"`
		Seen  game.List[int32] `og:"unsaved"`
	}
	type Volume struct{ Level int32 }
	type Glow struct{ Word game.Text }
	type Selected struct {
		_ struct{} `og:"unsaved"`
	}
	type Step struct {
		Cell int32
		Cost int32 `og:"unsaved,default=-1"`
	}
	type Walker struct{ Steps game.List[Step] }
	dir := t.TempDir()
	run := gametest.New(t, func(g *game.Game) {
		game.Resource[Account](g)
		game.Component[Selected](g)
		game.Component[Walker](g)
		g.Unsaved(game.Resource[Volume](g), game.Component[Glow](g).Type())
		g.Start(func(t *game.Tick) {
			t.Spawn(t.Named("a"), Glow{t.Text("hush-glow")}, Selected{}, Walker{game.NewList(t, Step{1, 2})})
		})
	}, savingIn(dir))
	tune(t, run, `Account={"score":1,"token":"hush-token","seen":[1]}`, "Volume.level=1")
	saveAs(run, "slot")
	expect(t, run, `Account.token="hush-token"`, `a.Walker.steps.0.cost=2`)

	file, err := os.ReadFile(filepath.Join(dir, "saves", "slot.ogsave"))
	must(t, err)
	save, err := savefile.Decode(file, 1<<20)
	must(t, err)
	if bytes.Contains(save.Snapshot, []byte("hush")) {
		t.Error("the file holds an unsaved text")
	}

	tune(t, run, `Account={"score":2,"token":"later","seen":[2,3]}`, "Volume.level=2")
	mustLoad(t, run, "slot")
	expect(t, run, `Account={"score":1,"token":"later","seen":[2,3]}`, "Volume.level=2",
		`a={"Walker":{"steps":[{"cell":1,"cost":-1}]},"og.Name":{"text":"a"}}`)
	must(t, world.Validate(run.Snapshot()))
}

func TestTunablesThatPlayLeftAloneFollowTheNewVersion(t *testing.T) {
	type Weapon struct {
		Damage int32 `og:"tunable"`
		Ammo   int32
	}
	type Unit struct {
		Speed   float32 `og:"tunable,default=1"`
		Armour  float32 `og:"tunable,default=1"`
		Health  float32 `og:"default=1"`
		Weapons [2]Weapon
	}
	type PatchedUnit struct {
		_       struct{} `og:"name=Trooper,was=Unit"`
		Pace    float64  `og:"tunable,default=2,was=Speed"`
		Armour  float32  `og:"tunable,default=2"`
		Health  float32  `og:"tunable,default=2"`
		Sight   float32  `og:"tunable"`
		Weapons [2]Weapon
	}
	dir := t.TempDir()
	old := gametest.New(t, func(g *game.Game) {
		game.Resource[Rules](g)
		game.Component[Unit](g)
	}, savingIn(dir,
		"title.toml", "resources.Rules.gravity = 5.0",
		"level.toml", "entities.guard.Unit = {speed = 5, armour = 5, weapons = [{damage = 5, ammo = 5}]}\nentities.cut.Unit.speed = 5",
		"bat.toml", "entities.bat.Unit.speed = 5"))
	old.Do(func(t *game.Tick) { t.LoadScene("level.toml") })
	old.Do(func(t *game.Tick) {
		t.Spawn(t.Named("plain"), Unit{})
		t.Spawn(t.Named("literal"), Unit{Speed: 3})
		t.Instantiate("bat.toml", t.Named("bat"))
		t.Instantiate("bat.toml", t.Named("swift"), game.Overrides{"Unit.speed": 6})
		guard := game.Get[Unit](t, t.Find("guard"))
		guard.Armour, guard.Weapons[0].Ammo = 1, 4 // the default, which is not what the scene gave
	})
	saveAs(old, "slot")

	patched := gametest.New(t, func(g *game.Game) {
		game.Resource[Rules](g)
		game.Component[PatchedUnit](g)
	}, savingIn(dir,
		"title.toml", "resources.Rules.gravity = 8.0",
		"level.toml", "entities.guard.Trooper = {pace = 8, armour = 8, sight = 8, weapons = [{damage = 8, ammo = 8}]}",
		"bat.toml", "entities.bat.Trooper.pace = 8"))
	mustLoad(t, patched, "slot")
	expect(t, patched,
		"Rules.gravity=8", // from a scene that was left before the save
		"guard.Trooper.pace=8", "guard.Trooper.sight=8", `guard.Trooper.weapons.0={"damage":8,"ammo":4}`,
		"plain.Trooper.pace=2", "bat.Trooper.pace=8",
		"guard.Trooper.armour=1", "swift.Trooper.pace=6", "literal.Trooper.pace=3", // play changed these
		"plain.Trooper.health=1", // it was not tunable
		"cut.Trooper.pace=5",     // the new version has no word on it
	)
}

func TestTunablesSetAtTheStartFollowTheNewVersion(t *testing.T) {
	dir := t.TempDir()
	start := func(seed uint64, jump func(*game.Tick) float32, extra bool) (*gametest.Run, *[2]game.Entity) {
		options, unnamed := savingIn(dir), new([2]game.Entity)
		options.Settings.Seed = seed
		return gametest.New(t, func(g *game.Game) {
			rules := game.Resource[Rules](g)
			game.Component[Hero](g)
			g.Start(func(t *game.Tick) {
				height := jump(t)
				rules.Get().Gravity = height
				if extra {
					t.Spawn(game.At(9, 9), Hero{Jump: 39})
				}
				t.Spawn(t.Named("player"), Hero{Jump: height})
				t.Spawn(t.Named("played"), Hero{Jump: height})
				unnamed[0] = t.Spawn(game.At(1, 0), Hero{Jump: height + 1})
				unnamed[1] = t.Spawn(game.At(2, 0), Hero{Jump: height + 2})
			})
		}, options), unnamed
	}
	always := func(height float32) func(*game.Tick) float32 { return func(*game.Tick) float32 { return height } }
	old, unnamed := start(1, always(5), false)
	tune(t, old, "played.Hero.jump=6")
	saveAs(old, "slot")
	for _, height := range []string{"8", "11"} { // through two patches
		patched, _ := start(2, always(map[string]float32{"8": 8, "11": 11}[height]), true)
		mustLoad(t, patched, "slot")
		expect(t, patched, "Rules.gravity="+height, "player.Hero.jump="+height, "played.Hero.jump=6")
		for i, e := range unnamed {
			equal(t, "an unnamed hero's jump", hero(patched, e.String()).Jump,
				hero(patched, "player").Jump+float32(i+1))
		}
		saveAs(patched, "slot")
	}

	rolled := func(t *game.Tick) float32 { return t.Rand().Range(1, 30) }
	first, _ := start(1, rolled, false)
	saveAs(first, "slot")
	second, _ := start(2, rolled, false)
	mustLoad(t, second, "slot")
	equal(t, "a jump that the seed chose", hero(second, "player"), hero(first, "player"))
}
