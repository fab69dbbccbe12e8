// Command audio-sdl is ogkernel's audio plugin: the engine's mixer on an SDL2
// device, with SDL2_mixer's decoders.
package main

import (
	"os"
	"time"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder"
	"github.com/ogkernel/ogkernel/audio-sdl/internal/device"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/sound/player"
)

func main() {
	if len(os.Args) == 2 && os.Args[1] == decoder.Command {
		decoder.Serve()
		return
	}
	plugins.Serve(player.New("audio-sdl", plugins.Version, &backend{}))
}

type backend struct{ decoder.Decoder }

func (*backend) Open(latency time.Duration) (player.Device, error) { return device.Open(latency) }
