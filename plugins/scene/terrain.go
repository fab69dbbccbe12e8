package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/heightmap"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Terrain draws ground from a heightmap, centred on an entity's Transform, with
// black at its origin. The picture's top is towards -Z.
type Terrain struct {
	Heightmap asset.Image              // a grey PNG, best of 16 bits
	Paint     asset.Image              // stretched over the whole terrain, for layers to be painted by
	Layers    world.List[TerrainLayer] // the first 8 are drawn
	Spacing   float32                  `og:"min=0,default=1,unit=m"`  // between samples
	Height    float32                  `og:"min=0,default=32,unit=m"` // of white
	// Detail is how many times its own width a piece of ground must be from the main
	// camera to be drawn whole, and not as four finer pieces.
	Detail    float32 `og:"tunable,min=0.5,max=8,default=2"`
	Roughness float32 `og:"min=0,max=1,default=0.95"`
	NoShadow  bool    // it casts none
	Hidden    bool
	_         [6]byte
}

// TerrainLayer is a material that covers those before it, where its rules hold.
type TerrainLayer struct {
	Texture asset.Image
	Color   geom.Color // multiplies the texture; zero is white, and an alpha under 1 lets the layers below show
	Tile    float32    `og:"min=0,unit=m"` // the width of one repeat of the texture; zero means 4
	Heights geom.Vec2  `og:"unit=m"`       // the least and the most; zeros are no limit
	Slopes  geom.Vec2  `og:"unit=deg"`     // likewise
	// how many metres, and ten times as many degrees, it takes to fade at those limits
	Blend float32 `og:"min=0"`
	Paint Channel // of the terrain's Paint, which says how much of the layer there is
	_     [7]byte
}

// Channel is one part of a picture's pixels, or none.
type Channel uint8

// The channels, which scenes spell "none", "red", "green", "blue" and "alpha".
const (
	ChannelNone Channel = iota
	ChannelRed
	ChannelGreen
	ChannelBlue
	ChannelAlpha
)

// EnumNames lists the spellings.
func (Channel) EnumNames() []string { return []string{"none", "red", "green", "blue", "alpha"} }

// Grid returns the matrix from a heightmap's grid to the entity's space.
func (t *Terrain) Grid(m *heightmap.Map) geom.Mat4 {
	corner := m.Center().Scale(-t.Spacing)
	return geom.Mat4TRS(geom.V3(corner.X, 0, corner.Y), geom.QuatIdentity(), geom.V3(t.Spacing, t.Height, t.Spacing))
}
