package bundle

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|credits)([-._].*)?$`)

// sdlNotice stands for SDL where no package of the system has its licence, which asks for no text in a program.
const sdlNotice = "This game uses SDL 2, by Sam Lantinga and others, under the zlib licence: https://www.libsdl.org\n"

// addLicences copies the licences of the game, the engine, Go, every Go module in
// the bundle's programs, and the shared libraries.
func (j *Job) addLicences(ctx context.Context, libraries []string) error {
	out, _ := exec.CommandContext(ctx, "go", "env", "GOROOT", "GOMODCACHE").Output()
	goRoot, cache, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	folders := map[string]string{
		"game":     j.Manifest.Dir,
		"ogkernel": filepath.Dir(j.Engine),
		"go":       strings.TrimSpace(goRoot),
	}
	for _, program := range j.programs {
		for _, dep := range modulesOf(program) {
			path, err := module.EscapePath(dep.Path)
			if err == nil && strings.HasPrefix(dep.Version, "v") && dep.Replace == nil {
				folders[dep.Path] = filepath.Join(cache, path+"@"+dep.Version)
				if _, err := os.Stat(folders[dep.Path]); err != nil { // an engine that came built
					_ = exec.CommandContext(ctx, "go", "mod", "download", dep.Path+"@"+dep.Version).Run()
				}
			}
		}
	}
	var faults []error
	for name, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			fmt.Fprintf(j.Progress, "add the licence of %s yourself: %v\n", name, err)
		}
		for _, e := range entries {
			if licenceFile.MatchString(e.Name()) && filepath.Ext(e.Name()) != ".go" {
				to := filepath.Join("licences", name, e.Name())
				faults = append(faults, j.copy(filepath.Join(folder, e.Name()), to))
			}
		}
	}
	if j.sdlSlots != nil && !j.linux() {
		faults = append(faults, j.write("licences/lib/SDL2.txt", []byte(sdlNotice), 0o644))
		libraries = slices.DeleteFunc(libraries, func(path string) bool { return filepath.Base(path) == sdlDLL })
	}
	faults = append(faults, j.addLibraryLicences(ctx, libraries))
	return errors.Join(faults...)
}

// wasmBuildInfo matches what the linker writes of a program's modules, which package buildinfo cannot find in
// WebAssembly.
var wasmBuildInfo = regexp.MustCompile(`^(?:(?:dep|=>)\t.*\n)+`)

// modulesOf lists the modules in a program, of which there are none unless it is in Go.
func modulesOf(program string) []*debug.Module {
	info, err := buildinfo.ReadFile(program)
	if filepath.Ext(program) == ".wasm" {
		data, _ := os.ReadFile(program) // it has just been built
		lines := data[bytes.Index(data, []byte("\ndep\t"))+1:]
		info, err = debug.ParseBuildInfo(string(wasmBuildInfo.Find(lines)))
	}
	if err != nil {
		return nil
	}
	return info.Deps
}

// addLibraryLicences takes them from the system's packages, where dpkg knows those.
func (j *Job) addLibraryLicences(ctx context.Context, libraries []string) error {
	if len(libraries) == 0 {
		return nil
	}
	args := []string{"-S"}
	for _, library := range libraries {
		args = append(args, "*/"+filepath.Base(library))
	}
	owners, _ := exec.CommandContext(ctx, "dpkg", args...).Output()
	for _, library := range libraries {
		line := regexp.MustCompile(`(?m)^([^:\s]+)\S*: .*/` + regexp.QuoteMeta(filepath.Base(library)) + `$`)
		owner := line.FindStringSubmatch(string(owners))
		if owner == nil || j.copy("/usr/share/doc/"+owner[1]+"/copyright", "licences/lib/"+owner[1]+".txt") != nil {
			fmt.Fprintf(j.Progress, "add the licence of %s yourself: no package here has it\n", library)
		}
	}
	return ctx.Err()
}
