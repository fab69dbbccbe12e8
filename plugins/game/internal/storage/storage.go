// Package storage is where a player's data is kept: the platform store and the saved worlds.
package storage

import (
	"path/filepath"

	"github.com/ogkernel/ogkernel/plugins"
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
	switch {
	case s.Replay || s.Store == "" && !s.Live:
		return nil, "", nil // a recording holds what the store did
	case s.Store != "":
		name := filepath.Base(s.Store)
		return newDisk(filepath.Dir(s.Store), "."+name+".lock"), name, nil
	}
	folder, err := userFolder(s.Game, ".", ".store.json.lock")
	return folder, "store.json", err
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
	return userFolder(s.Game, "saves", lock)
}
