package platform

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

func inNewStore(t *testing.T) plugins.Settings {
	return plugins.Settings{Store: filepath.Join(t.TempDir(), "store.json")}
}

func mustLaunch[T any](t *testing.T, s plugins.Settings) (*gametest.Run, Stored[T]) {
	t.Helper()
	run, stored, err := launch[T](t, s)
	if err != nil {
		t.Fatal(err)
	}
	return run, stored
}

func TestValuesThatDumpsCannotWriteComeBack(t *testing.T) {
	type odd struct {
		Bytes   game.Text
		Friend  game.Entity
		Picture asset.Image
		Mood    int8      `og:"enum=calm|angry"`
		Far     game.Vec2 `og:"min=0,max=1"`
		Secret  int32     `og:"unsaved,default=3"`
	}
	s := inNewStore(t)
	run, stored := mustLaunch[odd](t, s)
	var want odd
	run.Do(func(t *game.Tick) {
		want = odd{t.Text("\xff\x00a"), t.Spawn(t.Named("friend")), 12345, -5, game.V2(float32(math.Inf(-1)), 9), 8}
		*stored.Get() = want
		stored.Save(t)
	})
	want.Secret = 3
	run, stored = mustLaunch[odd](t, s)
	if got := *stored.Read(); got != want || got.Bytes.In(run.World) != "\xff\x00a" || run.Log() != "" {
		t.Errorf("got %+v, want %+v; log: %s", got, want, run.Log())
	}
}

func TestAStoreThatLostAFieldIsBackedUp(t *testing.T) {
	type later struct {
		Level game.Text
		Hero  game.Text
	}
	s := inNewStore(t)
	play(t, s)
	before, _ := os.ReadFile(s.Store)
	run, stored := mustLaunch[later](t, s)
	run.Do(stored.Save)
	run.Do(stored.Save)
	if !strings.Contains(run.Log(), "save.level was 4") || stored.Read().Hero.In(run.World) != "Zoë" {
		t.Errorf("it holds %+v; log: %s", stored.Read(), run.Log())
	}
	if backup, _ := os.ReadFile(s.Store + ".bak"); string(backup) != string(before) {
		t.Errorf("the backup holds %s, want %s", backup, before)
	}
}

func TestAFailedWriteIsAnEventAndIsTriedAgain(t *testing.T) {
	type huge struct{ Numbers game.List[int64] }
	type other struct{ N int32 }
	dir := t.TempDir()
	s := plugins.Settings{Store: filepath.Join(dir, "link", "store.json")}
	if err := os.Symlink(filepath.Join(dir, "disk"), filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	var small Stored[progress]
	var second Stored[other]
	var large Stored[huge]
	var heard []string
	run := gametest.New(t, func(g *game.Game) {
		small, second, large = Store[progress](g, "save"), Store[other](g, "other"), Store[huge](g, "huge")
		failed := game.Event[StoreFailed](g)
		g.Late("listen", func(t *game.Tick) {
			for event := range failed.All() {
				_, code, _ := strings.Cut(event.Error.In(t), ": store-")
				heard = append(heard, event.Key.In(t)+" "+code[:9])
			}
		})
	}, gametest.Options{Settings: s})
	run.Do(func(t *game.Tick) {
		small.Get().Level = 4
		small.Save(t)
	})
	run.Step(3)
	if err := os.Mkdir(filepath.Join(dir, "disk"), 0o777); err != nil {
		t.Fatal(err)
	}
	run.Do(func(t *game.Tick) {
		large.Get().Numbers.Resize(t, maxFileBytes/2)
		large.Save(t)
		second.Save(t)
	})
	run.Step(3)
	if got := strings.Join(heard, ", "); got != "save unwritten, huge too-large" {
		t.Errorf("the game heard: %s", got)
	}
	if _, stored := mustLaunch[progress](t, s); stored.Read().Level != 4 {
		t.Errorf("once the disk is back, the store holds %+v", stored.Read())
	}
}

func TestCopiesOfAGameKeepEachOthersKeys(t *testing.T) {
	type counter struct{ N int32 }
	const rounds = 15
	s, keys := inNewStore(t), []string{"a", "b", "c"}
	start := func(key string) (*gametest.Run, Stored[counter]) {
		var stored Stored[counter]
		run := gametest.New(t, func(g *game.Game) {
			stored = Store[counter](g, key)
		}, gametest.Options{Settings: s, Memory: 1 << 20})
		return run, stored
	}
	var copies sync.WaitGroup
	for _, key := range keys {
		copies.Go(func() {
			for range rounds {
				run, stored := start(key)
				run.Do(func(t *game.Tick) {
					stored.Get().N++
					stored.Save(t)
				})
			}
		})
	}
	copies.Wait()
	for _, key := range keys {
		if _, stored := start(key); stored.Read().N != rounds {
			t.Errorf("%s counted %d of %d", key, stored.Read().N, rounds)
		}
	}
}

// FuzzStored checks that any JSON leaves a value that is then stored and read back without loss.
func FuzzStored(f *testing.F) {
	type everything struct {
		Progress [2]progress
		Nested   game.List[game.List[uint8]]
		At       game.Vec2
		Friend   game.Entity
		Picture  asset.Image
		Mood     uint8 `og:"enum=calm|angry,was=temper"`
	}
	f.Add([]byte(`{"progress":[{"level":1e99,"hero":{"base64":"/w=="},"times":["NaN"]}],"nested":[[1,-1],{}]}`))
	f.Add([]byte(`{"at":[1,2,3],"friend":"#1.1","picture":{"id":7},"temper":"angry"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		w := world.New()
		typ := world.TypeOf(world.RegisterResource[everything](w, world.Local))
		if err := w.Format(make([]byte, 1<<20)); err != nil {
			t.Fatal(err)
		}
		first, second := world.Reflect(w).Resource(typ), world.Reflect(w).Draft(typ)
		if _, err := first.SetStored("", data); err != nil {
			return
		}
		losses, err := second.SetStored("", first.AppendStored(nil))
		if err == nil && (losses != nil || !first.Equal(second)) {
			t.Fatalf("%s came back as %s, losing %q", first, second, losses)
		}
	})
}
