package build

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/golist"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// sources finds the program's editable sources, and hashes the game's own into an
// id that is the same on every platform, whatever the line ends.
func (t Target) sources(ctx context.Context) (_ *Program, id string, err error) {
	args := slices.Concat([]string{"list", "-e", "-deps", golist.Fields}, t.Flags, []string{"."})
	listing, err := t.goTool(ctx, args...)
	if err != nil {
		return nil, "", err
	}
	packages, err := golist.Decode(listing)
	if err != nil {
		return nil, "", err
	}
	if len(packages) == 0 {
		return nil, "", fault.New("build-failed", "go list finds no package in %s", t.Dir)
	}
	if name := packages[len(packages)-1].Name; name != "main" && name != "" { // the package itself comes last
		return nil, "", fault.New("build-not-main", "%s holds package %s, which is no program", t.Dir, name).
			Fix("name the folder of a main package")
	}

	program := Program{listing: listing}
	var own []string
	for _, p := range packages {
		if !p.Editable() {
			continue
		}
		files := filesOf(p)
		program.Folders = append(program.Folders, p.Dir)
		program.Files = append(program.Files, p.Module.GoMod)
		program.Files = append(program.Files, files...)
		if !strings.HasPrefix(p.ImportPath, engine+"/plugins") && !strings.HasPrefix(p.ImportPath, engine+"/internal") {
			own = append(own, files...)
		}
	}
	program.Files = slices.Compact(slices.Sorted(slices.Values(program.Files)))
	program.State = stateOf(program.Files, program.Folders) // before the build, so that an edit during it is seen
	return &program, idOf(own), nil
}

// filesOf returns the paths of a package's files for every platform, without its tests.
func filesOf(p golist.Package) (paths []string) {
	for _, name := range slices.Concat(p.GoFiles, p.IgnoredGoFiles, p.CgoFiles, p.CFiles, p.EmbedFiles) {
		if !strings.HasSuffix(name, "_test.go") {
			paths = append(paths, filepath.Join(p.Dir, name))
		}
	}
	return paths
}

func idOf(files []string) string {
	var sum uint64
	for _, file := range files {
		text, _ := os.ReadFile(file) // the build says why not
		sum += xxh3.Hash(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	}
	return fmt.Sprintf("%016x", sum)
}

// stateOf hashes the sizes and times of files, and the names of the Go files in folders.
func stateOf(files, folders []string) uint64 {
	h := xxh3.New()
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			fmt.Fprintln(h, file, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder)
		for _, e := range entries {
			if golist.IsSource(e.Name()) {
				fmt.Fprintln(h, e.Name())
			}
		}
	}
	return h.Sum64()
}
