// Command audio-sdl is ogkernel's audio plugin, as a process of its own.
package main

import (
	"runtime/debug"

	"github.com/ogkernel/ogkernel/audio-sdl/sdlaudio"
	"github.com/ogkernel/ogkernel/plugins"
)

func main() {
	// Streaming leaves each piece behind as garbage. Samples hold no pointers, so collecting them early is cheap.
	debug.SetGCPercent(30)
	plugins.Serve(sdlaudio.New())
}
