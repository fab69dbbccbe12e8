package navmesh_test

import (
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/navmesh"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// yard is a game with a mesh.
type yard struct {
	*gametest.Run
	meshes *navmesh.Module
}

func newYard(tb testing.TB, mesh navmesh.Mesh, build func(t *game.Tick), files ...string) *yard {
	y := &yard{}
	y.Run = gametest.New(tb, y.setup(mesh, build), gametest.Options{Assets: moduletest.Files(files...), Deaf: true})
	return y
}

func (y *yard) setup(mesh navmesh.Mesh, build func(t *game.Tick)) func(*game.Game) {
	return func(g *game.Game) {
		y.meshes = navmesh.Use(g)
		g.Start(func(t *game.Tick) {
			t.Spawn(t.Named("mesh"), mesh)
			build(t)
		})
	}
}

func (y *yard) path(from, to geom.Vec3) (path []geom.Vec3, reached bool) {
	y.Do(func(t *game.Tick) { path, reached = y.meshes.Open(t, t.Find("mesh")).Path(nil, from, to) })
	return path, reached
}

func (y *yard) agent(e game.Entity) (at geom.Vec3, agent nav.Agent) {
	y.Do(func(t *game.Tick) { at, agent = t.Placement(e).Translation(), *game.Read[nav.Agent](t, e) })
	return at, agent
}

// block spawns a box between two corners.
func block(t *game.Tick, x0, y0, z0, x1, y1, z1 float32) game.Entity {
	return t.Spawn(game.At3((x0+x1)/2, (y0+y1)/2, (z0+z1)/2), physics3d.Box(x1-x0, y1-y0, z1-z0))
}

func TestAMeshKeepsToItsAgentsMeasures(t *testing.T) {
	ramp := func(degrees float32) func(*game.Tick) {
		return func(t *game.Tick) {
			rise := 2 * geom.Tan(geom.Radians(degrees))
			var points []geom.Vec3
			for _, z := range []float32{-3, 3} {
				points = append(points, geom.V3(-2, 0, z), geom.V3(0, rise, z), geom.V3(2, 0, z))
			}
			t.Spawn(game.At3(0, 0, 0), physics3d.Hull(t, points...))
		}
	}
	gap := func(width float32) func(*game.Tick) {
		return func(t *game.Tick) {
			block(t, 0, 0, -3, 1, 3, -width/2)
			block(t, 0, 0, width/2, 1, 3, 3)
		}
	}
	bar := func(low, high float32) func(*game.Tick) {
		return func(t *game.Tick) { block(t, -1, low, -3, 1, high, 3) }
	}
	for name, builds := range map[string][2]func(*game.Tick){ // what can be passed, and what cannot
		"slope":  {ramp(43), ramp(48)},
		"radius": {gap(1.25), gap(0.75)},
		"step":   {bar(0, 0.29), bar(0, 0.33)},
		"height": {bar(1.85, 2), bar(1.75, 2)},
	} {
		for i, build := range builds {
			y := newYard(t, navmesh.Mesh{}, func(t *game.Tick) {
				block(t, -6, -1, -2, 6, 0, 2)
				build(t)
			})
			if path, reached := y.path(geom.V3(-5, 0, 0), geom.V3(5, 0, 0)); reached != (i == 0) {
				t.Errorf("%s, case %d: reached is %v, by %v", name, i, reached, path)
			}
		}
	}
}

func TestAWayRoundAPillarIsTheTangentsAndTheArc(t *testing.T) {
	const room, distance = 2.4, 6 // from the pillar's middle: to the way, and to each end
	want := 2 * (geom.Sqrt(distance*distance-room*room) + room*geom.Asin(room/distance))
	for _, pillar := range []any{
		physics3d.Cylinder(2, 4), physics3d.Capsule(2, 8), physics3d.Sphere(2), nav.Obstacle{Radius: 2},
	} {
		y := newYard(t, navmesh.Mesh{}, func(t *game.Tick) {
			block(t, -8, -1, -8, 8, 0, 8)
			t.Spawn(game.At3(0, 0.8, 0), pillar)
		})
		path, _ := y.path(geom.V3(-distance, 0, 0), geom.V3(distance, 0, 0))
		moduletest.Near(t, "the length", length(path), want, 0.25)
	}
}

func TestAnAgentWalksOverTerrain(t *testing.T) {
	heights := image.NewGray16(image.Rect(0, 0, 21, 21))
	for i := range 21 * 21 {
		heights.SetGray16(i%21, i/21, color.Gray16{Y: uint16(i % 21 * 65535 / 20)})
	}
	var file strings.Builder
	if err := png.Encode(&file, heights); err != nil {
		t.Fatal(err)
	}
	var walker game.Entity
	y := newYard(t, navmesh.Mesh{}, func(t *game.Tick) {
		t.Spawn(game.At3(0, 0, 0), scene.Terrain{Heightmap: t.Image("hill.png"), Spacing: 1, Height: 10})
		walker = t.Spawn(game.At3(-8, 1, -8), nav.Agent{Status: nav.Walking, Target: geom.V3(8, 9, 8)})
	}, "hill.png", file.String())
	for range 16 {
		y.Step(30)
		at, _ := y.agent(walker)
		moduletest.Near(t, "its height", at.Y, 5+at.X/2, 0.03)
	}
	if at, agent := y.agent(walker); agent.Status != nav.Arrived {
		t.Errorf("it is %v at %v", agent.Status, at)
	}
}

func TestACharacterJumpsByALinkThatLeadsOneWay(t *testing.T) {
	var walker game.Entity
	west, east := geom.V3(-5, 1, 0), geom.V3(5, 0, 0)
	y := newYard(t, navmesh.Mesh{}, func(t *game.Tick) {
		block(t, -6, -1, -3, -1, 1, 3)
		block(t, 1, -1, -3, 6, 0, 3)
		t.Spawn(game.At3(-1.5, 1, 2), nav.Link{To: geom.V3(3, -1, 0), Arc: 1, OneWay: true})
		walker = t.Spawn(game.At3(-5, 1.01, 0), nav.Agent{Status: nav.Walking, Target: east}, physics3d.Character{})
	})
	if _, reached := y.path(east, west); reached {
		t.Error("the link leads back")
	}
	var highest float32
	for range 50 {
		y.Step(6)
		if at, agent := y.agent(walker); agent.Link != 0 {
			highest = max(highest, at.Y)
		}
	}
	at, _ := y.agent(walker)
	moduletest.Near(t, "the top of its jump", highest, 1.5625, 0.05) // of 1 - s + 4s(1-s)
	moduletest.Near(t, "its distance from the target", at.Dist(east), 0, 0.05)
}

func TestABlockedAgentGoesOnWhenItsMeshAllowsMore(t *testing.T) {
	var walker game.Entity
	y := newYard(t, navmesh.Mesh{}, func(t *game.Tick) {
		block(t, 1, -1, 1, 9, 0, 5)
		block(t, 5, 0, 1, 9, 0.6, 5)
		walker = t.Spawn(game.At3(2, 0, 3), nav.Agent{Status: nav.Walking, Target: geom.V3(7, 0.6, 3)})
	})
	y.Step(120)
	if _, agent := y.agent(walker); agent.Status != nav.Blocked {
		t.Fatalf("below a high step its status is %v", agent.Status)
	}
	y.Do(func(t *game.Tick) { game.Get[navmesh.Mesh](t, t.Find("mesh")).StepHeight = 0.7 })
	y.Step(180)
	if at, agent := y.agent(walker); agent.Status != nav.Arrived {
		t.Errorf("once it can climb the step, its status is %v at %v", agent.Status, at)
	}
}

func TestTheCollidersOnAStaticBodysChildrenAreScenery(t *testing.T) {
	y := newYard(t, navmesh.Mesh{}, func(t *game.Tick) {
		level := t.Spawn(game.At3(0, 0, 0), physics3d.Body{Kind: physics3d.Static})
		t.Add(block(t, 1, -1, 1, 9, 0, 5), game.Parent{Entity: level})
	})
	if path, reached := y.path(geom.V3(2, 0, 3), geom.V3(8, 0, 3)); !reached {
		t.Errorf("the path is %v", path)
	}
}

// Whatever has been baked before, the mesh is what a new game would bake.
func TestAChangedMeshIsAFreshOne(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	anywhere := func() geom.Vec3 { return geom.V3(24*r.Float32()-12, 0, 24*r.Float32()-12) }
	var things []game.Entity
	build := func(t *game.Tick) {
		block(t, -12, -1, -12, 12, 0, 12)
		for range 8 {
			things = append(things, t.Spawn(game.At3(0, 0, 0), physics3d.Box(4, 3, 1)),
				t.Spawn(game.At3(0, 0, 0), nav.Obstacle{Size: geom.V3(3, 2, 0.5), Radius: 0.2}))
		}
	}
	y := newYard(t, navmesh.Mesh{}, build)
	for round := range 4 {
		for range 12 {
			y.Do(func(t *game.Tick) {
				at := game.Get[game.Transform](t, things[r.IntN(16)])
				at.Position, at.Rotation = anywhere(), geom.QuatAxisAngle(geom.V3(0, 1, 0), 6*r.Float32())
			})
			y.path(anywhere(), anywhere())
		}
		fresh := newYard(t, navmesh.Mesh{}, build)
		fresh.Restore(y.Snapshot())
		for range 40 {
			from, to := anywhere(), anywhere()
			got, _ := y.path(from, to)
			if want, _ := fresh.path(from, to); !slices.Equal(got, want) {
				t.Fatalf("in round %d the path is %v, and afresh %v", round, got, want)
			}
		}
	}
}

func TestTwoHundredAgentsCrossThroughADoor(t *testing.T) {
	var crowd []game.Entity
	y := newYard(t, navmesh.Mesh{}, func(t *game.Tick) {
		block(t, -25, -1, -12, 25, 0, 12)
		block(t, 0, 0, -12, 1, 3, -1)
		block(t, 0, 0, 1, 1, 3, 12)
		for i := range 200 {
			at := game.At3(-22+float32(i%14)*1.3, 0, float32(i/14)*1.3-9)
			crowd = append(crowd, t.Spawn(at, nav.Agent{Status: nav.Walking, Target: geom.V3(16, 0, 0)}))
		}
	})
	for tick, walking := 0, true; walking; tick += 5 {
		y.Step(5)
		walking = false
		y.Do(func(tk *game.Tick) {
			var places []geom.Vec3
			for _, e := range crowd {
				at := tk.Placement(e).Translation()
				inWall := geom.RectXYWH(0, 1, 1, 11).Grow(0.2).Contains(geom.V2(at.X, geom.Abs(at.Z)))
				if inWall || slices.ContainsFunc(places, func(p geom.Vec3) bool { return p.Dist(at) < 0.799 }) {
					t.Errorf("at tick %d the agent at %v overlaps something", tick, at)
				}
				places = append(places, at)
				walking = walking || at.X < 1 || game.Read[nav.Agent](tk, e).Status != nav.Arrived
			}
		})
		if t.Failed() || tick > 60*60 {
			t.Fatalf("they are not through at tick %d", tick)
		}
	}
}

func TestNavigationIsInTheWorld(t *testing.T) {
	moduletest.Survives(t, nil, 120, func(g *game.Game) {
		(&yard{}).setup(navmesh.Mesh{Radius: 0.4, CellSize: 0.4}, func(t *game.Tick) {
			block(t, 1, -1, 1, 8, 0, 8)
			block(t, 10, -1, 1, 16, 0, 8)
			t.Spawn(game.At3(7.5, 0, 4), nav.Link{To: geom.V3(3, 0, 0)})
			t.Spawn(game.At3(5, 0, 4), nav.Obstacle{Radius: 0.5})
			for i := range 4 {
				agent := nav.Agent{Status: nav.Walking, Target: geom.V3(14, 0, 6), Speed: 7}
				t.Spawn(game.At3(2, 0, 2+float32(i)), agent)
			}
		})(g)
	})
}

func TestTooLargeAMeshIsRefused(t *testing.T) {
	y := newYard(t, navmesh.Mesh{}, func(t *game.Tick) { block(t, -5000, -1, -5000, 5000, 0, 5000) })
	y.path(geom.Vec3{}, geom.Vec3{})
	moduletest.Warned(t, y.Run, "nav-mesh-size", "nav-no-mesh")
	y.Do(func(t *game.Tick) { game.Get[navmesh.Mesh](t, t.Find("mesh")).Size = geom.V2(20, 20) })
	if path, reached := y.path(geom.V3(-9, 0, -9), geom.V3(9, 0, 7)); !reached || len(path) != 2 {
		t.Errorf("with a size, the path is %v", path)
	}
}
