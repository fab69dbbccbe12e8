package draw3d

import (
	"slices"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// mesh is a geometry on the GPU. Positions are apart from the rest, which shadows do not read.
type mesh struct {
	positions, surfaces, skins, indices device.Buffer
	// indices for shadows, to which only a vertex's place matters; zero if no two share one
	welded      device.Buffer
	indexFormat device.IndexFormat
	morphs      device.Table // a position and a normal for each vertex of each target
}

type surfaceVertex struct {
	normal  geom.Vec3
	tangent geom.Vec4
	uvs     [model3d.MaxUVSets]geom.Vec2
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
	surfaceSlot: packed(1, unsafe.Sizeof(surfaceVertex{}), false, device.Float32x3, device.Float32x4, device.Float32x4,
		device.Float32x4, device.Unorm16x4),
	instanceSlot: packed(6, unsafe.Sizeof(frame.Instance{}), true, device.Float32x4, device.Float32x4, device.Float32x4,
		device.Float32x4, device.Float32x4),
	skinSlot: packed(11, unsafe.Sizeof(skinVertex{}), false, device.Uint16x4, device.Float32x4),
}

// packed lays attributes end to end, at locations that count up from the first.
func packed(location int, stride uintptr, perInstance bool, formats ...device.VertexFormat) device.VertexLayout {
	layout := device.VertexLayout{Stride: int(stride), PerInstance: perInstance}
	offset := 0
	for i, format := range formats {
		layout.Attributes = append(layout.Attributes, device.Attribute{
			Location: location + i,
			Format:   format,
			Offset:   offset,
		})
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

func (p *Painter) uploadMesh(g *model3d.Geometry) *mesh {
	d := p.device
	surfaces := make([]surfaceVertex, len(g.Positions))
	for i := range surfaces {
		v := &surfaces[i]
		c := item(g.Colors, i, geom.V4(1, 1, 1, 1))
		v.normal = item(g.Normals, i, geom.V3(0, 1, 0))
		v.tangent = item(g.Tangents, i, geom.V4(1, 0, 0, 1))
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
	m.indexFormat = device.Index16
	if len(g.Positions) >= 1<<16 { // in WebGL the largest index ends a strip
		m.indexFormat = device.Index32
	}
	m.indices = uploadIndices(d, g.Indices, m.indexFormat)
	if indices := weld(g); indices != nil {
		m.welded = uploadIndices(d, indices, m.indexFormat)
	}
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
			offsets = append(offsets, item(t.Positions, i, geom.Vec3{}).Vec4(0),
				item(t.Normals, i, geom.Vec3{}).Vec4(0))
		}
	}
	if offsets != nil {
		m.morphs = device.Table{Label: "Morphs", Width: dataWidth}
		m.morphs.Write(d, device.Bytes(offsets))
	}
	return m
}

func uploadIndices(d device.Device, indices []uint32, format device.IndexFormat) device.Buffer {
	data := device.Bytes(indices)
	if format == device.Index16 {
		narrow := make([]uint16, len(indices))
		for i, index := range indices {
			narrow[i] = uint16(index)
		}
		data = device.Bytes(narrow)
	}
	return device.NewBuffer(d, "Indices", device.IndexBuffer, data)
}

// maxWelded keeps welding from delaying the frame that first shows a large mesh.
const maxWelded = 1 << 13

// weld returns a rigid geometry's indices with one vertex for each position, which
// for a box is a third of them. It returns nil if that saves nothing.
func weld(g *model3d.Geometry) []uint32 {
	if g.Joints != nil || len(g.Targets) > 0 || len(g.Positions) > maxWelded {
		return nil
	}
	first := make(map[geom.Vec3]uint32, len(g.Positions))
	for i, position := range slices.Backward(g.Positions) {
		first[position] = uint32(i)
	}
	if len(first) == len(g.Positions) {
		return nil
	}
	indices := make([]uint32, len(g.Indices))
	for i, index := range g.Indices {
		indices[i] = first[g.Positions[index]]
	}
	return indices
}

func (p *Painter) freeMesh(m *mesh) {
	for _, buffer := range []device.Buffer{m.positions, m.surfaces, m.skins, m.indices, m.welded} {
		p.device.Destroy(buffer)
	}
	m.morphs.Free(p.device)
}

// dataWidth is the width of the tables of joints, weights and morph targets.
const dataWidth = 4096

// Meshes is how many meshes are on the GPU.
func (p *Painter) Meshes() int { return p.meshes.Len() }
