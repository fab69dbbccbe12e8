package tilemap_test

import (
	"image"
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

var assets = Files("a.png", "", "m.tmx",
	`<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png" width="32" height="16"/>
 <tile id="1" type="lava"/></tileset>
<layer name="ground" width="3" height="2"><data encoding="csv">0,0,0,1,1,2</data></layer>
<objectgroup offsetx="8">
 <object id="1" type="coin" gid="1" x="0" y="16" width="16" height="8"/>
 <object id="2" name="door" x="16" y="0" width="16" height="8" rotation="90"><properties>
  <property name="to" type="object" value="3"/></properties></object>
 <object id="3" x="8" y="8"><polyline points="0,0 16,8"/></object>
</objectgroup></map>`)

// open has the map's top left at (10, 20), with cells two units wide.
func open(t *testing.T, path string, use func(tilemap.Level)) *gametest.Run {
	return gametest.New(t, func(g *game.Game) {
		g.Start(func(t *game.Tick) { use(tilemap.Open(t, t.Spawn(game.At(10, 20), tilemap.New(t, path, 2)))) })
	}, gametest.Options{Assets: assets})
}

func TestTilesAndEdits(t *testing.T) {
	run := open(t, "m.tmx", func(l tilemap.Level) {
		cell := l.Cell(geom.V2(15, 17))
		if cell != image.Pt(2, 1) || l.Rect(cell) != geom.RectXYWH(14, 16, 2, 2) ||
			l.Bounds() != geom.RectXYWH(10, 16, 6, 4) ||
			l.TileAt(geom.V2(15, 17)).Class != "lava" {
			t.Errorf("cell %v is at %v of %v", cell, l.Rect(cell), l.Bounds())
		}
		l.Set("ground", cell, 1)
		l.Set("ground", cell, 0)
		l.Set("ground", image.Pt(-4, 0), 2)
		all := maps.Collect(l.Tiles("ground"))
		if l.Tile("ground", cell) != nil || len(all) != 3 || all[image.Pt(-4, 0)].Class != "lava" {
			t.Errorf("after edits, the tiles are %v", all)
		}
		l.Set("grond", cell, 1)
	})
	Warned(t, run, "m.tmx: tilemap-unknown-layer", "ground")
}

func TestALevelOutlastsItsEntity(t *testing.T) {
	gametest.New(t, func(g *game.Game) {
		g.Start(func(tick *game.Tick) {
			e := tick.Spawn(game.At(0, 0), tilemap.New(tick, "m.tmx", 1))
			l := tilemap.Open(tick, e)
			tick.Despawn(e)
			l.Set("ground", image.Pt(0, 0), 1)
			if all := maps.Collect(l.Tiles("ground")); len(all) != 3 {
				t.Errorf("the tiles are %v", all)
			}
		})
	}, gametest.Options{Assets: assets})
}

func TestObjectsAreInWorldUnits(t *testing.T) {
	open(t, "m.tmx", func(l tilemap.Level) {
		coins := slices.Collect(l.Objects("coin"))
		if len(coins) != 1 || coins[0].Position != geom.V2(12, 18.5) || coins[0].Size != geom.V2(2, 1) {
			t.Errorf("the coins are %+v", coins)
		}
		door, _ := l.Object("door")
		at := door.Transform()
		Near(t, "the turned door's error", at.XY().Dist(geom.V2(12.5, 19)), 0, 1e-5)
		Near(t, "its angle", at.Angle(), -geom.Pi/2, 1e-5)
		route, _ := l.Linked(door, "to")
		if !slices.Equal(route.Points(), []geom.Vec2{{X: 12, Y: 19}, {X: 14, Y: 18}}) {
			t.Errorf("the route is %v", route.Points())
		}
	})
}

func TestMissingMapIsEmptyAndSaysWhy(t *testing.T) {
	run := open(t, "n.tmx", func(l tilemap.Level) {
		l.Set("ground", image.Point{}, 1)
		if fault.Code(l.Err) != "asset-missing" || l.TileAt(geom.Vec2{}) != nil ||
			len(slices.Collect(l.Objects(""))) != 0 {
			t.Errorf("got %+v", l)
		}
	})
	Warned(t, run, "n.tmx: asset-missing")
}

func TestSurvives(t *testing.T) {
	Survives(t, assets, 30, func(g *game.Game) {
		g.Start(func(t *game.Tick) { t.Spawn(t.Named("level"), tilemap.New(t, "m.tmx", 1)) })
		g.System("toggle", func(t *game.Tick) {
			l := tilemap.Open(t, t.Find("level"))
			cell := image.Pt(t.Rand().IntN(3), 1)
			if l.Tile("ground", cell) == nil {
				l.Set("ground", cell, 2)
			} else {
				l.Set("ground", cell, 0)
			}
		})
	})
}

func TestEditsFollowTheGamesOwnChanges(t *testing.T) {
	var e game.Entity
	run := gametest.New(t, func(g *game.Game) {
		g.Start(func(t *game.Tick) { e = t.Spawn(tilemap.New(t, "m.tmx", 1)) })
	}, gametest.Options{Assets: assets})
	run.Do(func(t *game.Tick) { tilemap.Open(t, e).Set("ground", image.Pt(0, 0), 2) })
	run.Do(func(tick *game.Tick) {
		edits := &game.Get[game.Tilemap](tick, e).Edits
		edits.Items(tick)[0].X = 1
		l := tilemap.Open(tick, e)
		if l.Tile("ground", image.Pt(0, 0)) != nil || l.Tile("ground", image.Pt(1, 0)) == nil {
			t.Error("the edit has not moved")
		}
		edits.Clear()
		if l.Tile("ground", image.Pt(1, 0)) != nil {
			t.Error("the edit outlasts its list")
		}
	})
}

func TestAnLDtkWorldIsReadAndCollides(t *testing.T) {
	var phys *physics.Module
	var e game.Entity
	run := gametest.New(t, func(g *game.Game) {
		phys = physics.Use(g)
		g.Start(func(t *game.Tick) { e = t.Spawn(game.At(0, 0), tilemap.New(t, "cave.ldtk", 1)) })
	}, gametest.Options{Assets: os.DirFS("../../../internal/asset/ldtk/testdata")})
	run.Do(func(tick *game.Tick) {
		l := tilemap.Open(tick, e)
		bat, _ := l.Object("Bruce")
		if patrol := bat.PointsOf("patrol"); !slices.Equal(patrol, []geom.Vec2{{X: 1, Y: -1}, {X: 3, Y: -1}}) {
			t.Errorf("the patrol is %v", patrol)
		}
		doors := slices.Collect(l.AllLinked(bat, "opens"))
		levels := slices.Collect(l.Levels())
		if len(doors) != 1 || doors[0].Position != geom.V2(-1.5, -2.5) || levels[1].Position != geom.V2(-1, -2.5) {
			t.Errorf("the doors are %+v, and the levels %+v", doors, levels)
		}
		cell := l.CellIn("Vines", geom.V2(2.6, -0.1))
		if cell != image.Pt(5, 0) || l.Tile("Vines", cell).Class != "Mossy" {
			t.Errorf("the vine is in %v", cell)
		}
		for x, want := range map[float32]float32{0.5: 1, -0.5: 2} {
			hit, _ := phys.Ray(tick, geom.V2(x, 0), geom.V2(x, -9), physics.Filter{})
			Near(t, "the way down to the rock", hit.Distance, want, 1e-3)
		}
	})
}

// On an isometric map, a circle of the editor is an ellipse twice as wide as it is high.
func TestAnEllipseCollidesInItsShape(t *testing.T) {
	var phys *physics.Module
	run := gametest.New(t, func(g *game.Game) {
		phys = physics.Use(g)
		g.Start(func(t *game.Tick) { t.Spawn(game.At(0, 0), tilemap.New(t, "m.tmx", 0)) })
	}, gametest.Options{Assets: Files("m.tmx",
		`<map orientation="isometric" tilewidth="32" tileheight="16"><objectgroup>
		<object x="-10" y="-10" width="20" height="20"><ellipse/>
		<properties><property name="solid" type="bool" value="true"/></properties></object></objectgroup></map>`)})
	run.Do(func(tick *game.Tick) {
		for i := range 16 {
			way := geom.Direction(geom.Tau * float32(i) / 16)
			hit, _ := phys.Ray(tick, way.Scale(50), geom.Vec2{}, physics.Filter{})
			Near(t, "the radius of the circle", hit.Point.Div(geom.V2(2, 1)).Len(), 10/geom.Sqrt(2), 0.08)
		}
	})
}

func BenchmarkSet(b *testing.B) {
	for _, n := range []int{2000, 20000, 200000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			run := gametest.New(b, func(*game.Game) {}, gametest.Options{Assets: assets})
			for b.Loop() {
				run.Do(func(t *game.Tick) {
					e := t.Spawn(tilemap.New(t, "m.tmx", 1))
					l := tilemap.Open(t, e)
					for i := range n {
						l.Set("ground", image.Pt(i%500, i/500), 1)
					}
					t.Despawn(e)
				})
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/cell")
		})
	}
}
