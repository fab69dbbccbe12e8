package navgrid_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/nav"
	"github.com/ogkernel/ogkernel/plugins/game/navgrid"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// halls is two square rooms, with a door of some width in the middle of the wall between them.
func halls(side, door int) plan {
	p := plan{2*side + 1, side, slices.Repeat([]uint8{1}, (2*side+1)*side)}
	for y := range side {
		if y < side/2 || y >= side/2+door {
			p.costs[side+y*p.width] = 0
		}
	}
	return p
}

// walk is a game with agents on a plan.
type walk struct {
	*gametest.Run
	plan
	places   []geom.Vec2
	agents   []nav.Agent
	arrivals []nav.Arrival
	furthest float32 // from its target, that an agent has come to a stop
}

func startWalk(tb testing.TB, p plan, populate func(t *game.Tick)) *walk {
	w := &walk{plan: p}
	w.Run = gametest.New(tb, func(g *game.Game) {
		navgrid.Use(g)
		arrivals, agents := nav.Use(g).Arrivals, game.Query2[game.Transform, nav.Agent](g, game.ReadOnly())
		g.Start(func(t *game.Tick) {
			p.spawn(t)
			populate(t)
		})
		g.Late("watch", func(t *game.Tick) {
			w.places, w.agents = w.places[:0], w.agents[:0]
			for at, agent := range agents.All() {
				w.places, w.agents = append(w.places, at.XY()), append(w.agents, *agent)
			}
			for arrival := range arrivals.All() {
				at, agent := game.Read[game.Transform](t, arrival.Entity), game.Read[nav.Agent](t, arrival.Entity)
				w.arrivals = append(w.arrivals, arrival)
				w.furthest = max(w.furthest, at.Position.Dist(agent.Target))
			}
		})
	}, gametest.Options{Deaf: true})
	return w
}

func goer(t *game.Tick, from, to geom.Vec2, agent nav.Agent, more ...any) game.Entity {
	agent.GoTo(to)
	return t.Spawn(append(more, game.At(from.X, from.Y), agent)...)
}

// finish runs until no agent walks, and returns the seconds that that took. None may overlap a wall or another.
func (w *walk) finish(t *testing.T, limit float32) float32 {
	t.Helper()
	for tick := 1; float32(tick) < 60*limit; tick++ {
		w.Step(1)
		for i, at := range w.places {
			if room := w.clearance(at); room < w.agents[i].Radius-0.02 {
				t.Fatalf("at tick %d an agent at %v is %v from a wall", tick, at, room)
			}
			for j, other := range w.places[:i] {
				if least := w.agents[i].Radius + w.agents[j].Radius - 0.001; at.Sub(other).LenSq() < least*least {
					t.Fatalf("at tick %d agents overlap, at %v and %v", tick, at, other)
				}
			}
		}
		if !slices.ContainsFunc(w.agents, func(a nav.Agent) bool { return a.Status == nav.Walking }) {
			return float32(tick) / 60
		}
	}
	for i, agent := range w.agents {
		if agent.Status == nav.Walking {
			t.Errorf("after %v s an agent at %v is still %v from %v", limit, w.places[i], agent.Remaining, agent.Target)
		}
	}
	return limit
}

func TestTwoHundredAgentsCrossThroughADoor(t *testing.T) {
	for _, bothWays := range []bool{false, true} {
		t.Run(fmt.Sprint("both ways ", bothWays), func(t *testing.T) {
			w := startWalk(t, halls(30, 2), func(t *game.Tick) {
				for i := range 200 {
					from, to := geom.V2(8+float32(i%14)*1.3, -6-float32(i/14)*1.3), geom.V2(50, -15)
					if bothWays && i%2 == 1 {
						from.X, to.X = 61-from.X, 61-to.X
					}
					goer(t, from, to, nav.Agent{Flow: i%3 == 0})
				}
			})
			t.Log(w.finish(t, 75), "s")
			// 200 discs that cover 45% of the ground fill a circle of radius 8.4, and the last stop against that.
			// Those who leave that hall then push some of them towards the door, which is 19 from the targets.
			const stopped, pushed = 11, 14
			if w.furthest > stopped {
				t.Errorf("an agent stopped %v from its target", w.furthest)
			}
			for i, at := range w.places {
				if target := w.agents[i].Target.XY(); at.Dist(target) > pushed || w.agents[i].Status != nav.Arrived {
					t.Errorf("an agent ended at %v, far from %v", at, target)
				}
			}
		})
	}
}

