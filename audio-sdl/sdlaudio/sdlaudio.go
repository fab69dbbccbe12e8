// Package sdlaudio is the audio plugin of the desktop: the engine's mixer on an SDL2 device, with the decoders of
// SDL2_mixer.
package sdlaudio

import (
	"os"
	"time"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder"
	"github.com/ogkernel/ogkernel/audio-sdl/internal/device"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/sound/player"
)

// New returns the plugin.
func New() plugins.Plugin { return player.New("audio-sdl", plugins.Version, &backend{}) }

// Files are decoded in helper processes, which are this program started again. Whatever program has linked the
// plugin, a helper must not come to its main function.
func init() {
	if len(os.Args) == 2 && os.Args[1] == decoder.Command {
		decoder.Serve()
		os.Exit(0)
	}
}

type backend struct{ decoder.Decoder }

func (*backend) Open(latency time.Duration) (player.Device, error) { return device.Open(latency) }
