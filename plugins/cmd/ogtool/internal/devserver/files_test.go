package devserver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestAPageGetsOnlyTheFilesOfItsRun(t *testing.T) {
	home := t.TempDir()
	in := func(name string) string { return filepath.Join(home, name) }
	m := manifest{Path: in("game/game.toml"), Dir: in("game")}
	m.Game.Assets, m.Run.Out, m.Run.Store = in("game/assets"), in("out"), in("store.json")
	f := newFiles(m)
	defer f.closeAll()
	const write = 0o1 | 0o100
	for _, c := range []struct {
		operation, name string
		flags           int
		allowed         bool
	}{
		{"open", "game/game.toml", 0, true},
		{"open", "game/assets/a.png", 0, true},
		{"open", "out/a.wav", write, true},
		{"open", "store.json", write, true},
		{"open", "store.json.saves/a.ogsave", write, true},
		{"stat", "game", 0, true},
		{"open", "game/main.go", 0, false},
		{"open", "game/assets/../main.go", 0, false},
		{"open", "game/assets/a.png", write, false},
		{"open", "diary.txt", 0, false},
		{"stat", "diary.txt", 0, false},
		{"remove", "game/game.toml", 0, false},
		{"list", ".", 0, false},
	} {
		if err := os.MkdirAll(filepath.Dir(in(c.name)), 0o777); err != nil {
			t.Fatal(err)
		}
		_, err := f.do(c.operation, fileRequest{Path: pagePath(home) + "/" + c.name, Flags: c.flags, Mode: 0o666})
		if errors.Is(err, fs.ErrPermission) == c.allowed {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}
