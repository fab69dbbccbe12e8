package model3d

import "github.com/ogkernel/ogkernel/plugins/geom"

// AlphaMode is what a material's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota // nothing
	Mask                    // cuts holes where it is under the cutoff
	Blend                   // lets what is behind show
)

// Material is a metallic-roughness material. Its colours are linear, and multiply its textures.
type Material struct {
	Name                string
	Color               geom.Vec4
	Metallic, Roughness float32
	Emissive            geom.Vec3
	NormalScale         float32
	Occlusion           float32 // the strength of that texture
	Alpha               AlphaMode
	Cutoff              float32
	DoubleSided, Unlit  bool
	Textures            [TextureSlots]Texture

	// Specular is what the part that is not metal reflects head on. Nil means [UsualReflectance].
	Specular *geom.Vec3
	// Glossy says that the metallic-roughness texture holds an sRGB specular colour and a glossiness instead.
	Glossy bool
	// Transmission is the share of the matt light that passes through the surface, as through glass, tinted by Color.
	Transmission float32
	// Absorption is the share of each colour that is lost on that way.
	Absorption geom.Vec3
}

// UsualReflectance is what plastic, wood or glass reflects head on.
const UsualReflectance = 0.04

// Reflectance is Specular, or its default.
func (m *Material) Reflectance() geom.Vec3 {
	if m.Specular == nil {
		return geom.V3(UsualReflectance, UsualReflectance, UsualReflectance)
	}
	return *m.Specular
}

// NewMaterial returns a material of one linear colour, with glTF's defaults for the rest.
func NewMaterial(color geom.Vec4, metallic, roughness float32) *Material {
	m := &Material{Color: color, Metallic: metallic, Roughness: roughness, NormalScale: 1, Occlusion: 1, Cutoff: 0.5}
	for i := range m.Textures {
		m.Textures[i].Transform = geom.AffineIdentity()
	}
	return m
}

// The places of [Material.Textures]. The colour and emissive ones hold sRGB.
const (
	ColorTexture = iota
	MetallicRoughnessTexture
	NormalTexture
	OcclusionTexture
	EmissiveTexture
	TransmissionTexture
	TextureSlots
)

// Texture is an image, and how it is laid on a surface.
type Texture struct {
	Image     *Image // nil for no texture
	Sampler   Sampler
	UVSet     int
	Transform geom.Affine // of the texture coordinates
}

// Wrap is what lies outside a texture.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Sampler says how a texture is filtered. The zero value is smooth, with mipmaps, and repeats.
type Sampler struct {
	NearestMag, NearestMin, NearestMip, NoMips bool
	WrapU, WrapV                               Wrap
}
