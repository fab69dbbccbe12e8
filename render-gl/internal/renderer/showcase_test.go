package renderer_test

import (
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

func daylight() scene.Environment {
	return scene.Environment{
		Zenith:     geom.Hex(0x3a6fb8),
		Horizon:    geom.Hex(0xc9d6e2),
		Ground:     geom.Hex(0x5a5448),
		Brightness: 0.6,
		FogDensity: 0.004,
		Bloom:      0.25,
	}
}

// showcase spawns some of everything.
func (e *easel) showcase() {
	*e.environment() = daylight()
	e.environment().ShadowSize = 1024
	e.Spawn(aimed(4, 3.2, 8, geom.V3(0, 1, 0)), scene.Camera{Fov: 45})
	e.Spawn(aimed(-4, 5, 3, geom.Vec3{}), scene.Light{Color: geom.Hex(0xfff0d8), Shadows: true, Range: 25})
	e.Spawn(scene.At3(2, 1, 2), scene.Light{
		Kind:      scene.LightPoint,
		Color:     geom.Hex(0xff8030),
		Intensity: 2,
		Shadows:   true,
	},
		scene.Mesh{Form: scene.FormSphere, Size: geom.V3(0.2, 0.2, 0.2), NoShadow: true},
		scene.Material{Emissive: geom.Hex(0xff8030), Glow: 20})
	e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Form: scene.FormPlane, Size: geom.V3(900, 1, 900)}, scene.Material{
		Color:     geom.Hex(0x8a9a70),
		Roughness: 0.9,
	})
	for i := range 5 {
		e.Spawn(scene.At3(1.5*float32(i-2), 0.5, 0.5), scene.Mesh{Form: scene.Form(i), Size: geom.V3(0.8, 1, 0.8)},
			scene.Material{Color: geom.HSV(float32(i)/5, 0.6, 0.9), Metallic: float32(i % 2), Roughness: 0.3})
	}
	e.Spawn(scene.At3(-2, 0, 2.5), scene.Model{Asset: e.model("worm.glb", worm(6, 16, 16))},
		scene.Animator{Playback: scene.Playback{Time: 0.6}},
		scene.Shader{
			Source: e.save("stripes.glsl",
				[]byte("void surface(inout Surface s) { s.color.gb *= step(0.5, fract(4.0 * s.position.y)); }")),
		})
	e.Spawn(scene.At3(0.5, 0.5, 3), scene.Mesh{}, scene.Material{
		Color:     geom.Color{R: 0.4, G: 0.7, B: 1, A: 0.4},
		Roughness: 0.1,
	})
	e.Spawn(scene.At3(-2.5, 1.5, -1.5), scene.Mirror{Size: geom.V2(5, 3), Color: geom.Hex(0xd8e8e0)})
	monitor := asset.Image(e.Asset("@monitor"))
	e.Spawn(aimed(0, 7, 3, geom.V3(0, 0, 1)), scene.Camera{Fov: 60}, scene.CameraView{Target: monitor})
	e.Spawn(scene.At3(2.5, 2, -1.5), scene.Mesh{Size: geom.V3(2, 2, 0.1)},
		scene.Material{Texture: monitor, Unlit: true})
	e.Spawn(scene.At3(0, 1.6, 0.5), scene.Caption{Text: e.Text("ogkernel"), Size: 0.4})
	e.Spawn(scene.PostPass{
		Shader: scene.Shader{
			Source: e.save("vignette.glsl",
				[]byte("vec4 post(vec2 uv) { return picture(uv) * (1.0 - 0.4 * dot(uv - 0.5, uv - 0.5)); }")),
		},
	})
}

// keep writes the picture into the folder that OG_PICTURES names, for people to look at.
func (e *easel) keep(name string) {
	if folder := os.Getenv("OG_PICTURES"); folder != "" {
		file, err := os.Create(filepath.Join(folder, name))
		e.must(err)
		e.must(png.Encode(file, e.draw()))
		e.must(file.Close())
	}
}

