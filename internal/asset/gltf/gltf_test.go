package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/asset/gltf"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func load(file string) (*model3d.Model, error) {
	return gltf.Load(fstest.MapFS{"models/a.gltf": {Data: []byte(file)}, "models/é b.png": {Data: []byte("\x89PNG")}},
		"models/a.gltf")
}

func TestEncodeKeepsAnImageThatWasMade(t *testing.T) {
	pixels := &image.NRGBA{Pix: []byte{1, 2, 3, 4, 5, 6, 7, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	material := model3d.NewMaterial(geom.V4(1, 1, 1, 1), 0, 1)
	material.Textures[model3d.ColorTexture].Image = model3d.NewImage(pixels)
	m := must(load(string(must(gltf.Encode(model3d.Single(model3d.Primitive{
		Geometry: model3d.NewQuad(),
		Material: material,
	}))))))
	expect(t, "pixels", must(m.Images[0].Pixels()), pixels)
}

// square has interleaved positions and normalised coordinates, one sparse position, and a fan.
var square = `{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_texture_transform"],
"nodes": [{"name": "root", "children": [1], "scale": [2, 2, 2]},
  {"name": "leaf", "mesh": 0, "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_1": 1}, "indices": 2, "mode": 6, "material": 0}]}],
"materials": [{"alphaMode": "MASK", "doubleSided": true, "extensions": {"KHR_materials_unlit": {}},
  "pbrMetallicRoughness": {"baseColorTexture":
  {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0, 1],
  "rotation": 1.5707963, "scale": [0.5, 0.5], "texCoord": 1}}}}}],
"textures": [{"source": 0, "sampler": 0}], "images": [{"uri": "%C3%A9%20b.png"}],
  "samplers": [{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}],
"cameras": [{"type": "perspective", "perspective": {"yfov": 1.0471976, "znear": 0.5}}],
"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 3, "spot": {}}]}},
"accessors": [
  {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
  "sparse": {"count": 1, "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5121},
  "values": {"bufferView": 2}}},
  {"bufferView": 0, "byteOffset": 12, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC2"},
  {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16},
  {"buffer": 0, "byteOffset": 64, "byteLength": 4}, {"buffer": 0, "byteOffset": 68, "byteLength": 12}],
"buffers": [{"byteLength": 80, "uri": "data:application/octet-stream;base64,` +
	base64.StdEncoding.EncodeToString(must(binary.Append(nil, binary.LittleEndian, struct {
		Vertices [4]vertex
		Indices  [4]uint8
		Sparse   [3]float32
	}{
		[4]vertex{{}, {X: 1, U: 32767}, {X: 9, Y: 9}, {Y: 1, V: -32768}}, [4]uint8{0, 1, 2, 3}, [3]float32{1, 1, 0},
	}))) + `"}]}`

type vertex struct {
	X, Y, Z float32
	U, V    int16
}

func TestReadsAgainstTheSpec(t *testing.T) {
	m := must(load("\ufeff" + strings.ReplaceAll(square, "\n", "\r\n")))
	expect(t, "camera", m.Cameras, []model3d.Camera{{Fov: 60, Near: 0.5}})
	expect(t, "light", m.Lights, []model3d.Light{
		{Kind: "spot", Color: geom.V3(1, 1, 1), Intensity: 3, Outer: math.Pi / 4},
	})
	for _, m := range []*model3d.Model{m, must(load(string(must(gltf.Encode(m)))))} {
		p := m.Meshes[0].Primitives[0]
		texture := p.Material.Textures[model3d.ColorTexture]
		expect(t, "positions", p.Positions, []geom.Vec3{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}})
		expect(t, "coordinates", p.UVs[texture.UVSet], []geom.Vec2{{}, {X: 1}, {}, {Y: -1}})
		expect(t, "fan", p.Indices, []uint32{1, 2, 0, 2, 3, 0})
		expect(t, "bounds", m.Bounds, model3d.Box{Max: geom.V3(2, 2, 0)})
		expect(t, "sampler", texture.Sampler, model3d.Sampler{
			NearestMag: true,
			NearestMip: true,
			WrapU:      model3d.Clamp,
			WrapV:      model3d.Mirror,
		})
		// The extension's own example: this transform shows the image's lower left quarter.
		expect(t, "transform", texture.Transform.Rect(geom.RectXYWH(0, 0, 1, 1)), geom.RectXYWH(0, 0.5, 0.5, 0.5))
		material := p.Material
		if !material.Unlit || !material.DoubleSided || material.Alpha != model3d.Mask ||
			string(texture.Image.Data) != "\x89PNG" {
			t.Errorf("the material is %+v", material)
		}
	}
}

func TestFaultsAreRefusedByName(t *testing.T) {
	for _, c := range []struct{ old, changed, code, names string }{
		{`["KHR_texture_transform"]`, `["KHR_texture_basisu"]`, "gltf-extension", "KHR_texture_basisu"},
		{`"2.0"`, `"1.0"`, "gltf-version", "1.0"},
		{`"mesh": 0`, `"mesh": 7`, "gltf-bad-index", "nodes[1] names meshes[7]"},
		{
			`"bufferView": 1, "componentType": 5121, "count": 4`, `"bufferView": 2, "componentType": 5121, "count": 4`,
			"gltf-bad-index", "indices names vertices[128]",
		},
		{`"mesh": 0`, `"children": [0]`, "gltf-cycle", `nodes[0] "root" is its own ancestor`},
		{`"mesh": 0`, `"children": [1]`, "gltf-cycle", `nodes[1] "leaf"`},
		{`"count": 4, "type": "VEC3"`, `"count": 5, "type": "VEC3"`, "gltf-out-of-range", "accessors[0]"},
		{
			`"bufferView": 0, "componentType": 5126, "count": 4`, `"componentType": 5126, "count": 4000000000`,
			"gltf-limit", "accessors[0]",
		},
		{`"count": 4, "type": "VEC2"`, `"count": 3, "type": "VEC2"`, "gltf-bad-accessor", "TEXCOORD_1"},
		{`%C3%A9%20b.png`, `..%2F../secret.png`, "asset-outside", "../../secret.png"},
		{`%C3%A9%20b.png`, `/secret.png`, "asset-outside", "/secret.png"},
		{`%C3%A9%20b.png`, `file:///secret.png`, "asset-outside", "secret.png"},
		{`%C3%A9%20b.png`, `gone.png`, "asset-missing", "gone.png"},
		{`"cameras": [`, `"cameras": [,`, "asset-bad-json", "a.gltf:11"},
	} {
		_, err := load(strings.Replace(square, c.old, c.changed, 1))
		if fault.Code(err) != c.code || !strings.Contains(err.Error(), c.names) {
			t.Errorf("%s gives %v; want %s naming %s", c.changed, err, c.code, c.names)
		}
	}
}

// arm is a point at (1, 0, 0) that morphs to (2, 0, 0), skinned half to a still joint and half to a moving one.
func arm(channels ...model3d.Channel) []byte {
	m := model3d.Single(model3d.Primitive{Geometry: &model3d.Geometry{
		Topology: model3d.Points, Positions: []geom.Vec3{{X: 1}},
		Targets: []model3d.Target{{Positions: []geom.Vec3{{X: 1}}}},
		Joints:  [][4]uint16{{0, 1}}, Weights: [][4]float32{{0.5, 0.5}},
	}})
	m.Nodes[0].Skin, m.Nodes[0].Rest.Position = 0, geom.V3(0, 0, 99) // which a skinned mesh must ignore
	m.Nodes = append(m.Nodes, model3d.NewNode("still", -1, geom.Vec3{}), model3d.NewNode("moving", 1, geom.Vec3{}))
	m.Skins = []model3d.Skin{{Joints: []int{1, 2}, InverseBind: []geom.Mat4{geom.Mat4Identity(), geom.Mat4Identity()}}}
	m.Clips = []model3d.Clip{{Channels: channels}}
	return must(gltf.Encode(m))
}

func tip(m *model3d.Model, time float32) (geom.Vec3, model3d.Box) {
	var pose model3d.Pose
	m.Rest(&pose)
	m.Sample(&pose, m.Clip("0"), time)
	for p, positions := range m.Posed(&pose) {
		return positions[0], p.SkinnedBounds(m.Joints(nil, 0, m.Matrices(nil, &pose)))
	}
	panic("nothing is drawn")
}

func TestInterpolations(t *testing.T) {
	times := []float32{1, 3}
	lift := func(how model3d.Interpolation, values ...float32) model3d.Channel {
		return model3d.Channel{Node: 2, Property: model3d.Translation, Interpolation: how, Times: times, Values: values}
	}
	sin, cos := geom.Sincos(math.Pi / 8)
	for name, c := range map[string]struct {
		channel model3d.Channel
		time    float32
		want    geom.Vec3
	}{
		"step":   {lift(model3d.Step, 0, 2, 0, 0, 4, 0), 2.9, geom.V3(1, 1, 0)},
		"linear": {lift(model3d.Linear, 0, 2, 0, 0, 4, 0), 1.5, geom.V3(1, 1.25, 0)},
		"before": {lift(model3d.Linear, 0, 2, 0, 0, 4, 0), 0, geom.V3(1, 1, 0)},
		"after":  {lift(model3d.Linear, 0, 2, 0, 0, 4, 0), 9, geom.V3(1, 2, 0)},
		// y = t*t has the values 1 and 9 and the slopes 2 and 6, and a cubic reproduces it.
		"cubic": {lift(model3d.CubicSpline, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 6, 0, 0, 9, 0, 0, 0,
			0), 1.5, geom.V3(1, 2.25/2, 0)},
		// A quarter of a right angle, by the short way although the key is negated.
		"slerp": {
			model3d.Channel{
				Node:     2,
				Property: model3d.Rotation,
				Times:    times,
				Values:   []float32{0, 0, 0, 1, 0, 0, -math.Sqrt2 / 2, -math.Sqrt2 / 2},
			}, 1.5, geom.V3((1+cos)/2, sin/2, 0),
		},
		"morph": {model3d.Channel{Property: model3d.Weights, Times: times, Values: []float32{0, 1}}, 2, geom.V3(1.5, 0,
			0)},
	} {
		got, _ := tip(must(load(string(arm(c.channel)))), c.time)
		expect(t, name, got, c.want)
	}
}

func TestSkinnedBoundsHoldThePose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		channel := func(node int, property model3d.Property, lowest float32, width int) model3d.Channel {
			return model3d.Channel{
				Node:     node,
				Property: property,
				Times:    []float32{0},
				Values:   rapid.SliceOfN(rapid.Float32Range(lowest, 1), width, width).Draw(t, string(property)),
			}
		}
		at, box := tip(must(load(string(arm(channel(2, model3d.Rotation, 0.1, 4), channel(1, model3d.Scale, -1, 3),
			channel(0, model3d.Weights, 0, 1))))), 0)
		if at.Dist(at.Max(box.Min).Min(box.Max)) > 1e-5 {
			t.Fatalf("%v is outside %v", at, box)
		}
	})
}

