package game_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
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

type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) { return i[path], nil }

func TestTheManualsCodeCompiles(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "testing", ".", "./gametest", "../input")
	must(t, err)
	source, imports := "package manual\n", importer{}
	for _, p := range loaded {
		source, imports[p.PkgPath] = source+"import "+strconv.Quote(p.PkgPath)+"\n", p.Types
	}
	source += "func _(g *game.Game, t *game.Tick) {\n" + snippets(t, "games.md", "go") + snippets(t, "scenes.md", "go") + "}"
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "manual.go", source, 0)
	must(t, err)
	config := types.Config{Importer: imports, Error: func(err error) {
		if !strings.Contains(err.Error(), "declared and not used") {
			t.Error(err)
		}
	}}
	_, _ = config.Check("manual", positions, []*ast.File{file}, nil)
}

func TestTheManualsSceneLoads(t *testing.T) {
	run := gametest.New(t, jumper, inScene(files("main.toml", snippets(t, "scenes.md", "toml"), "prefabs/knight.toml", riderPrefab)))
	equal(t, "the entities", names(run), "camera guard guard/horse player")
	run.Do(func(tick *game.Tick) { equal(t, "the camera's height", tick.Eye().Height, 18) })
}
