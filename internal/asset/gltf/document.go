package gltf

import "github.com/ogkernel/ogkernel/internal/asset/model3d"

// document is a file's JSON, as far as we read and write it. A pointer tells an
// absent field from a zero one.
type document struct {
	Asset struct {
		Version    string `json:"version"`
		MinVersion string `json:"minVersion,omitempty"`
	} `json:"asset"`
	ExtensionsUsed     []string        `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string        `json:"extensionsRequired,omitempty"`
	Scene              int             `json:"scene"`
	Scenes             []sceneJSON     `json:"scenes,omitempty"`
	Nodes              []nodeJSON      `json:"nodes,omitempty"`
	Meshes             []meshJSON      `json:"meshes,omitempty"`
	Materials          []materialJSON  `json:"materials,omitempty"`
	Textures           []textureJSON   `json:"textures,omitempty"`
	Samplers           []samplerJSON   `json:"samplers,omitempty"`
	Images             []imageJSON     `json:"images,omitempty"`
	Skins              []skinJSON      `json:"skins,omitempty"`
	Animations         []animationJSON `json:"animations,omitempty"`
	Cameras            []cameraJSON    `json:"cameras,omitempty"`
	Accessors          []accessorJSON  `json:"accessors,omitempty"`
	BufferViews        []viewJSON      `json:"bufferViews,omitempty"`
	Buffers            []bufferJSON    `json:"buffers,omitempty"`
	Extensions         struct {
		Punctual struct {
			Lights []lightJSON `json:"lights"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions,omitzero"`
}

// extensions are those that a file may require.
var extensions = []string{
	"KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_unlit",
	"KHR_mesh_quantization", "KHR_texture_transform",
}

type sceneJSON struct {
	Nodes []int `json:"nodes"`
}

type nodeJSON struct {
	Name        string       `json:"name,omitempty"`
	Children    []int        `json:"children,omitempty"`
	Mesh        *int         `json:"mesh,omitempty"`
	Skin        *int         `json:"skin,omitempty"`
	Camera      *int         `json:"camera,omitempty"`
	Matrix      *[16]float32 `json:"matrix,omitempty"`
	Translation [3]float32   `json:"translation,omitzero"`
	Rotation    *[4]float32  `json:"rotation,omitempty"`
	Scale       *[3]float32  `json:"scale,omitempty"`
	Weights     []float32    `json:"weights,omitempty"`
	Extensions  struct {
		Punctual struct {
			Light *int `json:"light"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions,omitzero"`
}

type meshJSON struct {
	Name       string          `json:"name,omitempty"`
	Primitives []primitiveJSON `json:"primitives"`
	Weights    []float32       `json:"weights,omitempty"`
}

type primitiveJSON struct {
	Attributes map[string]int   `json:"attributes"`
	Indices    *int             `json:"indices,omitempty"`
	Material   *int             `json:"material,omitempty"`
	Mode       *int             `json:"mode,omitempty"`
	Targets    []map[string]int `json:"targets,omitempty"`
}

// Primitive modes.
const (
	modePoints = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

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
	Extensions       struct {
		Unlit    *struct{} `json:"KHR_materials_unlit,omitempty"`
		Emissive struct {
			Strength *float32 `json:"emissiveStrength"`
		} `json:"KHR_materials_emissive_strength,omitzero"`
	} `json:"extensions,omitzero"`
}

var alphaModes = []string{model3d.Opaque: "OPAQUE", model3d.Mask: "MASK", model3d.Blend: "BLEND"}

// textures lists a material's texture fields, in the order of [Material.Textures].
func (m *materialJSON) textures() [model3d.TextureSlots]**textureRefJSON {
	return [...]**textureRefJSON{&m.PBR.ColorTexture, &m.PBR.MetallicRoughness, &m.NormalTexture, &m.OcclusionTexture, &m.EmissiveTexture}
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
	Sampler *int `json:"sampler,omitempty"`
	Source  *int `json:"source,omitempty"`
}

type samplerJSON struct {
	Mag   int `json:"magFilter,omitempty"`
	Min   int `json:"minFilter,omitempty"`
	WrapS int `json:"wrapS,omitempty"`
	WrapT int `json:"wrapT,omitempty"`
}

// Filters and wrap modes, as OpenGL numbers them. A mipmap filter is
// filterMipmaps, plus 1 if linear within a level, plus 2 if linear between levels.
const (
	filterNearest = 9728
	filterMipmaps = 9984
)

var wrapModes = []int{model3d.Repeat: 10497, model3d.Clamp: 33071, model3d.Mirror: 33648}

type imageJSON struct {
	URI      string `json:"uri,omitempty"`
	View     *int   `json:"bufferView,omitempty"`
	MimeType string `json:"mimeType,omitempty"`
}

type skinJSON struct {
	Joints      []int `json:"joints"`
	InverseBind *int  `json:"inverseBindMatrices,omitempty"`
}

type animationJSON struct {
	Name     string        `json:"name,omitempty"`
	Channels []channelJSON `json:"channels"`
	Samplers []curveJSON   `json:"samplers"`
}

type channelJSON struct {
	Sampler int `json:"sampler"`
	Target  struct {
		Node *int             `json:"node"`
		Path model3d.Property `json:"path"`
	} `json:"target"`
}

type curveJSON struct {
	Input         int                   `json:"input"`
	Output        int                   `json:"output"`
	Interpolation model3d.Interpolation `json:"interpolation,omitempty"`
}

type cameraJSON struct {
	Name                      string
	Perspective, Orthographic *struct{ YFov, YMag, ZNear, ZFar float32 }
}

type lightJSON struct {
	Name, Type string
	Color      *[3]float32
	Intensity  *float32
	Range      float32
	Spot       struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}

type accessorJSON struct {
	View       *int      `json:"bufferView,omitempty"`
	Offset     int       `json:"byteOffset,omitempty"`
	Component  int       `json:"componentType"`
	Normalized bool      `json:"normalized,omitempty"`
	Count      int       `json:"count"`
	Type       string    `json:"type"`
	Min        []float64 `json:"min,omitempty"`
	Max        []float64 `json:"max,omitempty"`
	Sparse     *struct {
		Count           int
		Indices, Values struct{ BufferView, ByteOffset, ComponentType int }
	} `json:"sparse,omitempty"`
}

// Component types.
const (
	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeUint32  = 5125
	typeFloat32 = 5126
)

var componentBytes = map[int]int{typeInt8: 1, typeUint8: 1, typeInt16: 2, typeUint16: 2, typeUint32: 4, typeFloat32: 4}

var typeWidths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

type viewJSON struct {
	Buffer int `json:"buffer"`
	Offset int `json:"byteOffset,omitempty"`
	Length int `json:"byteLength"`
	Stride int `json:"byteStride,omitempty"`
}

type bufferJSON struct {
	URI    string `json:"uri,omitempty"`
	Length int    `json:"byteLength"`
}

// or returns what p points at, or a default.
func or[T any](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}