func TestShapesEncloseTheirVolumes(t *testing.T) {
	for name, c := range map[string]struct {
		*model3d.Geometry
		volume float32
	}{
		"box": {model3d.NewBox(), 1}, "sphere": {model3d.NewSphere(64), math.Pi / 6},
		"cylinder": {model3d.NewCylinder(64), math.Pi / 4},
		"cone":     {model3d.NewCone(64), math.Pi / 12}, "capsule": {model3d.NewCapsule(64, 2), math.Pi/6 + math.Pi/4},
		"plane": {model3d.NewPlane(), 0},
	} {
		var volume float32
		for corners := range slices.Chunk(c.Indices, 3) {
			p := c.Positions[corners[0]]
			q := c.Positions[corners[1]]
			r := c.Positions[corners[2]]
			volume += p.Dot(q.Cross(r)) / 6
			if q.Sub(p).Cross(r.Sub(p)).Normalize().Dot(c.Normals[corners[0]]) < 0.99 {
				t.Fatalf("%s has a face that its normals disagree with", name)
			}
		}
		if geom.Abs(volume-c.volume) > 0.01*c.volume {
			t.Errorf("%s encloses %v, want %v", name, volume, c.volume)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(square)
	f.Add(dracoTorus())
	f.Add(meshoptPoints())
	f.Add(string(arm(model3d.Channel{Property: model3d.Weights, Times: []float32{0, 1}, Values: []float32{0, 1}})))
	f.Fuzz(loadsOrIsRefused)
}

// Each number of a file's JSON in turn becomes one that is likely to be wrong.
func TestNoNumberBreaksTheReader(t *testing.T) {
	glb := arm(model3d.Channel{Property: model3d.Weights, Times: []float32{0, 1}, Values: []float32{0, 1}},
		model3d.Channel{Node: 2, Property: model3d.Rotation, Times: []float32{0}, Values: []float32{0, 0, 0, 1}})
	text := glb[20:][:binary.LittleEndian.Uint32(glb[12:])]
	data := glb[28+binary.LittleEndian.Uint32(glb[12:]):]
	skinned := strings.Replace(string(text), `"buffers":[{`,
		`"buffers":[{"uri":"data:,`+base64.StdEncoding.EncodeToString(data)+`",`, 1)
	for _, file := range []string{square, skinned, dracoTorus(), meshoptPoints()} {
		must(load(file))
		for _, at := range regexp.MustCompile(`[:\[,] ?(\d+)`).FindAllStringSubmatchIndex(file, -1) {
			for number := range strings.FieldsSeq("-1 0 1 2 3 5 255 5121 9223372036854775807 -9223372036854775808") {
				loadsOrIsRefused(t, file[:at[2]]+number+file[at[3]:])
			}
		}
	}
}

func loadsOrIsRefused(t *testing.T, file string) {
	m, err := load(file)
	if err != nil {
		if fault.Code(err) == "" {
			t.Fatalf("%v has no code", err)
		}
		return
	}
	var pose model3d.Pose
	m.Rest(&pose)
	for i := range m.Clips {
		m.Sample(&pose, &m.Clips[i], 0.5)
	}
	for p, positions := range m.Posed(&pose) {
		if len(p.Indices) > 0 && int(slices.Max(p.Indices)) >= len(positions) {
			t.Fatal("an index is past the vertices")
		}
	}
}
