package game_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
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

// ofTheReader matches what a snippet leaves to its reader: a variable or type of their own, or a use for a result.
var ofTheReader = regexp.MustCompile(`declared and not used|imported and not used|undefined: \w+$`)

func TestTheManualsCodeCompiles(t *testing.T) {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes}
	info, _ := debug.ReadBuildInfo()
	for _, setting := range info.Settings {
		if setting.Key == "-gcflags" { // with this test's own, the build cache has every package already
			config.BuildFlags = []string{"-gcflags=" + setting.Value}
		}
	}
	loaded, err := packages.Load(config, "testing", "./...", "../input", "../scene")
	must(t, err)
	header, imports := "package manual\n", importer{}
	for _, p := range loaded {
		if !strings.Contains(p.PkgPath, "/internal/") {
			header, imports[p.PkgPath] = header+"import "+strconv.Quote(p.PkgPath)+"\n", p.Types
		}
	}
	for pages := range strings.FieldsSeq(`games+scenes animation-graphs cameras collision3d flipbooks particles paths physics
		platform rigs2d tilemaps timelines tweens ui video`) {
		source := header + "func _(g *game.Game, t *game.Tick) {\n"
		for page := range strings.SplitSeq(pages, "+") {
			source += snippets(t, page+".md", "go")
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, pages, source+"}", 0)
		must(t, err)
		checker := types.Config{Importer: imports, Error: func(err error) {
			if !ofTheReader.MatchString(err.Error()) {
				t.Error(err)
			}
		}}
		_, _ = checker.Check("manual", positions, []*ast.File{file}, nil)
	}
}

func TestTheManualsSceneLoads(t *testing.T) {
	run := gametest.New(t, jumper, inScene(files("main.toml", snippets(t, "scenes.md", "toml"), "prefabs/knight.toml", riderPrefab)))
	equal(t, "the entities", names(run), "camera guard guard/horse player")
	run.Do(func(tick *game.Tick) { equal(t, "the camera's height", tick.Eye().Height, 18) })
}
