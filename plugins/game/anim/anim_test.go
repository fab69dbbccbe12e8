package anim_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/animgraph"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/anim"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/model"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// stage is a game of entities that play "graph.toml" on "model.glb".
type stage struct {
	*gametest.Run
	t      testing.TB
	graphs *anim.Module
	models *model.Module
	entity game.Entity
	cues   []string
}

func newStage(t testing.TB, files fs.FS, count int) *stage {
	s := &stage{t: t}
	s.Run = gametest.New(t, func(g *game.Game) {
		s.graphs = anim.Use(g)
		s.models = model.Use(g)
		g.Start(func(t *game.Tick) {
			for i := range count {
				s.entity = t.Spawn(game.At3(0, 0, 0), model.New(t, "model.glb"), anim.New(t, "graph.toml"))
				if count > 1 {
					s.graphs.Set(t, s.entity, "speed", 0.1+3.8*float32(i)/float32(count))
				}
			}
		})
		g.System("listen", func(t *game.Tick) {
			for m := range s.graphs.Cues.All() {
				s.cues = append(s.cues, m.Name.In(t))
			}
		})
	}, gametest.Options{Assets: files, Deaf: true})
	return s
}

// puppet has a body, and an arm of two bones of length 1 that hangs from it. Clips A, B and C
// hold the body at a height of 1, 2 and 4; Wave holds that at 9 and moves the shoulder to X = 1;
// Stride takes the body 6 along Z in its half second.
func puppet(graph string) fstest.MapFS {
	m := gltf.Single(gltf.Primitive{Geometry: gltf.NewBox()})
	m.Nodes[0].Name = "body"
	m.Nodes = append(m.Nodes, gltf.NewNode("shoulder", 0, geom.Vec3{}), gltf.NewNode("elbow", 1, geom.V3(0, -1, 0)),
		gltf.NewNode("hand", 2, geom.V3(0, -1, 0)))
	moves := func(node int, from, to geom.Vec3) gltf.Channel {
		return gltf.Channel{
			Node:     node,
			Property: gltf.Translation,
			Times:    []float32{0, 0.5},
			Values:   []float32{from.X, from.Y, from.Z, to.X, to.Y, to.Z},
		}
	}
	holds := func(node int, at geom.Vec3) gltf.Channel { return moves(node, at, at) }
	for i, name := range []string{"A", "B", "C"} {
		m.Clips = append(m.Clips, gltf.Clip{
			Name:     name,
			Channels: []gltf.Channel{holds(0, geom.V3(0, float32(int(1)<<i), 0))},
		})
	}
	m.Clips = append(m.Clips, gltf.Clip{
		Name:     "Wave",
		Channels: []gltf.Channel{holds(0, geom.V3(0, 9, 0)), holds(1, geom.V3(1, 0, 0))},
	},
		gltf.Clip{Name: "Stride", Channels: []gltf.Channel{moves(0, geom.V3(0, 1, 0), geom.V3(0, 1, 6))}})
	return fstest.MapFS{"model.glb": {Data: must(gltf.Encode(m))}, "graph.toml": {Data: []byte(graph)}}
}

func (s *stage) set(name string, value float32) {
	s.Do(func(t *game.Tick) { s.graphs.Set(t, s.entity, name, value) })
}

func (s *stage) expect(ticks int, node string, x, y, z float32) {
	s.t.Helper()
	s.Step(ticks)
	s.Do(func(t *game.Tick) {
		if at, _ := s.models.Node(t, s.entity, node); !(at.Translation().Dist(geom.V3(x, y, z)) < 0.01) {
			s.t.Errorf("at tick %d in %s, %s is at %v, want %v %v %v",
				t.Tick(), s.graphs.State(t, s.entity, 0), node, at.Translation(), x, y, z)
		}
	})
}

