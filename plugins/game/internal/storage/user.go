//go:build !js

package storage

import (
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/userfolder"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// userFolder returns one of the folders in which a live run keeps a game's saves and settings.
func userFolder(game, folder, lock string) (Folder, error) {
	own, err := userfolder.Of(game)
	if err != nil {
		return nil, fault.New("store-unplaced", "there is nowhere to keep saves: %w", err).
			Fix("name a file with --platform-store")
	}
	return newDisk(filepath.Join(own, folder), lock), nil
}
