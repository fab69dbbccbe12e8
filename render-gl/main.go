// Command render-gl is the standard renderer: a plugin that draws the world with
// OpenGL 3.3, in an SDL window or offscreen, and hears the player's devices.
package main

import (
	"os"
	"runtime"

	"github.com/ogkernel/ogkernel/render-gl/sdlrender"
)

// SDL and OpenGL belong to the main thread, so the main goroutine must stay on it.
func init() { runtime.LockOSThread() }

func main() {
	if len(os.Args) > 1 && os.Args[1] == "tape" {
		os.Exit(sdlrender.TapeCommand(os.Args[2:], os.Stdout, os.Stderr))
	}
	sdlrender.Serve()
}