func TestBlends(t *testing.T) {
	line := newStage(t, puppet(`params = { x = 0 }
		states = [{ name = "s", blend = ["x"], clips = [{ clip = "C", at = [4] }, { clip = "A", at = [0] }, { clip = "B", at = [1] }] }]`), 1)
	for x, height := range map[float32]float32{-1: 1, 0.25: 1.25, 1: 2, 2.5: 3, 9: 4} {
		line.set("x", x)
		line.expect(1, "body", 0, height, 0)
	}
	plane := newStage(t, puppet(`params = { x = 0, y = 0 }
		states = [{ name = "s", blend = ["x", "y"], clips = [{ clip = "A", at = [0, 0] }, { clip = "B", at = [1, 0] }, { clip = "C", at = [0, 1] }] }]`), 1)
	for at, height := range map[[2]float32]float32{{0, 1}: 4, {0.5, 0}: 1.5, {0, 0.5}: 2.5, {0.5, 0.5}: 7.0 / 3} {
		plane.set("x", at[0])
		plane.set("y", at[1])
		plane.expect(1, "body", 0, height, 0)
	}
}

const machine = `triggers = ["jump"]
params = { grounded = 1, speed = 0, arm = 1 }
layers = [{ name = "arms", mask = ["shoulder"], weight = "arm" }]
states = [
	{ name = "idle", clip = "A" },
	{ name = "leap", clip = "B", once = true, events = [{ name = "off", at = 0 }, { name = "top", at = 0.5 }] },
	{ name = "still", layer = "arms" },
	{ name = "wave", layer = "arms", clip = "Wave" },
]
transitions = [
	{ to = "leap", when = "jump && grounded", fade = 0.1 },
	{ from = ["leap"], to = "idle", when = "done" },
	{ to = "wave", when = "speed >= 2 && !grounded" },
]`

func TestTransitionsEventsAndLayers(t *testing.T) {
	s := newStage(t, puppet(machine), 1)
	s.set("jump", 1)
	s.expect(1, "body", 0, 1, 0)
	s.expect(3, "body", 0, 1.5, 0)
	saved := s.Snapshot()
	s.expect(20, "body", 0, 2, 0)
	s.expect(20, "body", 0, 1, 0) // it ended, and the trigger was spent
	if got := fmt.Sprint(s.cues); got != "[off top]" {
		t.Errorf("the events were %s", got)
	}
	hash := s.Hash()
	s.Restore(saved)
	s.expect(20, "body", 0, 2, 0)
	if func() uint64 { s.Step(20); return s.Hash() }() != hash {
		t.Error("the same ticks gave another hash")
	}
	s.set("speed", 2)
	s.expect(2, "shoulder", 0, 1, 0)
	s.set("grounded", 0)
	s.expect(2, "shoulder", 1, 1, 0) // the mask leaves the body alone
	s.set("arm", 0.25)
	s.expect(1, "shoulder", 0.25, 1, 0)
}

func TestFormat1Graph(t *testing.T) {
	text, newer := moduletest.Fixture(t, "graph/format1.toml")
	s := newStage(t, puppet(text), 1)
	s.expect(0, "body", 0, 1.5, 0) // posed at load, half way from A to B
	s.set("jump", 1)
	s.expect(4, "body", 0, 2.75, 0)       // half faded to C
	s.expect(20, "shoulder", 0.5, 1.5, 0) // at twice the speed it is over, and the arm half waves
	if got := fmt.Sprint(s.cues); got != "[top]" {
		t.Errorf("the events were %s", got)
	}
	if _, err := animgraph.Load(puppet(newer+"\n[later]"), "graph.toml"); fault.Code(err) != "asset-version" {
		t.Errorf("a newer graph gives %v", err)
	}
}

func TestAGraphStandsStillWithoutTime(t *testing.T) {
	for name, hold := range map[string]func(*game.Tick, *anim.Graph, bool){
		"time scale": func(t *game.Tick, _ *anim.Graph, held bool) { t.SetTimeScale(map[bool]float32{false: 1}[held]) },
		"paused":     func(_ *game.Tick, g *anim.Graph, held bool) { g.Paused = held },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, puppet(machine), 1)
			s.Do(func(t *game.Tick) { hold(t, game.Get[anim.Graph](t, s.entity), true) })
			s.set("jump", 1)
			s.expect(10, "body", 0, 1, 0)
			if _, field := s.World.FindNaN(); field != "" {
				t.Errorf("%s is NaN", field)
			}
			s.Do(func(t *game.Tick) { hold(t, game.Get[anim.Graph](t, s.entity), false) })
			s.expect(10, "body", 0, 2, 0) // the trigger has waited
		})
	}
}

