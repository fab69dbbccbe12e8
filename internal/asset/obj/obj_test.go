package obj_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/asset/gltf"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const hut = `# A wall, a roof of two smooth slopes, and a wire.
mtllib my hut.mtl
o Wall
v 0 0 0
v 2 0 0
v 2 1 0 # a comment
v 0 1 0
vt 0 0
vt 1 0.25
vn 0 0 2
usemtl Material #25
f 1/1/1 2/2/1 \
  3/2/1 4/1/1
o Roof
v 0 2 -1
v 0 1 -2
usemtl glass
s 1
f -3 -4 -2
f -2 -4 -1
l 1 5 6
`

const hutMaterials = `newmtl Material #25
Kd 0 0 0
Ns 250
Ks 0.25
map_Kd -s 2 4 -o 0.5 0 0 -clamp on C:\Users\Zoë\art\red brick.png
map_d mask.png
map_Bump -bm 0.5 mask.png
newmtl glass
	Kd 0.1 0.2 0.3
	Tr 0.75
	Ke 1 0 0
	Pm 1
`

func picture(pixels ...byte) *fstest.MapFile {
	var file bytes.Buffer
	_ = png.Encode(&file, &image.NRGBA{Pix: pixels, Stride: len(pixels), Rect: image.Rect(0, 0, len(pixels)/4, 1)})
	return &fstest.MapFile{Data: file.Bytes()}
}

func load(name, model, materials string) (*model3d.Model, error) {
	return modelfile.Load(fstest.MapFS{
		"m/" + name:       {Data: []byte(model)},
		"m/my hut.mtl":    {Data: []byte(materials)},
		"m/MY HUT.MTL":    {Data: []byte(materials)},
		"m/red brick.png": picture(200, 0, 0, 255),
		"m/mask.png":      picture(0, 0, 0, 255, 51, 51, 51, 255, 255, 255, 255, 255),
	}, "m/"+name)
}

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

func TestGeometry(t *testing.T) {
	m := must(load("a.obj", hut, hutMaterials))
	expect(t, "names", []string{m.Nodes[0].Name, m.Nodes[1].Name}, []string{"Wall", "Roof"})
	expect(t, "bounds", m.Bounds, model3d.Box{Min: geom.V3(0, 0, -2), Max: geom.V3(2, 2, 0)})
	expect(t, "warnings", len(m.Warnings), 0)

	wall := m.Meshes[0].Primitives[0]
	roof := m.Meshes[1].Primitives[0]
	wire := m.Meshes[1].Primitives[1]
	expect(t, "the wall's fan", wall.Indices, []uint32{0, 1, 2, 0, 2, 3})
	expect(t, "its coordinates", wall.UVs[0][:2], []geom.Vec2{{Y: 1}, {X: 1, Y: 0.75}})
	expect(t, "its normal", wall.Normals[0], geom.V3(0, 0, 1))
	// The slopes' area vectors are (0, 2, 2) and (2, 2, -2).
	expect(t, "the roof's normals", roof.Normals[:2], []geom.Vec3{
		geom.V3(0, 1, 1).Normalize(), geom.V3(1, 2, 0).Normalize(),
	})
	expect(t, "the wire", []any{wire.Topology, wire.Indices}, []any{model3d.Lines, []uint32{0, 1, 1, 2}})

	flat := must(load("a.obj", strings.Replace(hut, "s 1", "s off", 1), hutMaterials)).Meshes[1].Primitives[0]
	expect(t, "flat faces' normals", flat.Normals, nil)
	cloud := must(load("a.obj", "v 0 0 0 1 0.5 0\nv 1 1 1 0 0 255", "")).Meshes[0].Primitives[0]
	expect(t, "a scan's colours", cloud.Colors, []geom.Vec4{geom.V4(1, 0.21404, 0, 1), geom.V4(0, 0, 1, 1)})
}

func TestMaterials(t *testing.T) {
	m := must(load("a.obj", hut, hutMaterials))
	brick := m.Meshes[0].Primitives[0].Material
	glass := m.Meshes[1].Primitives[0].Material
	color := brick.Textures[model3d.ColorTexture]
	expect(t, "numbers", []float32{brick.Color.X, brick.Roughness, brick.Reflectance().Z, brick.NormalScale},
		[]float32{1, 0.5, 0.02, 0.5})
	expect(t, "the colour and its mask", must(color.Image.Pixels()).Pix, []byte{
		200, 0, 0, 0, 200, 0, 0, 51, 200, 0, 0, 255,
	})
	expect(t, "where the file's (1, 0.25) lands", color.Transform.Point(geom.V2(1, 0.75)), geom.V2(2.5, 0))
	expect(t, "modes", []any{color.Sampler.WrapV, brick.Alpha, glass.Alpha}, []any{
		model3d.Clamp, model3d.Mask, model3d.Blend,
	})
	if bump := must(brick.Textures[model3d.NormalTexture].Image.Pixels()).NRGBAAt(1, 0); bump.R > 30 || bump.G != 128 {
		t.Errorf("heights that rise to the right give the normal %v", bump)
	}
	expect(t, "glass", []geom.Vec4{glass.Color, glass.Emissive.Vec4(glass.Metallic)},
		[]geom.Vec4{geom.V4(0.1, 0.2, 0.3, 0.25), geom.V4(1, 0, 0, 1)})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := must(gltf.Encode(must(load("a.obj", hut, hutMaterials))))
	for _, ending := range []string{"\r\n", "\r", " \t\n"} {
		resaved := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", ending) }
		shouted := strings.Replace(hut, "my hut.mtl", "MY HUT.MTL", 1)
		got := must(gltf.Encode(must(load("A.OBJ", resaved(shouted), resaved(hutMaterials)))))
		if !bytes.Equal(got, want) {
			t.Errorf("lines that end in %q give another model", ending)
		}
	}
}

func TestWhatIsMissingIsAWarning(t *testing.T) {
	for _, c := range []struct{ old, changed, code string }{
		{"my hut.mtl", "gone.mtl", "asset-missing"},
		{"my hut.mtl", "../../secret.mtl", "asset-outside"},
		{"usemtl glass", "usemtl grass", "obj-material"},
		{"map_d mask.png", "map_d gone.png", "asset-missing"},
	} {
		change := strings.NewReplacer(c.old, c.changed).Replace
		m := must(load("a.obj", change(hut), change(hutMaterials)))
		if len(m.Warnings) != 1 || fault.Code(m.Warnings[0]) != c.code || m.Triangles() != 4 {
			t.Errorf("%s gives %v", c.changed, m.Warnings)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"v 2 0 0", "v 2,5 0 0", `m/a.obj:5: obj-invalid: "2,5" is not a number`},
		{"v 2 0 0", "v 2 nan 0", "m/a.obj:5: obj-invalid"},
		{"v 2 0 0", "v 2 0", "m/a.obj:5: obj-invalid: v has 2 numbers"},
		{"3/2/1", "3/9/1", "m/a.obj:12: obj-invalid: it names texture coordinate 9, but there are 2"},
		{"f -3", "f -7", "m/a.obj:19: obj-invalid: it names vertex -7"},
		{"f -3", "f" + strings.Repeat(" 1", 5000), "m/a.obj:19: obj-limit"},
		{"l 1", "surf 1", "m/a.obj:21: obj-invalid: free-form"},
		{"Ns 250", "Ns high", "m/my hut.mtl:3: obj-invalid"},
		{hut, "<html>", "m/a.obj: obj-invalid: the file has no vertices"},
	} {
		change := strings.NewReplacer(c.old, c.changed).Replace
		_, err := load("a.obj", change(hut), change(hutMaterials))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

// A fan would cover more than a star does, with some triangles turned over.
func TestConcaveFacesKeepTheirArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		radii := rapid.SliceOfN(rapid.Float32Range(0.2, 3), 4, 24).Draw(t, "radii")
		step := geom.Tau / float32(len(radii))
		text := ""
		face := "f"
		var want, got float32
		for i, r := range radii {
			p := geom.Direction(step * float32(i)).Scale(r)
			text += fmt.Sprintf("v %v 7 %v\n", p.X, p.Y)
			face += fmt.Sprint(" ", i+1)
			want += r * radii[(i+1)%len(radii)] * geom.Sin(step) / 2
		}
		g := must(load("a.obj", text+face, "")).Meshes[0].Primitives[0]
		for c := range slices.Chunk(g.Indices, 3) {
			a := g.Positions[c[0]]
			got += g.Positions[c[1]].Sub(a).Cross(g.Positions[c[2]].Sub(a)).Len() / 2
		}
		if g.Triangles() != len(radii)-2 || geom.Abs(got-want) > 1e-3 {
			t.Fatalf("%d triangles cover %v of %v", g.Triangles(), got, want)
		}
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(hut, hutMaterials)
	f.Fuzz(func(t *testing.T, model, materials string) {
		m, err := load("a.obj", model, materials)
		if err != nil {
			if fault.Code(err) == "" {
				t.Fatalf("%v has no code", err)
			}
			return
		}
		for _, image := range model3d.UsedImages(m) {
			_, _ = image.Pixels()
		}
		for _, mesh := range m.Meshes {
			for _, p := range mesh.Primitives {
				if int(slices.Max(p.Indices)) >= len(p.Positions) {
					t.Fatal("an index is past the vertices")
				}
			}
		}
	})
}
