// Package guest lets the program that imports it stand in for audio-sdl, when that name is its only argument.
// A bundle links it into the game, which spares the player a second copy of all that the two share.
package guest

import (
	"os"

	"github.com/ogkernel/ogkernel/audio-sdl/sdlaudio"
	"github.com/ogkernel/ogkernel/plugins"
)

func init() {
	if len(os.Args) == 2 && os.Args[1] == "audio-sdl" {
		plugins.Serve(sdlaudio.New())
		os.Exit(0)
	}
}
