// Package storage is where a player's data is kept: the platform store and the saved worlds.
package storage

import (
	"net/url"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Folder is a flat set of named files that other copies of the game may be using too. It is safe for concurrent use.
type Folder interface {
	// Read returns a file's contents, or an error that is [fs.ErrNotExist].
	Read(name string) ([]byte, error)
	// List returns the names of the files, sorted.
	List() ([]string, error)
	// Update makes the changes that plan returns, in order, and nobody else updates the folder in between, so plan
	// may read what it is about to change. Whatever happens, each file is either as it was or as planned.
	Update(plan func() ([]Change, error)) error
	// Locate returns what messages call a file.
	Locate(name string) string
}

// Change replaces a file, or deletes it.
type Change struct {
	Name   string
	Data   []byte
	Delete bool
}

// Store returns the folder and name of a run's platform store. The folder is nil if the run has none.
func Store(s plugins.Settings) (Folder, string, error) {
	path := s.Store
	if s.Replay || path == "" && !s.Live {
		return nil, "", nil // a recording holds what the store did
	}
	if path == "" {
		dir, err := userDir(s.Game)
		if err != nil {
			return nil, "", err
		}
		path = filepath.Join(dir, "store.json")
	}
	return newDisk(filepath.Dir(path), "."+filepath.Base(path)+".lock"), filepath.Base(path), nil
}

// Saves returns the folder of a run's saved worlds: beside the platform store if one is given, else in the user's
// config folder for a live run, else among the outputs.
func Saves(s plugins.Settings) (Folder, error) {
	const lock = ".lock"
	switch {
	case s.Store != "":
		return newDisk(s.Store+".saves", lock), nil
	case !s.Live:
		return newDisk(filepath.Join(s.Out, "saves"), lock), nil
	}
	dir, err := userDir(s.Game)
	if err != nil {
		return nil, err
	}
	return newDisk(filepath.Join(dir, "saves"), lock), nil
}

// userDir returns the folder in which a live run keeps a game's saves and settings.
func userDir(game string) (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fault.New("store-unplaced", "there is nowhere to keep saves: %w", err).
			Fix("name a file with --platform-store")
	}
	return filepath.Join(config, "ogkernel", url.QueryEscape(game)), nil
}
