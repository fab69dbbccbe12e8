package manifest

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func TestFormat1ManifestStillOpens(t *testing.T) {
	m, err := Load("testdata/format1.toml", "windows-amd64", nil)
	if err != nil {
		t.Fatal(err)
	}
	in := func(name string) string { return filepath.Join(m.Dir, name) }
	for _, pair := range [][2]any{
		{m.Game, Game{
			Name: "first", TickRate: 30, Seed: 7, Assets: m.Dir, Scene: "scenes/title.toml", Size: Size{
				640, 360,
			}, MemoryMB: 64, Lanes: 2, Build: "release",
		}},
		{m.Run, Run{
			Profile: "ci", Headless: true, Realtime: true, Scripted: true, Paused: true, Ticks: new(uint64(90)), Out: in("results"), Watch: true,
			Verify: true, Record: in("new.ogreplay"), Replay: in("old.ogreplay"), RewindMB: 8, Store: in("store.json"), Clock: new(int64(86400000)),
			Locale: "fr", JSON: true, LogLevel: "warn", Pprof: []string{"game"},
		}},
		{m.Plugins["game"], &Slot{
			Name: "game", Enabled: true, Required: true, Build: in("game"), BuildFlags: []string{"-tags=demo"}, Attach: in("attach.json"), Debug: true,
		}},
		{m.Plugins["heatmap"], &Slot{
			Name: "heatmap", Enabled: true, Command: "node", Args: []string{"heatmap.js"}, Env: map[string]string{"CELL": "8"}, Fallback: []string{"node.exe"},
			SHA256: "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855", Files: []string{"heatmap.js"}, Timeout: 1.5, Config: Config{"cell": int64(8)},
		}},
	} {
		if diff := cmp.Diff(pair[1], pair[0]); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	}
}

func TestANewerManifestIsRefusedAsSuch(t *testing.T) {
	_, err := Parse("game.toml", []byte("version = 2\n[game]\nnew_key = 1"), "linux-amd64", nil)
	if faults := fault.List(err); len(faults) != 1 || faults[0].Code != "manifest-version" || faults[0].Line != 1 {
		t.Errorf("got %v", err)
	}
}
