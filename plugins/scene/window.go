package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Window is the local resource that says how the surface is shown. A renderer
// follows it from frame to frame.
type Window struct {
	Title      world.Text // empty is the game's name
	Icon       asset.Image
	Background geom.Color // zero is a dark slate
	// Width and Height are the surface's size in pixels. The SDK keeps them; zeros
	// mean the size that the run was started with.
	Width, Height int32
	Scaling       Scaling
	Filter        Filter // for pictures that do not choose; zero is nearest
	Cursor        Cursor
	Fullscreen    bool // the player can also switch, with Alt+Enter
	// PauseWhenHidden holds the ticks while the window is minimised.
	PauseWhenHidden bool
	_               [3]byte
}
