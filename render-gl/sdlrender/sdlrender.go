// Package sdlrender is the standard renderer on a desktop: OpenGL 3.3, in an SDL window or offscreen.
package sdlrender

import (
	"io"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
	"github.com/ogkernel/ogkernel/render-gl/internal/presenter"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/tapetool"
	"github.com/ogkernel/ogkernel/render-gl/internal/window"
)

// New returns the plugin, which draws on a thread of its own. macOS opens no window from such a thread.
func New() plugins.Plugin {
	plugin, loop := NewWithLoop()
	go loop()
	return plugin
}

// NewWithLoop returns the plugin, and the function that draws for it on the calling thread until it stops.
func NewWithLoop() (plugin plugins.Plugin, loop func()) {
	p := presenter.New(desktop{})
	return p, p.Loop
}

// TapeCommand is `ogkernel tape`. It returns the exit status.
func TapeCommand(args []string, stdout, stderr io.Writer) int {
	return tapetool.Main(args, stdout, stderr, func(use func(device.Device) error) error {
		gpu, err := desktop{}.OpenOffscreen()
		if err != nil {
			return err
		}
		defer gpu.Close()
		return use(gpu)
	})
}

// desktop is the platform of SDL and OpenGL.
type desktop struct{}

func (desktop) OpenOffscreen() (platform.GPU, error) {
	context, err := opengl.Open(opengl.Options{Offscreen: true})
	if err != nil {
		return nil, err
	}
	return context, nil
}

func (desktop) OpenWindow(o platform.WindowOptions) (platform.Window, error) {
	w, err := window.Open(o)
	if err != nil {
		return nil, err
	}
	return w, nil
}
