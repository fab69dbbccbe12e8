package draw3d

import (
	"math/bits"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// mesh is a geometry on the GPU. Positions are apart from the rest, which shadows do not read.
type mesh struct {
	positions, surfaces, skins, indices device.Buffer
	indexFormat                         device.IndexFormat
	morphs                              cache.Target // a position and a normal for each vertex of each target
}

type surfaceVertex struct {
	normal  geom.Vec3
	tangent geom.Vec4
	uvs     [gltf.MaxUVSets]geom.Vec2
	color   [4]uint16
}

type skinVertex struct {
	joints  [4]uint16
	weights [4]float32
}

// The vertex buffers' slots.
const (
	positionSlot = iota
	surfaceSlot
	instanceSlot
	skinSlot
)

var vertexLayouts = []device.VertexLayout{
	positionSlot: {Stride: 12, Attributes: []device.Attribute{{Format: device.Float32x3}}},
	surfaceSlot:  packed(1, unsafe.Sizeof(surfaceVertex{}), false, device.Float32x3, device.Float32x4, device.Float32x4, device.Float32x4, device.Unorm16x4),
	instanceSlot: packed(6, unsafe.Sizeof(scene.Instance{}), true, device.Float32x4, device.Float32x4, device.Float32x4, device.Float32x4, device.Float32x4),
	skinSlot:     packed(11, unsafe.Sizeof(skinVertex{}), false, device.Uint16x4, device.Float32x4),
}

// packed lays attributes end to end, at locations that count up from the first.
func packed(location int, stride uintptr, perInstance bool, formats ...device.VertexFormat) device.VertexLayout {
	layout, offset := device.VertexLayout{Stride: int(stride), PerInstance: perInstance}, 0
	for i, format := range formats {
		layout.Attributes = append(layout.Attributes, device.Attribute{Location: location + i, Format: format, Offset: offset})
		offset += map[device.VertexFormat]int{device.Float32x3: 12, device.Float32x4: 16, device.Uint16x4: 8}[format]
	}
	return layout
}

// item returns a vertex's value in a list that a geometry may lack.
func item[T any](list []T, i int, otherwise T) T {
	if list == nil {
		return otherwise
	}
	return list[i]
}

func (p *Painter) uploadMesh(g *gltf.Geometry) *mesh {
	d := p.device
	surfaces := make([]surfaceVertex, len(g.Positions))
	for i := range surfaces {
		v, c := &surfaces[i], item(g.Colors, i, geom.V4(1, 1, 1, 1))
		v.normal, v.tangent = item(g.Normals, i, geom.V3(0, 1, 0)), item(g.Tangents, i, geom.V4(1, 0, 0, 1))
		for set, uvs := range g.UVs {
			v.uvs[set] = item(uvs, i, geom.Vec2{})
		}
		for k, part := range [4]float32{c.X, c.Y, c.Z, c.W} {
			v.color[k] = uint16(geom.Clamp(part, 0, 1)*0xffff + 0.5)
		}
	}
	m := &mesh{
		positions: device.NewBuffer(d, "Positions", device.VertexBuffer, device.Bytes(g.Positions)),
		surfaces:  device.NewBuffer(d, "Surfaces", device.VertexBuffer, device.Bytes(surfaces)),
	}
	var indices []byte
	indices, m.indexFormat = narrowest(g)
	m.indices = device.NewBuffer(d, "Indices", device.IndexBuffer, indices)
	if g.Joints != nil {
		skins := make([]skinVertex, len(g.Joints))
		for i := range skins {
			skins[i] = skinVertex{g.Joints[i], g.Weights[i]}
		}
		m.skins = device.NewBuffer(d, "Skins", device.VertexBuffer, device.Bytes(skins))
	}
	var offsets []geom.Vec4
	for _, t := range g.Targets {
		for i := range g.Positions {
			offsets = append(offsets, item(t.Positions, i, geom.Vec3{}).Vec4(0), item(t.Normals, i, geom.Vec3{}).Vec4(0))
		}
	}
	if offsets != nil {
		writeData(d, &m.morphs, "Morphs", device.RGBA32F, device.Bytes(offsets))
	}
	return m
}

// narrowest returns a geometry's indices in 16 bits if they fit.
func narrowest(g *gltf.Geometry) ([]byte, device.IndexFormat) {
	if len(g.Positions) > 1<<16 {
		return device.Bytes(g.Indices), device.Index32
	}
	narrow := make([]uint16, len(g.Indices))
	for i, index := range g.Indices {
		narrow[i] = uint16(index)
	}
	return device.Bytes(narrow), device.Index16
}

func (p *Painter) freeMesh(m *mesh) {
	for _, resource := range []device.Resource{m.positions, m.surfaces, m.skins, m.indices, m.morphs.Texture} {
		p.device.Destroy(resource)
	}
}

// dataWidth is the width of the textures that hold arrays, which GL 3.3 has no buffers for.
const dataWidth = 4096

// writeData puts an array in a texture, which grows to fit.
func writeData(d device.Device, t *cache.Target, label string, format device.Format, data []byte) {
	rowBytes := dataWidth * format.TexelBytes()
	rows, rest := len(data)/rowBytes, len(data)%rowBytes
	t.Fit(d, device.TextureDesc{Label: label, Width: dataWidth, Height: max(t.Height, 1<<bits.Len(uint(rows))), Format: format})
	if rows > 0 {
		d.WriteTexture(t.Texture, device.Region{Rect: device.Rect{Width: dataWidth, Height: rows}}, data[:rows*rowBytes])
	}
	if rest > 0 {
		d.WriteTexture(t.Texture, device.Region{Rect: device.Rect{Y: rows, Width: rest / format.TexelBytes(), Height: 1}}, data[rows*rowBytes:])
	}
}
