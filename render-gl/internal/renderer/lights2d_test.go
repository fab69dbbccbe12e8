package renderer_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/renderer"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/devicetape"
)

// darkRoom starts a world with a white floor and no ambient light.
func (e *easel) darkRoom(lighting scene.Lighting) {
	e.empty(4 << 20)
	lighting.Ambient = geom.RGB(0, 0, 0)
	e.Spawn(scene.At(0, 0), scene.Sprite{Size: geom.V2(4000, 4000), Layer: -9}, lighting)
}

// redAt is the red of the pixel that holds a point of the world, when there is no camera.
func redAt(img *image.RGBA, x, y float64) float64 {
	return float64(img.RGBAAt(int(math.Floor(x))+img.Rect.Dx()/2, int(math.Floor(-y))+img.Rect.Dy()/2).R) / 255
}

// everywhere is a light that does not fade within the picture.
func everywhere(size float32) scene.Light2D {
	return scene.Light2D{Radius: 1e4, Shadows: true, Size: size}
}

func TestLightsFadeAndAddAsTheManualSays(t *testing.T) {
	e := newEasel(t, 128, 128)
	e.darkRoom(scene.Lighting{})
	e.Spawn(scene.At(-30, 0), scene.Light2D{Radius: 50, Intensity: 0.6})
	spot := scene.At(0, -40)
	spot.SetAngle(geom.Pi / 2)
	e.Spawn(spot, scene.Light2D{Radius: 90, Intensity: 0.4, Angle: 30, Softness: 1e-6})
	img := e.draw()
	for i := range 128 * 128 {
		x := float64(i%128) - 63.5
		y := float64(i/128) - 63.5
		fade := func(distance, radius float64) float64 { return math.Pow(max(1-distance*distance/radius/radius, 0), 2) }
		want := 0.6 * fade(math.Hypot(x+30, y), 50)
		offAxis := math.Abs(math.Atan2(x, y+40)) * 180 / math.Pi
		if offAxis < 30 {
			want += 0.4 * fade(math.Hypot(x, y+40), 90)
		}
		if got := redAt(img, x, y); math.Abs(got-want) > 0.01 && math.Abs(offAxis-30) > 0.1 {
			t.Fatalf("the light at %g, %g is %.3f, want %.3f", x, y, got, want)
		}
	}
}

// foreignCollider is the physics module's, as far as shadows care, in another layout than the renderer's.
type foreignCollider struct {
	_        struct{} `og:"name=og.Collider"`
	Friction float64
	Points   world.List[geom.Vec2]
	Size     geom.Vec2
	Radius   float32
	Offset   geom.Vec2
}

const wallMap = `<map orientation="orthogonal" width="2" height="2" tilewidth="10" tileheight="10">
	<tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="1" columns="1">
		<image source="wall.png" width="10" height="10"/>
	<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
	<layer width="2" height="2"><data encoding="csv">1,1,1,0</data></layer></map>`

