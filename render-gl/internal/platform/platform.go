// Package platform is all that the renderer needs of a desktop or a browser: a GPU, and a window to show
// its pictures in. It has no cgo. Everything here is called on the one goroutine that opened it.
package platform

import (
	"image"
	"time"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// Platform opens GPUs and windows.
type Platform interface {
	OpenOffscreen() (GPU, error)
	OpenWindow(WindowOptions) (Window, error)
}

// GPU is a device that can time its passes.
type GPU interface {
	device.Device
	// Tier names what it draws with, for a run's summary.
	Tier() string
	// Passes returns the CPU's side of the last whole frame.
	Passes() []device.PassTime
	TimeGPU(on bool)
	// AppendGPUPasses adds the passes that the GPU has finished since the last call. It never waits.
	AppendGPUPasses([]device.PassTime) []device.PassTime
	// Aside runs a function on a fresh device that shares nothing with this one.
	Aside(func(device.Device) error) error
	// Close frees it, with its window if it has one.
	Close()
}

// Window shows pictures, and hears the player's devices.
type Window interface {
	GPU() GPU
	// Apply makes whichever settings have changed take effect.
	Apply(Settings)
	// Resolution is the size at which to draw a surface. With fine, that is all the pixels that it will cover.
	Resolution(surface image.Point, scaling scene.Scaling, fine bool) image.Point
	Present(device.View)
	RefreshInterval() time.Duration
	// Damaged reports whether it has been resized or uncovered since the last Present.
	Damaged() bool
	Minimised() bool

	// Poll appends the events since the last call.
	Poll([]input.Event) []input.Event
	// Size is the event that tells a game how large it is.
	Size() input.Event
	Rumble(pad int, low, high float32, length time.Duration)
	// Copy puts text on the clipboard.
	Copy(text string) error
}

// Page is a window in a browser, which can do more.
type Page interface {
	Window
	// Restored reports, once, that the GPU has lost all its resources, and can take new ones.
	Restored() bool
	// ShowControls puts the data of a drawn.EffectControls on a touch screen.
	ShowControls(controls []byte)
}

// WindowOptions say how to open a window.
type WindowOptions struct {
	Title   string
	Surface image.Point // the game's play surface
	Size    image.Point // in points; zero suits the surface to the display
	VSync   bool
}

// Settings are what a game may change about its window while it runs.
type Settings struct {
	Title      string
	Icon       *image.NRGBA
	Surface    image.Point
	Scaling    scene.Scaling
	Cursor     scene.Cursor
	Fullscreen bool
	Caret      geom.Rect // where text is being typed, in surface pixels; zero when none is
}
