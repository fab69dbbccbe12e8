package game_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

type Wave struct{ Count, Speed int32 }

type Waves struct{ All game.List[Wave] }

// restless changes every hero in every tick.
func restless(g *game.Game) {
	game.Resource[Rules](g)
	game.Resource[Waves](g)
	heroes := game.Query2[game.Transform, Hero](g)
	g.System("fidget", func(*game.Tick) {
		for at, hero := range heroes.All() {
			at.Position = at.Position.Add(game.V3(1, 1, 1))
			hero.Jump++
			hero.Jumps++
		}
	})
}

const restlessScene = `[resources.Rules]
gravity = 30.0

[[resources.Waves.all]]
count = 1 # easy
[[resources.Waves.all]]
count = 2

[entities.player]
og.Transform.position = [2.0, 4.0, 0.0]
Hero.jump = 12.0
Hero.jumps = 1
`

// A tuningSession is a game whose scene both tools and an editor change.
type tuningSession struct {
	*testing.T
	run    *gametest.Run
	assets fstest.MapFS
}

func (s tuningSession) set(assignments ...string) { tune(s.T, s.run, assignments...) }

// edit changes the file, and does not tell the game.
func (s tuningSession) edit(from, to string) {
	s.assets["main.toml"].Data = []byte(strings.Replace(string(s.assets["main.toml"].Data), from, to, 1))
}

// write saves as the probe does.
func (s tuningSession) write() {
	s.assets["main.toml"].Data = []byte(saveScene(s.T, s.run, false).Text)
	saveScene(s.T, s.run, false)
}

func TestSavingASceneWritesExactlyWhatWasSet(t *testing.T) {
	for name, c := range map[string]struct {
		do      func(s tuningSession)
		changes []string // pairs of old and new text
		skipped string
	}{
		"play alone": {do: func(tuningSession) {}},
		"the value that was set, not what play made of it": {
			func(s tuningSession) { s.set("player.Hero.jump=20") }, []string{"12.0", "20.0"}, ""},
		"one part of a vector": {
			func(s tuningSession) { s.set("player.og.Transform.position.y=9") }, []string{"4.0", "9.0"}, ""},
		"some fields of a component": {
			func(s tuningSession) { s.set(`player.Hero={"jumps":5}`) }, []string{"jumps = 1", "jumps = 5"}, ""},
		"a teleport in the plane": {
			func(s tuningSession) {
				must(s, s.run.Edit(inspect.EditTeleport, inspect.Teleport{ID: "player", Position: []float32{7, 8}},
					nil))
			}, []string{"2.0, 4.0", "7.0, 8.0"}, ""},
		"an item of an array of tables": {
			func(s tuningSession) { s.set("Waves.all.0.count=6", "Waves.all.1.speed=3") },
			[]string{"1 # easy", "6 # easy", "count = 2\n", "count = 2\nspeed = 3\n"}, ""},
		"an array of tables that grew": {
			func(s tuningSession) {
				s.set("Waves.all=[{},{},{}]")
			}, nil, "Waves.all: it is written as an array of tables"},
		"an edit to another line": {
			func(s tuningSession) {
				s.set("player.Hero.jump=20")
				s.edit("30.0", "31.0")
			}, []string{"12.0", "20.0", "30.0", "31.0"}, ""},
		"an earlier edit to the same line": {
			func(s tuningSession) {
				s.edit("12.0", "13.0")
				s.set("player.Hero.jump=20")
			}, []string{"12.0", "20.0"}, ""},
		"a later edit to the same line": {
			func(s tuningSession) {
				s.set("player.Hero.jump=20")
				s.edit("12.0", "13.0")
			}, []string{"12.0", "13.0"}, "player.Hero.jump: the file has changed it to 13 since it was set to 20"},
		"a later edit that was reloaded": {
			func(s tuningSession) {
				s.set("player.Hero.jump=20")
				rewrite(s.T, s.run, s.assets, "main.toml", strings.Replace(restlessScene, "12.0", "13.0", 1))
			}, []string{"12.0", "13.0"}, ""},
		"a save that the user undid": {
			do: func(s tuningSession) {
				s.set("player.Hero.jump=20")
				s.write()
				s.edit("20.0", "12.0")
			}},
		"a tuning that a restore took back": {
			do: func(s tuningSession) {
				before := s.run.Snapshot()
				s.set("player.Hero.jump=20")
				s.run.Restore(before)
			}},
		"a reload of the code": {
			func(s tuningSession) {
				s.set("player.Hero.jumps=5")
				s.run.Reload(restless)
			}, []string{"jumps = 1", "jumps = 5"}, ""},
		"a level that started again": {
			func(s tuningSession) {
				s.set("player.Hero.jump=20")
				s.run.Do(func(t *game.Tick) { t.LoadScene("main.toml") })
			}, []string{"12.0", "20.0"}, ""},
		"an entity that left the file": {
			func(s tuningSession) {
				s.set("player.Hero.jump=20")
				s.edit("player", "hero")
			}, []string{"player", "hero"}, "player.Hero.jump: main.toml no longer has the entity"},
		"a despawn": {
			func(s tuningSession) { must(s, s.run.Edit(inspect.EditDespawn, inspect.Target{ID: "player"}, nil)) },
			nil, "player: it was despawned"},
	} {
		t.Run(name, func(t *testing.T) {
			assets := files("main.toml", restlessScene)
			run := gametest.New(t, restless, inScene(assets))
			run.Step(2)
			c.do(tuningSession{t, run, assets})
			run.Step(2)
			saved := saveScene(t, run, false)
			equal(t, "the text", saved.Text, strings.NewReplacer(c.changes...).Replace(restlessScene))
			got := strings.Join(saved.Skipped, "; ")
			if !strings.HasPrefix(got, c.skipped) || c.skipped == "" && got != "" {
				t.Errorf("skipped %q, want %q", got, c.skipped)
			}
		})
	}
}

