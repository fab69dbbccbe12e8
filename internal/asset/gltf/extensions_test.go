package gltf_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/gltf"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func TestWholeNumbersMayBeWrittenWithAPoint(t *testing.T) {
	pointed := regexp.MustCompile(`([:\[,] ?\d+)([,}\]])`).ReplaceAllString(square, "$1.0$2")
	pointed = strings.Replace(pointed, `"byteLength": 80.0`, `"byteLength": 8e1`, 1)
	if !strings.Contains(pointed, `"mesh": 0.0`) {
		t.Fatal("the numbers were not changed")
	}
	expect(t, "the file", must(gltf.Encode(must(load(pointed)))), must(gltf.Encode(must(load(square)))))
	if _, err := load(strings.Replace(pointed, `"mesh": 0.0`, `"mesh": 0.5`, 1)); fault.Code(err) != "asset-bad-json" {
		t.Errorf("half a mesh gives %v", err)
	}
}

func TestMaterialExtensions(t *testing.T) {
	read := func(extensions string) *model3d.Material {
		m := must(load(strings.Replace(square, `"KHR_materials_unlit": {}`, extensions, 1)))
		again := must(load(string(must(gltf.Encode(m))))).Materials[0]
		expect(t, "the reflectance written", again.Reflectance(), m.Materials[0].Reflectance())
		return again
	}
	glass := read(`"KHR_materials_transmission": {"transmissionFactor": 0.75, "transmissionTexture": {"index": 0}},
		"KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 1, "attenuationColor": [1, 0.5, 0]},
		"KHR_materials_ior": {"ior": 3},
		"KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [1, 2, 8]}`)
	expect(t, "transmission", glass.Transmission, 0.75)
	expect(t, "its texture", glass.Textures[model3d.TransmissionTexture].Image != nil, true)
	expect(t, "absorption", glass.Absorption, geom.V3(0, 0.75, 1))
	expect(t, "reflectance", glass.Reflectance(), geom.V3(0.125, 0.25, 0.5))

	old := read(`"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.1, 0.2, 0.3, 1],
		"specularFactor": [0.4, 0.5, 0.6], "glossinessFactor": 0.75, "specularGlossinessTexture": {"index": 0}}`)
	expect(t, "factors", []geom.Vec4{old.Color, old.Reflectance().Vec4(old.Roughness)},
		[]geom.Vec4{geom.V4(0.1, 0.2, 0.3, 1), geom.V4(0.4, 0.5, 0.6, 0.25)})
	if !old.Glossy || old.Metallic != 0 || old.Textures[0].Image != nil || old.Textures[1].Image == nil {
		t.Errorf("the extension must replace the core material: %+v", old)
	}
}

func TestAWebPTextureNeedsNoFallback(t *testing.T) {
	m := must(load(strings.Replace(square, `"source": 0`, `"extensions": {"EXT_texture_webp": {"source": 0}}`, 1)))
	expect(t, "the images used", len(model3d.UsedImages(m)), 1)
}

func TestInstancesBecomeNodes(t *testing.T) {
	instanced := `"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}, "KHR_lights_punctual": {"light"`
	m := must(load(strings.Replace(square, `"KHR_lights_punctual": {"light":`, instanced+":", 1)))
	var rest model3d.Pose
	m.Rest(&rest)
	var corners []geom.Vec3
	for _, positions := range m.Posed(&rest) {
		corners = append(corners, positions[0])
	}
	expect(t, "first corners", corners, []geom.Vec3{{}, {X: 2}, {X: 2, Y: 2}, {Y: 2}})
}

