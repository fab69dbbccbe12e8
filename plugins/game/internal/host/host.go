// Package host is what a game needs from whatever runs it: the kernel, or a test.
package host

import (
	"io/fs"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
)

// Host is the outside of a game.
type Host struct {
	Settings plugins.Settings
	Assets   fs.FS
	Publish  func(path string, data []byte) error
	Post     func(edit string, data []byte) error // see [contract.Reaching]
	// Finished reports whether the run has ended at a tick that no other followed, as one did after a seek.
	Finished func() bool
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