func BenchmarkShowcase(b *testing.B) {
	e := newStudio(b, 1280, 720)
	e.showcase()
	e.keep("showcase.png")
	e.measure(b, e.View(), e.View())
}

// BenchmarkSolids draws 20,000 objects and 100 skinned characters, all moving and all in
// view, at 1920x1080, with shadows from the sun and a spot light.
func BenchmarkSolids(b *testing.B) {
	for how, name := range scene.AntiAlias(0).EnumNames() {
		b.Run("antiAlias="+name, func(b *testing.B) { benchmarkSolids(b, scene.AntiAlias(how)) })
	}
}

func benchmarkSolids(b *testing.B, how scene.AntiAlias) {
	e := newEasel(b, 1920, 1080)
	if e.gl.Caps().Software {
		b.Skip("it needs a GPU")
	}
	e.empty(64 << 20)
	*e.environment() = daylight()
	e.environment().AntiAlias, e.environment().Bloom = how, 0
	e.Spawn(aimed(0, 16, 50, geom.V3(0, 0, 10)), scene.Camera{Fov: 60})
	e.Spawn(aimed(-4, 5, 3, geom.Vec3{}), scene.Light{Shadows: true, Range: 120})
	e.Spawn(aimed(10, 14, 35, geom.V3(0, 0, 20)), scene.Light{
		Kind:      scene.LightSpot,
		Intensity: 300,
		Angle:     40,
		Range:     60,
		Shadows:   true,
	})
	e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Form: scene.FormPlane, Size: geom.V3(900, 1, 900), NoShadow: true},
		scene.Material{Color: geom.Hex(0x8a9a70)})
	random := rand.New(rand.NewPCG(1, 1))
	character := e.model("worm.glb", worm(24, 32, 64))
	for range 20_000 {
		at := scene.At3(80*random.Float32()-40, 0.2, 10-70*random.Float32())
		form := []scene.Form{scene.FormBox, scene.FormCone, scene.FormCylinder}[random.IntN(3)]
		e.Spawn(at, scene.Mesh{Form: form, Size: geom.V3(0.3, 0.4, 0.3)}, scene.Material{
			Color:     geom.HSV(random.Float32(), 0.6, 0.9),
			Roughness: random.Float32(),
		})
	}
	for i := range 100 {
		e.Spawn(scene.At3(float32(i%20*2-19), 0, float32(15+i/20*3)), scene.Model{Asset: character}, scene.Animator{
			Playback: scene.Playback{Time: 2 * random.Float32()},
		})
	}
	before := e.View()
	e.SetTick(1)
	for at := range world.NewQuery2[scene.Transform, scene.Mesh](e.World).All() {
		if at.Position.Y > 0 {
			at.Position.Y = 0.25
			at.Rotation = geom.QuatEuler(0, 0.05, 0)
		}
	}
	for _, a := range world.NewQuery1[scene.Animator](e.World).All() {
		a.Time += 1.0 / 60
	}
	e.keep("crowd.png")
	e.measure(b, before, e.View())
}

// measure builds and draws frames between two views, as a window does: the GPU draws
// one while the next is built. It reports the GPU's time for each name of pass.
func (e *easel) measure(b *testing.B, before, after *world.View) {
	request := render.Request{View: after, Previous: before, Alpha: 0.5}
	e.drawRequest(request)
	e.gl.TimeGPU(true)
	spent := map[string]time.Duration{}
	var passes []device.PassTime
	b.ResetTimer()
	for i := range b.N {
		start := time.Now()
		f := e.builder.Build(request)
		spent["build"] += time.Since(start)
		_, err := e.renderer.Render(f)
		e.must(err)
		if i == b.N-1 {
			e.gl.Finish()
		}
		passes = e.gl.AppendGPUPasses(passes[:0])
		for _, pass := range passes {
			spent[pass.Label] += pass.End.Sub(pass.Start)
		}
	}
	triangles := 0
	for _, pass := range e.gl.Passes() {
		triangles += pass.Triangles
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(float64(triangles), "triangles")
	for name, total := range spent {
		b.ReportMetric(1000*total.Seconds()/float64(b.N), name+"-ms")
	}
}
