package game

import (
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Environment returns the sky, fog, tone map and look, to read or change. It is shared state.
func (t *Tick) Environment() *scene.Environment {
	return world.RegisterResource[scene.Environment](t.World, Shared).Get()
}
