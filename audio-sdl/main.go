// Command audio-sdl is ogkernel's audio plugin, as a process of its own.
package main

import (
	"github.com/ogkernel/ogkernel/audio-sdl/sdlaudio"
	"github.com/ogkernel/ogkernel/plugins"
)

func main() { plugins.Serve(sdlaudio.New()) }
