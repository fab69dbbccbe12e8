//go:build !js

package identity

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/plugins"
)

// maxCopies is how many copies of a game may run at once on one folder of identities.
const maxCopies = 256

// load returns the first secret of the player's folder that no running copy of the game has, making it from fresh
// if need be. So two windows on one machine are two players, and one that is started again is who it was.
func load(s plugins.Settings, name, fresh string) (secret string, release func(), err error) {
	dir, err := folder(s)
	if err != nil {
		return "", nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", nil, err
	}
	for n := 1; n <= maxCopies; n++ {
		path := filepath.Join(dir, fmt.Sprintf("player%x-%d", name, n))
		lock := flock.New(path + ".lock")
		free, err := lock.TryLock()
		if err != nil {
			return "", nil, err
		}
		if !free {
			continue
		}
		release = func() { _ = lock.Unlock() } // the process's end unlocks it too
		secret, err = readOrMake(path+".key", fresh)
		if err != nil {
			release()
		}
		return secret, release, err
	}
	return "", nil, fmt.Errorf("%d copies of the game are running on %s", maxCopies, dir)
}

func readOrMake(path, fresh string) (string, error) {
	secret, err := os.ReadFile(path)
	secret = bytes.TrimSpace(secret)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(secret) == 0 {
		return fresh, atomicfile.WriteFile(path, []byte(fresh+"\n"), 0o600)
	}
	return string(secret), err
}

// folder is beside the game's saves.
func folder(s plugins.Settings) (string, error) {
	switch {
	case s.Store != "":
		return s.Store + ".identity", nil
	case !s.Live:
		return filepath.Join(s.Out, "identity"), nil
	}
	config, err := os.UserConfigDir()
	return filepath.Join(config, "ogkernel", url.QueryEscape(s.Game), "identity"), err
}
