package renderer_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// radiance is a Radiance file of 16 by 8 grey pixels, each 0 or 1.
func radiance(lit func(x, y int) bool) []byte {
	file := "#?RADIANCE\n\n-Y 8 +X 16\n"
	for i := range 16 * 8 {
		file += map[bool]string{true: "\x80\x80\x80\x81", false: "\x00\x00\x00\x00"}[lit(i%16, i/16)]
	}
	return []byte(file)
}

func TestWhiteFurnace(t *testing.T) {
	e := newStudio(t, 48, 48)
	env := e.environment()
	env.Sky = e.save("white.hdr", radiance(func(int, int) bool { return true }))
	env.HideSky = false
	env.Exposure = -1
	e.Spawn(scene.At3(0, 0, 2), scene.Camera{Fov: 35})
	sphere := e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Form: scene.FormSphere})
	worst := func(material scene.Material) (off float32) {
		e.Add(sphere, material)
		img := e.draw()
		for i := range 48 * 48 {
			off = max(off, geom.Abs(2*light(img.RGBAAt(i%48, i/48))-1))
		}
		return off
	}
	for _, metallic := range []float32{0, 1} {
		for _, roughness := range []float32{0.1, 0.5, 1} {
			e.near(fmt.Sprintf("the worst gain or loss at metallic %v, roughness %v",
				metallic, roughness), worst(scene.Material{Metallic: metallic, Roughness: roughness}), 0, 0.02)
		}
	}
	if off := worst(scene.Material{Color: geom.RGB(0.5, 0.5, 0.5)}); off < 0.5 {
		t.Errorf("a grey sphere loses only %v", off)
	}
}

// Under half a sky, a matt surface gets (1 + cos)/2, and a mirror shows the half that it faces.
func TestSkyLightComesFromItsDirection(t *testing.T) {
	e := newStudio(t, 65, 65)
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{Height: 1.1})
	sphere := e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Form: scene.FormSphere})
	for _, c := range []struct {
		lit      func(x, y int) bool
		rotation float32
		from     geom.Vec3
	}{
		{func(_, y int) bool { return y < 4 }, 0, geom.V3(0, 1, 0)},
		{func(x, _ int) bool { return x >= 8 }, 0, geom.V3(1, 0, 0)},
		{func(x, _ int) bool { return x >= 4 && x < 12 }, 90, geom.V3(-1, 0, 0)}, // -Z, turned anticlockwise from above
	} {
		e.environment().Sky, e.environment().Rotation = e.save("half.hdr", radiance(c.lit)), c.rotation
		for _, cos := range []float32{-0.6, 0.6} {
			e.Add(sphere, scene.Material{Roughness: 1})
			e.near(fmt.Sprint("matt, lit from ", c.from), light(e.at(e.draw(), c.from.Scale(cos/2))), (1+cos)/2, 0.04)
			e.Add(sphere, scene.Material{Metallic: 1, Roughness: 0.01})
			e.near(fmt.Sprint("polished, lit from ", c.from), light(e.at(e.draw(), c.from.Scale(cos/2))),
				max(geom.Sign(cos), 0), 0.04)
		}
	}
}

func TestLightsAndTheirShadows(t *testing.T) {
	e := newStudio(t, 128, 128)
	for _, c := range []struct {
		light   scene.Light
		falloff func(distance float32) float32
	}{
		{scene.Light{Intensity: 0.5, Range: 20}, func(float32) float32 { return 0.5 }},
		{scene.Light{Kind: scene.LightPoint, Intensity: 8}, func(d float32) float32 { return 8 / (d * d) }},
		{scene.Light{Kind: scene.LightSpot, Intensity: 8, Angle: 45}, func(d float32) float32 { return 8 / (d * d) }},
	} {
		e.darken()
		source, open := geom.V3(-3, 3, 0), geom.V3(0, 0, 1.5)
		e.Spawn(aimed(0, 9, 0.1, geom.Vec3{}), scene.Camera{Fov: 50})
		e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Form: scene.FormPlane, Size: geom.V3(20, 1, 20)},
			scene.Material{Roughness: 1})
		blocker := e.Spawn(scene.At3(-1.5, 1.5, 0), scene.Mesh{Size: geom.V3(0.4, 0.4, 0.4)})
		c.light.Shadows = true
		e.Spawn(aimed(source.X, source.Y, source.Z, geom.Vec3{}), c.light)

		name := c.light.Kind.EnumNames()[c.light.Kind]
		img := e.draw()
		cos := source.Sub(open).Normalize().Y
		if c.light.Kind == scene.LightDirectional {
			cos = math.Sqrt2 / 2
		}
		want := cos * c.falloff(source.Dist(open))
		e.near(name+" light", light(e.at(img, open)), want, 0.05*want)
		e.near(name+" shadow", light(e.at(img, geom.Vec3{})), 0, 0)
		if beyondCone := light(e.at(img, geom.V3(-3, 0, 3))); (beyondCone == 0) != (c.light.Kind == scene.LightSpot) {
			t.Errorf("beside a %s light there is %v", name, beyondCone)
		}
		e.Add(blocker, scene.Mesh{Size: geom.V3(0.4, 0.4, 0.4), NoShadow: true})
		if light(e.at(e.draw(), geom.Vec3{})) < want/2 {
			t.Errorf("under a %s light, NoShadow casts one", name)
		}
	}
}

