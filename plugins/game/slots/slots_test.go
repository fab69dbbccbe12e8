package slots_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/slots"
)

type menu struct {
	*gametest.Run
	saves *slots.Module
	heard []string // whether each save was listed when its event came
}

// renderer draws a picture that says what was asked for.
var renderer = plugins.NewMethod("capture", "", func(_ context.Context, asked request) (any, error) {
	if !asked.NoUI {
		return map[string][]byte{"png": []byte("a menu")}, nil
	}
	return map[string][]byte{"png": fmt.Appendf(nil, "picture{%d %d}", asked.Width, asked.Height)}, nil
})

type request struct {
	Width, Height int
	NoUI          bool
}

func start(t *testing.T, store, name string, methods ...plugins.Method) *menu {
	m := new(menu)
	m.Run = gametest.New(t, func(g *game.Game) {
		m.saves = slots.Use(g)
		saved := game.Event[game.WorldSaved](g)
		g.Late("listen", func(t *game.Tick) {
			for event := range saved.All() {
				_, listed := m.saves.Find(t, event.Name.In(t))
				m.heard = append(m.heard, fmt.Sprint(event.Name.In(t), " ", listed))
			}
		})
	}, gametest.Options{Settings: plugins.Settings{Game: name, Store: store}, Methods: methods})
	return m
}

func (m *menu) play() {
	m.Step(59)
	m.Do(func(t *game.Tick) { m.saves.Save(t, "mill", "The Old Mill") })
	m.Step(60)
	m.Do(func(t *game.Tick) { t.SaveWorld("auto") })
	m.Step(2)
}

func (m *menu) list() string {
	var lines []string
	m.Do(func(t *game.Tick) {
		for _, slot := range m.saves.All(t) {
			picture, _ := fs.ReadFile(m.Files(), t.AssetPath(uint64(slot.Thumbnail)))
			if bytes.HasPrefix(picture, []byte("\x89PNG")) {
				picture = []byte("grey")
			}
			code, _, _ := strings.Cut(slot.Error.In(t), ":")
			when := m.saves.Time(t, slot).Format(time.DateTime)
			lines = append(lines, fmt.Sprintf("%s|%s|%s|%.1f|%s|%s", slot.Name.In(t), slot.Title.In(t), when,
				slot.Seconds, picture, code))
		}
	})
	return strings.Join(lines, "\n")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is\n%v\nwant\n%v", what, got, want)
	}
}

const (
	auto = "auto||2026-01-01 00:00:02|2.0|picture{256 144}|"
	mill = "mill|The Old Mill|2026-01-01 00:00:01|1.0|picture{256 144}|"
)

func TestSavesAreListedInThisRunAndTheNext(t *testing.T) {
	store := filepath.Join(t.TempDir(), "store.json")
	first := start(t, store, "quest", renderer)
	first.play()
	equal(t, "the list", first.list(), auto+"\n"+mill)
	equal(t, "what events saw", fmt.Sprint(first.heard), "[mill true auto true]")

	second := start(t, store, "quest")
	equal(t, "the next run's list", second.list(), auto+"\n"+mill)
	second.Do(func(t *game.Tick) { t.LoadWorld("mill") })
	second.Do(func(tick *game.Tick) { equal(t, "the game time loaded", float32(tick.Seconds()), 1) })
	equal(t, "the list after a load", second.list(), auto+"\n"+mill)

	second.Do(func(t *game.Tick) { second.saves.Delete(t, "auto") })
	before := second.Snapshot()
	if err := second.Try(plugins.Step{Again: true}); err != nil {
		t.Fatal(err)
	}
	equal(t, "the saves after a tick that ran again", start(t, store, "quest").list(), auto+"\n"+mill)
	second.Restore(before)
	second.Step(1)
	equal(t, "the list after deleting", second.list(), mill)
	equal(t, "the saves after deleting", start(t, store, "quest").list(), mill)
	equal(t, "the logs", first.Log()+second.Log(), "")
}

func TestTheHashIsTheSameWithoutARenderer(t *testing.T) {
	with := start(t, filepath.Join(t.TempDir(), "store.json"), "quest", renderer)
	without := start(t, filepath.Join(t.TempDir(), "store.json"), "quest")
	with.play()
	without.play()
	equal(t, "the hash", without.Hash(), with.Hash())
	equal(t, "the list", without.list(), strings.ReplaceAll(auto+"\n"+mill, "picture{256 144}", "grey"))
}

func TestSavesThatWillNotLoadAreListedWithTheReason(t *testing.T) {
	store := filepath.Join(t.TempDir(), "store.json")
	start(t, store, "other").play()
	released, err := os.ReadFile("../testdata/saves/format1.ogsave")
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"auto.ogsave": []byte("ogkernel save 2\nPK"), "old.ogsave": released, "notes.txt": nil, "a b.ogsave": nil,
	} {
		if err := os.WriteFile(filepath.Join(store+".saves", name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	equal(t, "the list", start(t, store, "quest").list(), `mill|The Old Mill|2026-01-01 00:00:01|1.0|grey|save-foreign
auto||1970-01-01 00:00:00|0.0|grey|save-corrupt
old||1970-01-01 00:00:00|0.0|grey|`)
}
