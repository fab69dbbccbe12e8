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
	p := presenter.New(desktop{})
	go p.Loop()
	return p
}

// Serve makes this process the plugin, and never returns. Call it on the main thread, to which SDL and OpenGL belong.
func Serve() {
	p := presenter.New(desktop{})
	go plugins.Serve(p)
	p.Loop()
	select {} // until plugins.Serve ends the process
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
