package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/model"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// walker is a game with one generated model at Z = 5. Its node "hand" goes 60 units in
// the second that each clip lasts, so a unit a tick: "Right" along X, and "Up" along Y.
type walker struct {
	*gametest.Run
	t      *testing.T
	models *model.Module
	entity game.Entity
	ends   []bool // whether each looped
}

func newWalker(t *testing.T) *walker {
	w := &walker{t: t}
	generated := gltf.Single(gltf.Primitive{Geometry: gltf.NewBox()})
	generated.Nodes[0].Name = "hand"
	for i, name := range []string{"Right", "Up"} {
		values := make([]float32, 6)
		values[3+i] = 60
		generated.Clips = append(generated.Clips, gltf.Clip{
			Name:     name,
			Channels: []gltf.Channel{{Property: gltf.Translation, Times: []float32{0, 1}, Values: values}},
		})
	}
	w.Run = gametest.New(t, func(g *game.Game) {
		w.models = model.Use(g)
		shown := game.Query1[scene.Model](g)
		g.Start(func(t *game.Tick) {
			model.Publish(t, "walker", generated)
			w.entity = t.Spawn(game.At3(0, 0, 5), model.New(t, "@walker.glb"))
			for e := range shown.All() { // where adding the Animator has to wait
				w.models.Play(t, e, "Right", 0)
			}
		})
		g.System("listen", func(*game.Tick) {
			for ended := range w.models.Ended.All() {
				w.ends = append(w.ends, ended.Looped)
			}
		})
	}, gametest.Options{})
	return w
}

func (w *walker) play(clip string, fade float64) {
	w.Do(func(t *game.Tick) { w.models.Play(t, w.entity, clip, fade) })
}

func (w *walker) expect(ticks int, x, y float32) {
	w.t.Helper()
	w.Step(ticks)
	w.Do(func(t *game.Tick) {
		if at, ok := w.models.Node(t, w.entity, "hand"); !ok || at.Translation().Dist(geom.V3(x, y, 5)) > 0.01 {
			w.t.Errorf("at tick %d the hand is at %v, want %v, %v", t.Tick(), at.Translation(), x, y)
		}
	})
}

func TestClipsLoopOrStop(t *testing.T) {
	w := newWalker(t)
	w.expect(10, 10, 0)
	w.play("Right", 0.5) // which it is playing already
	w.expect(60, 10, 0)
	w.Do(func(t *game.Tick) {
		w.models.PlayAs(t, w.entity, scene.Playback{Clip: t.Text("Up"), Once: true, Speed: 2}, 0)
	})
	w.expect(10, 0, 20)
	w.expect(100, 0, 60)
	if !slices.Equal(w.ends, []bool{true, false}) {
		t.Errorf("the clips looped as %v", w.ends)
	}
}

func TestCrossFadeIsLinearAndRewinds(t *testing.T) {
	w := newWalker(t)
	w.Step(10)
	w.play("Up", 20.0/60)
	w.expect(5, 15*0.75, 5*0.25)
	saved := w.Snapshot()
	w.expect(15, 0, 20)
	hash := w.Hash()
	w.Restore(saved)
	w.expect(15, 0, 20)
	if w.Hash() != hash {
		t.Error("the same ticks gave another hash")
	}
	w.Restore(saved)
	w.play("Right", 20.0/60)
	w.expect(0, 15*0.75, 5*0.25) // turning back does not jump
	w.expect(5, 20, 0)
}

func TestInfoAndAnUnknownClip(t *testing.T) {
	w := newWalker(t)
	w.Do(func(tick *game.Tick) {
		info, _ := w.models.Pose(tick, w.entity)
		if info.Triangles() != 12 || info.Bounds.Size() != geom.V3(1, 1, 1) || info.Clip("Up").Duration != 1 {
			t.Errorf("the model is %+v", info)
		}
	})
	w.play("Rigth", 0)
	w.expect(3, 0, 0)
	if log := w.Log(); strings.Count(log, "model-unknown-clip") != 1 || !strings.Contains(log, "Right") {
		t.Errorf("the log is %q", log)
	}
}

func TestAMissingModelIsReportedAtLoad(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		model.Use(g)
		g.Start(func(t *game.Tick) { t.Spawn(model.New(t, "gone.glb"), scene.Animator{}) })
	}, gametest.Options{})
	if !strings.Contains(run.Log(), "gone.glb") {
		t.Errorf("the log is %q", run.Log())
	}
}

func TestASpeedOfZeroHoldsAClipStill(t *testing.T) {
	w := newWalker(t)
	w.Do(func(t *game.Tick) {
		w.models.PlayAsExact(t, w.entity, scene.Playback{Clip: t.Text("Up"), Time: 0.5}, 0)
	})
	w.expect(10, 0, 30)
}
