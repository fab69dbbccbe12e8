package physics_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/wide"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func TestBoxSlidesOnceTheSlopePassesItsFriction(t *testing.T) {
	for _, friction := range []float32{0, 0.2, 0.8} {
		for _, steeper := range []float32{-0.01, 0.01} {
			var crate game.Entity
			angle := max(geom.Atan2(friction+steeper, 1), 0)
			r := start(t, func(t *game.Tick) {
				at := game.At(0, 0)
				at.SetAngle(angle)
				slope := t.Spawn(at, physics.Box(40, 1))
				at.SetXY(geom.Direction(angle).Perp().Scale(0.75))
				crate = t.Spawn(at, physics.Box(1, 0.5), physics.Body{})
				game.Get[physics.Collider](t, slope).Friction = friction
				game.Get[physics.Collider](t, crate).Friction = friction
			})
			r.Step(120)
			want := 2 * gravity * max(geom.Sin(angle)-friction*geom.Cos(angle), 0)
			Near(t, fmt.Sprint("the speed at ", friction, steeper),
				get[physics.Body](r, crate).Velocity.Len(), want, 0.01)
		}
	}
}

func TestBouncesAreCleanAtSeams(t *testing.T) {
	var boxes []game.Entity
	r := start(t, func(t *game.Tick) {
		for n := range 60 {
			y := 50 * float32(n)
			for i := range 12 {
				t.Spawn(game.At(float32(i)+0.5, y-0.5), physics.Box(1, 1))
			}
			shape := []physics.Collider{physics.Box(0.5, 0.5), physics.Circle(0.25), physics.Box(2.5, 0.5)}[n%3]
			shape.Bounce, shape.Slippery = 1, true
			body := physics.Body{Weightless: true, Velocity: geom.V2(5, -5)}
			boxes = append(boxes, t.Spawn(game.At(3+float32(n)/60, y+1), shape, body))
		}
	})
	r.Step(30)
	for _, e := range boxes {
		Near(t, "the velocity's error", get[physics.Body](r, e).Velocity.Dist(geom.V2(5, 5)), 0, 0.01)
		Near(t, "the spin", get[physics.Body](r, e).Spin, 0, 0.02)
	}
}

func TestCompoundSumsMassAndInertia(t *testing.T) {
	var bar, hammer game.Entity
	r := start(t, func(t *game.Tick) {
		bar = t.Spawn(game.At(0, 50), physics.Body{Compound: true, Weightless: true})
		t.Spawn(game.At(-1, 0), physics.Box(1, 1), game.Parent{Entity: bar})
		t.Spawn(game.At(3, 0), physics.Collider{Size: geom.V2(1, 1), Density: 3}, game.Parent{Entity: bar})

		t.Spawn(game.At(0, -0.5), physics.Box(20, 1))
		hammer = t.Spawn(game.At(0, 3), physics.Box(0.2, 2), physics.Body{Compound: true})
		t.Spawn(game.At(0, -1), physics.Box(2, 0.5), game.Parent{Entity: hammer})
	})
	r.Do(func(tick *game.Tick) {
		Near(t, "the mass", r.Mass(tick, bar), 4, 1e-5)
		r.ImpulseAt(tick, bar, geom.V2(0, 2), geom.V2(3, 50))
	})
	// The centre is at 2, so the inertia is each square's m/6, and 1 x 3² and 3 x 1².
	Near(t, "the spin", get[physics.Body](r, bar).Spin, 2/(4.0/6+9+3), 1e-5)
	Near(t, "the speed", get[physics.Body](r, bar).Velocity.Y, 0.5, 1e-5)
	r.Step(120)
	Near(t, "the height of the hammer on its head", r.at(hammer).Y, 1.25, 0.005)
	if len(r.events) != 1 || r.events[0].Entity != hammer {
		t.Fatalf("got %+v", r.events)
	}
	Near(t, "the impulse of landing", r.events[0].Impulse, 1.4*geom.Sqrt(2*gravity*1.75), 0.3)
}

func TestPolygonHasAnyNumberOfPoints(t *testing.T) {
	var wheel game.Entity
	r := start(t, func(t *game.Tick) {
		var points []geom.Vec2
		for i := range 20 {
			points = append(points, geom.Direction(geom.Tau*(float32(i)+0.5)/20))
		}
		t.Spawn(game.At(0, -0.5), physics.Box(20, 1))
		wheel = t.Spawn(game.At(0, 2), physics.Polygon(t, points...), physics.Body{})
	})
	r.Step(90)
	Near(t, "the height", r.at(wheel).Y, geom.Cos(geom.Pi/20), 0.002)
	r.Do(func(tick *game.Tick) { Near(t, "the mass", r.Mass(tick, wheel), 10*geom.Sin(geom.Tau/20), 1e-4) })
}

