package main

import (
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// firstLevel is skyhop's own playtest that finishes its first level by real keys.
func firstLevel(t *testing.T) playtest.Playtest {
	return must(playtest.Load(filepath.Join(filepath.Dir(plugintest.Example("skyhop")), "tests", "level1.toml")))(t)[0]
}

func TestBreakingSkyhopsJumpFailsItsPlaytest(t *testing.T) {
	t.Parallel()
	broken := firstLevel(t)
	broken.Setup, broken.Runs = append(broken.Setup, "set:player.Hero.jump=2"), 1
	result := broken.Play(t.Context(), optionsFor(t, plugintest.Example("skyhop"), "--no-render"))
	if result.Status != protocol.Fail {
		t.Fatal("the level was finished without jumping")
	}
	mentions(t, result.String(), "expectation failed: ", "predicate: ", `"facts[observable]":{`, "Jumped", "--replay ")
}

func TestAnAgentFinishesSkyhopsFirstLevel(t *testing.T) {
	t.Parallel()
	a, level := startAgent(t, plugintest.Example("skyhop")), firstLevel(t)
	mentions(t, a.use("start_game", map[string]any{"setup": level.Setup}), "jump", "Jumped", `"level":1`)
	mentions(t, a.use("run_until", `{"condition": "state:stage==won", "ticks": 1}`), "Not reached",
		`stage is "playing"`)
	mentions(t, a.use("look", "{}"), "\nplayer ")
	mentions(t, a.use("rewind", `{"seek": 0}`), "tick 0")
	mentions(t, a.use("act", map[string]any{"script": level.Commands}), " passed, 0 failed", `"stage":"won"`)
}
