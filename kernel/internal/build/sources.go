package build

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/rewrite"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// listed is what `go list` says of a package.
type listed struct {
	Dir, ImportPath, Name                                 string
	GoFiles, IgnoredGoFiles, CgoFiles, CFiles, EmbedFiles []string
	Module                                                *struct {
		GoMod, Version string
		Replace        *struct{ Version string }
	}
}

func (p listed) editable() bool {
	return p.Module != nil && (p.Module.Version == "" || p.Module.Replace != nil && p.Module.Replace.Version == "")
}

// sources finds the program's editable sources, and hashes the game's own into an
// id that is the same on every platform, whatever the line ends.
func (t Target) sources(ctx context.Context) (_ *Program, id string, err error) {
	out, err := t.goTool(ctx, slices.Concat([]string{"list", "-e", "-deps",
		"-json=Name,IgnoredGoFiles,CFiles,EmbedFiles," + rewrite.ListFields}, t.Flags, []string{"."})...)
	if err != nil {
		return nil, "", err
	}
	program := Program{listing: out}
	var own []string
	var p listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p = listed{}
		if decoder.Decode(&p) != nil {
			break
		}
		if !p.editable() {
			continue
		}
		program.Folders = append(program.Folders, p.Dir)
		program.Files = append(program.Files, p.Module.GoMod)
		names := slices.Concat(p.GoFiles, p.IgnoredGoFiles, p.CgoFiles, p.CFiles, p.EmbedFiles)
		slices.Sort(names)
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			program.Files = append(program.Files, filepath.Join(p.Dir, name))
			if !strings.HasPrefix(p.ImportPath, engine+"/plugins") &&
				!strings.HasPrefix(p.ImportPath, engine+"/internal") {
				own = append(own, filepath.Join(p.Dir, name))
			}
		}
	}
	if p.Name != "main" && p.Name != "" { // the package itself comes last
		return nil, "", fault.New("build-not-main", "%s holds package %s, which is no program", t.Dir, p.Name).
			Fix("name the folder of a main package")
	}
	program.Files = slices.Compact(slices.Sorted(slices.Values(program.Files)))
	program.State = stateOf(program.Files, program.Folders) // before the build, so that an edit during it is seen
	var sum uint64
	for _, file := range own {
		text, _ := os.ReadFile(file)
		sum += xxh3.Hash(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	}
	return &program, fmt.Sprintf("%016x", sum), nil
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
			if IsSource(e.Name()) {
				fmt.Fprintln(h, e.Name())
			}
		}
	}
	return h.Sum64()
}

// IsSource reports whether a file of that name is compiled into its folder's package.
func IsSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_'
}
