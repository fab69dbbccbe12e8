package game

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Window returns the local resource with the title, background, scaling, cursor and the like.
func (t *Tick) Window() *scene.Window { return t.game.screen.window.Get() }

// Environment returns the sky, fog, tone map and look, to read or change. It is shared state.
func (t *Tick) Environment() *scene.Environment {
	return world.RegisterResource[scene.Environment](t.World, Shared).Get()
}

// Debug returns the local resource of lines that are drawn over the world for this tick.
func (t *Tick) Debug() *scene.Debug { return t.game.screen.debug.Get() }

// Rumble shakes a gamepad of this machine. The motors' strengths run from 0 to 1.
func (t *Tick) Rumble(pad int, low, high float32, seconds float64) {
	if !t.Wants(drawn.EffectRumble) {
		return
	}
	if data, err := json.Marshal(drawn.Rumble{Pad: pad, Low: low, High: high, Seconds: float32(seconds)}); err == nil {
		t.Emit(drawn.EffectRumble, data)
	}
}
