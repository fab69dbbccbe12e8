//go:build linux

package savefile_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/platform"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestMain(m *testing.M) {
	switch os.Getenv("SAVER") {
	case "always":
		game.Main(saver)
	case "when asked":
		game.Main(obedient)
	}
	os.Exit(m.Run())
}

// Book is many disk blocks long, and every page follows from its edition, so a mix of two shows.
type Book struct {
	Edition uint32
	Pages   [4096]uint32
}

func edition(n uint32) Book {
	book, random := Book{Edition: n}, rand.NewPCG(uint64(n), 0)
	for i := range book.Pages {
		book.Pages[i] = uint32(random.Uint64())
	}
	return book
}

// InWorld is saved with the world, and InStore in the platform store.
type (
	InWorld Book
	InStore Book
)

// saver saves a new edition both ways in every tick, going on from the one in the store.
func saver(g *game.Game) {
	inWorld, inStore := game.Resource[InWorld](g), platform.Store[InStore](g, "book")
	g.System("save", func(t *game.Tick) {
		book := edition(inStore.Read().Edition + 1)
		*inWorld.Get(), *inStore.Get() = InWorld(book), InStore(book)
		inStore.Save(t)
		t.SaveWorld("slot")
	})
}

// saved opens both saves as the game's next start would, and returns their editions, or 0 for one that is missing.
func saved(t *testing.T, store string) (editions [2]uint32) {
	t.Helper()
	_, missing := os.Stat(filepath.Join(store+".saves", "slot.ogsave"))
	var read func() [2]Book
	run := gametest.New(t, func(g *game.Game) {
		saver(g)
		inWorld, inStore := game.Resource[InWorld](g), game.LocalResource[InStore](g)
		read = func() [2]Book { return [2]Book{Book(*inWorld.Read()), Book(*inStore.Read())} }
	}, gametest.Options{Settings: plugins.Settings{Game: "saver", Store: store}, Memory: 1 << 20})
	if missing == nil {
		run.Do(func(t *game.Tick) { t.LoadWorld("slot") })
		if outcome := string(run.Effects[len(run.Effects)-1].Data); outcome != `{"name":"slot","error":""}` {
			t.Fatalf("the world's save does not load: %s", outcome)
		}
	}
	for i, book := range read() {
		editions[i] = book.Edition
		if book != (Book{}) && book != edition(book.Edition) {
			t.Fatalf("edition %d in the %s is not whole", book.Edition, []string{"world's save", "store"}[i])
		}
	}
	return editions
}

// project writes the manifest of a game that this program plays, and returns its path and that of a store.
func project(t *testing.T, mode string) (manifest, store string) {
	dir := t.TempDir()
	manifest = filepath.Join(dir, "game.toml")
	self, err := os.Executable()
	if err == nil {
		err = os.WriteFile(manifest, fmt.Appendf(nil, `game.name = "saver"
plugins.game = { command = %q, env = { SAVER = %q } }
plugins.render.enabled = false
plugins.audio.enabled = false
`, self, mode), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return manifest, filepath.Join(dir, "store.json")
}

func TestKillingTheKernelWhileSavingLeavesTheOldSaveOrTheNew(t *testing.T) {
	manifest, store := project(t, "always")
	random := rand.New(rand.NewPCG(1, 2))
	var before [2]uint32
	for life := range 4 {
		cmd := plugintest.Command(t, "--config", manifest, "--headless", "--realtime", "--set", "game.tick_rate=1000",
			"--platform-store", store)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		p, last := plugintest.Start(t, cmd), before
		p.Until("both saves have been replaced", func() bool {
			before = saved(t, store)
			return before[0] > last[0] && before[1] > last[1]
		})
		// Chooses the point of the save at which it dies.
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		target := cmd.Process.Pid
		if life%2 == 1 {
			target = -target // the game too, in the same instant
		}
		if err := syscall.Kill(target, syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
		p.Wait()
		after := saved(t, store)
		if after[0] < before[0] || after[1] < before[1] {
			t.Fatalf("kill %d left editions %v, though %v had been saved", life, after, before)
		}
		before = after
	}
}
