// Command render-gl is the standard renderer: a plugin that draws the world with
// OpenGL 3.3, in an SDL window or offscreen, and hears the player's devices.
package main

import (
	"os"
	"runtime"

	"github.com/ogkernel/ogkernel/plugins"
)

// SDL and OpenGL belong to the main thread, so the main goroutine must stay on it.
func init() { runtime.LockOSThread() }

func main() {
	if len(os.Args) > 1 && os.Args[1] == "tape" {
		os.Exit(tapeCommand(os.Args[2:]))
	}
	p := newPlugin()
	go plugins.Serve(p) // which ends the process
	p.loop()
}
