package docs_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// recipe is a section of recipes.md.
type recipe struct {
	title, setup string
	scripts      []string // each is a launch
	files        []block
}

func readRecipes(t *testing.T) (recipes []recipe) {
	for _, section := range strings.Split(readFile(t, "recipes.md"), "\n## ")[1:] {
		var r recipe
		r.title, _, _ = strings.Cut(section, "\n")
		for _, b := range blocksOf(section) {
			switch b.language {
			case "go":
				r.setup = b.text
			case "script":
				r.scripts = append(r.scripts, b.text)
			default:
				r.files = append(r.files, b)
			}
		}
		if r.setup == "" || r.scripts == nil {
			t.Errorf("%q needs code and a script", r.title)
		}
		recipes = append(recipes, r)
	}
	return recipes
}

// buildKitchen makes the project that the page describes. Since linking is slow, its one program holds every recipe,
// and plays the one that its first argument names.
func buildKitchen(t *testing.T, recipes []recipe) (manifest, program string) {
	dir := t.TempDir()
	if r := plugintest.Run(t, "new", dir, "--template", "top-down"); r.Status != 0 {
		t.Fatal(r)
	}
	source := "func main() { game.Main(recipes[os.Args[1]]) }\n\nvar recipes = map[string]func(*game.Game){\n"
	for _, r := range recipes {
		source += fmt.Sprintf("%q: func(g *game.Game) {\n%s},\n", r.title, r.setup)
		for _, b := range r.files {
			writeFile(t, b.text, dir, b.file())
		}
	}
	writeFile(t, "package main\n"+importsFor(source, importable(t))+source+"}\n", dir, "main.go")
	manifest = filepath.Join(dir, "game.toml")
	writeFile(t, "", manifest)
	if r := plugintest.Run(t, "vet", "--config", manifest); r.Status != 0 {
		t.Error(r)
	}
	built := plugintest.Run(t, "build", "--config", manifest)
	if built.Status != 0 {
		t.Fatal(built)
	}
	return manifest, strings.TrimSpace(built.Stdout)
}

func TestEachRecipePassesItsScript(t *testing.T) {
	t.Parallel()
	recipes := readRecipes(t)
	manifest, program := buildKitchen(t, recipes)
	for _, r := range recipes {
		t.Run(r.title, func(t *testing.T) {
			out := t.TempDir()
			for _, script := range r.scripts {
				result := plugintest.Play(t, manifest, "--no-render", "--commands", script, "--out", out,
					"--platform-store", filepath.Join(out, "store.json"),
					"--set", fmt.Sprintf("plugins.game={command=%q, args=[%q]}", program, r.title))
				if len(result.Warnings) > 0 {
					t.Error(result.Warnings)
				}
				if strings.Contains(script, "heard.wav") && isSilent(readFile(t, out, "heard.wav")) {
					t.Error("nothing was heard")
				}
			}
		})
	}
}

func isSilent(wav string) bool {
	const header = 44
	return strings.Trim(wav[header:], "\x00") == ""
}
