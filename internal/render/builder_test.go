package render_test

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// flatWorld is an empty world that knows the 2D components.
func flatWorld(bytes int) world.Driver {
	w := world.New()
	scene.Register(w)
	if err := w.Format(make([]byte, bytes)); err != nil {
		panic(err)
	}
	return w
}

func flatBuilder(files fstest.MapFS, width, height int) *render.Builder {
	return render.NewBuilder(render.Options{Assets: asset.NewStore(files), Surface: image.Pt(width, height)})
}

func square(side float32) scene.Sprite { return scene.Sprite{Size: geom.V2(side, side)} }

func centreOf(q frame.Quad) geom.Vec2 { return q.Origin.XY().AddScaled(q.Across.Add(q.Down), 0.5) }

func TestSpritesAreOrderedAndCulled(t *testing.T) {
	b := flatBuilder(nil, 100, 100)
	rapid.Check(t, func(t *rapid.T) {
		type placed struct {
			id       uint8
			layer    int16
			nearness float32
		}
		w := flatWorld(1 << 20)
		var want []placed
		for id := range rapid.Uint8Range(0, 40).Draw(t, "sprites") {
			at := scene.At3(float32(rapid.IntRange(-70, 70).Draw(t, "x")), rapid.Float32Range(-40, 40).Draw(t, "y"),
				float32(rapid.IntRange(-2, 2).Draw(t, "z")))
			s := square(9)
			s.Color = geom.RGBA8(id, 0, 0, 255)
			s.Layer = rapid.SampledFrom([]int16{-300, -1, 0, 1, 300}).Draw(t, "layer")
			s.YSort = rapid.Bool().Draw(t, "ySort")
			w.Spawn(at, s)
			p := placed{id, s.Layer, at.Position.Z}
			if s.YSort {
				p.nearness = -at.Position.Y
			}
			if geom.Abs(at.Position.X) < 54.5 {
				want = append(want, p)
			}
		}
		slices.SortStableFunc(want, func(a, b placed) int {
			return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.nearness, b.nearness))
		})
		quads := b.Build(render.Request{View: w.View()}).Main.Canvas.Quads
		if !slices.EqualFunc(quads, want, func(q frame.Quad, p placed) bool { return q.Color[0] == p.id }) {
			t.Fatalf("drew %v, want %v", quads, want)
		}
	})
}

func TestACrowdSharedAmongCoresKeepsItsOrder(t *testing.T) {
	const count = 30_000
	w := flatWorld(16 << 20)
	for i := range count {
		s := square(1)
		s.YSort = true
		s.Hidden = i%3 == 0
		w.Spawn(scene.At(0, float32(i*7919%count)/100), s)
	}
	c := flatBuilder(nil, 1280, 720).Build(render.Request{View: w.View()}).Main.Canvas
	for i := 1; i < len(c.Quads); i++ {
		if c.Quads[i].Origin.Y >= c.Quads[i-1].Origin.Y {
			t.Fatalf("quad %d is no lower than the one behind it", i)
		}
	}
	if len(c.Quads) != count*2/3 || len(c.Batches) != 1 {
		t.Errorf("%d quads in %d batches, want %d in one", len(c.Quads), len(c.Batches), count*2/3)
	}
}

func TestInterpolationFollowsEntitiesNotRows(t *testing.T) {
	w := flatWorld(1 << 20)
	tagged := func(id uint8) scene.Sprite {
		return scene.Sprite{Size: geom.V2(2, 2), Color: geom.RGBA8(id, 0, 0, 255)}
	}
	gone := w.Spawn(scene.At(-40, 0), tagged(0))
	walker := w.Spawn(scene.At(0, 0), tagged(1))
	changer := w.Spawn(scene.At(0, 0), tagged(2))
	jumper := w.Spawn(scene.At(0, 0), tagged(3))
	w.Spawn(scene.At(10, 0), tagged(4), world.Parent{Entity: walker})
	before := w.View()

	w.Despawn(gone)
	walked := scene.At(8, 0)
	walked.SetAngle(2 * geom.Pi / 3)
	w.Add(walker, walked)
	w.Add(changer, scene.At(0, 8), scene.Layers{})
	jumped := scene.At(0, 0)
	jumped.Teleport(geom.V3(30, 30, 0))
	w.Add(jumper, jumped)
	w.Spawn(scene.At(-20, -20), tagged(5))

	want := map[uint8]geom.Vec2{1: {X: 6}, 2: {Y: 6}, 3: {X: 30, Y: 30}, 4: {X: 6, Y: 10}, 5: {X: -20, Y: -20}}
	quads := flatBuilder(nil, 100,
		100).Build(render.Request{View: w.View(), Previous: before, Alpha: 0.75}).Main.Canvas.Quads
	for _, q := range quads {
		if got := centreOf(q); got.Dist(want[q.Color[0]]) > 1e-3 {
			t.Errorf("sprite %d is at %v, want %v", q.Color[0], got, want[q.Color[0]])
		}
	}
	if len(quads) != len(want) {
		t.Errorf("drew %d sprites, want %d", len(quads), len(want))
	}
}

