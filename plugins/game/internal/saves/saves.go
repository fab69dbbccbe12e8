// Package saves writes a world to a player's storage, and brings it back, in the same version of the game or another.
package saves

import (
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/savefile"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenes"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
)

const extension = ".ogsave"

// Published assets whose paths start with enginePrefix belong to the process, not to its world.
const (
	publishedPrefix = "@"
	enginePrefix    = "@og/"
)

var validName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Saves is the saved worlds of one game.
type Saves struct {
	// Accepted names the other games whose saves it loads.
	Accepted []string
	// Start is what the game's start functions did in this process.
	Start Start

	world    world.Driver
	scenes   *scenes.Scenes
	assets   fs.FS
	publish  func(path string, data []byte)
	settings func() plugins.Settings
	folder   func() (storage.Folder, error)
}

// New returns the saves of a world. Assets must open what publish was given.
func New(
	w world.Driver,
	s *scenes.Scenes,
	assets fs.FS,
	publish func(path string, data []byte),
	settings func() plugins.Settings,
) *Saves {
	folder := sync.OnceValues(func() (storage.Folder, error) { return storage.Saves(settings()) })
	return &Saves{world: w, scenes: s, assets: assets, publish: publish, settings: settings, folder: folder}
}

// CheckName refuses a name that no save can have.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fault.New("save-name", "%q cannot name a save", name).Fix("use up to 64 letters, digits, - and _")
	}
	return nil
}

// file returns the folder of saves, and the name of one's file in it.
func (s *Saves) file(name string) (storage.Folder, string, error) {
	if err := CheckName(name); err != nil {
		return nil, "", err
	}
	folder, err := s.folder()
	return folder, name + extension, err
}

// Write saves the world as it is. It changes no state.
func (s *Saves) Write(name string, label savefile.Label) error {
	folder, file, err := s.file(name)
	if err != nil {
		return err
	}
	data, err := s.encode(label)
	if err != nil {
		return fault.New("save-write", "the save was not made: %w", err).At(folder.Locate(file), 0)
	}
	err = folder.Update(func() ([]storage.Change, error) { return []storage.Change{{Name: file, Data: data}}, nil })
	if err != nil {
		return fault.New("save-write", "the save was not written: %w", err).At(folder.Locate(file), 0).
			Fix("make room, or check the folder's permissions")
	}
	return nil
}

func (s *Saves) encode(label savefile.Label) ([]byte, error) {
	snapshot, err := s.world.SnapshotSaved()
	if err != nil {
		return nil, err
	}
	view, err := world.OpenView(snapshot)
	if err != nil {
		return nil, err
	}
	save := &savefile.Save{
		About:    savefile.About{Game: s.settings().Game, Label: label},
		Snapshot: snapshot,
		Tunables: s.findUnchanged(),
		Assets:   map[string][]byte{},
	}
	for _, path := range world.Raw(view).Assets() {
		if !isSaved(path) {
			continue
		}
		data, err := fs.ReadFile(s.assets, path)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
			continue // the game named it, but has not made it
		}
		if err != nil {
			return nil, err
		}
		save.Assets[path] = data
	}
	return savefile.Encode(save)
}

func isSaved(path string) bool {
	return strings.HasPrefix(path, publishedPrefix) && !strings.HasPrefix(path, enginePrefix)
}

// Load replaces the world with a saved one, which may be at most limit bytes, and returns what migrating it cost.
// After an error the world is as it was.
func (s *Saves) Load(name string, limit int) (warnings []string, err error) {
	folder, file, err := s.file(name)
	if err != nil {
		return nil, err
	}
	data, err := readFile(folder, file)
	if err == nil {
		warnings, err = s.load(data, limit)
	}
	if err != nil {
		return nil, fault.List(err)[0].At(folder.Locate(file), 0)
	}
	return warnings, nil
}

func readFile(folder storage.Folder, file string) ([]byte, error) {
	data, err := folder.Read(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fault.New("save-missing", "there is no such save").Fix("save first")
	case err != nil:
		return nil, fault.New("save-read", "%w", err).Fix("check the file's permissions")
	}
	return data, nil
}

func (s *Saves) load(data []byte, limit int) (warnings []string, err error) {
	save, err := savefile.Decode(data, limit)
	if err != nil {
		return nil, err
	}
	old, err := world.OpenView(save.Snapshot)
	if err != nil {
		return nil, err
	}
	if err := s.checkOwner(save.About, world.Raw(old).Schema()); err != nil {
		return nil, err
	}
	report, err := s.world.LoadSaved(save.Snapshot)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(save.Assets)) {
		if isSaved(path) {
			s.publish(path, save.Assets[path])
		}
	}
	s.scenes.Remember()
	s.Start.identities = save.Tunables.Identities
	s.updateUnchanged(save.Tunables, world.Raw(old).Schema())
	return report.Warnings, nil
}

// checkOwner refuses another game's save. One of version 1 does not name its game, and is told by its types.
func (s *Saves) checkOwner(about savefile.About, old *world.Schema) error {
	if about.Version > 1 {
		return s.checkGame(about.Game)
	}
	var unknown []string
	for _, t := range old.Types {
		if strings.HasPrefix(t.Name, "og.") {
			continue
		}
		if world.Reflect(s.world).Schema().Successor(t, old) != nil {
			return nil
		}
		unknown = append(unknown, t.Name)
	}
	if len(unknown) == 0 {
		return nil
	}
	return fault.New("save-foreign", "the save is of another game than %q, which has none of its types: %.200s",
		s.settings().Game, strings.Join(unknown, ", ")).Fix(`if they were renamed, tag them og:"was=..."`)
}

func (s *Saves) checkGame(name string) error {
	game := s.settings().Game
	if name == game || slices.Contains(s.Accepted, name) {
		return nil
	}
	return fault.New("save-foreign", "the save is of the game %q, and this is %q", name, game).
		Fix("if this game was once called that, add g.AcceptSaves(%q) to its set-up", name)
}
