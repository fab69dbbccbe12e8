// Package bundle packs a game for players: a folder, and an archive of it, that runs
// from one executable with no Go and no engine installed.
package bundle

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Job is one bundle to make.
type Job struct {
	Manifest Manifest
	Out      string
	Engine   string // the folder of the engine's programs, with its SDK above
	Progress io.Writer
	// Build compiles a slot that has a build key, and returns its program.
	Build func(slot string, extras Extras) (string, error)
	Probe bool // the probe comes along, switched off

	name     string // the game's, as a file may have it
	top      string // the folder being filled
	root     string // the manifest's folder: the same, except in a macOS application
	icon     image.Image
	programs []string          // in it
	guests   map[string]string // the programs that are inside the game's, by slot
	sdlSlots []*Slot           // those that the engine's SDL plugins fill
	needs    []string
}

// Made says what was written.
type Made struct {
	Folder     string   `json:"folder"`
	Archive    string   `json:"archive"`
	Executable string   `json:"executable"`
	Needs      []string `json:"needs"` // programs that the player must have
}

var notInFileNames = regexp.MustCompile(`[\x00-\x1f/\\:*?"<>|.]+`)

// Run makes the bundle. It writes nothing under its final names unless all of it could be made.
func (j *Job) Run(ctx context.Context) (*Made, error) {
	m := &j.Manifest
	if !slices.Contains(platforms(), m.Platform) {
		return nil, fault.New("bundle-platform", "there is no platform %q", m.Platform).
			Fix("%s", fault.Suggest(m.Platform, platforms()))
	}
	j.name = notInFileNames.ReplaceAllString(m.Game.Name, "-")
	j.Out, _ = filepath.Abs(j.Out)
	folder := filepath.Join(j.Out, j.name+"-"+m.Platform)
	if err := replaceable(folder); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(j.Out, 0o777); err != nil {
		return nil, err
	}
	staging, err := os.MkdirTemp(j.Out, ".bundle")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(staging)
	j.top = filepath.Join(staging, "new", filepath.Base(folder))
	root := "."
	if j.mac() {
		root = filepath.Join(j.name+".app", macResources)
	}
	j.root = filepath.Join(j.top, root)
	archive := filepath.Join(staging, "archive")
	if err := j.fill(ctx); err != nil {
		return nil, err
	}
	if err := j.archive(archive); err != nil {
		return nil, err
	}
	made := &Made{
		Folder:     folder,
		Archive:    folder + ".tar.gz",
		Executable: filepath.Join(folder, root, j.kernelPath()),
		Needs:      append([]string{}, j.needs...),
	}
	if j.windows() || j.web() {
		made.Archive = folder + ".zip"
	}
	if j.web() {
		made.Executable = filepath.Join(folder, "index.html")
	}
	_ = os.Rename(folder, filepath.Join(staging, "old")) // if there is one
	if err := os.Rename(j.top, folder); err != nil {
		return nil, err
	}
	return made, os.Rename(archive, made.Archive)
}

// replaceable refuses to replace a folder that is not an earlier bundle.
func replaceable(folder string) error {
	if _, err := os.Stat(folder); err != nil {
		return nil
	}
	if _, err := os.Stat(filepath.Join(folder, checksums)); err != nil {
		return fault.New("bundle-exists", "this folder is there already, and is not a bundle").At(folder, 0).
			Fix("move it, or name another --out")
	}
	return nil
}

func (j *Job) fill(ctx context.Context) error {
	if j.web() {
		return j.fillPage(ctx)
	}
	if err := j.prepare(); err != nil {
		return err
	}
	j.guests = j.findGuests(ctx)
	if err := j.addEngineProgram(ctx, "ogkernel", j.kernelPath()); err != nil {
		return err
	}
	if err := j.addAssets(); err != nil {
		return err
	}
	m := &j.Manifest
	for _, slot := range slices.Sorted(maps.Keys(m.Plugins)) {
		if err := j.addSlot(ctx, slot, m.Plugins[slot]); err != nil {
			return err
		}
	}
	libraries, err := j.addPlatformFiles(ctx)
	if err != nil {
		return err
	}
	m.Game.Build = "publish"
	text, err := toml.Marshal(map[string]any{"version": 1, "game": m.Game, "run": m.Run, "plugins": m.Plugins})
	if err != nil {
		return err
	}
	if err := j.write(j.name+".toml", text, 0o644); err != nil {
		return err
	}
	if err := j.addLicences(ctx, libraries); err != nil {
		return err
	}
	return j.addChecksums()
}

// prepare says at once, before the slow part, all that cannot be made.
func (j *Job) prepare() (err error) {
	j.icon, err = j.loadIcon()
	for _, slot := range slices.Sorted(maps.Keys(j.Manifest.Plugins)) {
		if s := j.Manifest.Plugins[slot]; s.Enabled {
			err = errors.Join(err, j.canBuild(slot, s.Command))
		}
	}
	return err
}

// addPlatformFiles adds what only one system needs, and returns where any shared libraries came from.
func (j *Job) addPlatformFiles(ctx context.Context) (libraries []string, _ error) {
	switch {
	case j.linux():
		return j.addLibraries(ctx)
	case j.mac():
		if j.sdlSlots != nil && j.guests == nil { // the engine's own programs are not linked statically
			j.needs = append(j.needs, "SDL2 (brew install sdl2)")
		}
		return nil, j.addApplicationFiles(j.name)
	}
	if err := j.addResources(j.kernelPath()); err != nil {
		return nil, err
	}
	return j.addDLLs()
}

func (j *Job) version() string { return cmp.Or(j.Manifest.Game.Version, "1.0.0") }

func (j *Job) addAssets() error {
	from := j.Manifest.Game.Assets
	if _, err := os.Stat(from); err != nil {
		j.Manifest.Game.Assets = ""
		return nil
	}
	j.Manifest.Game.Assets = "assets"
	return j.copy(from, "assets")
}
