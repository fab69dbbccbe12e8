// Package bundle packs a game for players: a folder, and an archive of it, that runs
// from one executable with no Go and no engine installed.
package bundle

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Job is one bundle to make.
type Job struct {
	Manifest Manifest
	Out      string
	Engine   string // the folder of the engine's programs, with its SDK above
	Progress io.Writer
	// Build compiles a slot that has a build key, and returns its program.
	Build func(slot string) (string, error)

	root     string   // the folder being filled
	programs []string // in it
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
	name := notInFileNames.ReplaceAllString(m.Game.Name, "-")
	j.Out, _ = filepath.Abs(j.Out)
	folder := filepath.Join(j.Out, name+"-"+m.Platform)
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
	j.root = filepath.Join(staging, "new", filepath.Base(folder))
	archive := filepath.Join(staging, "archive")
	if err := j.fill(ctx, name); err != nil {
		return nil, err
	}
	if err := j.archive(archive); err != nil {
		return nil, err
	}
	made := &Made{
		Folder:     folder,
		Archive:    folder + ".tar.gz",
		Executable: filepath.Join(folder, j.executable(name)),
		Needs:      append([]string{}, j.needs...),
	}
	if j.windows() || j.web() {
		made.Archive = folder + ".zip"
	}
	if j.web() {
		made.Executable = filepath.Join(folder, "index.html")
	}
	_ = os.Rename(folder, filepath.Join(staging, "old")) // if there is one
	if err := os.Rename(j.root, folder); err != nil {
		return nil, err
	}
	return made, os.Rename(archive, made.Archive)
}

func platforms() (names []string) {
	files, _ := fs.ReadDir(configs.Files, "bundles")
	for _, f := range files {
		if name := strings.TrimSuffix(f.Name(), ".toml"); name != "js-wasm" { // which is for Node, and not for players
			names = append(names, name)
		}
	}
	return names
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

func (j *Job) fill(ctx context.Context, name string) error {
	if j.web() {
		return j.fillPage(ctx)
	}
	m := &j.Manifest
	names := slices.Sorted(maps.Keys(m.Plugins))
	var faults []error
	for _, slot := range names { // all that cannot be made is said at once, before the slow part
		if s := m.Plugins[slot]; s.Enabled {
			faults = append(faults, j.canBuild(slot, s.Command))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	if err := j.addEngineProgram(ctx, "ogkernel", j.executable(name)); err != nil {
		return err
	}
	if err := j.addAssets(); err != nil {
		return err
	}
	for _, slot := range names {
		if err := j.addSlot(ctx, slot, m.Plugins[slot]); err != nil {
			return err
		}
	}
	libraries, err := j.addLibraries(ctx)
	if err != nil {
		return err
	}
	m.Game.Build = "publish"
	text, err := toml.Marshal(map[string]any{"version": 1, "game": m.Game, "run": m.Run, "plugins": m.Plugins})
	if err != nil {
		return err
	}
	if err := j.write(name+".toml", text, 0o644); err != nil {
		return err
	}
	if err := j.addLicences(ctx, libraries); err != nil {
		return err
	}
	return j.addChecksums()
}

func (j *Job) addAssets() error {
	from := j.Manifest.Game.Assets
	if _, err := os.Stat(from); err != nil {
		j.Manifest.Game.Assets = ""
		return nil
	}
	j.Manifest.Game.Assets = "assets"
	return j.copy(from, "assets")
}
