// Package docs_test holds the manual to the code: its snippets compile, and api.txt lists what is exported.
package docs_test

import (
	"errors"
	"go/types"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/ogkernel/ogkernel/configs"
)

const module = "github.com/ogkernel/ogkernel/"

// standardPackages are those that a snippet may use without importing them.
var standardPackages = []string{
	"bytes", "cmp", "context", "encoding/json", "errors", "fmt", "image", "image/color", "io", "io/fs", "log", "maps",
	"math", "os", "slices", "strconv", "strings", "sync", "testing", "testing/fstest", "time",
}

// importable returns the types of standardPackages, and of every package of the engine that a user can import.
func importable(t *testing.T) []*types.Package {
	t.Helper()
	loaded, err := loadOnce()
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

var loadOnce = sync.OnceValues(func() ([]*types.Package, error) {
	config := &packages.Config{
		Mode: packages.NeedName | packages.NeedFiles,
		Dir:  "..",
		// With the flags of every other build, the build cache has each package already.
		BuildFlags: []string{"-buildvcs=false", "-gcflags=all=" + configs.Deterministic},
	}
	all, err := packages.Load(config, "./...")
	if err != nil {
		return nil, err
	}
	paths := slices.Clone(standardPackages)
	for _, p := range all {
		if p.Name != "main" && len(p.GoFiles) > 0 && !isInternal(p.PkgPath) {
			paths = append(paths, p.PkgPath)
		}
	}

	config.Mode = packages.NeedName | packages.NeedTypes
	loaded, err := packages.Load(config, paths...)
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("the packages do not compile")
	}
	var found []*types.Package
	for _, p := range loaded {
		found = append(found, p.Types)
	}
	slices.SortFunc(found, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return found, nil
})

// unpromised are the folders that Go must let a game import, because the engine's tools build them into games, but
// that no author imports.
var unpromised = []string{"kernel/linked/", "plugins/cmd/", "probe-plugin/explorer/"}

func isInternal(path string) bool {
	holds := func(folder string) bool { return strings.HasPrefix(path+"/", module+folder) }
	return strings.Contains(path+"/", "/internal/") || slices.ContainsFunc(unpromised, holds)
}

func isOurs(p *types.Package) bool { return p != nil && strings.HasPrefix(p.Path(), module) }

func inGameSDK(p *types.Package) bool { return strings.HasPrefix(p.Path(), module+"plugins/game") }
