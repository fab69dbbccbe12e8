package navgrid_test

import (
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/navgrid"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// randomPlan is wider or taller than a word has bits. Every other one has dear ground.
func randomPlan(seed uint64) (plan, *rand.Rand) {
	r := rand.New(rand.NewPCG(seed, 1))
	p := plan{width: 55 + r.IntN(80), height: 4 + r.IntN(20)}
	if seed%4 < 2 {
		p.width, p.height = p.height, p.width
	}
	walls, swamps := r.Float64()*r.Float64()*0.4, float64(seed%2)*r.Float64()*0.3
	for range p.width * p.height {
		cost := uint8(1)
		if r.Float64() < walls {
			cost = 0
		} else if r.Float64() < swamps {
			cost = uint8(2 + r.IntN(7))
		}
		p.costs = append(p.costs, cost)
	}
	return p, r
}

func (p plan) anyCell(r *rand.Rand) image.Point { return image.Pt(r.IntN(p.width), r.IntN(p.height)) }

func TestStepsAreTheCheapestForAnySizeAndCosts(t *testing.T) {
	for seed := range uint64(40) {
		p, r := randomPlan(seed)
		p.open(t, func(m navgrid.Map) {
			for i := range 30 {
				span, from, to := 1+i%3, p.anyCell(r), p.anyCell(r)
				wide := p.widened(span)
				steps, cost, ok := m.Steps(nil, from, to, span)
				want, walked := wide.textbook(from, to), 0.0
				for i := 1; i < len(steps); i++ {
					walked += wide.stepCost(steps[i-1], steps[i])
				}
				if ok != (want >= 0) || ok && (math.Abs(cost-want)+math.Abs(walked-want) > 1e-6 || steps[0] != from) {
					t.Errorf("seed %d: %v to %v, %d wide, costs %v and walks %v, not %v",
						seed, from, to, span, cost, walked, want)
				}
			}
		})
	}
}

// clearance is how far a point of the world is from anything solid, up to 2.
func (p plan) clearance(at geom.Vec2) float32 {
	least := float32(2)
	for i := range 25 {
		x, y := geom.FloorInt(at.X)+i%5-2, geom.FloorInt(-at.Y)+i/5-2
		if p.at(x, y) == 0 {
			least = min(least, geom.RectXYWH(float32(x), float32(-y-1), 1, 1).Clamp(at).Dist(at))
		}
	}
	return least
}

func TestPathsAndFlowsKeepTheirRadiusAndBeatSteps(t *testing.T) {
	for seed := range uint64(24) {
		p, r := randomPlan(seed)
		p.open(t, func(m navgrid.Map) {
			for i := range 20 {
				radius, from, to := []float32{0, 0.3, 0.5, 0.9}[i%4], p.anyCell(r), p.anyCell(r)
				path, reached := m.Path(nil, m.Center(from), m.Center(to), radius)
				var cost float64
				for i := 1; i < len(path); i++ {
					const samples = 500
					for n := range samples {
						at := path[i-1].Lerp(path[i], (float32(n)+0.5)/samples)
						cost += float64(m.Cost(m.Cell(at)) * path[i-1].Dist(path[i]) / samples)
						if room := p.clearance(at); room < max(radius-0.011, 0.01) {
							t.Fatalf("seed %d: a path of radius %v is %v from a wall at %v", seed, radius, room, at)
						}
					}
				}
				if radius > 0.5 || m.Solid(from) {
					continue
				}
				want := p.textbook(from, to)
				_, flow, flows := m.Flow(m.Center(from), m.Center(to), radius)
				if reached != (want >= 0) || flows != reached {
					t.Fatalf("seed %d: %v to %v costs %v, but is reached %v and flows %v",
						seed, from, to, want, reached, flows)
				}
				if reached && (cost > want*1.02+0.1 || float64(flow) > want+0.1 || float64(flow) < want*0.8-2) {
					t.Errorf("seed %d: %v to %v costs %v smoothed and %v by flow, for %v",
						seed, from, to, cost, flow, want)
				}
			}
		})
	}
}

func TestAPathIsStraightInTheOpenAndStopsNearWhatItCannotReach(t *testing.T) {
	drawn(
		".........#...",
		".........#...",
		"....#....#...",
		"....#....#...",
	).open(t, func(m navgrid.Map) {
		from, to := geom.V2(0.5, -0.5), geom.V2(8.2, -1.4)
		if path, _ := m.Path(nil, from, to, 0.3); !slices.Equal(path, []geom.Vec2{from, to}) {
			t.Errorf("in the open, the path is %v", path)
		}
		path, reached := m.Path(nil, geom.V2(0.5, -3.5), geom.V2(11.5, -3.5), 0.3)
		if reached || len(path) > 4 || path[len(path)-1].Dist(geom.V2(8.7, -3.5)) > 0.001 {
			t.Errorf("behind the wall, the path is %v, %v", path, reached)
		}
		nan := float32(math.NaN())
		if _, reached := m.Path(nil, from, geom.V2(nan, 0), 0.3); reached || m.Sees(from, geom.V2(1e30, nan)) {
			t.Error("a point that is no number is reached or seen")
		}
	})
}

func TestSightIsSymmetricAndEndsAtWalls(t *testing.T) {
	for seed := range uint64(8) {
		p, r := randomPlan(seed)
		p.open(t, func(m navgrid.Map) {
			eye := p.anyCell(r)
			for m.Solid(eye) {
				eye = p.anyCell(r)
			}
			visible := m.Visible(nil, eye, 9)
			for i, cell := range visible {
				seenBack := m.Solid(cell) || slices.Contains(m.Visible(nil, cell, 9), eye)
				if slices.Index(visible, cell) != i || !seenBack {
					t.Errorf("seed %d: %v sees %v twice, or is not seen back", seed, eye, cell)
				}
			}
			for i := range p.costs {
				cell := image.Pt(i%p.width, i/p.width)
				near := m.Center(cell).Dist(m.Center(eye)) <= 9
				if near && m.Sees(m.Center(eye), m.Center(cell)) && !slices.Contains(visible, cell) {
					t.Errorf("seed %d: %v has a line to %v, which is not in its view", seed, eye, cell)
				}
			}
		})
	}
	drawn(".....", "..#..", ".....").open(t, func(m navgrid.Map) {
		eye, pillar, behind := image.Pt(0, 1), image.Pt(2, 1), image.Pt(4, 1)
		visible := m.Visible(nil, eye, 10)
		if len(visible) != 13 || !slices.Contains(visible, pillar) || m.Sees(m.Center(eye), m.Center(behind)) {
			t.Errorf("past a pillar it sees %v", visible)
		}
	})
}

// level has the tiles 1, a wall; 2, mud; and 3, water.
const level = `<map orientation="orthogonal" width="6" height="3" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="3" columns="3">
<image source="t.png" width="24" height="8"/>
<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
<tile id="1"><properties><property name="cost" type="float" value="2.5"/></properties></tile>
<tile id="2"><properties><property name="solid" type="bool" value="true"/>
<property name="opaque" type="bool" value="false"/></properties></tile></tileset>
<layer name="ground" width="6" height="3">
<data encoding="csv">0,1,0,0,0,0, 0,2,0,0,0,0, 0,3,0,0,0,0</data></layer></map>`

func picture(m navgrid.Map) string {
	var rows []string
	for y := range 3 {
		row := ""
		for x := range 6 {
			row += map[float32]string{0: "#", 1: ".", 2.5: "m", 4: "4"}[m.Cost(image.Pt(x, y))]
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

func TestAGridFollowsTilesCollidersAndObstacles(t *testing.T) {
	var grids *navgrid.Module
	var tiles strings.Builder
	if err := png.Encode(&tiles, image.NewGray(image.Rect(0, 0, 24, 8))); err != nil {
		t.Fatal(err)
	}
	files := moduletest.Files("level.tmx", level, "t.png", tiles.String())
	run := gametest.New(t, func(g *game.Game) { grids = navgrid.Use(g) }, gametest.Options{Assets: files})
	var grid, crate, cart game.Entity
	change := func(want string, change func(t *game.Tick)) {
		t.Helper()
		run.Do(change)
		run.Do(func(tick *game.Tick) {
			if got := picture(grids.Open(tick, grid)); got != want {
				t.Errorf("the grid is %s, want %s", got, want)
			}
		})
	}
	change(".#.... .m.... .#....", func(t *game.Tick) {
		grid = t.Spawn(game.At(100, 50), tilemap.New(t, "level.tmx", 2), navgrid.Grid{})
		t.Spawn(game.At(107, 47), physics.Box(2, 2).AsTrigger())
		t.Spawn(game.At(107, 47), physics.Box(2, 2), physics.Body{})
		t.Spawn(game.At(107, 47), physics.Box(2, 2), nav.Agent{})
	})
	before := run.Snapshot()
	run.Do(func(tick *game.Tick) {
		m := grids.Open(tick, grid)
		if m.Sees(geom.V2(101, 49), geom.V2(109, 49)) || !m.Sees(geom.V2(101, 45), geom.V2(109, 45)) {
			t.Error("a wall should block sight, and water should not")
		}
	})
	change(".#..## .m.... .#....", func(t *game.Tick) { crate = t.Spawn(game.At(110, 49), physics.Box(4, 2)) })
	change(".#.... .m.... .#..##", func(t *game.Tick) { game.Get[game.Transform](t, crate).Position.Y = 45 })
	change(".#44.. .m44.. .#..##", func(t *game.Tick) {
		cart = t.Spawn(game.At(106, 48), nav.Obstacle{Radius: 1, Cost: 4})
	})
	change(".###.. .m##.. .#..##", func(t *game.Tick) { game.Get[nav.Obstacle](t, cart).Cost = 0 })
	change("m.##.. .m##.. .#..##", func(t *game.Tick) {
		tilemap.Open(t, grid).Set("ground", image.Pt(1, 0), 0)
		tilemap.Open(t, grid).Set("ground", image.Pt(0, 0), 2)
	})
	change("m..... .m.... .#....", func(t *game.Tick) {
		t.Despawn(crate)
		t.Despawn(cart)
	})
	var rock game.Entity
	change("m....# .m.... .#....", func(t *game.Tick) {
		rock = t.Spawn(game.At(110, 49), physics.Body{Kind: physics.Static})
		t.Spawn(game.At(1, 0), physics.Box(2, 2), game.Parent{Entity: rock})
	})
	change("m..... .m.... .#....", func(t *game.Tick) { game.Get[physics.Body](t, rock).Kind = physics.Kinematic })
	run.Restore(before)
	change(".#.... .m.... .#....", func(*game.Tick) {})
	if run.Log() != "" {
		t.Error(run.Log())
	}
}

func TestMistakesAreNamed(t *testing.T) {
	var grids *navgrid.Module
	run := gametest.New(t, func(g *game.Game) { grids = navgrid.Use(g) }, gametest.Options{})
	run.Do(func(tick *game.Tick) {
		huge := tick.Spawn(navgrid.Grid{Columns: 50000, Rows: 50000})
		tick.Spawn(navgrid.Grid{Columns: 2, Rows: 2, Costs: game.NewList[uint8](tick, 1)})
		tick.Spawn(game.At(0, 0), nav.Agent{})
		tick.Spawn(game.At(0, 0), nav.Agent{Speed: -1})
		m := grids.Open(tick, huge)
		if _, reached := m.Path(nil, geom.Vec2{}, geom.Vec2{}, 1); reached || !m.Solid(image.Point{}) {
			t.Error("a grid that is not there has room")
		}
	})
	run.Step(1)
	moduletest.Warned(t, run, "50000 by 50000", "has 1 costs", "nav-no-grid", "nav-no-ground", "nav-bad-number")
}

func TestAGridLinksNothingOfThreeDimensions(t *testing.T) {
	packages, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(packages), "navigation/grid") {
		t.Fatal(err)
	}
	for _, name := range []string{"navigation/bake", "navigation/mesh", "physics3d"} {
		if strings.Contains(string(packages), name) {
			t.Errorf("it links %s", name)
		}
	}
}
