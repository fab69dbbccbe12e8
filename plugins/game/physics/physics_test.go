package physics_test

import (
	"image"
	"math"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Tile 1 is solid, 2 a slope that rises to the right, 3 one-way and 4 a trigger.
// In the world, with cells of one unit, the floor's top is at y = -5.
var assets = Files("a.png", "", "level.tmx",
	`<map orientation="orthogonal" width="16" height="6" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png" width="64" height="16"/>
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
 <tile id="2"><properties><property name="oneWay" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="trigger" type="bool" value="true"/></properties></tile></tileset>
<layer name="ground" width="16" height="6"><data encoding="csv">
0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,
0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,
0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,
3,3,0,0,0,0,0,0,0,0,0,0,0,0,0,1,
0,0,0,0,0,0,2,1,2415919106,0,0,4,4,0,0,1,
1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>
<objectgroup><object x="320" y="80"><properties><property name="solid" type="bool" value="true"/></properties>
 <polygon points="0,0 32,32 64,0 64,48 0,48"/></object></objectgroup></map>`)

type rig struct {
	*gametest.Run
	*physics.Module
	events []physics.Contact
	broke  []physics.Broke
	awake  bool // keep every body so, and log no events
}

func start(tb testing.TB, spawn func(t *game.Tick)) *rig {
	r := &rig{}
	r.Run = gametest.New(tb, func(g *game.Game) {
		r.Module = physics.Use(g)
		g.Start(spawn)
		bodies := game.Query1[physics.Body](g)
		g.System("watch", func(*game.Tick) {
			if r.awake {
				for _, body := range bodies.All() {
					body.Force.Y = -1e-3
				}
				return
			}
			for b := range r.Broke.All() {
				r.broke = append(r.broke, b)
			}
			for c := range r.Contacts.All() {
				r.events = append(r.events, c)
			}
		})
	}, gametest.Options{Assets: assets, Deaf: true})
	return r
}

func get[T any](r *rig, e game.Entity) *T { return world.Register[T](r.World).Get(e) }

func (r *rig) at(e game.Entity) geom.Vec2 { return get[game.Transform](r, e).XY() }

func level(t *game.Tick) game.Entity { return t.Spawn(game.At(0, 0), tilemap.New(t, "level.tmx", 1)) }

func TestCharacterCrossesALevel(t *testing.T) {
	var hero, ground game.Entity
	r := start(t, func(t *game.Tick) {
		ground = level(t)
		hero = t.Spawn(game.At(1, -5), physics.Box(0.6, 0.9).At(0, 0.45), physics.Character{GravityScale: 3})
	})
	r.Step(2)
	get[physics.Character](r, hero).Velocity.Y = 13
	r.Step(60)
	Near(t, "the height on the one-way tiles", r.at(hero).Y, -3, 0.02)
	get[physics.Character](r, hero).Drop = true
	r.Step(40)
	r.events = nil
	var top float32 = -9
	for tick := range 180 {
		get[physics.Character](r, hero).Velocity.X = 5
		r.Step(1)
		if c := get[physics.Character](r, hero); !c.Grounded || c.Ground != ground {
			t.Fatalf("tick %d, at %v: %+v", tick, r.at(hero), c)
		}
		top = max(top, r.at(hero).Y)
	}
	Near(t, "the top of the hill", top, -4, 0.02)
	Near(t, "the distance from the wall's foot", r.at(hero).Dist(geom.V2(14.7, -5)), 0, 0.02)
	if e := r.events; len(e) != 2 || !e[0].Trigger || !e[0].Began || e[1].Began ||
		get[physics.Character](r, hero).WallSide != 1 {
		t.Errorf("two trigger tiles side by side gave %+v", e)
	}
}

func TestBodiesOnTiles(t *testing.T) {
	var crate, ball, ground game.Entity
	r := start(t, func(t *game.Tick) {
		ground = level(t)
		crate = t.Spawn(game.At(9.5, -4.75), physics.Collider{Size: geom.V2(0.5, 0.5), Slippery: true},
			physics.Body{Velocity: geom.V2(4, 0)})
		ball = t.Spawn(game.At(20.5, -3), physics.Circle(0.5), physics.Body{SpinDamping: 5})
	})
	r.Step(60)
	Near(t, "the slide's error", r.at(crate).Dist(geom.V2(13.5, -4.75)), 0, 0.005)
	r.Step(400)
	Near(t, "the ball's distance from the concave object's notch",
		r.at(ball).Dist(geom.V2(22, -7+geom.Sqrt(0.5))), 0, 0.01)
	if !get[physics.Body](r, crate).Asleep {
		t.Fatal("the crate is awake")
	}
	r.Do(func(t *game.Tick) { tilemap.Open(t, ground).Set("ground", image.Pt(14, 5), 0) })
	r.Step(60)
	Near(t, "the fall once its tile is dug out", r.at(crate).Y, -4.75-9.81/2, 0.1)
}

func TestLiftMovedByItsTransformCarries(t *testing.T) {
	var lift, hero, crate game.Entity
	r := start(t, func(t *game.Tick) {
		room := t.Spawn(game.At(100, 50))
		lift = t.Spawn(game.At(0, -0.5), physics.Box(8, 1), physics.Body{Kind: physics.Kinematic},
			game.Parent{Entity: room})
		hero = t.Spawn(game.At(-2, 1), physics.Capsule(0.5, 2), physics.Character{}, game.Parent{Entity: room})
		crate = t.Spawn(game.At(102, 50.5), physics.Box(1, 1), physics.Body{})
		// a shield, which must not block its bearer
		t.Spawn(game.At(0, 0), physics.Box(1.2, 1), game.Parent{Entity: hero})
	})
	r.Step(60)
	for range 120 {
		get[game.Transform](r, lift).Move(geom.V2(0.5, 1).Scale(1.0 / 60))
		r.Step(1)
	}
	Near(t, "the hero's error", r.at(hero).Dist(geom.V2(-1, 3)), 0, 0.02)
	Near(t, "the crate's error", r.at(crate).Dist(geom.V2(103, 52.5)), 0, 0.05)
}

func TestForcesMassAndScale(t *testing.T) {
	var pushed, spun, dropped game.Entity
	r := start(t, func(t *game.Tick) {
		pushed = t.Spawn(game.At(0, 0), physics.Box(32, 16), physics.Body{Weightless: true, Impulse: geom.V2(6, 0)})
		spun = t.Spawn(game.At(200, 0), physics.Circle(2).At(10, 0),
			physics.Body{Weightless: true, Mass: 3, Torque: 60 * 6 * geom.Pi})
		dropped = t.Spawn(game.At(400, 0), physics.Circle(8), physics.Body{GravityScale: 2})
	})
	r.Settings.Get().Meter = 16
	r.Step(60)
	Near(t, "the speed of two kilograms", get[physics.Body](r, pushed).Velocity.X, 3, 1e-4)
	Near(t, "the spin", get[physics.Body](r, spun).Spin, geom.Pi, 1e-4)
	Near(t, "the origin, half a turn about the centre of mass", r.at(spun).Dist(geom.V2(220, 0)), 0, 0.3)
	Near(t, "the fall", r.at(dropped).Y, -16*9.81, 0.01)
}

func TestEventsAndTouching(t *testing.T) {
	var ball, floor, zone game.Entity
	r := start(t, func(t *game.Tick) {
		floor = t.Spawn(game.At(0, -0.5), physics.Box(9, 1))
		zone = t.Spawn(game.At(0, 0), physics.Circle(1).AsTrigger())
		ball = t.Spawn(game.At(0, 5.5), physics.Circle(0.5), physics.Body{})
	})
	r.Step(200)
	if len(r.events) != 2 {
		t.Fatalf("got %+v", r.events)
	}
	entered, _ := r.events[0].For(ball)
	landed, _ := r.events[1].For(floor)
	if entered.Other != zone || !entered.Trigger || landed.Other != ball || landed.Normal != geom.V2(0, -1) {
		t.Errorf("got %+v and %+v", entered, landed)
	}
	Near(t, "the speed of landing", landed.Speed, geom.Sqrt(2*9.81*5), 0.2)
	touching := 0
	r.Do(func(t *game.Tick) {
		for range r.Touching(t, ball) {
			touching++
		}
		t.Despawn(ball)
	})
	r.Step(2)
	if touching != 2 || len(r.events) != 4 || r.events[2].Began || r.events[3].Began {
		t.Errorf("it touched %d things, and then gave %+v", touching, r.events[2:])
	}
}

func TestBeganAndEndedFaceTheAskerAndDoNotAllocate(t *testing.T) {
	var began, ended int
	run := gametest.New(t, func(g *game.Game) {
		phys := physics.Use(g)
		var ball game.Entity
		g.Start(func(t *game.Tick) {
			t.Spawn(game.At(0, -1), physics.Box(9, 0.2).AsTrigger())
			ball = t.Spawn(game.At(0, 0), physics.Circle(0.1), physics.Body{})
		})
		g.System("count", func(*game.Tick) {
			for c := range phys.Began(ball) {
				if c.Entity == ball && c.Began {
					began++
				}
			}
			for range phys.Ended(ball) {
				ended++
			}
		})
	}, gametest.Options{Deaf: true})
	run.Step(60)
	if n := testing.AllocsPerRun(20, func() { run.Step(1) }); n != 0 || began != 1 || ended != 1 {
		t.Errorf("%d began and %d ended, with %v allocations a tick", began, ended, n)
	}
}

func TestDampingFixedRotationAndCeilings(t *testing.T) {
	var drifter, crate, jumper game.Entity
	r := start(t, func(t *game.Tick) {
		drifter = t.Spawn(game.At(0, 50), physics.Circle(1),
			physics.Body{Velocity: geom.V2(1, 0), Damping: 1, Weightless: true})
		crate = t.Spawn(game.At(0, 90), physics.Box(1, 1), physics.Body{Torque: 9, FixedRotation: true})
		t.Spawn(game.At(20, 1.5), physics.Box(4, 1))
		jumper = t.Spawn(game.At(20, 0), physics.Circle(0.5), physics.Character{Velocity: geom.V2(0, 60)})
	})
	r.Step(1)
	if !get[physics.Character](r, jumper).OnCeiling {
		t.Error("the jumper missed the ceiling")
	}
	r.Step(59)
	Near(t, "the speed after a second", get[physics.Body](r, drifter).Velocity.X, 1/math.E, 0.005)
	Near(t, "the crate's spin", get[physics.Body](r, crate).Spin, 0, 0)
}

func TestCastsSeeTilesAndColliders(t *testing.T) {
	var ground, post game.Entity
	r := start(t, func(t *game.Tick) {
		ground = level(t)
		post = t.Spawn(game.At(3, -2), physics.Collider{Radius: 0.5, Layers: 2})
	})
	r.Do(func(tick *game.Tick) {
		hit, _ := r.Ray(tick, geom.V2(-500, -2), geom.V2(500, -2), physics.Filter{})
		through, _ := r.Ray(tick, geom.V2(-500, -2), geom.V2(500, -2), physics.Filter{Layers: 1})
		slope, _ := r.Cast(tick, physics.Circle(0.25), game.At(8.5, 0), geom.V2(8.5, -10), physics.Filter{})
		if hit.Entity != post || through.Entity != ground {
			t.Errorf("got %+v and %+v", hit, through)
		}
		Near(t, "the post's side", hit.Point.X, 2.5, 1e-3)
		Near(t, "the wall", through.Point.X, 15, 1e-3)
		Near(t, "the drop on to the flipped slope", slope.Distance, 4.5-0.25*geom.Sqrt(2), 1e-3)
		Near(t, "its normal", slope.Normal.Angle(), geom.Pi/4, 1e-3)
		if found := r.Overlapping(tick, nil, physics.Collider{}, game.At(11.5, -4.5),
			physics.Filter{Triggers: true}); len(found) != 1 {
			t.Errorf("a point in a trigger tile overlaps %v", found)
		}
		tick.Despawn(post)
		r.Refresh(tick)
		hit, _ = r.Ray(tick, geom.V2(-500, -2), geom.V2(500, -2), physics.Filter{})
		if hit.Entity != ground {
			t.Errorf("after a refresh, the ray met %+v", hit)
		}
	})
}

func TestOverlayOutlinesWhatIsInView(t *testing.T) {
	r := start(t, func(t *game.Tick) {
		t.Spawn(game.At(0, 0), physics.Box(2, 2))
		t.Spawn(game.At(9000, 0), physics.Box(2, 2))
	})
	for i, want := range []int{0, 4} {
		r.Overlay.Get().Show = i == 1
		r.Step(1)
		var lines []scene.DebugLine
		r.Do(func(t *game.Tick) { lines = t.Debug().Lines.Items(t) })
		if len(lines) != want {
			t.Errorf("got %v, want %d lines", lines, want)
		}
	}
}

func TestSurvives(t *testing.T) {
	Survives(t, assets, 240, func(g *game.Game) {
		phys, heroes := physics.Use(g), game.Query2[game.Transform, physics.Character](g)
		g.Start(func(t *game.Tick) {
			level(t)
			phys.Overlay.Get().Show = true
			t.Spawn(game.At(3, -4), physics.Capsule(0.3, 1), physics.Character{Push: 20, StepHeight: 0.2})
			t.Spawn(game.At(4, -1), physics.Box(2, 0.2), physics.Body{Kind: physics.Kinematic, Spin: 1})
			for i := range 24 {
				shapes := []physics.Collider{
					physics.Box(0.5, 0.4), physics.Circle(0.3),
					physics.Polygon(t, geom.V2(0, 0), geom.V2(0.5, 0), geom.V2(0, 0.5)),
				}
				t.Spawn(game.At(t.Rand().Range(0, 14), t.Rand().Range(-2, 2)), shapes[i%3], physics.Body{})
			}
		})
		g.System("hop", func(t *game.Tick) {
			for e, hero := range heroes.Rows() {
				hero.B.Velocity.X = 3
				if _, blocked := phys.Ray(t, hero.A.XY(), hero.A.XY().Add(geom.V2(1, 0)),
					physics.Filter{Except: e}); blocked && hero.B.Grounded {
					hero.B.Velocity.Y = 5
				}
				for c := range phys.Began(e) {
					if game.Has[physics.Body](t, c.Other) && c.Normal.Y > 0.9 {
						t.Despawn(c.Other)
					}
				}
			}
		})
	})
}

func TestNaNSpoilsOnlyItsOwnBody(t *testing.T) {
	var crate game.Entity
	nan := float32(math.NaN())
	r := start(t, func(t *game.Tick) {
		level(t)
		t.Spawn(game.At(nan, 0), physics.Box(1, 1), physics.Character{})
		t.Spawn(game.At(12, -2), physics.Circle(0.4), physics.Body{Velocity: geom.V2(nan, float32(math.Inf(1)))})
		t.Spawn(game.At(10, -2), physics.Collider{}, physics.Body{})
		crate = t.Spawn(game.At(4, -2), physics.Box(1, 1), physics.Body{})
	})
	r.Step(120)
	Near(t, "the crate's error", r.at(crate).Dist(geom.V2(4, -4.5)), 0, 0.01)
}
