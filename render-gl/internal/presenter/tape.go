//go:build !js

package presenter

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/devicetape"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/tapetool"
)

// recorder is a device that can write a frame's calls to a tape.
type recorder = *devicetape.Recorder

func newRecorder(d device.Device) recorder { return devicetape.NewRecorder(d) }

func (p *Plugin) tapeMethods() []plugins.Method {
	return tapetool.Methods(p.recordTape, func(use func(device.Device) error) error {
		return p.withDrawer(func(d *drawer) error {
			return d.gpu.Aside(use)
		})
	})
}

func (p *Plugin) recordTape(ctx context.Context) (t *tape.Tape, err error) {
	err = p.withDrawer(func(d *drawer) (err error) {
		t, err = d.recorder.Record(func() error {
			_, err := p.drawNow(ctx, render.Request{})
			return err
		})
		return err
	})
	return t, err
}
