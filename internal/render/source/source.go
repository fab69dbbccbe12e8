// Package source is what a frame is built from: the world at one moment, and the assets that it names.
package source

import (
	"cmp"
	"time"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/workers"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Source is shared by all the parts that build one frame.
type Source struct {
	Moment
	Frame    *frame.Frame // being built
	TickRate int
	Identify bool // the frame is for the id pass, which needs each quad's entity and no colours

	Assets   *Assets
	Pictures *Pictures
	Effects  Effects
	Workers  workers.Pool
}

// Smooth reports whether pictures with a filter are sampled linearly.
func (s *Source) Smooth(f scene.Filter) bool {
	return cmp.Or(f, s.Frame.Window.Filter) == scene.FilterLinear
}

// Elapsed is how long the world has run.
func (s *Source) Elapsed() time.Duration {
	return time.Duration(s.Frame.Tick) * time.Second / time.Duration(s.TickRate)
}