// A crowd sweeps some of its members past their waypoints. If those turned back, they would wedge the door shut.
func TestACrowdDoesNotJamANarrowDoor(t *testing.T) {
	for _, c := range []struct{ corner, target geom.Vec2 }{
		{geom.V2(5.04, -5.4), geom.V2(33, -11)},
		{geom.V2(5.56, -6.6), geom.V2(31, -10)},
	} {
		w := startWalk(t, halls(20, 1), func(t *game.Tick) {
			for i := range 60 {
				from := c.corner.AddScaled(geom.V2(float32(i%8), -float32(i/8)), 1.3)
				goer(t, from, c.target, nav.Agent{Flow: i%3 == 0, Radius: 0.37})
			}
		})
		t.Log(w.finish(t, 40), "s")
	}
}

func TestAgentsSwapPlacesAcrossACircle(t *testing.T) {
	for _, count := range []int{2, 4, 40} {
		w := startWalk(t, halls(30, 1), func(t *game.Tick) {
			for i := range count {
				center, out := geom.V2(15, -15), geom.Direction(geom.Tau*float32(i)/float32(count)).Scale(10)
				goer(t, center.Add(out), center.Sub(out), nav.Agent{})
			}
		})
		t.Log(w.finish(t, 7.5+float32(count)/4), "s")
		for i, at := range w.places {
			moduletest.Near(t, "the distance to its target", at.Dist(w.agents[i].Target.XY()), 0, 0.4)
		}
	}
}

func TestAnAgentGetsPastThoseWhoStand(t *testing.T) {
	w := startWalk(t, halls(10, 1), func(t *game.Tick) {
		goer(t, geom.V2(1, -5.5), geom.V2(19, -5.5), nav.Agent{})
		t.Spawn(game.At(5, -5.5), nav.Agent{Manual: true})
		t.Spawn(game.At(10.5, -5.5), nav.Agent{}) // in the door
	})
	t.Log(w.finish(t, 11), "s")
	if w.places[0].Dist(geom.V2(19, -5.5)) > 0.05 || w.places[1] != geom.V2(5, -5.5) {
		t.Errorf("they are at %v", w.places)
	}
}

func TestAgentsThatBeginInOnePlacePart(t *testing.T) {
	w := startWalk(t, halls(10, 1), func(t *game.Tick) {
		for range 12 {
			t.Spawn(game.At(5, -5), nav.Agent{})
		}
	})
	w.Step(300)
	w.finish(t, 1)
}

func TestAnAgentWaitsAtAShutDoorAndGoesOnWhenItOpens(t *testing.T) {
	var door game.Entity
	w := startWalk(t, halls(10, 1), func(t *game.Tick) { goer(t, geom.V2(1, -1), geom.V2(19, -1.5), nav.Agent{}) })
	w.Step(30)
	w.Do(func(t *game.Tick) { door = t.Spawn(game.At(10.5, -5.5), nav.Obstacle{Size: game.V3(1, 1, 0)}) })
	w.finish(t, 5)
	if w.agents[0].Status != nav.Blocked || w.places[0].Dist(geom.V2(9.6, -1.5)) > 0.05 {
		t.Errorf("it is %v at %v", w.agents[0].Status, w.places[0])
	}
	w.Do(func(t *game.Tick) { t.Despawn(door) })
	w.finish(t, 8)
	if len(w.arrivals) != 2 || w.arrivals[0].Reached || !w.arrivals[1].Reached {
		t.Errorf("its arrivals are %v", w.arrivals)
	}
}