func TestRootMotionMovesTheEntity(t *testing.T) {
	s := newStage(t, puppet(`root = "body"`+"\n"+`states = [{ name = "go", clip = "Stride" }]`), 1)
	s.Do(func(t *game.Tick) { game.Get[game.Transform](t, s.entity).Rotation = geom.QuatEuler(0, geom.Pi/2, 0) })
	s.expect(100, "body", 20, 1, 0) // over several laps, and the way that it faces
	s.Do(func(t *game.Tick) { game.Get[anim.Graph](t, s.entity).Manual = true })
	s.expect(10, "body", 20, 1, 0)
	s.Do(func(tick *game.Tick) {
		if moved := game.Read[anim.Graph](tick, s.entity).Moved; moved.Dist(geom.V3(0.2, 0, 0)) > 1e-3 {
			t.Errorf("a tick's motion is %v", moved)
		}
	})
}

func TestLimbsReach(t *testing.T) {
	s := newStage(t, puppet(`states = [{ name = "s", clip = "A" }]`), 1)
	reach := func(target, pole geom.Vec3, weight float32) {
		s.Do(func(t *game.Tick) {
			t.Add(s.entity, game.At3(5, 0, 0), anim.Reach{
				Limbs: game.NewList(t, anim.Limb{Tip: t.Text("hand"), Target: target, Pole: pole, Weight: weight}),
			})
		})
	}
	reach(geom.V3(6.2, 1, 0), geom.V3(0, 0, -1), 1)
	s.expect(1, "hand", 6.2, 1, 0)
	s.expect(0, "elbow", 5.6, 1, -0.8)
	reach(geom.V3(5, 1, 9), geom.Vec3{}, 1)
	s.expect(1, "hand", 5, 1, 2)
	reach(geom.V3(5, 0, 0), geom.Vec3{}, 0.5)
	s.expect(1, "hand", 5, -0.5, 0)
}

func TestFaultsNameTheirLines(t *testing.T) {
	broken := strings.NewReplacer(`"jump && grounded"`, `"jump && gronded"`, `to = "idle"`, `to = "wave"`, "speed >= 2",
		"speed => 2").Replace(machine)
	_, err := animgraph.Load(puppet(broken), "graph.toml")
	for _, want := range []string{
		`:11: anim-invalid: there is no parameter "gronded"`,
		":12: anim-invalid: \"leap\" and \"wave\" are in different layers", ":13: ",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
	s := newStage(t, puppet(`states = [{ name = "s", clip = "Strid" }]`), 1)
	s.set("sped", 1)
	s.expect(2, "body", 0, 0, 0)
	if log := s.Log(); !strings.Contains(log, "Stride") || !strings.Contains(log, "anim-unknown-param") {
		t.Errorf("the log is %q", log)
	}
}

func FuzzGraph(f *testing.F) {
	f.Add(machine)
	f.Fuzz(func(t *testing.T, graph string) {
		if _, err := animgraph.Load(puppet(graph), "graph.toml"); err == nil {
			newStage(t, puppet(graph), 1).Step(3)
		} else if fault.Code(err) == "" {
			t.Errorf("%v has no code", err)
		}
	})
}

func TestAStateWithASpeedOfZeroHoldsItsFirstFrame(t *testing.T) {
	s := newStage(t, puppet(`states = [{ name = "s", clip = "Stride", speed = 0 }]`), 1)
	s.expect(10, "body", 0, 1, 0)
	s = newStage(t, puppet(`states = [{ name = "s", clip = "Stride" }]`), 1)
	s.expect(10, "body", 0, 1, 2)
}