// A light at (-60, 0) shines on a square from (-20, -10) to (0, 10). The shadow's edges leave its near corners
// at a slope of 1/4.
func TestAShadowsEdgeLiesWhereGeometryPutsIt(t *testing.T) {
	e := newEasel(t, 256, 128)
	square := []float32{-10, -10, -10, 10, 10, 10, 10, -10}
	for name, spawn := range map[string]func(){
		"points": func() { e.Spawn(scene.At(-10, 0), scene.Occluder{Points: e.points(square...)}) },
		"a shape": func() {
			e.Spawn(scene.At(-10, 0), scene.Occluder{}, scene.Shape{Size: geom.V2(20, 20), Hidden: true})
		},
		"a collider": func() {
			e.Spawn(scene.At(-15, 0), scene.Occluder{}, foreignCollider{Size: geom.V2(20, 20), Offset: geom.V2(5, 0)})
		},
		"a collider's points": func() {
			e.Spawn(scene.At(-10, 0), scene.Occluder{}, foreignCollider{
				Points: e.points(-10, -10, 10, 10, -10, 10, 10, -10),
			})
		},
		"solid tiles": func() {
			e.plain("wall.png", 10, 10, inks['W'])
			edits := world.NewList(e.World, scene.TileEdit{X: 1, Y: 1, Tile: 1})
			e.Spawn(scene.At(-20, 10), scene.Occluder{}, scene.Tilemap{
				Map:   e.tilemap("wall.tmx", wallMap),
				Edits: edits,
			})
		},
	} {
		e.darkRoom(scene.Lighting{})
		e.Spawn(scene.At(-60, 0), everywhere(0), scene.Occluder{Points: e.points(square...)}) // its bearer casts none
		spawn()
		img := e.draw()
		for x := 0.5; x < 128; x += 9 {
			dark := 0.0
			for y := 0.5; y < 64; y++ {
				dark += 1 - redAt(img, x, y)
			}
			if want := (x + 60) / 4; math.Abs(dark-want) > 0.15 {
				t.Errorf("%s: at x = %g the shadow reaches y = %.2f, want %.2f", name, x, dark, want)
			}
		}
		if own := redAt(img, -0.5, -9.5); own < 0.99 {
			t.Errorf("%s: the occluder itself has %.2f of the light", name, own)
		}
		if differing := e.unlikeCPU(3); differing > 0 {
			t.Errorf("%s: %d pixels differ from the CPU painter's", name, differing)
		}
	}
}

// From 100 behind a wall's end, a lamp of radius 10 that is 50 before it spreads the edge over 20 each way.
func TestAPenumbraIsAsWideAsTheLampMakesIt(t *testing.T) {
	e := newEasel(t, 256, 128)
	e.darkRoom(scene.Lighting{})
	e.Spawn(scene.At(-50, 0), everywhere(10))
	e.Spawn(scene.At(0, 0), scene.Occluder{Points: e.points(0, 0, 0, -500)})
	img := e.draw()
	for y, want := range map[float64][2]float64{
		-22: {0, 0},
		-15: {0.01, 0.1},
		0:   {0.48, 0.54},
		15:  {0.9, 0.99},
		22:  {1, 1},
	} {
		if got := redAt(img, 100, y); got < want[0] || got > want[1] {
			t.Errorf("at y = %g the light is %.3f, want %v", y, got, want)
		}
	}
}

// The sectors, and the edges that each is dealt, must change nothing.
func TestShadowsAgreeWithRayCasting(t *testing.T) {
	e := newEasel(t, 128, 128)
	e.darkRoom(scene.Lighting{})
	e.Spawn(scene.At(0, 0), everywhere(0))
	random := rand.New(rand.NewPCG(1, 1))
	var walls [][2]geom.Vec2
	for range 30 {
		a := geom.Direction(random.Float32() * geom.Tau).Scale(15 + 50*random.Float32())
		b := a.AddScaled(geom.Direction(random.Float32()*geom.Tau), 14)
		walls = append(walls, [2]geom.Vec2{a, b})
		e.Spawn(scene.At(0, 0), scene.Occluder{Points: e.points(a.X, a.Y, b.X, b.Y)})
	}
	blocked := func(p geom.Vec2) bool {
		return slices.ContainsFunc(walls, func(w [2]geom.Vec2) bool {
			along := w[1].Sub(w[0])
			return p.Cross(w[0])*p.Cross(w[1]) < 0 && along.Cross(w[0].Neg())*along.Cross(p.Sub(w[0])) < 0
		})
	}
	img := e.draw()
	wrong := 0
	dark := 0
	for i := range 128 * 128 {
		p := geom.V2(float32(i%128)-63.5, float32(i/128)-63.5)
		got := redAt(img, float64(p.X), float64(p.Y))
		if blocked(p) {
			dark++
		}
		if blocked(p) && got > 0.6 || !blocked(p) && got == 0 {
			wrong++
		}
	}
	if wrong > 0 || dark < 4000 {
		t.Errorf("%d pixels are wrong, with %d in shadow", wrong, dark)
	}
}

