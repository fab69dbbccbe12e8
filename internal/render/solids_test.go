package render_test

import (
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// yard is a world of solids before a camera, under the sun.
type yard struct {
	world.Driver
	builder  *render.Builder
	lamp     asset.Model // nothing but a point light
	warnings []error
}

func newYard(t *testing.T, solids int) *yard {
	box := gltf.NewBox()
	box.Joints = make([][4]uint16, len(box.Positions))
	box.Weights = slices.Repeat([][4]float32{{1}}, len(box.Positions))
	m := gltf.Single(gltf.Primitive{Geometry: box})
	m.Nodes[0].Skin = 0
	m.Skins = []gltf.Skin{{Joints: []int{0}, InverseBind: []geom.Mat4{geom.Mat4Identity()}}}
	m.Clips = []gltf.Clip{
		{
			Channels: []gltf.Channel{
				{Property: gltf.Translation, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 0, 4, 0}},
			},
		},
	}
	file, err := gltf.Encode(m)
	y := &yard{Driver: world.New()}
	scene.Register(y.World)
	if err == nil {
		err = y.Format(make([]byte, 16<<20))
	}
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"box.glb": {Data: file}, "lamp.gltf": {Data: []byte(`{"asset": {"version": "2.0"},
		"nodes": [{"translation": [0, 2, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
		"extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 6.2831853, "range": 9}]}}}`)}}
	y.builder = render.NewBuilder(render.Options{
		Assets:  asset.NewStore(files),
		Surface: image.Pt(640, 360),
		Warn:    func(err error) { y.warnings = append(y.warnings, err) },
	})
	y.lamp = asset.Model(y.Asset("lamp.gltf"))
	y.Spawn(scene.At3(0, 0, 30), scene.Camera{Fov: 60}, scene.Light{Shadows: true})
	random := rand.New(rand.NewPCG(1, 2))
	for i := range solids {
		at := scene.At3(60*random.Float32()-30, 40*random.Float32()-20, -9*random.Float32())
		if i%40 == 0 {
			y.Spawn(at, scene.Model{Asset: asset.Model(y.Asset("box.glb"))}, scene.Animator{
				Playback: scene.Playback{Time: random.Float32()},
			})
		} else {
			y.Spawn(at, scene.Mesh{Form: scene.Form(i % 7)}, scene.Material{
				Color: geom.White().WithAlpha(float32(1+i%2) / 2),
				Unlit: i%3 == 0,
			})
		}
	}
	return y
}

func TestSolidsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	y := newYard(t, 6000)
	build := func(cores int) (instances []frame.Instance, joints []geom.Mat4) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		f := y.builder.Build(render.Request{View: y.View()})
		return slices.Concat(f.Main.Opaque.Instances, f.Main.Blended.Instances,
			f.Main.Shadows[2].Instances), slices.Clone(f.Joints)
	}
	instances, joints := build(1)
	for range 5 {
		others, otherJoints := build(8)
		if len(instances) < 6000 || !slices.Equal(instances, others) || !slices.Equal(joints, otherJoints) {
			t.Fatalf("%d instances on one core differ from %d on eight", len(instances), len(others))
		}
	}
}

func TestBuildingSolidsAllocatesNothing(t *testing.T) {
	y := newYard(t, 300)
	y.Spawn(scene.At3(0, 0, -20), scene.Mirror{})
	request := render.Request{View: y.View(), Previous: y.View(), Alpha: 0.5}
	y.builder.Build(request)
	if n := testing.AllocsPerRun(5, func() { y.builder.Build(request) }); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestAModelsLightsAndTheNearestAreKept(t *testing.T) {
	y := newYard(t, 1)
	for i := range 2 * frame.MaxLights {
		y.Spawn(scene.At3(0, 0, float32(i-2*frame.MaxLights)), scene.Model{Asset: y.lamp})
	}
	lights := y.builder.Build(render.Request{View: y.View()}).Main.Lights
	l := lights[1]
	if len(lights) != frame.MaxLights || l.Kind != scene.LightPoint || l.Position != geom.V3(0, 2, -1) ||
		l.Color.Dist(geom.V3(2, 2, 2)) > 1e-4 || l.Range != 9 {
		t.Errorf("of %d lights, the nearest is %+v", len(lights), l)
	}
	for range frame.MaxViews + 1 {
		y.Spawn(scene.Camera{}, scene.CameraView{})
	}
	y.builder.Build(render.Request{View: y.View()})
	f := y.builder.Build(render.Request{View: y.View()})
	if len(f.Views) != frame.MaxViews || len(y.warnings) != 1 ||
		!strings.Contains(y.warnings[0].Error(), "scene-limit") {
		t.Errorf("%d views, with the warnings %v", len(f.Views), y.warnings)
	}
}

func TestExtentHoldsAnEntityAndItsChildren(t *testing.T) {
	y := newYard(t, 0)
	parent := y.Spawn(scene.At3(10, 0, 0))
	if _, _, ok := y.builder.Extent(y.View(), parent); ok {
		t.Error("an entity with no solids has an extent")
	}
	for _, x := range []float32{-2, 2} {
		y.Spawn(scene.At3(x, 0, 0), world.Parent{Entity: parent}, scene.Mesh{Size: geom.V3(1, 2, 2)}) // 1.5 to a corner
	}
	if center, radius, _ := y.builder.Extent(y.View(), parent); center != geom.V3(10, 0, 0) || radius != 3.5 {
		t.Errorf("got %v round %v", radius, center)
	}
}
