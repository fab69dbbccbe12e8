package drawn

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Corrections is the resource that lists the entities that a rollback has moved. They are drawn on their way
// from where they seemed to be.
type Corrections struct {
	_        struct{} `og:"name=og.Corrections,unsaved"`
	Entities world.List[Correction]
}

// Correction is how far from its transform an entity is drawn.
type Correction struct {
	Entity world.Entity
	Offset geom.Vec3
	Turn   geom.Quat
	Frames uint32 // until it is drawn where it is
}

// Apply takes a position and a rotation to where they are drawn.
func (c *Correction) Apply(position *geom.Vec3, rotation *geom.Quat) {
	*position = position.Add(c.Offset)
	if c.Turn != geom.QuatIdentity() {
		*rotation = c.Turn.Mul(*rotation).Normalize()
	}
}
