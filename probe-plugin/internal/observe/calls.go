package observe

import (
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// MaxFrameEdge is the most pixels that a picture may have across or down.
const MaxFrameEdge = 4096

// Shot asks for a picture. The zero value is all that a player sees, at the surface's size.
type Shot struct {
	Width  int  `json:"width,omitempty" range:"0,4096"`
	Height int  `json:"height,omitempty" range:"0,4096"`
	NoUI   bool `json:"noUI,omitempty"`
}

// RenderStats is what the renderer says of its last frame.
type RenderStats struct {
	Tier      string
	Render    float64
	Passes    []inspect.Timing
	GPUPasses []inspect.Timing
	Triangles int
	Hidden    bool
}

type renderStatsRequest struct {
	Draw bool `json:"draw"`
}

var (
	callCapture     = plugins.NewCall[Shot, protocol.Capture]("capture", "")
	callRenderStats = plugins.NewCall[renderStatsRequest, RenderStats]("og.render.stats", "")
)
