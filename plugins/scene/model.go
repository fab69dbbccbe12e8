package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Model draws a glTF file's scene, with its lights, at an entity's Transform. An
// [Animator] or a [Pose] moves its nodes, and a [Material] replaces its materials.
type Model struct {
	Asset    asset.Model
	Color    geom.Color `og:"default=[1,1,1,1]"` // a tint; an alpha under 1 fades it
	NoShadow bool       // it casts none
	Hidden   bool
	_        [6]byte
}

// Mesh draws a built-in shape, centred on an entity's Transform, in its [Material].
type Mesh struct {
	Form     Form
	NoShadow bool // it casts none
	Hidden   bool
	_        [1]byte
	Size     geom.Vec3 `og:"default=[1,1,1]"` // of the box that it fills
}

// Form is a built-in shape.
type Form uint8

// The shapes, which scenes spell in lower case without "Form".
const (
	FormBox      Form = iota
	FormSphere        // stretched, if its Size is not a cube
	FormCapsule       // upright, with round ends at any height
	FormCylinder      // upright
	FormCone          // pointing up
	FormPlane         // level, facing +Y
	FormQuad          // upright, facing +Z
)

// EnumNames lists the spellings.
func (Form) EnumNames() []string {
	return []string{"box", "sphere", "capsule", "cylinder", "cone", "plane", "quad"}
}

// Material is the surface of a [Mesh], or of all of a [Model]. Entities that differ
// only in Color, Metallic and Roughness are still drawn together.
type Material struct {
	Texture   asset.Image // multiplies Color; it may be a [CameraView]'s Target
	NormalMap asset.Image
	Color     geom.Color `og:"default=[1,1,1,1]"` // an alpha under 1 lets what is behind show
	Metallic  float32    `og:"min=0,max=1"`
	Roughness float32    `og:"min=0,max=1,default=0.6"`
	Emissive  geom.Color // light of its own, times Glow
	Glow      float32    `og:"min=0,default=1"`
	Tiling    geom.Vec2  `og:"default=[1,1]"` // how often the textures repeat
	Alpha     Alpha      // what the texture's alpha does
	Filter    Filter     // of the textures; zero is linear

	Unlit       bool // it shows its colour whatever the light
	DoubleSided bool
}

// Alpha is what the alpha of a material's texture does.
type Alpha uint8

// The alpha modes, which scenes spell "opaque", "mask" and "blend".
const (
	AlphaOpaque Alpha = iota // nothing
	AlphaMask                // cuts holes where it is under a half
	AlphaBlend               // lets what is behind show
)

// EnumNames lists the spellings.
func (Alpha) EnumNames() []string { return []string{"opaque", "mask", "blend"} }

// Detail draws simpler models in place of an entity's [Model] as the main camera
// gets further from it.
type Detail struct {
	Levels [3]DetailLevel // by rising Distance
}

// DetailLevel is what is drawn from a distance on. One with no Distance is unused.
type DetailLevel struct {
	Asset    asset.Model // none draws nothing
	Distance float32     `og:"min=0,unit=m"`
	_        [4]byte
}