func TestRollingResistanceStopsADisc(t *testing.T) {
	var disc game.Entity
	r := start(t, func(t *game.Tick) {
		t.Spawn(game.At(0, -0.5), physics.Box(200, 1))
		disc = t.Spawn(game.At(0, 0.5), physics.Collider{Radius: 0.5, Rolling: 0.1},
			physics.Body{Velocity: geom.V2(2, 0), Spin: -4})
	})
	r.Step(300)
	Near(t, "the distance", r.at(disc).X, 2*2/(2*0.1*gravity*2/3), 0.03)
}

func TestCarriedTriggerKeepsUpWithItsBearer(t *testing.T) {
	r := start(t, func(t *game.Tick) {
		hero := t.Spawn(game.At(0, 0), physics.Circle(0.1), physics.Character{Floating: true, Velocity: geom.V2(60, 0)})
		t.Spawn(game.At(0, 2), physics.Circle(0.2).AsTrigger(), game.Parent{Entity: hero})
		t.Spawn(game.At(1, 2), physics.Circle(0.2))
	})
	r.Step(2) // the second tick's systems see the first's events
	if len(r.events) != 1 {
		t.Errorf("got %+v", r.events)
	}
}

// A change must take effect whenever it comes: to sleepers, and on the very tick at which they would fall asleep.
func TestSleepersWakeForEveryChange(t *testing.T) {
	type scene struct {
		floor, lower, upper game.Entity
		world.Resource[physics.Settings]
	}
	stack := func() (*rig, scene) {
		var s scene
		r := start(t, func(t *game.Tick) {
			s.floor = t.Spawn(game.At(0, -0.5), physics.Box(20, 1))
			s.lower = t.Spawn(game.At(0, 0.5), physics.Box(1, 1), physics.Body{})
			s.upper = t.Spawn(game.At(0, 1.5), physics.Box(1, 1), physics.Body{})
		})
		s.Resource = r.Settings
		return r, s
	}
	r, s := stack()
	awake := 0
	for ; !get[physics.Body](r, s.upper).Asleep; awake++ {
		if awake == 60 {
			t.Fatal("the stack does not fall asleep")
		}
		r.Step(1)
	}
	for name, change := range map[string]func(t *game.Tick, s scene){
		"floor despawned": func(t *game.Tick, s scene) { t.Despawn(s.floor) },
		"floor a trigger": func(t *game.Tick, s scene) { game.Get[physics.Collider](t, s.floor).Trigger = true },
		"floor ignores":   func(t *game.Tick, s scene) { game.Get[physics.Collider](t, s.floor).Ignores = 1 },
		"lower despawned": func(t *game.Tick, s scene) { t.Despawn(s.lower) },
		"lower moved":     func(t *game.Tick, s scene) { game.Get[game.Transform](t, s.lower).Position.X = 5 },
		"lower nudged":    func(t *game.Tick, s scene) { game.Get[game.Transform](t, s.lower).Position.X = 0.9 },
		"lower replaced": func(t *game.Tick, s scene) {
			*game.Get[physics.Body](t, s.lower) = physics.Body{Velocity: geom.V2(0, 5), GravityScale: 1}
		},
		"upper thrown":  func(t *game.Tick, s scene) { game.Get[physics.Body](t, s.upper).Velocity.Y = 5 },
		"upper struck":  func(t *game.Tick, s scene) { game.Get[physics.Body](t, s.upper).Impulse.Y = 5 },
		"wedge spawned": func(t *game.Tick, _ scene) { t.Spawn(game.At(0.7, 1.5), physics.Box(1, 0.5)) },
		"gravity turned": func(_ *game.Tick, s scene) {
			s.Get().Gravity = geom.V2(0, 5)
		},
	} {
		for _, wait := range []int{awake - 2, awake - 1, awake, 60} {
			r, s := stack()
			r.Step(wait)
			r.Do(func(t *game.Tick) { change(t, s) })
			r.Step(20)
			if moved := r.at(s.upper).Dist(geom.V2(0, 1.5)); moved < 0.2 {
				t.Errorf("%s after %d ticks, of %d awake: it has moved by %v", name, wait, awake, moved)
			}
		}
	}
}

