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
	manifest, store := project(t, "when asked")
	r := plugintest.Run(t, "--config", manifest, "--headless", "--platform-store", store,
		"--commands", "0.1:print:1; 0.2:print:2; 0.2:quit")
	if got := saved(t, store); r.Status != 0 || got != [2]uint32{2, 2} {
		t.Errorf("a command after the last tick left editions %v\n%s", got, r)
	}
}

func TestTicksThatRunAgainWriteNothing(t *testing.T) {
	manifest, store := project(t, "when asked")
	args := []string{"--config", manifest, "--headless", "--platform-store", store, "--paused", "--port", "0"}
	p := plugintest.Start(t, plugintest.Command(t, args...))
	url := p.Line("probe: ")
	for _, call := range []string{
		`advance {"steps":5}`, `command {"name":"print","args":["1"]}`,
		`advance {"steps":5}`, `command {"name":"print","args":["2"]}`,
		`advance {"steps":5}`, `seek {"tick":2}`, `advance {"steps":6}`,
		`seek {"tick":5}`, // where the first save is still to be written
	} {
		method, params, _ := strings.Cut(call, " ")
		if r := plugintest.Run(t, "probe", method, params, "--url", url); r.Status != 0 {
			t.Fatal(r)
		}
	}
	p.Interrupt()
	if got := saved(t, store); got != [2]uint32{2, 2} {
		t.Errorf("it left editions %v", got)
	}
}

func TestAWriteThatFailsIsAnEventAndFailsTheRun(t *testing.T) {
	for blocked, event := range map[string]string{
		"store.json.saves": "og.WorldSaved", ".store.json.lock": "og.StoreFailed",
	} {
		manifest, store := project(t, "when asked")
		if err := os.Symlink("unplugged/disk", strings.TrimSuffix(store, "store.json")+blocked); err != nil {
			t.Fatal(err)
		}
		r := plugintest.Run(t, "--config", manifest, "--headless", "--platform-store", store,
			"--commands", "0.1:print:1; 0.2:expect:event:"+event+":1")
		if r.Status != 1 || !strings.Contains(r.String(), "make room") || !strings.Contains(r.Stdout, "1 passed") {
			t.Errorf("with %s out of reach:\n%s", blocked, r)
		}
	}
}
