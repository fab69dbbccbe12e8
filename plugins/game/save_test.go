package game_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// savingRun starts jumper with its saves under dir/saves.
func savingRun(t *testing.T, dir string, width int) *gametest.Run {
	options := inScene(files("main.toml", mainScene))
	options.Settings.Out, options.Settings.Width = dir, width
	return gametest.New(t, jumper, options)
}

// load returns the JSON of the event that says how it went.
func load(run *gametest.Run, name string) string {
	run.Do(func(t *game.Tick) { t.LoadWorld(name) })
	return string(run.Effects[len(run.Effects)-1].Data)
}

func TestASaveLoadsInAnotherRun(t *testing.T) {
	dir := t.TempDir()
	first := savingRun(t, dir, 640)
	first.Key(input.Space, input.Press)
	first.Step(29)
	first.Key(input.ArrowLeft, input.Down)
	first.Do(func(t *game.Tick) { t.SaveWorld("slot1") })
	before := first.Snapshot()
	first.Step(1)
	equal(t, "the event", string(first.Effects[len(first.Effects)-1].Data), `{"name":"slot1","error":""}`)

	second := savingRun(t, dir, 800)
	second.Step(3)
	equal(t, "the event", load(second, "slot1"), `{"name":"slot1","error":""}`)
	equal(t, "the hero", hero(second, "player"), Hero{Jump: 12, Jumps: 1})
	second.Do(func(tick *game.Tick) {
		equal(t, "the tick", tick.Tick(), 3)
		equal(t, "game time", float32(tick.Seconds()), 0.5)
		equal(t, "this machine's surface", tick.Surface().Width, 800)
		equal(t, "this machine's keys", tick.Devices().Key(input.ArrowLeft).Down, false)
	})

	path := filepath.Join(dir, "saves", "slot1.ogsave")
	must(t, os.Remove(path))
	first.Restore(before)
	must(t, first.Try(plugins.Step{Again: true}))
	if _, err := os.Stat(path); err == nil {
		t.Error("a tick that ran again wrote its save again")
	}
}

func TestBadSavesAreRefusedByName(t *testing.T) {
	dir := t.TempDir()
	run := savingRun(t, dir, 0)
	run.Do(func(t *game.Tick) { t.SaveWorld("good") })
	run.Step(1)
	good, err := os.ReadFile(filepath.Join(dir, "saves", "good.ogsave"))
	must(t, err)
	run.Key(input.Space, input.Press)
	run.Step(1)

	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"cut":     {good[:len(good)-9], "cut.ogsave: save-corrupt"},
		"flipped": {flipped, "flipped.ogsave: save-corrupt"},
		"empty":   {[]byte{}, "empty.ogsave: save-corrupt"},
		"newer":   {bytes.Replace(good, []byte("save 2"), []byte("save 3"), 1), "newer.ogsave: save-version"},
		"absent":  {nil, "absent.ogsave: save-missing"},
		"../up":   {nil, "save-name"},
	} {
		if c.data != nil {
			must(t, os.WriteFile(filepath.Join(dir, "saves", name+".ogsave"), c.data, 0o644))
		}
		if event := load(run, name); !bytes.Contains([]byte(event), []byte(c.want)) || hero(run, "player").Jumps != 1 {
			t.Errorf("%s: %s", name, event)
		}
	}
}

func TestLiveSavesStayInTheGamesOwnFolder(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	run := gametest.New(t, jumper, gametest.Options{Settings: plugins.Settings{Game: "../a:b", Live: true}})
	run.Do(func(t *game.Tick) { t.SaveWorld("slot1") })
	run.Step(1)
	config, err := os.UserConfigDir()
	must(t, err)
	_, err = os.Stat(filepath.Join(config, "ogkernel", "..%2Fa%3Ab", "saves", "slot1.ogsave"))
	must(t, err)
}
