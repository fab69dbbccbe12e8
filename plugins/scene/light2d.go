package scene

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Light2D shines on the flat things round an entity's Transform, under a 2D camera.
type Light2D struct {
	Image     asset.Image // the shape and colours of the light, over a square round its Radius
	Color     geom.Color  `og:"default=[1,1,1,1]"`
	Intensity float32     `og:"min=0,default=1"`
	Radius    float32     `og:"min=0,default=200"` // at which it has faded to nothing
	// Angle is from the entity's +X to the edge of a spot's cone, and Softness the share of
	// that over which it fades.
	Angle    float32 `og:"min=0,max=180,unit=deg,default=180"`
	Softness float32 `og:"min=0,max=1,default=0.25"`
	Height   float32 `og:"min=0,default=0.25"` // above normal maps, as a share of its Radius
	Size     float32 `og:"min=0"`              // the radius of the lamp itself, which softens shadows
	Shadows  bool    // every [Occluder] casts one
	Disabled bool
	_        [6]byte
}

// Occluder casts shadows from each [Light2D] that has them. Without Points, its outline is the solid
// tiles of its entity's [Tilemap], or else its collider, its [Polygon] or its [Shape].
type Occluder struct {
	Points world.List[geom.Vec2] // an outline, in the entity's space
}

// Lighting says how a 2D world is lit. Give it to one entity.
type Lighting struct {
	Unlit      world.List[int16] // layers that show as they are, whatever the light
	Glowing    world.List[int16] // layers that are unlit and have a halo
	NormalMaps world.List[NormalMap]
	Ambient    geom.Color `og:"default=[1,1,1,1]"` // the light where no [Light2D] reaches
	Glow       float32    `og:"min=0,default=1"`   // the strength of halos
	_          [4]byte
}

// NormalMap gives relief to a picture, wherever it is drawn.
type NormalMap struct {
	Image   asset.Image
	Normals asset.Image // of the same size, with red to the right and green upwards
}
