package drawn

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Particles draws many small squares that look alike. They are placed in the
// world, whatever the entity's Transform, and face a perspective camera. The
// particles module fills it in from an emitter.
type Particles struct {
	Items  world.List[Particle]
	Image  asset.Image // none draws discs
	Source scene.Region
	Layer  int16
	Blend  scene.Blend
	Filter scene.Filter
	_      [4]byte
}

// Particle is one of [Particles].
type Particle struct {
	Position geom.Vec3
	Moved    geom.Vec3 // in the last tick, so that frames between ticks can place it
	Size     float32   // its width in world units
	Angle    float32
	Color    [4]uint8
}
