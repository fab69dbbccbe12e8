package terrain_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/terrain"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Sides that are no power of two, so that the last patches are cut short.
const columns, rows = 301, 200

// rough has hills, and bumps from one sample to the next that a coarse patch must miss.
func rough(x, z int) uint16 {
	return uint16(30000 + 20000*math.Sin(float64(x)/23)*math.Cos(float64(z)/17) + float64((x*7919+z*104729)%13)*301)
}

func encode(tb testing.TB, picture image.Image) *fstest.MapFile {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		tb.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

type rig struct {
	*gametest.Run
	land    *terrain.Module
	files   fstest.MapFS
	builder *render.Builder
}

// newRig has a terrain called land, 2 m between samples and 60 m high, and a camera called eye.
func newRig(tb testing.TB, sample func(x, z int) uint16, at game.Transform) *rig {
	heights := image.NewGray16(image.Rect(0, 0, columns, rows))
	for i := range columns * rows {
		heights.SetGray16(i%columns, i/columns, color.Gray16{Y: sample(i%columns, i/columns)})
	}
	r := &rig{files: fstest.MapFS{"Hills.PNG": encode(tb, heights)}}
	r.Run = gametest.New(tb, func(g *game.Game) {
		r.land = terrain.Use(g)
		g.Start(func(t *game.Tick) {
			t.Spawn(t.Named("land"), at, scene.Terrain{
				Heightmap: t.Image("Hills.PNG"), Spacing: 2, Height: 60, Detail: 1,
			})
			t.Spawn(t.Named("eye"), game.At3(0, 0, 0), game.Camera{Fov: 90, Far: 5000})
		})
	}, gametest.Options{Assets: r.files})
	r.builder = render.NewBuilder(render.Options{
		Assets: asset.NewStore(r.files), Surface: image.Pt(320, 180), Warn: func(err error) { tb.Error(err) },
	})
	return r
}

func (r *rig) look(from, at game.Vec3) *frame.Frame {
	r.Do(func(t *game.Tick) {
		eye := game.Get[game.Transform](t, t.Find("eye"))
		eye.Position = from
		eye.LookAt(at)
	})
	return r.builder.Build(render.Request{View: r.World.View()})
}

// triangles lists what a frame draws of a terrain at the origin.
func triangles(f *frame.Frame) (surface, skirts [][3]game.Vec3) {
	for _, draw := range f.Main.Opaque.Draws {
		for i, g := 0, draw.Geometry; i < len(g.Indices); i += 3 {
			t := [3]game.Vec3{g.Positions[g.Indices[i]], g.Positions[g.Indices[i+1]], g.Positions[g.Indices[i+2]]}
			if t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Y == 0 {
				skirts = append(skirts, t)
			} else {
				surface = append(surface, t)
			}
		}
	}
	return surface, skirts
}

func TestHeightIsTheHeightmapAtItsSamples(t *testing.T) {
	at := game.Transform{Position: game.V3(5, -7, 9), Rotation: geom.QuatAxisAngle(game.V3(0, 1, 0), geom.Pi/2)}
	r := newRig(t, rough, at)
	r.Do(func(tick *game.Tick) {
		for i := 0; i < columns*rows; i += 7 {
			x, z := i%columns, i/columns
			want := game.V3(5+float32(2*z-(rows-1)), -7+60*float32(rough(x, z))/65535, 9-float32(2*x-(columns-1)))
			// Under half a step of 16 bits.
			if spot, ok := r.land.At(tick, want.X, want.Z); !ok || spot.Point.Dist(want) > 4e-4 {
				t.Fatalf("sample %d, %d is at %v, want %v", x, z, spot.Point, want)
			}
		}
		if _, ok := r.land.At(tick, 5+rows, 9); ok {
			t.Error("there is ground past the edge")
		}
	})
}

func TestNormalOfAPlane(t *testing.T) {
	r := newRig(t, func(x, z int) uint16 { return uint16(100*x + 150*z) }, game.At3(0, 0, 0))
	r.Do(func(tick *game.Tick) {
		want := game.V3(-100*60.0/65535/2, 1, -150*60.0/65535/2).Normalize()
		if spot, _ := r.land.At(tick, 3.3, -8.1); spot.Normal.Dist(want) > 1e-4 {
			t.Errorf("%v, want %v", spot.Normal, want)
		}
	})
}

func TestRaysAndCharactersMeetTheSameGround(t *testing.T) {
	r := newRig(t, rough, game.At3(0, 0, 0))
	r.Do(func(tick *game.Tick) {
		for range 300 {
			p := tick.Rand().Direction().Scale(tick.Rand().Range(0, 190))
			hit, ok := r.land.Ray(tick, game.V3(p.X+9, 150, p.Y), game.V3(p.X, -1, p.Y))
			spot, _ := r.land.At(tick, hit.Point.X, hit.Point.Z)
			if !ok || hit.Terrain != spot.Terrain || hit.Point.Dist(spot.Point) > 1e-3 ||
				hit.Normal.Dist(spot.Normal) > 1e-3 {
				t.Fatalf("the ray met %+v, where the ground is %+v", hit, spot)
			}
		}
		tick.Spawn(tick.Named("hero"), game.At3(0, r.land.Height(tick, 0, 0)+1, 0),
			physics3d.Character{MaxSlope: 85, Velocity: game.V3(4, 0, 1)})
	})
	r.Step(300)
	r.Do(func(tick *game.Tick) {
		feet := game.Read[game.Transform](tick, tick.Find("hero")).Position
		if above := feet.Y - r.land.Height(tick, feet.X, feet.Z); feet.X < 19 || above < 0 || above > 0.6 {
			t.Errorf("the character is at %v, %v above the ground", feet, above)
		}
	})
}

func TestDrawnSurfaceAgrees(t *testing.T) {
	r := newRig(t, rough, game.At3(0, 0, 0))
	eye := game.V3(-280, 50, -180)
	surface, _ := triangles(r.look(eye, game.V3(0, 0, 0)))
	if full := 2 * (columns - 1) * (rows - 1); len(surface) < full/20 || len(surface) > full/2 {
		t.Errorf("%d triangles are drawn, of %d", len(surface), full)
	}
	r.Do(func(tick *game.Tick) {
		for _, corners := range surface {
			points := corners[:]
			if centre := corners[0].Add(corners[1]).Add(corners[2]).Scale(1.0 / 3); centre.Dist(eye) < 100 {
				points = append(points, centre) // near the camera, between the samples too
			}
			for _, p := range points {
				if got := r.land.Height(tick, p.X, p.Z); geom.Abs(got-p.Y) > 1e-3 {
					t.Fatalf("%v is drawn where the ground is at %v", p, got)
				}
			}
		}
		picked := r.builder.Pick(r.World.View(), 640, 600)
		if picked == nil || picked.Entity != "land" || math.Abs(float64(r.land.Height(tick, float32(picked.World[0]),
			float32(picked.World[2])))-picked.World[1]) > 0.5 {
			t.Errorf("picked %+v", picked)
		}
	})
}

// first returns how far a ray goes to the first of some triangles, and whether that faces it.
func first(from, along game.Vec3, triangles [][3]game.Vec3) (distance float32, front bool) {
	distance = math.MaxFloat32
	for _, t := range triangles {
		a, b, c := t[0].Sub(from), t[1].Sub(from), t[2].Sub(from)
		u, v, w := a.Cross(b).Dot(along), b.Cross(c).Dot(along), c.Cross(a).Dot(along)
		normal := b.Sub(a).Cross(c.Sub(a))
		if d := a.Dot(normal) / along.Dot(normal); (max(u, v, w) <= 0 || min(u, v, w) >= 0) && d > 0 && d < distance {
			distance, front = d, along.Dot(normal) < 0
		}
	}
	return distance, front
}

// Rays aimed just under the patches' edges get beneath the surface here and there,
// which shows that they look in the right places. A skirt must stop each that does.
func TestLevelsOfDetailLeaveNoCracks(t *testing.T) {
	r := newRig(t, rough, game.At3(0, 0, 0))
	cracks := 0
	for _, eye := range []game.Vec3{game.V3(-200, 130, -120), game.V3(200, 130, 120)} {
		surface, skirts := triangles(r.look(eye, game.Vec3{}))
		for i := 0; i < len(skirts); i += 4 {
			top := skirts[i][0].Lerp(skirts[i][1], 0.37)
			along := top.Sub(eye).Sub(game.V3(0, 0.2, 0)).Normalize()
			if along.Dot(eye.Normalize()) > -0.8 {
				continue // out of view
			}
			if underside, front := first(eye, along, surface); !front {
				cracks++
				if distance, front := first(eye, along, skirts); !front || distance > underside {
					t.Errorf("from %v, there is a crack at %v", eye, top)
				}
			}
		}
	}
	if cracks == 0 {
		t.Error("no ray found a crack for a skirt to close")
	}
}

func TestLayersBlendByHeightSlopeAndPaint(t *testing.T) {
	// Level at 6 m, a ramp of 28 degrees from x = -40 to 40, and level at 48 m.
	r := newRig(t, func(x, _ int) uint16 { return uint16(6554 + geom.Clamp(x-130, 0, 40)*1147) }, game.At3(0, 0, 0))
	paint, checks := image.NewNRGBA(image.Rect(0, 0, 2, 2)), image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(paint.Pix, []byte{0, 0, 0, 255, 0, 0, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255}) // green grows along Z
	copy(checks.Pix, []byte{255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 255})
	r.files["paint.png"], r.files["checks.png"] = encode(t, paint), encode(t, checks)
	r.Do(func(tick *game.Tick) {
		land := game.Get[scene.Terrain](tick, tick.Find("land"))
		land.Paint = tick.Image("paint.png")
		land.Layers.Set(tick,
			scene.TerrainLayer{Color: game.Hex(0x00ff00), Texture: tick.Image("checks.png"), Tile: 0.01},
			scene.TerrainLayer{Color: game.Hex(0xff0000), Slopes: game.V2(20, 90), Blend: 0.2},
			scene.TerrainLayer{Heights: game.V2(27, 99), Blend: 6},
			scene.TerrainLayer{Color: game.Hex(0x0000ff), Paint: scene.ChannelGreen})
	})
	const top, middle = -(rows - 1), 1
	for at, want := range map[game.Vec2]game.Color{
		game.V2(-100, top): geom.RGB(0, 0.5, 0), game.V2(-20, top): geom.RGB(1, 0, 0),
		game.V2(0, top):   geom.RGB(1, 0.5, 0.5),
		game.V2(100, top): geom.White(), game.V2(100, middle): geom.RGB(0.5, 0.5, 1),
	} {
		found := false
		for _, draw := range r.look(game.V3(at.X, 70, at.Y+1), game.V3(at.X, 0, at.Y)).Main.Opaque.Draws {
			pixels, _ := draw.Material.Textures[gltf.ColorTexture].Image.Pixels()
			for i, p := range draw.Geometry.Positions {
				if uv := draw.Geometry.UVs[0][i].Scale(float32(pixels.Rect.Dx())); game.V2(p.X, p.Z) == at {
					c := pixels.NRGBAAt(int(uv.X), int(uv.Y))
					found = true
					got := game.V3(float32(c.R), float32(c.G), float32(c.B)).Scale(1.0 / 255)
					if got.Dist(game.V3(want.R, want.G, want.B)) > 0.04 {
						t.Errorf("%v is %v, want %v", at, c, want)
					}
				}
			}
		}
		if !found {
			t.Errorf("%v is not drawn", at)
		}
	}
}

func TestBadHeightmapsWarnAndAreNoGround(t *testing.T) {
	r := newRig(t, rough, game.At3(0, 0, 0))
	r.files["thin.png"], r.files["cut.png"] = encode(t, image.NewGray16(image.Rect(0, 0, 1, 9))),
		&fstest.MapFile{Data: r.files["Hills.PNG"].Data[:999]}
	for file, code := range map[string]string{
		"thin.png": "heightmap-size", "cut.png": "image-broken", "none.png": "asset-missing",
	} {
		r.Do(func(tick *game.Tick) {
			game.Get[scene.Terrain](tick, tick.Find("land")).Heightmap = tick.Image(file)
			if _, ok := r.land.At(tick, 0, 0); ok || !strings.Contains(r.Log(), file+": "+code) {
				t.Errorf("%s: found %v; log: %s", file, ok, r.Log())
			}
		})
		r.Step(1)
	}
}

// BenchmarkFlyOver builds the frames of a camera that goes at 30 m/s, as a part of 1/60 s.
func BenchmarkFlyOver(b *testing.B) {
	r := newRig(b, rough, game.At3(0, 0, 0))
	r.Do(func(t *game.Tick) {
		game.Get[scene.Terrain](t, t.Find("land")).Layers.Set(t,
			scene.TerrainLayer{Texture: t.Image("Hills.PNG")},
			scene.TerrainLayer{Texture: t.Image("Hills.PNG"), Slopes: game.V2(30, 90), Blend: 1})
	})
	r.look(game.V3(150, 50, 0), game.Vec3{})
	for angle := float32(0); b.Loop(); angle += 0.5 / 150 {
		r.look(game.V3(150*geom.Cos(angle), 50, 150*geom.Sin(angle)), game.Vec3{})
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)*60, "x-frame")
}
