package main

import (
	"context"
	"image"
	"os"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/tapetool"
)

// tapeCommand is `ogkernel tape`. It returns the exit status.
func tapeCommand(args []string) int {
	return tapetool.Main(args, os.Stdout, os.Stderr, func(use func(device.Device) error) error {
		gl, err := opengl.Open(opengl.Options{Offscreen: true})
		if err != nil {
			return err
		}
		defer gl.Close()
		return use(gl)
	})
}

func (p *plugin) tapeMethods() []plugins.Method {
	return tapetool.Methods(p.recordTape, func(use func(device.Device) error) error {
		return p.withStudio(func(s *studio) error {
			return s.gl.Aside(func(fresh *opengl.Device) error { return use(fresh) })
		})
	})
}

func (p *plugin) recordTape(ctx context.Context) (t *tape.Tape, err error) {
	err = p.withStudio(func(s *studio) (err error) {
		t, err = s.recorder.Record(func() error {
			_, err := p.drawNow(ctx, image.Point{})
			return err
		})
		return err
	})
	return t, err
}