// withBuffer completes the start of a document with one buffer.
func withBuffer(start string, data []byte) string {
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], %s,
		"buffers": [{"byteLength": %d, "uri": "data:;base64,%s"}, {"byteLength": 9999}]}`,
		start, len(data), base64.StdEncoding.EncodeToString(data))
}

func TestTheFourHeaviestOfEightJointsAreKept(t *testing.T) {
	data := []byte{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 5, 80, 5, 40, 60, 5, 20, 5}
	accessor := `{"bufferView": 0, "byteOffset": %d, "componentType": 5121, "count": 1, "type": "VEC%d"}`
	m := must(load(withBuffer(fmt.Sprintf(`"meshes": [{"primitives": [{"mode": 0, "attributes":
		{"POSITION": 0, "JOINTS_0": 1, "JOINTS_1": 2, "WEIGHTS_0": 3, "WEIGHTS_1": 4}}]}],
		"bufferViews": [{"byteLength": 20}], "accessors": [`+strings.Repeat(accessor+",", 4)+accessor+"]",
		0, 3, 4, 4, 8, 4, 12, 4, 16, 4), data)))
	p := m.Meshes[0].Primitives[0]
	got := map[uint16]float32{}
	for k, joint := range p.Joints[0] {
		got[joint] = p.Weights[0][k]
	}
	expect(t, "weights", got, map[uint16]float32{2: 0.4, 5: 0.3, 4: 0.2, 7: 0.1})
}

// dracoTorus reads the compressed bytes of one attribute as normalised texture coordinates.
func dracoTorus() string {
	data := must(os.ReadFile("../draco/testdata/holes-usual.drc"))
	return withBuffer(fmt.Sprintf(`"extensionsRequired": ["KHR_draco_mesh_compression"],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "extensions":
			{"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 3}}}}]}],
		"accessors": [{"componentType": 5126, "count": 1, "type": "VEC3"},
			{"componentType": 5121, "normalized": true, "count": 1, "type": "VEC2"}],
		"bufferViews": [{"byteLength": %d}]`, len(data)), data)
}

func TestDracoStandsInForAccessors(t *testing.T) {
	var want struct {
		Indices    []uint32
		Attributes map[int][]float32
	}
	must(0, json.Unmarshal(must(os.ReadFile("../draco/testdata/holes-usual.json")), &want))
	p := must(load(dracoTorus())).Meshes[0].Primitives[0]
	expect(t, "indices", p.Indices, want.Indices)
	expect(t, "a position", p.Positions[5].Y, want.Attributes[0][16])
	expect(t, "a coordinate", p.UVs[0][5].Y, want.Attributes[3][11]/255)

	for _, broken := range [][2]string{{"RFJBQ08", "RFJBQ00"}, {`"TEXCOORD_0": 3`, `"TEXCOORD_0": 9`}} {
		_, err := load(strings.Replace(dracoTorus(), broken[0], broken[1], 1))
		if fault.Code(err) != "gltf-compression" {
			t.Errorf("%s gives %v", broken[1], err)
		}
	}
}

// meshoptPoints is two points of bytes. They differ from 1, 2, 3, and then from each other, by 1 in X.
func meshoptPoints() string {
	data := append([]byte{0xa0, 1, 0b10100000, 0, 0, 0, 0, 0, 0}, make([]byte, 28)...)
	return withBuffer(`"extensionsRequired": ["EXT_meshopt_compression", "KHR_mesh_quantization"],
		"meshes": [{"primitives": [{"mode": 0, "attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5120, "count": 2, "type": "VEC3"}],
		"bufferViews": [{"buffer": 1, "byteLength": 8, "byteStride": 4, "extensions": {"EXT_meshopt_compression":
			{"buffer": 0, "byteLength": 41, "byteStride": 4, "count": 2, "mode": "ATTRIBUTES"}}}]`,
		append(data, 1, 2, 3, 0))
}

func TestAMeshoptViewNeedsNoFallback(t *testing.T) {
	got := must(load(meshoptPoints())).Meshes[0].Primitives[0].Positions
	expect(t, "positions", got, []geom.Vec3{geom.V3(2, 2, 3), geom.V3(3, 2, 3)})
	_, err := load(strings.Replace(meshoptPoints(), "ATTRIBUTES", "INDICES", 1))
	if fault.Code(err) != "gltf-compression" {
		t.Errorf("a wrong mode gives %v", err)
	}
}
