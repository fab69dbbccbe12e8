package renderer_test

import (
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/renderer"
)

// disguised is a device that passes for software or hardware.
type disguised struct {
	device.Device
	software bool
}

func (d *disguised) Caps() device.Caps {
	caps := d.Device.Caps()
	caps.Software = d.software
	return caps
}

// A software device leaves out the linear filter where it would change nothing, and only there.
func TestSoftwareFiltersAsHardwareDoes(t *testing.T) {
	e := newEasel(t, 16, 16)
	// part of it has no mipmaps, whose choice varies by GPU
	picture := e.picture("flag.png", "RGBY", "W.MR", "GBYW", "MR.G", "WWWW")
	for _, c := range []struct{ x, angle, width float32 }{
		{0, 0, 4}, {1, geom.Pi / 2, 4}, {0.25, 0, 4}, {0, 0, 8}, {0, 0.3, 4},
	} {
		at := scene.At(c.x, 0)
		at.SetAngle(c.angle)
		sprite := e.Spawn(at, scene.Sprite{
			Image:  picture,
			Source: scene.Cell(0, 0, 4, 4),
			Size:   geom.V2(c.width, 4),
			Filter: scene.FilterLinear,
		})
		var pixels [2][]byte
		for i := range pixels {
			e.renderer = renderer.New(&disguised{Device: e.gl, software: i == 0}, nil)
			pixels[i] = e.draw().Pix
		}
		if !slices.EqualFunc(pixels[0], pixels[1], func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }) {
			t.Errorf("%+v: the pictures differ", c)
		}
		e.Despawn(sprite)
	}
}
