package bundle

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
)

// Two Go programs share some 13 MB, so the engine's two SDL plugins travel inside the game's. They still run as
// processes of their own: the game's program is started again, with the plugin's name as its argument.

const (
	engineModule = "github.com/ogkernel/ogkernel/"
	gameSlot     = "game"
)

// Extras is what a build needs beyond its slot's keys.
type Extras struct {
	Guests []string // the import paths of packages to link in
	Tag    string
	Env    []string
}

// findGuests returns the programs that go into the game's, by slot.
func (j *Job) findGuests(ctx context.Context) map[string]string {
	slots := j.Manifest.Plugins
	guests := map[string]string{}
	for name, s := range slots {
		if s.Enabled && needsC(s.Command) && j.beside(s.Command) == "" && s.Args == nil && s.SHA256 == "" {
			guests[name] = s.Command
		}
	}
	if len(guests) == 0 || slots[gameSlot].Build == "" {
		return nil
	}
	if !j.canCompileSDL(ctx) {
		fmt.Fprintln(j.Progress, "copying the engine's programs; with a C compiler and SDL's headers, the bundle "+
			"would be much smaller")
		return nil
	}
	return guests
}

func (j *Job) canCompileSDL(ctx context.Context) bool {
	if j.Manifest.Platform != host {
		return true // canBuild has seen to it
	}
	enabled, _ := exec.CommandContext(ctx, "go", "env", "CGO_ENABLED").Output()
	if strings.TrimSpace(string(enabled)) != "1" {
		return false
	}
	return !j.linux() || exec.CommandContext(ctx, "pkg-config", "--exists", "sdl2", "gl").Run() == nil
}

// sdlExtras is what it takes to compile against SDL. Except on Linux, that is the copy which go-sdl2 carries.
func (j *Job) sdlExtras() Extras {
	if j.linux() {
		return Extras{}
	}
	extras := Extras{Tag: "static", Env: []string{"CGO_ENABLED=1"}}
	if j.windows() {
		extras.Env = append(extras.Env, "CGO_LDFLAGS=-static")
	}
	if j.Manifest.Platform != host {
		extras.Env = append(extras.Env, "CC="+mingw)
	}
	return extras
}

// extrasFor returns what a slot's build needs.
func (j *Job) extrasFor(slot string) Extras {
	if slot != gameSlot || j.guests == nil {
		return Extras{}
	}
	extras := j.sdlExtras()
	for _, program := range slices.Sorted(maps.Values(j.guests)) {
		extras.Guests = append(extras.Guests, engineModule+program+"/guest")
	}
	return extras
}