// A wall runs away from the camera, through every cascade, and the sun lays its shadow one unit wide.
func TestShadowsHoldThroughEveryCascade(t *testing.T) {
	e := newStudio(t, 256, 256)
	e.Spawn(aimed(0.5, 3, 0, geom.V3(0.5, 0, -5)), scene.Camera{Fov: 60})
	e.Spawn(aimed(-1, 1, 0, geom.Vec3{}), scene.Light{Shadows: true, Range: 20})
	e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Form: scene.FormPlane, Size: geom.V3(900, 1, 900)},
		scene.Material{Roughness: 1})
	for z := range 40 {
		e.Spawn(scene.At3(-0.05, 0.5, -float32(z)/2), scene.Mesh{Size: geom.V3(0.1, 1, 0.5)})
	}
	img := e.draw()
	for z := float32(-2); z > -16; z-- {
		e.near(fmt.Sprint("the shadow at ", z), light(e.at(img, geom.V3(0.7, 0, z))), 0, 0)
		e.near(fmt.Sprint("the light beside it at ", z), light(e.at(img, geom.V3(1.3, 0, z))), math.Sqrt2/2, 0.04)
	}
}

func TestMirroredNodesShowLitOuterFaces(t *testing.T) {
	e := newStudio(t, 90, 30)
	m := gltf.Single(gltf.Primitive{Geometry: gltf.NewBox(), Material: gltf.NewMaterial(geom.V4(1, 1, 1, 1), 0, 1)})
	mirrored := m.Nodes[0]
	mirrored.Rest.Scale.X = -1
	plain := m.Nodes[0]
	parent := gltf.NewNode("", -1, geom.V3(2, 0, 0))
	child := mirrored
	plain.Rest.Position.X = -2
	parent.Rest.Scale.X = -1
	child.Parent = 2
	m.Nodes = []gltf.Node{plain, mirrored, parent, child}
	e.Spawn(scene.At3(0, 0, 0), scene.Model{Asset: e.model("boxes.glb", m)})
	// inside them, hidden only by outer faces
	e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Size: geom.V3(6, 0.5, 0.5)}, flat(geom.RGB(0, 1, 0)))
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{Height: 2}, scene.Light{Intensity: 0.5})
	img := e.draw()
	for _, x := range []float32{-2, 0, 2} {
		e.near(fmt.Sprint("the face at ", x), light(e.at(img, geom.V3(x, 0, 0))), 0.5, 0.03)
		pixel, _ := e.builder.Build(render.Request{View: e.View()}).Main.Eye.ToSurface(geom.V3(x, 0, 0))
		e.near("the Z that pick finds", float32(e.builder.Pick(e.View(), pixel.X, pixel.Y).World[2]), 0.5, 1e-3)
	}
}

func TestNormalMapsTiltRightAndUp(t *testing.T) {
	e := newStudio(t, 8, 8)
	e.picture("tilt.png", "Y") // (1, 1, -1): up and to the right, and with a negative scale the other way
	for _, tangents := range [][]geom.Vec4{nil, {{X: 1, W: 1}, {X: 1, W: 1}, {X: 1, W: 1}, {X: 1, W: 1}}} {
		e.darken()
		quad := model3d.NewQuad()
		material := gltf.NewMaterial(geom.V4(1, 1, 1, 1), 0, 1)
		quad.Tangents = tangents
		material.NormalScale = 100
		material.Textures[gltf.NormalTexture].Image = &gltf.Image{Data: e.files["tilt.png"].Data}
		e.Spawn(scene.At3(0, 0, 0), scene.Model{
			Asset: e.model("quad.glb", gltf.Single(gltf.Primitive{Geometry: quad, Material: material})),
		})
		e.Spawn(scene.At3(0, 0, 5), scene.Camera{Height: 1})
		e.Spawn(aimed(1, 1, 0, geom.Vec3{}), scene.Light{Intensity: 0.5})
		e.near(fmt.Sprint("the light with tangents ", tangents), light(e.draw().RGBAAt(4, 4)), 0.5, 0.05)
	}
}

func TestFogAndSortedTransparency(t *testing.T) {
	e := newStudio(t, 9, 9)
	e.Spawn(scene.At3(0, 0, 4), scene.Camera{Fov: 10})
	e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Form: scene.FormQuad}, flat(geom.White()))
	e.environment().FogDensity = 0.25
	e.near("white through black fog", light(e.draw().RGBAAt(4, 4)), 1/math.E, 0.01)
	e.environment().FogDensity = 0
	// the nearer is spawned first
	e.Spawn(scene.At3(0, 0, 2), scene.Mesh{Form: scene.FormQuad}, flat(geom.Color{R: 1, A: 0.5}))
	e.Spawn(scene.At3(0, 0, 1), scene.Mesh{Form: scene.FormQuad}, flat(geom.Color{G: 1, A: 0.5}))
	e.near("red over green over white", light(e.draw().RGBAAt(4, 4)), 0.75, 0.01)
}

