//go:build linux

package savefile_test

import (
	"os"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/platform"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// obedient saves an edition both ways when a command asks.
func obedient(g *game.Game) {
	inWorld, inStore := game.Resource[InWorld](g), platform.Store[InStore](g, "book")
	g.Command("print:<edition>", "", func(t *game.Tick, args *game.Args) error {
		book := edition(uint32(args.Int(0, 1, 9)))
		*inWorld.Get(), *inStore.Get() = InWorld(book), InStore(book)
		inStore.Save(t)
		t.SaveWorld("slot")
		return nil
	})
}

func TestTheEndOfARunWritesWhatWasAskedForLast(t *testing.T) {
	for script, want := range map[string]uint32{
		"0.1:print:1; 0.2:print:2; 0.2:quit":             2,
		"0.1:print:3; 0.2:print:4; 0.3:seek:6; 0.3:quit": 4, // where the first save was still to be written
	} {
		manifest, store := project(t, "when asked")
		r := plugintest.Run(t, "--config", manifest, "--headless", "--platform-store", store, "--commands", script)
		if got := saved(t, store); r.Status != 0 || got != [2]uint32{want, want} {
			t.Errorf("%s left editions %v, want %d\n%s", script, got, want, r)
		}
	}
}

func TestAWriteThatFailsIsAnEventAndFailsTheRun(t *testing.T) {
	for blocked, event := range map[string]string{"store.json.saves": "og.WorldSaved", ".store.json.lock": "og.StoreFailed"} {
		manifest, store := project(t, "when asked")
		if err := os.Symlink("unplugged/disk", strings.TrimSuffix(store, "store.json")+blocked); err != nil {
			t.Fatal(err)
		}
		r := plugintest.Run(t, "--config", manifest, "--headless", "--platform-store", store,
			"--commands", "0.1:print:1; 0.2:expect:event:"+event+":1")
		if r.Status != 1 || !strings.Contains(r.String(), "make room") || strings.Contains(r.String(), "expect") {
			t.Errorf("with %s out of reach:\n%s", blocked, r)
		}
	}
}
