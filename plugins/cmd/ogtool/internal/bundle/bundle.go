// Package bundle packs a game for players: a folder, and an archive of it, that runs
// from one executable with no Go and no engine installed.
package bundle

import (
	"context"
	"errors"
	"fmt"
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

// Manifest is what `ogkernel config` prints, as far as a bundle keeps it.
type Manifest struct {
	Path, Dir, Platform string
	Game                struct {
		Name     string `toml:"name"`
		TickRate int    `json:"tick_rate" toml:"tick_rate"`
		Seed     uint64 `toml:"seed"`
		Assets   string `toml:"assets,omitempty"`
		Scene    string `toml:"scene,omitempty"`
		Size     string `toml:"size"`
		MemoryMB int    `json:"memory_mb" toml:"memory_mb"`
		Lanes    int    `toml:"lanes,omitzero"`
		Build    string `toml:"build"`
	}
	Run struct {
		Headless bool   `toml:"headless,omitempty"`
		Realtime bool   `toml:"realtime,omitempty"`
		Locale   string `toml:"locale,omitempty"`
		RewindMB int    `json:"rewind_mb" toml:"rewind_mb"`
	}
	Plugins map[string]*Slot
}

// Slot is one slot of a manifest.
type Slot struct {
	Enabled  bool              `toml:"enabled"`
	Required *bool             `toml:"required"`
	Command  string            `toml:"command,omitempty"`
	Args     []string          `toml:"args,omitempty"`
	Env      map[string]string `toml:"env,omitempty"`
	Fallback []string          `toml:"fallback,omitempty"`
	SHA256   string            `toml:"sha256,omitempty"`
	Timeout  float64           `toml:"timeout,omitzero"`
	Config   Config            `toml:"config,omitempty"`
	Build    string            `toml:"-"`
	Files    []string          `toml:"-"`
}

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
	if _, err := fs.Stat(configs.Files, "bundles/"+m.Platform+".toml"); err != nil {
		return nil, fault.New("bundle-platform", "there is no platform %q", m.Platform).Fix("%s", fault.Suggest(m.Platform, platforms()))
	}
	name := notInFileNames.ReplaceAllString(m.Game.Name, "-")
	j.Out, _ = filepath.Abs(j.Out)
	folder := filepath.Join(j.Out, name+"-"+m.Platform)
	if err := errors.Join(os.MkdirAll(j.Out, 0o777), replaceable(folder)); err != nil {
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
	} else if err := j.archive(archive); err != nil {
		return nil, err
	}
	made := &Made{folder, folder + ".tar.gz", filepath.Join(folder, j.executable(name)), append([]string{}, j.needs...)}
	if j.windows() {
		made.Archive = folder + ".zip"
	}
	_ = os.Rename(folder, filepath.Join(staging, "old")) // if there is one
	return made, errors.Join(os.Rename(j.root, folder), os.Rename(archive, made.Archive))
}

func platforms() (names []string) {
	files, _ := fs.ReadDir(configs.Files, "bundles")
	for _, f := range files {
		names = append(names, strings.TrimSuffix(f.Name(), ".toml"))
	}
	return names
}

// replaceable refuses to replace a folder that is not an earlier bundle.
func replaceable(folder string) error {
	if _, err := os.Stat(folder); err != nil {
		return nil
	}
	if _, err := os.Stat(filepath.Join(folder, checksums)); err != nil {
		return fault.New("bundle-exists", "this folder is there already, and is not a bundle").At(folder, 0).Fix("move it, or name another --out")
	}
	return nil
}

func (j *Job) fill(ctx context.Context, name string) error {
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
	if err := errors.Join(j.addEngineProgram(ctx, "ogkernel", j.executable(name)), j.addAssets()); err != nil {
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
	return errors.Join(err, j.write(name+".toml", text, 0o644), j.addLicences(ctx, libraries), j.addChecksums())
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

// addSlot copies what a slot needs, and rewrites it to use the copies.
func (j *Job) addSlot(ctx context.Context, name string, s *Slot) (err error) {
	// The probe comes along switched off, for a player who is asked to switch it on.
	if !s.Enabled && name != "probe" {
		if name == "net" {
			fmt.Fprintln(j.Progress, "leaving out online play; add [plugins.net] to the manifest if the game has it")
		}
		*s = Slot{Command: s.Command}
		return nil
	}
	if name == "probe" {
		s.Enabled, s.Config = false, nil
	}
	if name == "render" && s.Command == "render-gl" {
		s.Required = nil // as the kernel decides: only with a window
	}
	if s.Build != "" {
		fmt.Fprintln(j.Progress, "building", name)
		built, err := j.Build(name)
		if err != nil {
			return err
		}
		s.Command, s.SHA256 = "bin/"+j.executable(name), ""
		if err := j.addProgram(built, s.Command); err != nil {
			return err
		}
	} else if s.Command, err = j.addCommand(ctx, name, s.Command); err != nil {
		return err
	}
	var kept []string
	for _, command := range s.Fallback {
		if command, err = j.addCommand(ctx, name, command); err != nil {
			fmt.Fprintf(j.Progress, "a fallback is left out: %v\n", err)
		} else {
			kept = append(kept, command)
		}
	}
	s.Fallback = kept
	return j.addFiles(name, s)
}

// addFiles copies a slot's extra files, and the files among its arguments, to where they were beside the manifest.
func (j *Job) addFiles(name string, s *Slot) error {
	for i, file := range slices.Concat(s.Files, s.Args) {
		from := filepath.Join(j.Manifest.Dir, file)
		if info, err := os.Stat(from); i >= len(s.Files) && (err != nil || info.IsDir()) {
			continue
		} else if err != nil || !filepath.IsLocal(file) {
			return fault.New("bundle-file", "plugin %s: %s is not a file or folder inside the manifest's folder", name, file).
				At(j.Manifest.Path, 0).Fix("put it there, and name it from there")
		}
		if err := j.copy(from, file); err != nil {
			return err
		}
	}
	return nil
}
