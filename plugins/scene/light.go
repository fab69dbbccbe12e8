package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Light shines on solids from an entity's Transform, along its -Z.
type Light struct {
	Kind     LightKind
	Shadows  bool
	Disabled bool
	_        [1]byte
	Color    geom.Color `og:"default=[1,1,1,1]"`
	// Intensity 1 makes a white, matt surface that faces the light show white: for a
	// point or spot light, from one unit away.
	Intensity float32 `og:"min=0,default=1"`
	// Range is where a point or spot light has faded to nothing; zero takes it from the
	// intensity. For a directional light it is how far from the camera shadows are
	// drawn; zero means 50.
	Range float32 `og:"min=0,unit=m"`
	// Angle is from a spot's axis to the edge of its cone, and Softness the share of
	// that over which it fades.
	Angle    float32 `og:"min=0,max=89,unit=deg,default=30"`
	Softness float32 `og:"min=0,max=1,default=0.25"`
}

// LightKind is the shape of a light.
type LightKind uint8

// The kinds of light, which scenes spell "directional", "point" and "spot".
const (
	LightDirectional LightKind = iota // from infinitely far, like the sun
	LightPoint
	LightSpot
)

// EnumNames lists the spellings.
func (LightKind) EnumNames() []string { return []string{"directional", "point", "spot"} }

// Environment is the resource that says what surrounds the solids, and how their
// light becomes a picture. With no Sky and none of its colours set, an unseen
// grey studio lights them, in front of the camera's Background.
type Environment struct {
	Sky  asset.ID // an equirectangular .hdr picture, which is seen and gives light
	Look asset.ID // a TOML file that restyles the picture, in 2D too
	// Zenith, Horizon and Ground make a sky of their own when there is no picture.
	Zenith, Horizon, Ground geom.Color

	Brightness float32    `og:"min=0,default=1"` // of the sky and its light
	Rotation   float32    `og:"unit=deg"`        // of the sky, about Y
	Fog        geom.Color // zero is the Horizon's
	FogDensity float32    `og:"min=0"` // a thing 1/FogDensity away is 63% fog
	Exposure   float32    // in stops: each doubles the light
	Bloom      float32    `og:"min=0,max=1"` // how much light brighter than white spills

	ShadowSize uint16 `og:"max=4096"` // the side of a shadow map; zero means 2048
	ToneMap    ToneMap
	AntiAlias  AntiAlias
	HideSky    bool // it gives light, but the camera's Background shows
	_          [7]byte
}

// AntiAlias is how the edges of solids are smoothed.
type AntiAlias uint8

// The ways to smooth, which scenes spell "multisample", "fast" and "none".
const (
	AntiAliasMultisample AntiAlias = iota // four samples a pixel
	AntiAliasFast                         // a filter over the finished picture (FXAA)
	AntiAliasNone
)

// EnumNames lists the spellings.
func (AntiAlias) EnumNames() []string { return []string{"multisample", "fast", "none"} }

// ToneMap is how light brighter than white is brought into range.
type ToneMap uint8

// The tone maps, which scenes spell "neutral", "filmic" and "none".
const (
	ToneNeutral ToneMap = iota // keeps colours as they are, and rolls off only the highlights
	ToneFilmic                 // adds contrast, and bleaches what is bright
	ToneNone                   // clips
)

// EnumNames lists the spellings.
func (ToneMap) EnumNames() []string { return []string{"neutral", "filmic", "none"} }
