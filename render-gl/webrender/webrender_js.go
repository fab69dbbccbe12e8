// Package webrender is the standard renderer in a browser: WebGL 2, in the page's canvas.
package webrender

import (
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/render-gl/internal/canvas"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/webgl"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
	"github.com/ogkernel/ogkernel/render-gl/internal/presenter"
)

// New returns the plugin.
func New() plugins.Plugin {
	p := presenter.New(page{})
	go p.Loop()
	return p
}

// page is the platform of a browser.
type page struct{}

func (page) OpenOffscreen() (platform.GPU, error) {
	gpu, err := webgl.Open(true)
	if err != nil {
		return nil, err
	}
	return gpu, nil
}

func (page) OpenWindow(o platform.WindowOptions) (platform.Window, error) {
	gpu, err := webgl.Open(false)
	if err != nil {
		return nil, err
	}
	return canvas.Open(gpu, o), nil
}