func TestUnlitAndGlowingLayersAndTexturedLights(t *testing.T) {
	e := newEasel(t, 128, 128)
	e.empty(1 << 20)
	e.Spawn(scene.At(0, 0), scene.Sprite{Size: geom.V2(128, 128)}, scene.Lighting{
		Ambient: geom.RGB(0, 0, 0), Unlit: world.NewList[int16](e.World, 1), Glowing: world.NewList[int16](e.World, 2),
	})
	e.Spawn(scene.At(-40, 40), scene.Sprite{Size: geom.V2(10, 10), Layer: 1})
	e.Spawn(scene.At(40, 40), scene.Sprite{Size: geom.V2(10, 10), Layer: 2})
	e.Spawn(scene.At(0, -40), scene.Light2D{Radius: 16,
		Image: e.painted("half.png", 32, 32, func(x, y int) color.NRGBA {
			return inks["W "[min(x/16+y/16, 1)]]
		})})
	img := e.draw()
	for what, c := range map[string]struct{ x, y, least, most float64 }{
		"the unlit sprite": {-40, 40, 1, 1}, "beside it": {-40, 32, 0, 0},
		"the glowing sprite": {40, 40, 1, 1}, "its halo": {40, 32, 0.05, 0.5},
		"the light's top left": {-14, -26, 1, 1}, "its top right": {14, -26, 0, 0}, "past its edge": {-18, -26, 0, 0},
	} {
		if got := redAt(img, c.x, c.y); got < c.least || got > c.most {
			t.Errorf("%s is %.2f, want %g to %g", what, got, c.least, c.most)
		}
	}
	if differing := e.unlikeCPU(16); differing > 100 {
		t.Errorf("%d pixels differ from the CPU painter's", differing)
	}
}

func TestANormalMapTurnsAndFlipsWithItsSprite(t *testing.T) {
	e := newEasel(t, 16, 16)
	for _, c := range []struct {
		angle float32
		flip  bool
		light geom.Vec2
		faces float64 // 1 towards the light, -1 away, 0 across
	}{
		{0, false, geom.V2(50, 0), 1}, {0, true, geom.V2(50, 0), -1}, {0, false, geom.V2(0, 50), 0},
		{geom.Pi / 2, false, geom.V2(0, 50), 1},
	} {
		e.empty(1 << 20)
		picture := e.plain("flat.png", 8, 8, inks['W'])
		leansRight := e.plain("normals.png", 8, 8, color.NRGBA{204, 128, 230, 255}) // (0.6, 0, 0.8)
		e.Spawn(scene.Lighting{
			Ambient:    geom.RGB(0, 0, 0),
			NormalMaps: world.NewList(e.World, scene.NormalMap{Image: picture, Normals: leansRight}),
		})
		at := scene.At(0, 0)
		at.SetAngle(c.angle)
		e.Spawn(at, scene.Sprite{Image: picture, FlipX: c.flip})
		// at 45 degrees
		e.Spawn(scene.At(c.light.X, c.light.Y), scene.Light2D{Radius: 5000, Height: 0.01, Intensity: 0.5})
		if got, want := redAt(e.draw(), 0, 0), 0.5*(0.8+0.6*c.faces); math.Abs(got-want) > 0.02 || e.unlikeCPU(2) > 0 {
			t.Errorf("%+v: it shows %.3f, want %.3f, as on the CPU", c, got, want)
		}
	}
}

func TestATapeOfLightsShapesAndPackedPicturesReplaysExactly(t *testing.T) {
	e := newEasel(t, 64, 64)
	recorder := devicetape.NewRecorder(e.gl)
	e.renderer = renderer.New(recorder, nil)
	picture := e.painted("floor.png", 100, 100, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(9 * x), uint8(9 * y), 200, 255}
	})
	relief := world.NewList(e.World, scene.NormalMap{Image: picture, Normals: picture})
	e.Spawn(scene.Lighting{Ambient: geom.Hex(0x202020), NormalMaps: relief, Glowing: world.NewList[int16](e.World, 1)})
	e.Spawn(scene.At(0, 0), scene.Sprite{Image: picture, Size: geom.V2(64, 64), Filter: scene.FilterLinear})
	e.Spawn(scene.At(-20, 0), scene.Light2D{Radius: 60, Shadows: true, Size: 3})
	e.Spawn(scene.At(0, 0), scene.Polygon{Points: e.points(0, 0, 9, 2, 0, 9), Layer: 1}, scene.Occluder{},
		scene.Gradient{To: geom.V2(9, 0)})
	for _, when := range []string{"the first frame", "a later one"} {
		var img *image.RGBA
		recorded, err := recorder.Record(func() error {
			img = e.draw()
			return nil
		})
		e.must(err)
		replay, err := devicetape.Open(recorded)
		e.must(err)
		e.must(e.gl.Aside(func(fresh device.Device) error {
			got, err := replay.Picture(fresh, replay.Works()-1)
			if err == nil && (!bytes.Equal(got.Bytes, img.Pix) || len(colorsOf(img)) < 500) {
				t.Errorf("%s, of %d colours, replays differently", when, len(colorsOf(img)))
			}
			return err
		}))
	}
}

