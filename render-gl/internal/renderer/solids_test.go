package renderer_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Each entity has a red of its own, so the picture says which one GL put at each sample of the id pass.
func TestDescribeAgreesWithThePictureOfSolids(t *testing.T) {
	e := newStudio(t, 240, 180)
	skinned := 0
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		between := func(low, high float32) float32 { return geom.Lerp(low, high, random.Float32()) }
		e.darken()
		camera := scene.Camera{Fov: 50}
		if seed%4 == 3 {
			camera = scene.Camera{Height: 7}
		}
		e.Spawn(aimed(between(-4, 4), between(1, 4), 6, geom.Vec3{}), camera)
		// it reaches behind the eye
		ids := map[uint8]string{
			10: e.ID(e.Spawn(scene.At3(0, -2, 0), scene.Mesh{Form: scene.FormPlane, Size: geom.V3(50, 1, 50)},
				flat(geom.RGBA8(10, 0, 0, 255)))),
		}
		bent := e.model("worm.glb", worm(4, 8, 8))
		holed := e.picture("holed.png", "W ", " W")
		for i := range 12 {
			at := scene.At3(between(-3, 3), between(-2, 1), between(-3, 3))
			red := uint8(20 * (i + 1))
			at.Rotation, at.Scale = geom.QuatEuler(between(0, 6), between(0, 6),
				0), geom.V3(between(0.8, 2)*float32(1-2*random.IntN(2)), between(0.8, 2), 1)
			material := flat(geom.RGBA8(red, 0, 0, 255))
			entity := e.Spawn(at)
			ids[red] = e.ID(entity)
			switch {
			case i < 7:
				e.Add(entity, scene.Mesh{Form: scene.Form(i)}, material)
			case i == 7:
				material.Texture = holed
				material.Alpha = scene.AlphaMask
				material.DoubleSided = true
				material.Filter = scene.FilterNearest
				e.Add(entity, scene.Mesh{Form: scene.FormQuad}, material)
			default:
				e.Add(entity, scene.Model{Asset: bent}, material, scene.Animator{
					Playback: scene.Playback{Time: between(0, 2)},
				})
			}
		}

		img := e.draw()
		drawn := map[string]float64{}
		for i := range 120 * 90 {
			drawn[ids[img.RGBAAt(1+2*(i%120), 1+2*(i/120)).R]]++
		}
		for _, d := range e.builder.Describe(e.View()).Entities {
			described := d.Coverage * 120 * 90
			if geom.Abs(float32(described-drawn[d.ID])) > float32(3+0.02*described) {
				t.Errorf("seed %d: %s %v is described at %.0f samples and drawn at %.0f",
					seed, d.ID, d.Labels, described, drawn[d.ID])
			}
			shown := ids[img.RGBAAt(int(d.Point.X), int(d.Point.Y)).R]
			if shown != d.ID && drawn[d.ID] > 50 && slices.Contains(d.Labels, "skinned") {
				t.Errorf("seed %d: at the point of %s, GL drew %q", seed, d.ID, shown)
			}
			pick := e.builder.Pick(e.View(), float32(d.Point.X), float32(d.Point.Y))
			if pick == nil || pick.Entity != d.ID {
				t.Errorf("seed %d: at the point of %s, pick gives %+v", seed, d.ID, pick)
			}
			delete(drawn, d.ID)
			if slices.Contains(d.Labels, "skinned") {
				skinned++
			}
		}
		for id, samples := range drawn {
			if id != "" && samples > 3 {
				t.Errorf("seed %d: %s is drawn at %v samples but not described", seed, id, samples)
			}
		}
	}
	if skinned < 24 {
		t.Errorf("only %d skinned meshes were seen", skinned)
	}
}

func TestAGamesOwnPoseAndSpritesAmongSolids(t *testing.T) {
	e := newStudio(t, 5, 1)
	e.Spawn(scene.At3(0, 0, 50), scene.Camera{Fov: 1.146}) // a pixel is a unit at the origin
	quad := gltf.Single(gltf.Primitive{Geometry: model3d.NewQuad()})
	moved := quad.Nodes[0].Rest
	moved.Position.X = -1
	e.Spawn(scene.At3(0, 0, 0), scene.Model{Asset: e.model("quad.glb", quad)}, flat(geom.RGB(1, 0, 0)),
		scene.Pose{Nodes: world.NewList(e.World, moved)})
	e.Spawn(scene.At3(1, 0, 0), scene.Mesh{Form: scene.FormQuad}, flat(geom.RGB(1, 0, 0)))
	e.Spawn(scene.At3(-1, 0, -1), scene.Sprite{Size: geom.V2(2.8, 1), Color: geom.RGB(0, 1, 0)})
	e.Spawn(scene.At3(1.5, 0, 1), scene.Sprite{Size: geom.V2(1.8, 1), Color: geom.RGB(0, 0, 1)})
	e.expect("a sprite behind one solid, and another before", "GRGBB")
}

