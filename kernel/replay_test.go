//go:build linux

package kernel

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestReplayNamesTheFirstTickThatDiffers(t *testing.T) {
	t.Parallel()
	replay := filepath.Join(t.TempDir(), "run.ogreplay")
	plugintest.Play(t, fixture(t, "game=game"), "--ticks", "3600", "--record", replay)
	if size := must(os.Stat(replay)).Size(); size > 3*3600 {
		t.Errorf("a minute's replay takes %d bytes", size)
	}
	r := plugintest.Run(t, "--config", fixture(t, "game=game:changed"), "--headless", "--replay", replay)
	wantFailure(t, r, 1, fmt.Sprintf("first differs from its recording at tick %d", breakTick+1))

	whole := string(must(os.ReadFile(replay)))
	for code, file := range map[string]string{
		"replay-truncated": whole[:len(whole)-9],
		"replay-corrupt":   whole[:len(whole)-5] + string(whole[len(whole)-5]^1) + whole[len(whole)-4:],
		"replay-version":   whole[:8] + "\x02" + whole[9:],
		"replay-invalid":   "[game]\n",
	} {
		r := plugintest.Run(t, "--config", fixture(t, "game=game"), "--headless", "--replay",
			write(t, "bad.ogreplay", file))
		wantFailure(t, r, 2, "bad.ogreplay: "+code)
	}
}

// The files were recorded by the first release, of the fixture game. Never change them.
func TestFormat1ReplaysStillPlay(t *testing.T) {
	t.Parallel()
	game := fixture(t, "game=game")
	want := plugintest.Play(t, game, "--ticks", "120", "--commands", "0.5:key_down:ArrowRight;1.5:key_up:ArrowRight")
	r := plugintest.Play(t, game, "--replay", must(filepath.Abs("testdata/format1.ogreplay")))
	if r.Tick != want.Tick || r.Hash != want.Hash {
		t.Errorf("want tick %d and hash %s: %v", want.Tick, want.Hash, r)
	}

	// This one starts from a snapshot, which lacks what the engine has since begun to note. So its hash differs.
	const snapshotTick = 139
	fresh := filepath.Join(t.TempDir(), "fresh.ogreplay")
	plugintest.Play(t, fixture(t, "game=game", "driver=driver:play"), "--record", fresh)
	moteAfter := func(replay string, ticks int) string {
		out := t.TempDir()
		script := fmt.Sprintf("%f:dump_entity:#100.1:mote.json", float64(ticks)/60)
		if r := plugintest.Play(t, game, "--replay", replay, "--out", out, "--commands", script); r.Tick != playTicks {
			t.Errorf("want tick %d: %v", playTicks, r)
		}
		return string(must(os.ReadFile(filepath.Join(out, "mote.json"))))
	}
	old := moteAfter(must(filepath.Abs("testdata/format1-reloaded.ogreplay")), playTicks-1-snapshotTick)
	if want := moteAfter(fresh, playTicks-1); old != want {
		t.Errorf("a mote ends as %s, want %s", old, want)
	}
}

// A release that adds a field to an engine type changes every hash, and must still play old replays.
func TestReplayOfAnotherReleasePlaysToItsEnd(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.ogreplay")
	plugintest.Play(t, fixture(t, "game=game"), "--ticks", "200", "--record", path)
	replay := must(journal.Decode(path, must(os.ReadFile(path))))
	replay.Engine = "0.0.1"
	r := plugintest.Play(t, fixture(t, "game=game:changed"), "--replay",
		write(t, "old.ogreplay", string(must(replay.Encode()))))
	if warnings := strings.Join(r.Warnings, "\n"); r.Tick != 200 || !strings.Contains(warnings, "ogkernel 0.0.1") ||
		!strings.Contains(warnings, "replay-diverged") {
		t.Errorf("want tick 200, and warnings of the release and of the first difference: %v", r)
	}
}

func TestAReplayPlaysToItsEndAndThenEnds(t *testing.T) {
	t.Parallel()
	manifest, replay := fixture(t, "game=game"), filepath.Join(t.TempDir(), "run.ogreplay")
	want := plugintest.Play(t, manifest, "--ticks", "60", "--record", replay)
	for _, args := range [][]string{
		{"--set", "plugins.net.enabled=true"},
		{"--port", "0"},
		{"--commands", "0.1:dump_world:early.json"},
	} {
		if r := plugintest.Play(t, manifest, append(args, "--replay", replay)...); r.Tick != 60 || r.Hash != want.Hash {
			t.Errorf("%v: want tick 60 and hash %s: %v", args, want.Hash, r)
		}
	}
}
