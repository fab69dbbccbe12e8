package frame

import (
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// worldState is what a renderer keeps for drawing the world.
type worldState struct{}

// drawWorld fills the output with all that lies under the overlay.
func (r *Renderer) drawWorld(f *scene.Frame) error {
	sky := f.Main.Eye.Background
	to := device.ColorAttachment{View: r.output.view, Clear: true, Color: [4]float32{sky.R, sky.G, sky.B, 1}}
	return r.canvasPass("Main", &f.Main.Canvas, to, f.Pixels)
}
