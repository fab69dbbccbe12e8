// Package sdlaudio is the audio plugin of the desktop: the engine's mixer on an SDL2 device, with the decoders of
// SDL2_mixer.
//
// Files are decoded in helper processes, which are the same program started again. So a program that links this
// package begins with:
//
//	if sdlaudio.RunHelper() {
//		return
//	}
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

// RunHelper reports whether this process was started to decode files. If so, it first does that until it is no
// longer needed.
func RunHelper() bool {
	if len(os.Args) != 2 || os.Args[1] != decoder.Command {
		return false
	}
	decoder.Serve()
	return true
}

type backend struct{ decoder.Decoder }

func (*backend) Open(latency time.Duration) (player.Device, error) { return device.Open(latency) }
