package main

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

// TestPlaytests plays the files in tests, as "ogkernel test" does.
func TestPlaytests(t *testing.T) {
	playtest.Options{Kernel: plugintest.Program(t, "ogkernel"), Args: []string{"--no-render"}}.TestFiles(t)
}

func TestMusicAndTheJumpAreHeard(t *testing.T) {
	options := playtest.Options{Kernel: plugintest.Program(t, "ogkernel"), Args: []string{"--no-render", "--verify"}}
	options.Test(t, playtest.Playtest{
		Setup: []string{"level:1"},
		Commands: `1:listen:music.wav:0.5; 1:set:og.Mix.music.gain=0;
			2:listen:quiet.wav:0.5; 2:key_down:Space; 2.5:listen:jump.wav:0.5`,
		Check: func(run *playtest.Run, checks *playtest.Checks) {
			for file, audible := range map[string]bool{"music.wav": true, "quiet.wav": false, "jump.wav": true} {
				sound, err := run.WAV(file)
				checks.NoError(err)
				checks.That(sound.Peak > 0.05 == audible, "%s peaks at %v", file, sound.Peak)
			}
			checks.That(len(run.Warnings) == 0, "warnings: %v", run.Warnings)
		},
	})
}

func TestAnEmptyLevelIsNamed(t *testing.T) {
	_, err := gametest.Start(t, setup, gametest.Options{
		Settings: plugins.Settings{Scene: "scenes/level.toml"},
		Assets:   fstest.MapFS{"scenes/level.toml": {}, "theme.toml": {}, "strings/en.toml": {}, "strings/fr.toml": {}},
	})
	if err == nil || !strings.Contains(err.Error(), "scenes/level.toml: skyhop-scene") {
		t.Errorf("got %v", err)
	}
}
