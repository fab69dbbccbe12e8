// Package guest lets the program that imports it stand in for render-gl, when that name is its only argument.
// A bundle links it into the game, which spares the player a second copy of all that the two share.
package guest

import (
	"os"

	"github.com/ogkernel/ogkernel/render-gl/sdlrender"
)

// This runs on the main thread, and before the game's own package has begun.
func init() {
	if len(os.Args) == 2 && os.Args[1] == "render-gl" {
		sdlrender.Serve()
	}
}