func TestABlockedAgentGoesOnWhenItOrItsGridChanges(t *testing.T) {
	for name, open := range map[string]func(*navgrid.Grid, *nav.Agent){
		"the grid grows": func(grid *navgrid.Grid, _ *nav.Agent) { grid.Rows = 8 },
		"it shrinks":     func(_ *navgrid.Grid, agent *nav.Agent) { agent.Radius = 0.4 },
	} {
		var grid, agent game.Entity
		run := gametest.New(t, func(g *game.Game) { navgrid.Use(g) }, gametest.Options{Deaf: true})
		run.Do(func(t *game.Tick) {
			grid = t.Spawn(game.At(0, 0), navgrid.Grid{Columns: 9, Rows: 4})
			t.Spawn(game.At(4.5, -1.5), physics.Box(1, 3))
			agent = goer(t, geom.V2(1, -1), geom.V2(7, -2), nav.Agent{Radius: 0.9})
		})
		expect := func(want nav.Status) {
			run.Step(400)
			run.Do(func(tick *game.Tick) {
				if got := game.Read[nav.Agent](tick, agent).Status; got != want {
					t.Errorf("%s: its status is %v, want %v", name, got, want)
				}
			})
		}
		expect(nav.Blocked)
		run.Do(func(t *game.Tick) { open(game.Get[navgrid.Grid](t, grid), game.Get[nav.Agent](t, agent)) })
		expect(nav.Arrived)
	}
}

func TestAWideAgentTakesTheWideDoorAtItsSpeed(t *testing.T) {
	p := halls(10, 1)
	p.costs[10], p.costs[10+p.width] = 1, 1
	w := startWalk(t, p, func(t *game.Tick) {
		goer(t, geom.V2(6, -5.5), geom.V2(15, -5.5), nav.Agent{Radius: 0.9, Speed: 2})
	})
	length := 2*geom.V2(3.5, 4.5).Len() + 2 // by the middle of that door
	moduletest.Near(t, "the time", w.finish(t, 10), length/2, 0.4)
}

func TestACharacterIsDrivenAfterItsQuarry(t *testing.T) {
	var quarry game.Entity
	w := startWalk(t, halls(10, 1), func(t *game.Tick) {
		quarry = t.Spawn(game.At(18, -2), nav.Agent{Manual: true})
		t.Spawn(game.At(2, -2), nav.Agent{Follow: quarry}, physics.Circle(0.4), physics.Character{Floating: true})
	})
	for _, place := range []geom.Vec2{{X: 18, Y: -2}, {X: 3, Y: -8}} {
		w.Do(func(t *game.Tick) { game.Get[game.Transform](t, quarry).SetXY(place) })
		w.finish(t, 8)
		moduletest.Near(t, "the distance between them", w.places[0].Dist(w.places[1]), 1, 0.1)
	}
}

func TestNavigationIsInTheWorld(t *testing.T) {
	moduletest.Survives(t, nil, 150, func(g *game.Game) {
		navgrid.Use(g)
		carts := game.Query2[game.Transform, nav.Obstacle](g)
		g.Start(func(t *game.Tick) {
			halls(8, 2).spawn(t)
			cart := t.Spawn(game.At(8.5, -1), nav.Obstacle{Radius: 0.4})
			for i := range 12 {
				goer(t, geom.V2(2+float32(i%4), -2-float32(i/4)), geom.V2(14, -2), nav.Agent{Flow: i%2 == 0, Speed: 6})
			}
			t.Spawn(game.At(15, -7), nav.Agent{Follow: cart, Radius: 0.7})
		})
		g.System("cart", func(t *game.Tick) {
			for at := range carts.All() {
				at.Position.Y -= 3 * t.Dt
			}
		})
	})
}

// BenchmarkAgents runs 20 s of a crowd that crosses between two halls both ways, through a door four cells wide.
// The larger crowd runs for 2 s.
func BenchmarkAgents(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			across := geom.CeilInt(geom.Sqrt(float32(count)))
			w := startWalk(b, halls(2*across, 4), func(t *game.Tick) {
				for i := range count {
					from := geom.V2(1+1.9*float32(i%across), -1-1.9*float32(i/across))
					to := geom.V2(float32(4*across+1)-from.X, from.Y)
					if i%2 == 1 {
						from, to = to, from
					}
					goer(t, from, to, nav.Agent{})
				}
			})
			var ticks []time.Duration
			for range 1200 * 1000 / count {
				start := time.Now()
				w.Step(1)
				ticks = append(ticks, time.Since(start))
			}
			slices.Sort(ticks)
			b.ReportMetric(ticks[len(ticks)/2].Seconds()*60, "ticks-median")
			b.ReportMetric(ticks[len(ticks)*99/100].Seconds()*60, "ticks-p99")
		})
	}
}
