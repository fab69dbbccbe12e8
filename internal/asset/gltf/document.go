package gltf

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
)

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
	"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
	"KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_ior",
	"KHR_materials_pbrSpecularGlossiness", "KHR_materials_specular", "KHR_materials_transmission",
	"KHR_materials_unlit", "KHR_materials_volume", "KHR_mesh_quantization", "KHR_meshopt_compression",
	"KHR_texture_transform",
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
		Instancing struct {
			Attributes map[string]int `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing"`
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
	Extensions struct {
		Draco *dracoJSON `json:"KHR_draco_mesh_compression"`
	} `json:"extensions,omitzero"`
}

type dracoJSON struct {
	BufferView int
	Attributes map[string]int // the id of each in the Draco data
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

	Extensions struct {
		Meshopt      *meshoptJSON `json:"KHR_meshopt_compression"`
		OlderMeshopt *meshoptJSON `json:"EXT_meshopt_compression"`
	} `json:"extensions,omitzero"`
}

// meshopt says where a view's bytes lie compressed, or is nil.
func (v *viewJSON) meshopt() *meshoptJSON {
	return cmp.Or(v.Extensions.Meshopt, v.Extensions.OlderMeshopt)
}

type meshoptJSON struct {
	Buffer, ByteOffset, ByteLength int
	ByteStride, Count              int
	Mode, Filter                   string
}

type bufferJSON struct {
	URI    string `json:"uri,omitempty"`
	Length int    `json:"byteLength"`
}

// valueOr returns what p points at, or a default.
func valueOr[T any](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}