// BenchmarkLights2D builds and draws 200 lights with soft shadows, on a map of which an eighth is solid, at 1920x1080.
func BenchmarkLights2D(b *testing.B) {
	e := newEasel(b, 1920, 1080)
	e.empty(4 << 20)
	random := rand.New(rand.NewPCG(1, 1))
	cells := make([]string, 60*34)
	for i := range cells {
		cells[i] = fmt.Sprint(2 - min(random.IntN(8), 1))
	}
	e.plain("tiles.png", 64, 32, color.NRGBA{180, 170, 160, 255})
	level := e.tilemap("level.tmx",
		`<map orientation="orthogonal" width="60" height="34" tilewidth="32" tileheight="32">
		<tileset firstgid="1" tilewidth="32" tileheight="32" tilecount="2" columns="2">
			<image source="tiles.png" width="64" height="32"/>
		<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
		<layer width="60" height="34"><data encoding="csv">`+strings.Join(cells, ",")+`</data></layer></map>`)
	e.Spawn(scene.At(-960, 544), scene.Tilemap{Map: level}, scene.Occluder{},
		scene.Lighting{Ambient: geom.Hex(0x101018)})
	for lights := 0; lights < 200; {
		if i := random.IntN(len(cells)); cells[i] == "1" {
			light := scene.Light2D{
				Radius:    200,
				Size:      6,
				Shadows:   true,
				Intensity: 0.4,
				Color:     geom.HSV(random.Float32(), 0.5, 1),
			}
			e.Spawn(scene.At(float32(i%60*32+16-960), float32(544-i/60*32-16)), light)
			lights++
		}
	}
	e.timeFrames(b, render.Request{View: e.View()})
}

// timeFrames builds and draws a frame again and again, waiting for the GPU each time, and says where the time goes.
func (e *easel) timeFrames(b *testing.B, r render.Request) {
	e.drawRequest(r)
	var building time.Duration
	for b.Loop() {
		began := time.Now()
		f := e.builder.Build(r)
		building += time.Since(began)
		_, err := e.renderer.Render(f)
		e.must(err)
		e.gl.Finish()
	}
	b.ReportMetric(building.Seconds()*1000/float64(b.N), "build-ms")
}

// BenchmarkMixedSprites is the drawing alone of the swarm example's mixed sprites.
func BenchmarkMixedSprites(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			e := newEasel(b, 1280, 720)
			var views [2]*world.View
			for tick := range views {
				e.empty(400 * count)
				random := rand.New(rand.NewPCG(1, 1))
				var pictures [8]asset.Image
				for i := range pictures {
					pictures[i] = e.plain(fmt.Sprint(i, ".png"), 96, 24, color.NRGBA{uint8(30 * i), 99, 99, 200})
				}
				for i := range count {
					at := scene.At(random.Float32()*1280-640+float32(tick), random.Float32()*720-360)
					at.SetAngle(random.Float32()*geom.Tau + 0.05*float32(tick))
					e.Spawn(at, scene.Sprite{
						Image:  pictures[i%8],
						Source: scene.Cell(random.IntN(4), 0, 24, 24),
						YSort:  true,
					})
				}
				views[tick] = e.View()
			}
			e.timeFrames(b, render.Request{View: views[1], Previous: views[0], Alpha: 0.5})
		})
	}
}