func TestCameraChoiceLayersAndSnapping(t *testing.T) {
	w := flatWorld(1 << 20)
	w.Spawn(scene.At(500, 0), scene.Camera{})
	w.Spawn(scene.At(900, 0), scene.Camera{Priority: 2, Disabled: true})
	w.Spawn(scene.At(1.1, 0), scene.Camera{
		Priority:  1,
		Height:    25,
		Layers:    2,
		PixelSnap: true,
		Shake:     geom.V3(0, 2, 0),
	})
	w.Spawn(scene.At(0, 0), square(1))
	w.Spawn(scene.At(3.1, 0), square(1), scene.Layers{Mask: 3})
	shot := flatBuilder(nil, 100, 100).Build(render.Request{View: w.View()}).Main
	if got := shot.Eye.Position(); got != geom.V3(1, 2, 0) {
		t.Errorf("the eye is at %v", got)
	}
	if quads := shot.Canvas.Quads; len(quads) != 1 || centreOf(quads[0]) != geom.V2(3, 0) {
		t.Errorf("want one sprite, snapped to 3,0; got %v", quads)
	}
}

func TestEyeMapsPixelsToTheWorldAndBack(t *testing.T) {
	at := scene.At(10, 5)
	eye := scene.NewEye(scene.Camera{Height: 18}, at.Matrix(), image.Pt(320, 180))
	if got := eye.ToWorld(geom.V2(0, 0)); got.Dist(geom.V2(-6, 14)) > 1e-4 {
		t.Errorf("the top left corner is %v", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		at := scene.At3(rapid.Float32Range(-5, 5).Draw(t, "x"), rapid.Float32Range(-5, 5).Draw(t, "y"), 30)
		at.LookAt(geom.Vec3{})
		eye := scene.NewEye(scene.Camera{Height: 20, Fov: rapid.SampledFrom([]float32{0, 50}).Draw(t, "fov")},
			at.Matrix(), image.Pt(320, 180))
		pixel := geom.V2(rapid.Float32Range(0, 320).Draw(t, "px"), rapid.Float32Range(0, 180).Draw(t, "py"))
		if back, ok := eye.ToSurface(eye.ToWorld(pixel).Vec3(0)); !ok || back.Dist(pixel) > 0.01 {
			t.Fatalf("%v comes back as %v", pixel, back)
		}
	})
}

func TestMissingAssetsAreNamedOnce(t *testing.T) {
	w := flatWorld(1 << 20)
	w.Spawn(scene.At(0, 0), scene.Sprite{Image: asset.Image(w.Asset("hero.png"))})
	w.Spawn(scene.At(0, 0), scene.Tilemap{Map: asset.Map(w.Asset("level.tmx"))})
	var files []string
	b := render.NewBuilder(render.Options{Assets: asset.NewStore(fstest.MapFS{}), Surface: image.Pt(64, 64),
		Warn: func(err error) {
			if f := fault.List(err)[0]; f.Hint != "" {
				files = append(files, f.File)
			}
		}})
	b.Build(render.Request{View: w.View()})
	f := b.Build(render.Request{View: w.View()})
	batches := f.Main.Canvas.Batches
	if !slices.Equal(files, []string{"level.tmx", "hero.png"}) || len(batches) != 1 ||
		f.Pictures[f.Main.Canvas.Quads[0].Picture].Pixels.NRGBAAt(0, 0) != (color.NRGBA{R: 255, B: 255, A: 255}) {
		t.Errorf("warned of %v, and drew %+v", files, batches)
	}
}

// crowd is a world of n small sprites spread over 1280x720, moved along by shift.
func crowd(n int, shift float32, ySort bool) world.Driver {
	w := flatWorld(1<<20 + n*600)
	for i := range n {
		s := square(4)
		s.YSort = ySort
		s.Color = geom.HSV(float32(i%97)/97, 1, 1)
		w.Spawn(scene.At(float32(i*7919%1270-635)+shift, float32(i*104729%7100)/10-355), s)
	}
	return w
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	w := crowd(20_000, 1, true)
	w.Spawn(scene.At(0, 0), scene.Caption{Text: w.Text("score")}, scene.Circle(5, geom.White()))
	w.Spawn(scene.At(0, 0), scene.Tilemap{Map: asset.Map(w.Asset("m.tmx"))})
	corners := []geom.Vec2{{}, {X: 9}, {X: 4, Y: 2}, {Y: 9}}
	w.Spawn(scene.At(20, 0), scene.Polygon{Points: world.NewList(w, corners...)}, scene.Occluder{}, scene.Gradient{})
	w.Spawn(scene.At(0, 0), scene.Line{Points: world.NewList(w, corners...)}, scene.Light2D{Shadows: true})
	b := flatBuilder(fstest.MapFS{
		"t.png": pictureFile("##"),
		"m.tmx": {Data: []byte(`<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
			<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="2" columns="2">
				<image source="t.png" width="2" height="1"/></tileset>
			<layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>`)},
	}, 1280, 720)
	hasText := func(b frame.Batch) bool { return b.Flags&frame.Glyph != 0 }
	r := render.Request{View: w.View(), Previous: crowd(20_000, 0, true).View(), Alpha: 0.5}
	if batches := b.Build(r).Main.Canvas.Batches; len(batches) < 2 || !slices.ContainsFunc(batches, hasText) {
		t.Fatalf("want tiles, and shapes, sprites and text; got %+v", batches)
	}
	for range 3 { // until the buffers, which take turns, have all grown
		b.Build(r)
	}
	if allocations := testing.AllocsPerRun(5, func() { b.Build(r) }); allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func BenchmarkBuild(b *testing.B) {
	const sprites = 100_000
	for name, ySort := range map[string]bool{"unsorted": false, "ySorted": true} {
		b.Run(name, func(b *testing.B) {
			builder := flatBuilder(nil, 1280, 720)
			r := render.Request{
				View:     crowd(sprites, 1, ySort).View(),
				Previous: crowd(sprites, 0, ySort).View(),
				Alpha:    0.5,
			}
			builder.Build(r)
			for b.Loop() {
				builder.Build(r)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/sprites, "ns/sprite")
		})
	}
}
