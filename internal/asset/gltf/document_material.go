package gltf

import "github.com/ogkernel/ogkernel/internal/asset/model3d"

type materialJSON struct {
	Name string `json:"name,omitempty"`
	PBR  struct {
		Color             *[4]float32     `json:"baseColorFactor,omitempty"`
		Metallic          *float32        `json:"metallicFactor,omitempty"`
		Roughness         *float32        `json:"roughnessFactor,omitempty"`
		ColorTexture      *textureRefJSON `json:"baseColorTexture,omitempty"`
		MetallicRoughness *textureRefJSON `json:"metallicRoughnessTexture,omitempty"`
	} `json:"pbrMetallicRoughness"`
	NormalTexture    *textureRefJSON `json:"normalTexture,omitempty"`
	OcclusionTexture *textureRefJSON `json:"occlusionTexture,omitempty"`
	EmissiveTexture  *textureRefJSON `json:"emissiveTexture,omitempty"`
	Emissive         [3]float32      `json:"emissiveFactor,omitzero"`
	AlphaMode        string          `json:"alphaMode,omitempty"`
	Cutoff           *float32        `json:"alphaCutoff,omitempty"`
	DoubleSided      bool            `json:"doubleSided,omitempty"`

	Extensions materialExtensionsJSON `json:"extensions,omitzero"`
}

type materialExtensionsJSON struct {
	Unlit    *struct{} `json:"KHR_materials_unlit,omitempty"`
	Emissive struct {
		Strength *float32 `json:"emissiveStrength"`
	} `json:"KHR_materials_emissive_strength,omitzero"`
	Refraction struct {
		Index *float32 `json:"ior"`
	} `json:"KHR_materials_ior,omitzero"`
	Specular struct {
		Factor *float32    `json:"specularFactor,omitempty"`
		Color  *[3]float32 `json:"specularColorFactor,omitempty"`
	} `json:"KHR_materials_specular,omitzero"`
	Transmission struct {
		Factor  float32         `json:"transmissionFactor"`
		Texture *textureRefJSON `json:"transmissionTexture,omitempty"`
	} `json:"KHR_materials_transmission,omitzero"`
	Volume struct {
		Thickness float32     `json:"thicknessFactor"`
		Distance  float32     `json:"attenuationDistance"`
		Color     *[3]float32 `json:"attenuationColor"`
	} `json:"KHR_materials_volume,omitzero"`
	Glossy *specularGlossinessJSON `json:"KHR_materials_pbrSpecularGlossiness,omitempty"`
}

type specularGlossinessJSON struct {
	Diffuse            *[4]float32     `json:"diffuseFactor,omitempty"`
	Specular           *[3]float32     `json:"specularFactor,omitempty"`
	Glossiness         *float32        `json:"glossinessFactor,omitempty"`
	DiffuseTexture     *textureRefJSON `json:"diffuseTexture,omitempty"`
	SpecularGlossiness *textureRefJSON `json:"specularGlossinessTexture,omitempty"`
}

var alphaModes = []string{model3d.Opaque: "OPAQUE", model3d.Mask: "MASK", model3d.Blend: "BLEND"}

// textures lists a material's texture fields by their slots.
func (m *materialJSON) textures() [model3d.TextureSlots]**textureRefJSON {
	fields := [...]**textureRefJSON{
		model3d.ColorTexture:             &m.PBR.ColorTexture,
		model3d.MetallicRoughnessTexture: &m.PBR.MetallicRoughness,
		model3d.NormalTexture:            &m.NormalTexture,
		model3d.OcclusionTexture:         &m.OcclusionTexture,
		model3d.EmissiveTexture:          &m.EmissiveTexture,
		model3d.TransmissionTexture:      &m.Extensions.Transmission.Texture,
	}
	if glossy := m.Extensions.Glossy; glossy != nil {
		fields[model3d.ColorTexture] = &glossy.DiffuseTexture
		fields[model3d.MetallicRoughnessTexture] = &glossy.SpecularGlossiness
	}
	return fields
}

type textureRefJSON struct {
	Index      int      `json:"index"`
	TexCoord   int      `json:"texCoord,omitempty"`
	Scale      *float32 `json:"scale,omitempty"`
	Strength   *float32 `json:"strength,omitempty"`
	Extensions struct {
		Transform struct {
			Offset   [2]float32  `json:"offset"`
			Rotation float32     `json:"rotation"`
			Scale    *[2]float32 `json:"scale,omitempty"`
			TexCoord *int        `json:"texCoord,omitempty"`
		} `json:"KHR_texture_transform"`
	} `json:"extensions,omitzero"`
}

type textureJSON struct {
	Sampler    *int `json:"sampler,omitempty"`
	Source     *int `json:"source,omitempty"`
	Extensions struct {
		WebP struct {
			Source *int `json:"source"`
		} `json:"EXT_texture_webp"`
	} `json:"extensions,omitzero"`
}

type samplerJSON struct {
	Mag   int `json:"magFilter,omitempty"`
	Min   int `json:"minFilter,omitempty"`
	WrapS int `json:"wrapS,omitempty"`
	WrapT int `json:"wrapT,omitempty"`
}

// Filters, as OpenGL numbers them. A filter is one of the first two, plus what it does linearly.
const (
	filterNearest = 9728
	filterMipmaps = 9984

	linearWithinLevel   = 1
	linearBetweenLevels = 2
)

var wrapModes = []int{model3d.Repeat: 10497, model3d.Clamp: 33071, model3d.Mirror: 33648}

type imageJSON struct {
	URI      string `json:"uri,omitempty"`
	View     *int   `json:"bufferView,omitempty"`
	MimeType string `json:"mimeType,omitempty"`
}