func TestMirrorShowsWhatOnlyItsLayersAdmit(t *testing.T) {
	e := newStudio(t, 120, 90)
	e.Spawn(aimed(1, 1, 6, geom.Vec3{}), scene.Camera{Fov: 50})
	mirror := e.Spawn(scene.At3(0, 0, 0), scene.Mirror{Size: geom.V2(6, 4), Layers: 0b11})
	ghost := e.Spawn(scene.At3(-1.5, 0.5, 2), scene.Mesh{}, flat(geom.RGB(0, 1, 0)), scene.Layers{Mask: 0b10})
	both := e.Spawn(scene.At3(1.5, -0.5, 2), scene.Mesh{Size: geom.V3(0.5, 0.5, 0.5)}, flat(geom.RGB(1, 0, 0)))
	e.Spawn(scene.At3(0, 0, -1), scene.Mesh{Size: geom.V3(3, 3, 1)}, flat(geom.RGB(0, 0, 1))) // behind the glass
	img := e.draw()
	for point, ink := range map[geom.Vec3]byte{
		{X: -1.5, Y: 0.5, Z: -2}: 'G',
		{X: 1.5, Y: -0.5, Z: -2}: 'R',
		{X: -1.5, Y: 0.5, Z: 2}:  '.',
		{}:                       '.',
	} {
		if got := e.at(img, point); got.R != inks[ink].R || got.G != inks[ink].G || got.B != 0 {
			t.Errorf("%v shows %v, want %c", point, got, ink)
		}
	}
	views := func(entities []render.DescribedEntity) map[string][]string {
		byID := map[string][]string{}
		for _, d := range entities {
			byID[d.ID] = d.Views
		}
		return byID
	}
	d := e.builder.Describe(e.View())
	main := views(d.Entities)
	reflected := views(d.Views[0].Entities)
	if main[e.ID(ghost)] != nil || reflected[e.ID(ghost)] == nil || len(reflected) != 2 ||
		d.Views[0].Kind != "mirror" || !slices.Equal(main[e.ID(both)], []string{e.ID(mirror)}) {
		t.Errorf("the main camera shows %v, and the %s %v", main, d.Views[0].Kind, reflected)
	}
}

func TestCameraViewsAsTexturesAndSplitScreens(t *testing.T) {
	e := newStudio(t, 4, 1)
	for _, solid := range []bool{false, true} {
		e.darken()
		e.Spawn(scene.At3(0, 0, 5), scene.Camera{})
		subject := e.Spawn(scene.At(99.5, 0), scene.Sprite{Size: geom.V2(1, 1), Color: geom.RGB(1, 0, 0)},
			scene.Layers{Mask: 2})
		target := asset.Image(e.Asset("@monitor"))
		e.Spawn(scene.At3(100, 0, 5), scene.Camera{Layers: 2, Background: geom.RGB(0, 0, 1), Priority: 9},
			scene.CameraView{Target: target, Width: 2, Height: 1, Every: 3})
		e.Spawn(scene.At3(99.5, 0, 5), scene.Camera{Layers: 2}, scene.CameraView{
			Viewport: geom.RectXYWH(0.75, 0, 0.25, 1),
		})
		if monitor := e.Spawn(scene.At(-1, 0)); solid {
			e.Add(monitor, scene.Mesh{Form: scene.FormQuad, Size: geom.V3(2, 1, 1)},
				scene.Material{Texture: target, Unlit: true})
		} else {
			e.Add(monitor, scene.Sprite{Image: target})
		}
		e.SetTick(map[bool]uint64{true: 100}[solid])
		e.expect("at first", "RB.R")
		e.Add(subject, scene.Sprite{Size: geom.V2(1, 1), Color: geom.RGB(0, 1, 0)})
		e.expect("a frame later", "RB.G")
		e.expect("two frames later", "RB.G")
		e.expect("three frames later", "GB.G")
		views := e.builder.Describe(e.View()).Views
		if len(views) != 2 || views[0].Size != (render.ScreenSize{Width: 2, Height: 1}) {
			t.Errorf("the views are %+v", views)
		}
	}
}

func TestSolidsAreDrawnBetweenTicks(t *testing.T) {
	e := newStudio(t, 5, 1)
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{})
	m := gltf.Single(gltf.Primitive{Geometry: model3d.NewQuad()})
	m.Clips = []gltf.Clip{
		{
			Channels: []gltf.Channel{
				{Property: gltf.Translation, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 120, 0, 0}},
			},
		},
	}
	runner := e.Spawn(scene.At(-2, 0), scene.Model{Asset: e.model("runner.glb", m)}, flat(geom.White()),
		scene.Animator{})
	before := e.View()
	e.SetTick(1)
	e.Add(runner, scene.At(0, 0), scene.Animator{Playback: scene.Playback{Time: 1.0 / 60}})
	img := e.drawRequest(render.Request{View: e.View(), Previous: before, Alpha: 0.5})
	at := boxOf(img, isLit)
	if at != image.Rect(2, 0, 3, 1) { // each of the transform and the clip has gone one of its two units
		t.Errorf("half way, it is at %v", at)
	}
}
