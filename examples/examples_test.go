//go:build unix

package examples_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

// unverified are the examples whose playtests are too long to run every tick twice.
var unverified = []string{"duel", "grove", "hollow", "menus", "skyhop"}

// TestEveryPlaytestHasTheSameHashesOnBothHosts records each run of each example's playtests with the plugins
// as processes. A replay has a hash for every tick, which the linked host must then match.
func TestEveryPlaytestHasTheSameHashesOnBothHosts(t *testing.T) {
	folders, _ := filepath.Glob(filepath.Join("*", "tests"))
	if len(folders) < len(unverified) {
		t.Fatalf("the playtests are in %v", folders)
	}
	for _, folder := range folders {
		name := filepath.Dir(folder)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := playtest.Options{
				Manifest: plugintest.Example(name), Out: t.TempDir(), Args: []string{"--verify"},
			}
			if slices.Contains(unverified, name) {
				options.Args = nil
			}
			replays := t.TempDir()
			options.Kernel = recordingKernel(t, replays)
			t.Run("processes", options.TestFiles)
			t.Run("linked", func(t *testing.T) { playLinked(t, options.Manifest, replays) })
		})
	}
}

// recordingKernel returns a program that is ogkernel, but records each run into a folder.
func recordingKernel(t *testing.T, dir string) string {
	const script = `#!/bin/sh
case "$1" in -*) set -- "$@" --record "%s/$$.ogreplay" ;; esac
exec "%s" "$@"
`
	path := filepath.Join(t.TempDir(), "ogkernel")
	if err := os.WriteFile(path, fmt.Appendf(nil, script, dir, plugintest.Program(t, "ogkernel")), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func playLinked(t *testing.T, manifest, dir string) {
	replays, _ := filepath.Glob(filepath.Join(dir, "*.ogreplay"))
	var ticks uint64
	for _, replay := range replays {
		r := plugintest.Play(t, manifest, "--linked", "--replay", replay, "--no-render",
			"--set", "plugins.audio.enabled=false", "--set", "plugins.net.enabled=false")
		ticks += r.Tick
	}
	if ticks == 0 {
		t.Errorf("%d replays had no tick", len(replays))
	}
}
