package kernel

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

const module = "github.com/ogkernel/ogkernel/"

var (
	programs = []string{"render-gl", "audio-sdl", "probe-plugin", "trace-plugin", "net-plugin"}
	folders  = append([]string{"kernel", "plugins", "internal", "configs", "examples", "docs", "bench"}, programs...)
	// core is what the kernel may know: ticks, bytes, schemas and plugins.
	core = []string{"plugins/fault", "configs"}
)

// mayImport says whether a file outside tests may import a package of this module, or "C".
func mayImport(file, path string) bool {
	from, _, _ := strings.Cut(file, "/")
	to, _, _ := strings.Cut(path, "/")
	switch {
	case path == "C":
		return from == "render-gl" || from == "audio-sdl" || from == "bench"
	case from == to:
		return true
	case from == "kernel":
		return slices.Contains(core, path) || to == "internal" && !strings.HasPrefix(path, "internal/asset/")
	case path == "kernel/linked":
		return strings.HasPrefix(file, "plugins/game/gametest/") || strings.HasPrefix(file, "probe-plugin/") ||
			strings.HasPrefix(file, "plugins/cmd/ogtool/")
	case from == "plugins":
		return to == "internal" || path == "configs" && strings.HasPrefix(file, "plugins/cmd/ogtool/")
	case from == "bench" && path == "internal/world": // which it measures against another ECS
		return true
	case from == "internal":
		return to == "plugins"
	case slices.Contains(programs, from):
		return to == "plugins" || to == "internal"
	}
	return from != "configs" && !strings.Contains("/"+path, "/internal")
}

func TestImportsKeepToTheLayout(t *testing.T) {
	if mayImport("kernel/x.go", "plugins/scene") || mayImport("plugins/game/x.go", "C") ||
		mayImport("net-plugin/x.go", "probe-plugin/client") {
		t.Fatal("the rule lets anything through")
	}
	root := os.DirFS("..")
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		switch name := entry.Name(); {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (name[0] == '.' ||
			slices.Contains([]string{"bin", "dist", "out", "node_modules", "testdata"}, name)):
			return fs.SkipDir
		case entry.IsDir() && file != "." && file == name && !slices.Contains(folders, name):
			t.Errorf("%s is not one of the top-level folders", name)
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			parsed, err := parser.ParseFile(token.NewFileSet(), "../"+file, nil, parser.ImportsOnly)
			for _, spec := range parsed.Imports {
				path := strings.Trim(spec.Path.Value, `"`)
				if strings.Contains(path, "go-sdl2") || strings.Contains(path, "go-gl") {
					path = "C"
				}
				if own, ok := strings.CutPrefix(path, module); (ok || path == "C") && !mayImport(file, own) {
					t.Errorf("%s may not import %s", file, spec.Path.Value)
				}
			}
			return err
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Checking types takes a fraction of the time that compiling all the libraries for another system would.
func TestThePureGoProgramsTypeCheckOnOtherSystems(t *testing.T) {
	t.Parallel()
	for _, system := range [][]string{{"GOOS=darwin", "GOARCH=arm64"}, {"GOOS=windows", "GOARCH=amd64"}} {
		config := &packages.Config{
			// Without NeedDeps the libraries would be compiled. Their functions' bodies need no checking.
			Mode:      packages.LoadAllSyntax &^ packages.NeedTypesInfo,
			Dir:       "..",
			Env:       slices.Concat(os.Environ(), system, []string{"CGO_ENABLED=0"}),
			ParseFile: parseOurBodiesOnly,
		}
		loaded, err := packages.Load(config,
			"./kernel/...", "./plugins/...", "./probe-plugin/...", "./net-plugin", "./trace-plugin")
		if err != nil || len(loaded) == 0 {
			t.Fatalf("%v: %v", system, err)
		}
		packages.Visit(loaded, nil, func(p *packages.Package) {
			if strings.HasPrefix(p.PkgPath, module) && len(p.Errors) > 0 {
				t.Errorf("%v: %v", system, p.Errors)
			}
		})
	}
}

func parseOurBodiesOnly(positions *token.FileSet, name string, source []byte) (*ast.File, error) {
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	if err != nil || strings.HasPrefix(name, filepath.Clean(plugintest.Root())+string(filepath.Separator)) {
		return file, err
	}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return file, nil
}
