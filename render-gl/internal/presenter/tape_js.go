package presenter

import (
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// A page records no tapes: WebGL cannot read back all that one holds, and every player would download the code.
type recorder = device.Device

func newRecorder(d device.Device) recorder { return d }

func (*Plugin) tapeMethods() []plugins.Method { return nil }
