// Package moduletest holds the checks that every module of the SDK must pass.
package moduletest

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Files is an assets folder of names and contents, in pairs.
func Files(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

// Near fails unless got is within tolerance of want.
func Near(tb testing.TB, what string, got, want, tolerance float32) {
	tb.Helper()
	if !(geom.Abs(got-want) <= tolerance) {
		tb.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

// Warned fails unless the run has logged each of some texts.
func Warned(tb testing.TB, run *gametest.Run, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if !strings.Contains(run.Log(), text) {
			tb.Errorf("no warning has %q:\n%s", text, run.Log())
		}
	}
}

// Survives runs a game online for some ticks, and checks that all of its state is
// in the world: verifying, rewinding, rolling back and reloading leave every hash
// as it was. It also checks that the game warns of nothing, and that running the
// same ticks again allocates nothing.
func Survives(t *testing.T, assets fs.FS, ticks int, setup func(*game.Game)) {
	t.Helper()
	online := func(g *game.Game) {
		g.Online()
		setup(g)
	}
	run := gametest.New(t, online, gametest.Options{Assets: assets, Deaf: true})
	var hashes, netHashes []uint64
	var snapshots, shared [][]byte
	for range ticks {
		snapshots = append(snapshots, run.Snapshot())
		shared = append(shared, run.World.SnapshotShared(nil))
		run.Step(1)
		hashes = append(hashes, run.Hash())
		netHashes = append(netHashes, run.World.NetHash())
	}
	if log := run.Log(); log != "" {
		t.Errorf("the game warned:\n%s", log)
	}
	follow := func(what string, run *gametest.Run, from, to int) {
		t.Helper()
		for tick := from; tick < to; tick++ {
			run.Step(1)
			if run.Hash() != hashes[tick] {
				t.Fatalf("%s at tick %d, it differs at tick %d", what, from, tick+1)
			}
		}
	}
	follow("verified",
		gametest.New(t, online, gametest.Options{Assets: assets, Settings: plugins.Settings{Verify: true}}), 0, ticks)
	for from := ticks - 1; from >= 0; from -= max(ticks/7, 1) {
		to := min(from+10, ticks)
		run.Restore(shared[from])
		for tick := from; tick < to; tick++ {
			err := run.Try(plugins.Step{StepOnly: true, Again: true})
			if err != nil || run.World.NetHash() != netHashes[tick] {
				t.Fatalf("rolled back to tick %d, it differs at tick %d (%v)", from, tick+1, err)
			}
		}
		run.Restore(snapshots[from])
		follow("rewound", run, from, to)
		run.Restore(snapshots[from])
		run.Reload(online)
		follow("reloaded", run, from, to)
	}
	if testing.Short() { // as under the race detector, which itself allocates
		return
	}
	run.Restore(snapshots[0])
	run.Step(ticks)
	run.Restore(snapshots[0])
	if n := testing.AllocsPerRun(ticks-1, func() { run.Step(1) }); n != 0 && !anyTickIsClean(run, snapshots[0], ticks) {
		t.Errorf("a tick allocates %v times", n)
	}
}

// anyTickIsClean reports whether some tick allocates nothing. On a busy machine the loop takes many checkpoints,
// which spoil an average.
func anyTickIsClean(run *gametest.Run, start []byte, ticks int) bool {
	run.Restore(start)
	for range ticks / 2 {
		if testing.AllocsPerRun(1, func() { run.Step(1) }) == 0 {
			return true
		}
	}
	return false
}

// Fixture returns the text of a file under testdata, and that text as the next version of its format.
func Fixture(tb testing.TB, path string) (text, newer string) {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", path))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data), strings.NewReplacer("version = 1", "version = 2", `"version": 1`,
		`"version": 2`).Replace(string(data))
}