func TestAntiAliasingBloomAndToneMaps(t *testing.T) {
	e := newStudio(t, 64, 64)
	e.window.Get().Background = geom.Hex(0x102030)
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{})
	lamp := e.Spawn(scene.At3(0.5, 0, 0), scene.Mesh{Form: scene.FormQuad, Size: geom.V3(8, 8, 1)}, flat(geom.White()))
	env := e.environment()
	env.AntiAlias = scene.AntiAliasMultisample
	img := e.draw()
	e.near("a half-covered pixel", light(img.RGBAAt(28, 32)), 0.5, 0.02)
	if got := img.RGBAAt(22, 32); got != (color.RGBA{0x10, 0x20, 0x30, 255}) {
		t.Errorf("the background is %v", got)
	}
	env.Bloom = 0.5
	env.ToneMap = scene.ToneNeutral
	e.Add(lamp, flat(geom.Hex(0xc08040)))
	if img := e.draw(); img.RGBAAt(32, 32) != (color.RGBA{0xc0, 0x80, 0x40, 255}) || img.RGBAAt(22, 32).R != 0x10 {
		t.Errorf("what is under white became %v, beside %v", img.RGBAAt(32, 32), img.RGBAAt(22, 32))
	}
	e.Add(lamp, scene.Material{Color: black, Emissive: geom.RGB(1, 0, 0), Glow: 8})
	for _, env.ToneMap = range []scene.ToneMap{scene.ToneNeutral, scene.ToneFilmic} {
		if img := e.draw(); img.RGBAAt(22, 32).R <= img.RGBAAt(10, 32).R || img.RGBAAt(10, 32).R <= 0x10 {
			t.Errorf("the glow is %v, then %v further out", img.RGBAAt(22, 32), img.RGBAAt(10, 32))
		}
	}
}

func TestFastAntiAliasingComesNearerTheTrueEdge(t *testing.T) {
	e := newStudio(t, 32, 32)
	at := scene.At(0, 0)
	at.SetAngle(geom.Atan2(1, 5))
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{})
	e.Spawn(at, scene.Mesh{Form: scene.FormQuad, Size: geom.V3(99, 16, 1)}, flat(geom.White()))
	off := func(how scene.AntiAlias) (sum float32) {
		e.environment().AntiAlias = how
		img := e.draw()
		for i := range 32 * 32 {
			inside := 8 - geom.Abs(geom.V2(float32(i%32)-15.5, 15.5-float32(i/32)).Rotate(-at.Angle()).Y)
			miss := float32(img.RGBAAt(i%32, i/32).R)/255 - geom.Clamp(inside+0.5, 0, 1)
			sum += miss * miss
		}
		return sum
	}
	if none, fast := off(scene.AntiAliasNone), off(scene.AntiAliasFast); fast > none/2 {
		t.Errorf("the squared error is %v without and %v with", none, fast)
	}
}

func TestADraftShowsTheSamePlaces(t *testing.T) {
	e := newStudio(t, 64, 64)
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{})
	e.Spawn(scene.At(8, 4), scene.Mesh{Size: geom.V3(24, 16, 1)}, flat(geom.White()))
	bright := func(c color.RGBA) bool { return c.R > 127 }
	whole := boxOf(e.draw(), bright)
	e.renderer.Draft = true
	if draft := boxOf(e.draw(), bright); draft != whole || e.gl.Passes()[2].Label != "Enlarge" {
		t.Errorf("the box is at %v, and in a draft at %v", whole, draft)
	}
}

func TestInstancingCullingDetailAndPassNames(t *testing.T) {
	e := newStudio(t, 64, 64)
	e.environment().Bloom = 0.1
	e.Spawn(scene.At3(0, 0, 0), scene.Camera{Fov: 90}, scene.Light{Shadows: true})
	box := e.model("box.glb", gltf.Single(gltf.Primitive{Geometry: gltf.NewBox()}))
	quad := e.model("quad.glb", gltf.Single(gltf.Primitive{Geometry: model3d.NewQuad()}))
	detail := scene.Detail{Levels: [3]scene.DetailLevel{{Asset: quad, Distance: 10}, {Distance: 20}}}
	for i := range 1000 { // a quarter each: behind the camera, near, far, and too far
		e.Spawn(scene.At3(0, 0, []float32{5, -5, -15, -25}[i%4]), scene.Model{
			Asset: box,
			Color: geom.HSV(float32(i)/1000, 1, 1),
		}, detail)
	}
	e.draw()
	e.draw()
	var labels []string
	for _, pass := range e.gl.Passes() {
		labels = append(labels, pass.Label)
		if pass.Label == "Main" && (pass.Draws != 2 || pass.Triangles != 250*12+250*2) {
			t.Errorf("got %+v", pass)
		}
	}
	got := strings.Join(labels, " ")
	if got != "Cascade0 Cascade1 Cascade2 Main "+strings.Repeat("Bloom ", 11)+"ToneMap" {
		t.Errorf("the passes are %s", got)
	}
}
