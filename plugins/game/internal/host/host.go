// Package host is what a game needs from whatever runs it: the kernel, or a test.
package host

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/hashicorp/go-hclog"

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
	Log      hclog.Logger
	Spans    span.Recorder
}

// Output is what [plugins.Output] does.
type Output interface {
	Enter(system int)
	Wants(kind string) bool
	Emit(tick uint64, kind string, data []byte, shared bool)
	Record(record []byte)
	Ask(name string, data []byte)
	Quit()
}

// Game is the inside of a game, as a host drives it.
type Game interface {
	Start(h Host) error
	Attach(memory []byte, out Output) (plugins.Attached, error)
	Step(step plugins.Step) error
	Apply(name string, data []byte) (plugins.Applied, error)
	Methods() []plugins.Method
	Deliver(effect plugins.Effect) error
	Stop() plugins.Report
	World() world.Driver
}

// Open returns the inside of a *game.Game. Package game sets it, and so keeps all this out of its own face.
var Open func(setup any) Game

// UserDir returns the folder in which a live run keeps a game's saves and settings.
func UserDir(game string) (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fault.New("store-unplaced", "there is nowhere to keep saves: %w", err).Fix("name a file with --platform-store")
	}
	return filepath.Join(config, "ogkernel", url.QueryEscape(game)), nil
}
