package bundle

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/goflags"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const mingw = "x86_64-w64-mingw32-gcc"

// enginePrograms gives the package of each of the engine's programs that a bundle may hold.
var enginePrograms = map[string]string{
	"ogkernel": "./kernel/cmd/ogkernel", "render-gl": "./render-gl", "audio-sdl": "./audio-sdl",
	"probe-plugin": "./probe-plugin", "trace-plugin": "./trace-plugin", "net-plugin": "./net-plugin",
}

func needsC(program string) bool { return program == "render-gl" || program == "audio-sdl" }

// canBuild says why this machine cannot make one of the engine's programs, if it cannot.
func (j *Job) canBuild(slot, command string) error {
	platform := j.Manifest.Platform
	if !needsC(command) || platform == host || j.beside(command) != "" {
		return nil
	}
	e := fault.New("bundle-cannot-build", "%s uses SDL2 through cgo, so it cannot be built for %s on this machine (%s)",
		command, platform, host)
	if platform == "windows-amd64" {
		if _, err := exec.LookPath(mingw); err == nil {
			return nil
		}
		return e.Fix("install mingw-w64 (Debian: gcc-mingw-w64-x86-64-win32), which gives %s", mingw)
	}
	return e.Fix("bundle on a %s machine; or name a program built there with [platform.%s.plugins.%s] command; "+
		"or leave it out with --set plugins.%[3]s.enabled=false",
		platform, platform, slot)
}

// beside returns the program that a command names by a path from the manifest, or else "".
func (j *Job) beside(command string) string {
	if !filepath.IsAbs(command) {
		command = filepath.Join(j.Manifest.Dir, command)
	}
	for _, path := range []string{j.executable(command), command} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path
		}
	}
	return ""
}

// addCommand copies the program that a command names, and returns the command for the copy.
func (j *Job) addCommand(ctx context.Context, slot, command string) (string, error) {
	if path := j.beside(command); path != "" {
		if is := platformOf(path); is != "" && is != j.Manifest.Platform {
			return "", fault.New("bundle-platform", "plugin %s: %s is a program for %s", slot, command, is).
				At(j.Manifest.Path, 0).
				Fix("name one for %s under [platform.%[1]s.plugins.%s], or give the slot a build key",
					j.Manifest.Platform, slot)
		}
		to := filepath.ToSlash(filepath.Join(filepath.Dir(command), filepath.Base(path)))
		if !filepath.IsLocal(to) {
			to = j.programPath(filepath.Base(path))
		}
		return to, j.addProgram(path, to)
	}
	if enginePrograms[command] != "" {
		if err := j.canBuild(slot, command); err != nil {
			return "", err
		}
		to := j.programPath(j.executable(command))
		return to, j.addEngineProgram(ctx, command, to)
	}
	if path := filepath.Join(j.Engine, command); platformOf(path) == j.Manifest.Platform {
		to := j.programPath(filepath.Base(path))
		return to, j.addProgram(path, to)
	}
	if filepath.Base(command) != command {
		return "", fault.New("plugin-missing", "plugin %s: there is no program %s", slot, command).
			At(j.Manifest.Path, 0).Fix("build it, or correct the path")
	}
	if !slices.Contains(j.needs, command) { // an interpreter, say, from the player's PATH
		j.needs = append(j.needs, command)
	}
	return command, nil
}

func (j *Job) addProgram(from, to string) error {
	j.programs = append(j.programs, filepath.Join(j.root, to))
	return j.copy(from, to)
}

// addEngineProgram copies one of the engine's programs or, for another platform, builds it from the SDK.
func (j *Job) addEngineProgram(ctx context.Context, program, to string) error {
	platform := j.Manifest.Platform
	windowsKernel := j.windows() && program == "ogkernel"
	if platform == host && !windowsKernel {
		return j.addProgram(filepath.Join(j.Engine, j.executable(program)), to)
	}
	fmt.Fprintln(j.Progress, "building", program, "for", platform)
	path := filepath.Join(j.root, to)
	j.programs = append(j.programs, path)
	system, arch, _ := strings.Cut(platform, "-")
	env := []string{"GOOS=" + system, "GOARCH=" + arch, "GOWORK=off", "CGO_ENABLED=0"}
	link := "-s -w"
	tags := ""
	if needsC(program) {
		extras := j.sdlExtras()
		env = append(env, extras.Env...)
		tags = extras.Tag
	} else if windowsKernel {
		link += " -H=windowsgui -X=main.builtForBundle=true" // no console window
	}
	userFlags, _ := exec.CommandContext(ctx, "go", "env", "GOFLAGS").Output() // without Go, the build says so
	cmd := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-tags="+tags, "-o", path)
	cmd.Args = append(cmd.Args, goflags.Merge(string(userFlags), nil, configs.Deterministic, link)...)
	cmd.Args = append(cmd.Args, enginePrograms[program])
	cmd.Dir = filepath.Dir(j.Engine)
	cmd.Env = slices.Concat([]string{"GOGC=400"}, os.Environ(), env) // as in a game's build, to save time
	if out, err := cmd.CombinedOutput(); err != nil {
		return fault.New("bundle-build", "cannot build %s for %s: %w\n%s", program, platform, err, out)
	}
	return nil
}
