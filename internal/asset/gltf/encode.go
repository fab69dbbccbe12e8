package gltf

import (
	"cmp"
	"encoding/json"
	"fmt"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Encode writes a model as a .glb file, which is how a game or a tool supplies
// meshes that it has generated. It reads Nodes, Meshes, Skins and Clips, and the
// materials and images that those use; cameras and lights are left out. It checks
// nothing: [Load] does.
func Encode(m *model3d.Model) ([]byte, error) {
	w := &writer{materials: map[*model3d.Material]int{}, images: map[*model3d.Image]int{}}
	w.Asset.Version = "2.0"
	w.Scenes = []sceneJSON{{}}
	w.nodes(m.Nodes)
	for _, mesh := range m.Meshes {
		j := meshJSON{Name: mesh.Name}
		for _, p := range mesh.Primitives {
			j.Primitives = append(j.Primitives, w.primitive(p))
		}
		w.Meshes = append(w.Meshes, j)
	}
	for _, s := range m.Skins {
		w.Skins = append(w.Skins, skinJSON{s.Joints, new(put(w, s.InverseBind, typeFloat32))})
	}
	for _, clip := range m.Clips {
		w.clip(clip)
	}
	w.Buffers = []bufferJSON{{Length: len(w.data)}}
	text, err := json.Marshal(w.document)
	err = cmp.Or(w.err, err)
	if err != nil {
		return nil, err
	}
	return joinGLB(text, w.data), nil
}

type writer struct {
	document
	data      []byte
	materials map[*model3d.Material]int
	images    map[*model3d.Image]int
	err       error
}

// push appends to a list of the document, and returns the index.
func push[T any](list *[]T, item T) *int {
	*list = append(*list, item)
	return new(len(*list) - 1)
}

func (w *writer) view(data []byte) *int {
	index := push(&w.BufferViews, viewJSON{Offset: len(w.data), Length: len(data)})
	w.data = padded(append(w.data, data...), 0)
	return index
}

// put stores values as an accessor, with the bounds that glTF wants of positions and times.
func put[V any](w *writer, values []V, kind int) int {
	var v V
	a := accessorJSON{View: w.view(cast[byte](values)), Component: kind, Count: len(values)}
	width := int(unsafe.Sizeof(v)) / componentBytes[kind]
	for name, n := range typeWidths {
		if n == width {
			a.Type = name
		}
	}
	if kind == typeFloat32 && (width == 1 || width == 3) {
		for i, x := range cast[float32](values) {
			if i < width {
				a.Min = append(a.Min, float64(x))
				a.Max = append(a.Max, float64(x))
			}
			a.Min[i%width] = min(a.Min[i%width], float64(x))
			a.Max[i%width] = max(a.Max[i%width], float64(x))
		}
	}
	return *push(&w.Accessors, a)
}

func putAttribute[V any](w *writer, attributes map[string]int, name string, values []V, kind int) {
	if len(values) > 0 {
		attributes[name] = put(w, values, kind)
	}
}

func (w *writer) nodes(nodes []model3d.Node) {
	index := func(i int) *int {
		if i < 0 {
			return nil
		}
		return &i
	}
	w.Nodes = make([]nodeJSON, len(nodes))
	for i, n := range nodes {
		j := &w.Nodes[i]
		at := n.Rest
		j.Name = n.Name
		j.Mesh = index(n.Mesh)
		j.Skin = index(n.Skin)
		j.Weights = n.Weights
		j.Translation = array3(at.Position)
		j.Scale = new(array3(at.Scale))
		j.Rotation = &[4]float32{at.Rotation.X, at.Rotation.Y, at.Rotation.Z, at.Rotation.W}
		if n.Parent < 0 {
			push(&w.Scenes[0].Nodes, i)
		} else {
			push(&w.Nodes[n.Parent].Children, i)
		}
	}
}

func array3(v geom.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

var modes = []int{model3d.Triangles: modeTriangles, model3d.Lines: modeLines, model3d.Points: modePoints}

func (w *writer) primitive(p model3d.Primitive) primitiveJSON {
	j := primitiveJSON{Attributes: map[string]int{}, Mode: new(modes[p.Topology])}
	if p.Indices != nil {
		j.Indices = new(put(w, p.Indices, typeUint32))
	}
	putAttribute(w, j.Attributes, "POSITION", p.Positions, typeFloat32)
	putAttribute(w, j.Attributes, "NORMAL", p.Normals, typeFloat32)
	putAttribute(w, j.Attributes, "TANGENT", p.Tangents, typeFloat32)
	putAttribute(w, j.Attributes, "COLOR_0", p.Colors, typeFloat32)
	putAttribute(w, j.Attributes, "JOINTS_0", p.Joints, typeUint16)
	putAttribute(w, j.Attributes, "WEIGHTS_0", p.Weights, typeFloat32)
	for set, uvs := range p.UVs {
		putAttribute(w, j.Attributes, fmt.Sprint("TEXCOORD_", set), uvs, typeFloat32)
	}
	for _, t := range p.Targets {
		attributes := map[string]int{}
		putAttribute(w, attributes, "POSITION", t.Positions, typeFloat32)
		putAttribute(w, attributes, "NORMAL", t.Normals, typeFloat32)
		push(&j.Targets, attributes)
	}
	if p.Material != nil {
		if _, written := w.materials[p.Material]; !written {
			w.materials[p.Material] = *push(&w.Materials, w.material(p.Material))
		}
		j.Material = new(w.materials[p.Material])
	}
	return j
}

func (w *writer) clip(clip model3d.Clip) {
	j := animationJSON{Name: clip.Name}
	for _, c := range clip.Channels {
		curve := curveJSON{Input: put(w, c.Times, typeFloat32), Interpolation: c.Interpolation}
		switch c.Property {
		case model3d.Rotation:
			curve.Output = put(w, cast[geom.Vec4](c.Values), typeFloat32)
		case model3d.Weights:
			curve.Output = put(w, c.Values, typeFloat32)
		default:
			curve.Output = put(w, cast[geom.Vec3](c.Values), typeFloat32)
		}
		channel := channelJSON{Sampler: *push(&j.Samplers, curve)}
		channel.Target.Node = &c.Node
		channel.Target.Path = c.Property
		push(&j.Channels, channel)
	}
	push(&w.Animations, j)
}
