package gltf

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/png"
	"slices"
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
	w.Asset.Version, w.Scenes = "2.0", []sceneJSON{{}}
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
	if err = cmp.Or(w.err, err); err != nil {
		return nil, err
	}
	body := slices.Concat(chunk(jsonChunk, text, ' '), chunk(dataChunk, w.data, 0))
	header := binary.LittleEndian.AppendUint32([]byte(glbMagic+"\x02\x00\x00\x00"), uint32(glbHeader+len(body)))
	return append(header, body...), nil
}

func padded(data []byte, with byte) []byte {
	return append(data, bytes.Repeat([]byte{with}, -len(data)&3)...)
}

func chunk(tag string, data []byte, padding byte) []byte {
	data = padded(data, padding)
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(data))), []byte(tag), data)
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
				a.Min, a.Max = append(a.Min, float64(x)), append(a.Max, float64(x))
			}
			a.Min[i%width], a.Max[i%width] = min(a.Min[i%width], float64(x)), max(a.Max[i%width], float64(x))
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
		j, at := &w.Nodes[i], n.Rest
		j.Name, j.Mesh, j.Skin, j.Weights = n.Name, index(n.Mesh), index(n.Skin), n.Weights
		j.Translation, j.Scale = array3(at.Position), new(array3(at.Scale))
		j.Rotation = &[4]float32{at.Rotation.X, at.Rotation.Y, at.Rotation.Z, at.Rotation.W}
		if n.Parent < 0 {
			push(&w.Scenes[0].Nodes, i)
		} else {
			push(&w.Nodes[n.Parent].Children, i)
		}
	}
}

func array3(v geom.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

func (w *writer) primitive(p model3d.Primitive) primitiveJSON {
	j := primitiveJSON{Attributes: map[string]int{}, Mode: new([]int{model3d.Triangles: modeTriangles, model3d.Lines: modeLines, model3d.Points: modePoints}[p.Topology])}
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

func (w *writer) uses(extension string) {
	if !slices.Contains(w.ExtensionsUsed, extension) {
		push(&w.ExtensionsUsed, extension)
	}
}

func (w *writer) material(m *model3d.Material) materialJSON {
	j := materialJSON{Name: m.Name, AlphaMode: alphaModes[m.Alpha], DoubleSided: m.DoubleSided, Emissive: array3(m.Emissive)}
	j.PBR.Color, j.PBR.Metallic, j.PBR.Roughness = &[4]float32{m.Color.X, m.Color.Y, m.Color.Z, m.Color.W}, &m.Metallic, &m.Roughness
	if m.Alpha == model3d.Mask {
		j.Cutoff = &m.Cutoff
	}
	if m.Unlit {
		w.uses("KHR_materials_unlit")
		j.Extensions.Unlit = &struct{}{}
	}
	if strength := slices.Max(j.Emissive[:]); strength > 1 {
		w.uses("KHR_materials_emissive_strength")
		j.Emissive, j.Extensions.Emissive.Strength = array3(m.Emissive.Scale(1/strength)), &strength
	}
	for slot, ref := range j.textures() {
		if t := m.Textures[slot]; t.Image != nil {
			*ref = w.texture(t)
		}
	}
	if j.NormalTexture != nil {
		j.NormalTexture.Scale = &m.NormalScale
	}
	if j.OcclusionTexture != nil {
		j.OcclusionTexture.Strength = &m.Occlusion
	}
	return j
}

func (w *writer) texture(t model3d.Texture) *textureRefJSON {
	if _, written := w.images[t.Image]; !written {
		data, err := imageFile(t.Image)
		w.err = cmp.Or(w.err, err)
		image := imageJSON{View: w.view(data), MimeType: "image/jpeg"}
		if bytes.HasPrefix(data, []byte("\x89PNG")) {
			image.MimeType = "image/png"
		}
		w.images[t.Image] = *push(&w.Images, image)
	}
	ref := &textureRefJSON{TexCoord: t.UVSet}
	ref.Index = *push(&w.Textures, textureJSON{push(&w.Samplers, encodeSampler(t.Sampler)), new(w.images[t.Image])})
	if a := t.Transform; a != (geom.Affine{}) && a != geom.AffineIdentity() {
		w.uses("KHR_texture_transform")
		x := &ref.Extensions.Transform
		x.Offset, x.Rotation, x.Scale = [2]float32{a.Origin.X, a.Origin.Y}, -a.X.Angle(), &[2]float32{a.X.Len(), a.Det() / a.X.Len()}
	}
	return ref
}

func encodeSampler(s model3d.Sampler) samplerJSON {
	linear := map[bool]int{false: 1}
	j := samplerJSON{filterNearest + linear[s.NearestMag], filterMipmaps + linear[s.NearestMin] + 2*linear[s.NearestMip], wrapModes[s.WrapU], wrapModes[s.WrapV]}
	if s.NoMips {
		j.Min = filterNearest + linear[s.NearestMin]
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
		channel.Target.Node, channel.Target.Path = &c.Node, c.Property
		push(&j.Channels, channel)
	}
	push(&w.Animations, j)
}

// imageFile is an image's Data, or else a PNG of its pixels.
func imageFile(i *model3d.Image) ([]byte, error) {
	if i.Data != nil {
		return i.Data, nil
	}
	pixels, err := i.Pixels()
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, pixels)
	return file.Bytes(), err
}