func TestLanesMayAskWhatTouchesButNotCast(t *testing.T) {
	for _, cast := range []bool{false, true} {
		touches := 0
		run := gametest.New(t, func(g *game.Game) {
			phys, bodies := physics.Use(g), game.Query1[physics.Body](g)
			g.Start(func(t *game.Tick) {
				t.Spawn(game.At(0, -0.5), physics.Box(20, 1))
				t.Spawn(game.At(0, 0.5), physics.Box(1, 1), physics.Body{})
			})
			g.System("look", game.InLanes(bodies, func(t *game.Tick, c game.Chunk1[physics.Body]) {
				for range phys.Touching(t, c.Entities[0]) {
					touches++
				}
				if cast {
					phys.Ray(t, geom.V2(0, 9), geom.Vec2{}, physics.Filter{})
				}
			}))
		}, gametest.Options{})
		if !cast {
			run.Step(2)
			Near(t, "the touches", float32(touches), 1, 0)
		} else if err := run.Try(plugins.Step{}); err == nil || !strings.Contains(err.Error(), "physics-in-lane") {
			t.Errorf("a cast in a lane gave %v", err)
		}
	}
}

// junkyard is a heap that keeps falling asleep and being stirred, with every kind of joint.
func junkyard(bodies int) func(g *game.Game) {
	return func(g *game.Game) {
		physics.Use(g)
		heap := game.Query1[physics.Body](g)
		g.Start(func(t *game.Tick) {
			t.Spawn(game.At(0, -0.5), physics.Box(2000, 1))
			t.Spawn(game.At(3, 1), physics.Box(3, 0.2), physics.Body{Kind: physics.Kinematic, Spin: 1})
			// more contacts than colours
			tray := t.Spawn(game.At(-30, 0.1), physics.Box(30, 0.2), physics.Body{Compound: true})
			t.Spawn(game.At(-15, 0.5), physics.Box(0.2, 1), game.Parent{Entity: tray})
			var last game.Entity
			for i := range bodies {
				shape := []physics.Collider{physics.Box(0.7, 0.5), {Radius: 0.25, Rolling: 0.2, Bounce: 0.3}}[i%7/6]
				at := game.At(float32(i/3)*0.8-44+t.Rand().Range(0, 0.05), 0.6+0.6*float32(i%3))
				e := t.Spawn(at, shape, physics.Body{})
				if i%10 == 4 {
					t.Add(
						e,
						physics.Joint{
							Kind: physics.JointKind(i / 10 % 7), Other: last, Hertz: float32(i % 3),
							BreakForce: float32(i % 4 * 50),
						},
					)
				}
				last = e
			}
		})
		g.System("stir", func(t *game.Tick) {
			chosen := t.Rand().IntN(heap.Len())
			for e, body := range heap.All() {
				chosen--
				if chosen == 0 {
					body.Impulse.Y = 2
				} else if chosen == 1 && body.Kind == physics.Dynamic {
					t.Despawn(e)
				}
			}
		}, game.Every(17))
	}
}

func TestJunkyardSurvives(t *testing.T) { Survives(t, nil, 150, junkyard(180)) }

func TestLanesAndVectorsChangeNoBit(t *testing.T) {
	defer func(was bool) { wide.Enabled = was }(wide.Enabled)
	hash := func(lanes int) uint64 {
		run := gametest.New(t, junkyard(1200), gametest.Options{Deaf: true, Settings: plugins.Settings{Lanes: lanes}})
		run.Step(60)
		return run.Hash()
	}
	want := hash(1)
	if hash(3) != want {
		t.Error("three lanes give another hash")
	}
	wide.Enabled = false
	if hash(1) != want {
		t.Error("the portable kernels give another hash")
	}
}

func TestPerfectBallKeepsItsHeight(t *testing.T) {
	var ball game.Entity
	r := start(t, func(t *game.Tick) {
		t.Spawn(game.At(0, -0.5), physics.Box(20, 1))
		ball = t.Spawn(game.At(0, 3), physics.Collider{Radius: 0.5, Bounce: 1}, physics.Body{})
	})
	r.Step(900)
	var highest float32
	for range 100 {
		r.Step(1)
		highest = max(highest, r.at(ball).Y)
	}
	Near(t, "the height after ten bounces", highest, 3, 0.03)
}

func TestBallGoesByACornerThatItJustMisses(t *testing.T) {
	var ball game.Entity
	r := start(t, func(t *game.Tick) {
		t.Spawn(game.At(0, 0), physics.Box(1, 1))
		ball = t.Spawn(game.At(-2.1, 1.02), physics.Circle(0.5),
			physics.Body{Velocity: geom.V2(25, 0), Weightless: true})
	})
	r.Step(10)
	Near(t, "the change in its velocity", get[physics.Body](r, ball).Velocity.Dist(geom.V2(25, 0)), 0, 0)
}