func TestNotesOfTuningsChangeNoHash(t *testing.T) {
	run := gametest.New(t, restless, inScene(files("main.toml", restlessScene)))
	before := run.Hash()
	tune(t, run, "player.Hero.jump=20", "player.Hero.jump=12")
	equal(t, "the hash", run.Hash(), before)
}

func TestSavingReachesOtherScenesAndOwnsUpToClashes(t *testing.T) {
	run := gametest.New(t, restless, inScene(files("main.toml", restlessScene, "next.toml", "", "rider.toml",
		riderPrefab)))
	tune(t, run, "player.Hero.jump=20")
	run.Do(func(t *game.Tick) { t.LoadScene("next.toml") })
	run.Do(func(t *game.Tick) {
		t.Instantiate("rider.toml", t.Named("first"))
		t.Instantiate("rider.toml", t.Named("second"))
	})
	tune(t, run, "Rules.gravity=9.8", "first.Hero.jump=6", "second.Hero.jump=7")
	saved := saveScene(t, run, false)
	texts := map[string]string{}
	for _, file := range saved.Scenes {
		texts[file.Source] = strings.TrimSpace(file.Text) + "\n"
	}
	equal(t, "the scene that was left", texts["main.toml"], strings.Replace(restlessScene, "12.0", "20.0", 1))
	equal(t, "a default that the first scene overrides", texts["next.toml"], "[resources.Rules]\ngravity = 9.8\n")
	equal(t, "the prefab", texts["rider.toml"], strings.Replace(riderPrefab, "5.0", "7.0", 1))
	equal(t, "skipped", fmt.Sprint(saved.Skipped), "[first.Hero.jump: second, from the same prefab, was set later]")
}

func TestSavingSpawnedEntitiesKeepsWhatTheUserAddedBelowTheMarker(t *testing.T) {
	assets := files("main.toml", mainScene)
	run := gametest.New(t, jumper, inScene(assets))
	run.Do(func(t *game.Tick) { t.Spawn(t.Named("ghost")) })
	assets["main.toml"].Data = []byte(saveScene(t, run, true).Text)
	run.Do(func(t *game.Tick) { t.Spawn(t.Named("wraith")) })
	saved := saveScene(t, run, true)
	equal(t, "spawned, over its own earlier save", saved.Spawned, 2)

	edited := saved.Text + "\n[entities.door]\n"
	assets["main.toml"].Data = []byte(edited)
	saved = saveScene(t, run, true)
	equal(t, "the text", saved.Text, edited)
	equal(t, "skipped", fmt.Sprint(saved.Spawned, saved.Skipped),
		"0 [the spawned entities: the file has changed below the marker since the game read it]")
}
