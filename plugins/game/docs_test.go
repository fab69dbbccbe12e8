package game_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

// snippets returns the fenced blocks of one language in a page of the manual.
func snippets(t *testing.T, page, language string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	must(t, err)
	var all string
	for _, block := range regexp.MustCompile("(?s)```"+language+"\r?\n(.*?)```").FindAllSubmatch(text, -1) {
		all += string(block[1])
	}
	if all == "" {
		t.Fatalf("%s has no %s", page, language)
	}
	return all
}

func TestTheManualsCodeCompiles(t *testing.T) {
	source := `package main
import ("testing"; "github.com/ogkernel/ogkernel/plugins/game"; "github.com/ogkernel/ogkernel/plugins/game/gametest"; "github.com/ogkernel/ogkernel/plugins/input")
func main() {}
func _(g *game.Game, t *game.Tick) {
` + snippets(t, "games.md", "go") + snippets(t, "scenes.md", "go") + "}"
	path, err := filepath.Abs(filepath.Join("testdata", "manual", "main.go"))
	must(t, err)
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadTypes, Overlay: map[string][]byte{path: []byte(source)}}, "file="+path)
	must(t, err)
	if len(loaded) != 1 || loaded[0].Types.Scope().Lookup("main") == nil {
		t.Fatal("the snippets were not checked")
	}
	for _, e := range loaded[0].Errors {
		if e.Kind != packages.ListError && !strings.Contains(e.Msg, "declared and not used") {
			t.Error(e)
		}
	}
}

func TestTheManualsSceneLoads(t *testing.T) {
	run := gametest.New(t, jumper, inScene(files("main.toml", snippets(t, "scenes.md", "toml"), "prefabs/knight.toml", riderPrefab)))
	equal(t, "the entities", names(run), "camera guard guard/horse player")
	run.Do(func(tick *game.Tick) { equal(t, "the camera's height", tick.Eye().Height, 18) })
}
