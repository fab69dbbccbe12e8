// Package host is what a game needs from whatever runs it: the kernel, or a test.
package host

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/span"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Host is the outside of a game.
type Host struct {
	Settings plugins.Settings
	Assets   fs.FS
	Publish  func(path string, data []byte) error
	Post     func(edit string, data []byte) error // see [contract.Reaching]
	Log      hclog.Logger
	Spans    span.Recorder
}

// Game is a game as a plugin.
type Game interface {
	contract.Plugin
	// World returns the game's own side of the world, which has its types.
	World() world.Driver
}

// Open returns the plugin of a set-up function, whose output passes through a wrapper. Package game
// sets it, and so keeps all this out of its own face.
var Open func(setup any, wrap func(contract.Output) contract.Output) Game

// UserDir returns the folder in which a live run keeps a game's saves and settings.
func UserDir(game string) (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fault.New("store-unplaced", "there is nowhere to keep saves: %w", err).Fix("name a file with --platform-store")
	}
	return filepath.Join(config, "ogkernel", url.QueryEscape(game)), nil
}
