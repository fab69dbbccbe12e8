package docs_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var (
	manualRoot = flag.String("manual", "..", "the checkout whose manual is compiled, such as an earlier release's")
	givenFile  = flag.String("given", "testdata/given.txtar", "what that manual's snippets leave to the reader")
)

// pagePatterns match every page that may hold Go code for users.
var pagePatterns = []string{"README.md", "docs/*.md", "examples/*/README.md", "plugins/cmd/ogtool/internal/*/*.md"}

// TestTheManualsCodeCompiles type-checks every Go block of the manual. A snippet stays short because it needs no
// imports, may use g and t and the names of the page's earlier snippets, and finds the reader's own variables and
// types in testdata/given.txtar. Any other unknown name is an error.
func TestTheManualsCodeCompiles(t *testing.T) {
	t.Parallel()
	packages := importable(t)
	archive, err := txtar.ParseFile(*givenFile)
	if err != nil {
		t.Fatal(err)
	}
	given := map[string]string{}
	for _, file := range archive.Files {
		given[file.Name] = string(file.Data)
	}

	compiled := 0
	for _, pattern := range pagePatterns {
		paths, err := filepath.Glob(filepath.Join(*manualRoot, pattern))
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			name, _ := filepath.Rel(*manualRoot, path)
			name = filepath.ToSlash(name)
			snippets := snippetsOf(name, string(text))
			compiled += len(snippets)
			for _, err := range compile(snippets, given[name], packages) {
				t.Error(err)
			}
		}
	}
	if compiled == 0 {
		t.Error("the manual has no Go blocks")
	}
}

func TestAWrongSnippetIsFoundByItsLine(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]string{
		"t.Despawn(hero)":              "",
		"t.Despawn(herox)":             "page.md:7: undefined: herox",
		"t.Despawn(coin)":              "",
		"tween.Towards(t, hero)":       "page.md:7: undefined: tween.Towards",
		"twen.Use(g)":                  "page.md:7: undefined: twen",
		"t.Despawn(hero.Position)":     "page.md:7: hero.Position undefined",
		"t.Despawn(hero, coin":         "page.md:7: missing ','",
		"func main() { game.Main(7) }": "page.md:7: int does not satisfy",
	} {
		page := "Text.\n```go\ncoin := t.Spawn()\n```\nMore.\n```go\n" + code + "\n```\n"
		errs := compile(snippetsOf("page.md", page), "var hero game.Entity", importable(t))
		if got := fmt.Sprint(errs); (len(errs) == 0) != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %q", code, got, want)
		}
	}
}

// snippet is one Go block, split into what belongs at the top of a file and what belongs in a function.
type snippet struct{ declarations, statements string }

var (
	goBlock     = regexp.MustCompile("(?ms)^ *```go\n(.*?)^ *```")
	elision     = regexp.MustCompile(`(?m)^\s*\.\.\.$|(\{) \.\.\. (\})`)
	function    = regexp.MustCompile(`(?m)^func `)
	declaration = regexp.MustCompile(`^(package|import|func|type|var|const) `)
	continued   = regexp.MustCompile(`^([\t\n })]|//)`)
)

func snippetsOf(page, text string) []snippet {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	var snippets []snippet
	for _, match := range goBlock.FindAllStringSubmatchIndex(text, -1) {
		code := text[match[2]:match[3]]
		number := strings.Count(text[:match[2]], "\n")
		hasFunction := function.MatchString(code)
		var s snippet
		into := &s.statements
		for line := range strings.Lines(code) {
			number++
			switch {
			case hasFunction && declaration.MatchString(line):
				into = &s.declarations
			case !continued.MatchString(line):
				into = &s.statements
			}
			if !strings.HasPrefix(line, "package ") {
				*into += fmt.Sprintf("/*line %s:%d*/%s", page, number, elision.ReplaceAllString(line, "$1$2"))
			}
		}
		snippets = append(snippets, s)
	}
	return snippets
}

// compile checks a page's snippets. One that declares a function stands alone. The others are one body, in which
// each opens a block of its own, so that it may declare a name again.
func compile(snippets []snippet, given string, packages []*types.Package) []error {
	const open = "\nfunc _(g *game.Game, t *game.Tick) {\n"
	given = "\n//line " + *givenFile + ":1\n" + given
	var errs []error
	var body, closing string
	for _, s := range snippets {
		if s.declarations != "" {
			errs = append(errs, typeCheck(s.declarations+given+open+s.statements+"}", packages)...)
			continue
		}
		body += "{\n" + s.statements
		closing += "}"
	}
	return append(errs, typeCheck(given+open+body+closing+"}", packages)...)
}

// unused is the one mistake that a snippet may make: it shows how to get a value, and stops there.
var unused = regexp.MustCompile(`^declared and not used|imported and not used$`)

// importsFor returns an import of each package that some source seems to use, and does not import.
func importsFor(source string, packages []*types.Package) (imports string) {
	byName := map[string]string{}
	for _, p := range packages {
		if byName[p.Name()] == "" || inGameSDK(p) {
			byName[p.Name()] = strconv.Quote(p.Path())
		}
	}
	for name, path := range byName {
		uses := regexp.MustCompile(`\b` + name + `\.[A-Z]`)
		if uses.MatchString(source) && !strings.Contains(source, path) {
			imports += "import " + path + "\n"
		}
	}
	return imports
}

// typeCheck compiles the rest of a file.
func typeCheck(source string, packages []*types.Package) (errs []error) {
	header := "package manual\n" + importsFor(source, packages)
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", header+source, 0)
	if err != nil {
		return []error{err}
	}
	config := types.Config{Importer: importer(packages), Error: func(err error) {
		if !unused.MatchString(err.(types.Error).Msg) { //nolint:errorlint // the checker passes no other
			errs = append(errs, err)
		}
	}}
	_, _ = config.Check("manual", positions, []*ast.File{file}, nil) // every error has gone to config.Error
	return errs
}

type importer []*types.Package

func (all importer) Import(path string) (*types.Package, error) {
	i := slices.IndexFunc(all, func(p *types.Package) bool { return p.Path() == path })
	if i < 0 {
		return nil, fmt.Errorf("%s is neither public nor one of standardPackages", path)
	}
	return all[i], nil
}
