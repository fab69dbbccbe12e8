package platform

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

type progress struct {
	Level  int32
	Volume float32 `og:"default=0.5"`
	Hero   game.Text
	Times  game.List[float32]
}

// sequel is progress as a later version of the game has it.
type sequel struct {
	Stage  int32   `og:"was=level"`
	Volume float32 `og:"max=0.6,default=0.1"`
	Lives  int32   `og:"default=3"`
}

func launch[T any](t *testing.T, s plugins.Settings) (run *gametest.Run, stored Stored[T], err error) {
	run, err = gametest.Start(t, func(g *game.Game) { stored = Store[T](g, "save") }, gametest.Options{Settings: s})
	return run, stored, err
}

func play(t *testing.T, s plugins.Settings) {
	run, stored, err := launch[progress](t, s)
	if err != nil {
		t.Fatal(err)
	}
	run.Do(func(t *game.Tick) {
		*stored.Get() = progress{Level: 4, Volume: 0.75, Hero: t.Text("Zoë")}
		stored.Get().Times.Append(t, 1.5, 2.5)
		stored.Save(t)
		stored.Get().Level = 5 // after the save
	})
}

func TestASaveOutlastsTheRunAndTheVersion(t *testing.T) {
	s := plugins.Settings{Store: filepath.Join(t.TempDir(), "new folder", "store.json")}
	play(t, s)

	run, next, _ := launch[sequel](t, s)
	if got, want := *next.Read(), (sequel{4, 0.75, 3}); got != want || run.Log() != "" {
		t.Errorf("the sequel starts with %+v, want %+v and no warning; log: %s", got, want, run.Log())
	}
	run.Do(next.Save)

	run, first, _ := launch[progress](t, s)
	if p := first.Read(); p.Level != 4 || p.Hero.In(run.World) != "Zoë" || p.Times.Items(run.World)[1] != 2.5 {
		t.Errorf("after the sequel's save, the first game reads %s",
			world.Reflect(run.World).Resource(world.TypeOf(first)))
	}
}

// The file is as a released game stored it. Never change it.
func TestFormat1Store(t *testing.T) {
	run, stored, err := launch[progress](t, plugins.Settings{Store: filepath.Join("testdata", "format1.json")})
	if err != nil {
		t.Fatal(err)
	}
	got := world.Reflect(run.World).Resource(world.TypeOf(stored)).String()
	if got != `{"level":4,"volume":0.75,"hero":"Zoë","times":[1.5,2.5]}` {
		t.Errorf("it holds %s", got)
	}
}

func TestOnlyALiveRunUsesTheConfigFolder(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	for _, c := range []struct {
		live  bool
		level int32
	}{{false, 0}, {true, 4}} {
		s := plugins.Settings{Game: "a/b", Live: c.live}
		play(t, s)
		if _, stored, _ := launch[progress](t, s); stored.Read().Level != c.level {
			t.Errorf("live %v: level %d, want %d", c.live, stored.Read().Level, c.level)
		}
	}
}

func TestABadStoreIsRefusedAndKept(t *testing.T) {
	s := plugins.Settings{Store: filepath.Join(t.TempDir(), "store.json")}
	for text, code := range map[string]string{
		"\ufeff{\"version\": 1,\r\n\"values\": {}}": "",
		"":                          "",
		`{"version":1,"values":{"`:  "store-damaged",
		`{"other":true}`:            "store-damaged",
		`{"version":2,"values":[]}`: "store-version",
	} {
		if err := os.WriteFile(s.Store, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, _, err := launch[progress](t, s); fault.Code(err) != code {
			t.Errorf("%q: got %v, want %q", text, err, code)
		}
		if code == "" {
			continue
		}
		_ = os.Remove(s.Store)
		run, stored, _ := launch[progress](t, s)
		_ = os.WriteFile(s.Store, []byte(text), 0o666) // while the game runs
		run.Do(stored.Save)
		if after, _ := os.ReadFile(s.Store); string(after) != text || !strings.Contains(run.Log(), code) {
			t.Errorf("%q was overwritten with %q", text, after)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"version":1,"values":{"a":{"b":1}}}`))
	f.Add([]byte(`{"version":1,"values":null}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if stored, err := decode("store.json", data); (stored == nil) == (fault.Code(err) == "") {
			t.Fatalf("got %v and %v", stored, err)
		}
	})
}

func TestClockMovesWithTheTicks(t *testing.T) {
	for want, clock := range map[string]*int64{
		"2026-01-01T00:00:01.5Z": nil, "1970-01-01T00:00:02.5Z": new(int64(1000)),
	} {
		var c *Clock
		run := gametest.New(t, func(g *game.Game) {
			c = UseClock(g)
		}, gametest.Options{Settings: plugins.Settings{Clock: clock}})
		run.Step(90)
		run.Do(func(tick *game.Tick) {
			if got := c.Now(tick).Format(time.RFC3339Nano); got != want {
				t.Errorf("after 90 ticks it is %s, want %s", got, want)
			}
		})
	}
}

func TestALiveClockFollowsTheSystem(t *testing.T) {
	var c *Clock
	run := gametest.New(t, func(g *game.Game) {
		c = UseClock(g)
	}, gametest.Options{Settings: plugins.Settings{Live: true}})
	run.Step(60 * 600) // ten minutes of ticks in a moment
	run.Do(func(tick *game.Tick) {
		if off := time.Since(c.Now(tick)).Abs(); off > time.Minute {
			t.Errorf("the clock is %s out", off)
		}
	})
}
