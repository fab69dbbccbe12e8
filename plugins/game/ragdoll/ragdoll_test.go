package ragdoll_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/model"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/ragdoll"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

var grove = os.DirFS(filepath.Join("..", "..", "..", "examples", "grove", "assets", "models"))

// fall drops a model on to a floor, askew.
func fall(path string, scale float32) func(g *game.Game) {
	return func(g *game.Game) {
		ragdoll.Use(g)
		g.Start(func(t *game.Tick) {
			t.Spawn(game.At3(0, -0.5, 0), physics3d.Box(40, 1, 40))
			at := game.Transform{
				Position: game.V3(1, 1, 2), Rotation: geom.QuatEuler(0.3, 1, 0.6), Scale: game.V3(scale, scale, scale),
			}
			t.Spawn(t.Named("doll"), at, model.New(t, path), physics3d.Character{}, ragdoll.Ragdoll{Mass: 20})
		})
	}
}

func checkFall(t *testing.T, assets fs.FS, path string, scale float32) {
	var models *model.Module
	run := gametest.New(t, func(g *game.Game) {
		fall(path, scale)(g)
		models = model.Use(g)
	}, gametest.Options{Assets: assets})
	run.Step(420)
	run.Do(func(tick *game.Tick) {
		doll := tick.Find("doll")
		limbs := game.Read[ragdoll.Ragdoll](tick, doll).Limbs.Items(tick)
		var mass float32
		for _, e := range limbs {
			name, body := game.Read[ragdoll.Limb](tick, e).Bone.In(tick), game.Read[physics3d.Body](tick, e)
			node, _ := models.Node(tick, doll, name)
			Near(t, name+": the bone's distance from its body",
				node.Translation().Dist(tick.Placement(e).Translation()), 0, 1e-3)
			mass += body.Mass
			if body.Velocity.Len() > 0.02 {
				t.Errorf("%s still moves: %+v", name, body)
			}
		}
		Near(t, "the mass", mass, 20, 1e-3)
		Near(t, "the number of limbs", float32(len(limbs)), 14, 8)

		file, pose := models.Pose(tick, doll)
		lowest, highest := float32(9), float32(-9)
		for _, positions := range file.Posed(pose) {
			for _, p := range positions {
				y := tick.Placement(doll).Point(p).Y
				lowest, highest = min(lowest, y), max(highest, y)
			}
		}
		Near(t, "the lowest of the skin", lowest, 0, 0.04)
		Near(t, "the highest of the skin", highest, 0.4, 0.25)
		game.Remove[ragdoll.Ragdoll](tick, doll)
	})
	run.Step(1)
	run.Do(func(tick *game.Tick) {
		if tick.Len() != 2 || game.Has[scene.Pose](tick, tick.Find("doll")) || run.Log() != "" {
			t.Errorf("%d entities are left, after %s", tick.Len(), run.Log())
		}
	})
}

func TestFoxFallsAndLiesStill(t *testing.T) { checkFall(t, grove, "fox.glb", 1) }

func TestArtistsModelsFall(t *testing.T) {
	assets := os.DirFS(plugintest.Corpus(t, "assets/gltf"))
	for name, scale := range map[string]float32{"Fox": 0.01, "RiggedFigure": 1} {
		t.Run(name, func(t *testing.T) { checkFall(t, assets, name+"/"+name+".glb", scale) })
	}
}

func TestModelWithoutASkinWarns(t *testing.T) {
	run := gametest.New(t, fall("rock.glb", 1), gametest.Options{Assets: grove})
	run.Step(2)
	Warned(t, run, "ragdoll-no-skin")
}

func TestRestoreGivesTheSameFall(t *testing.T) {
	run := gametest.New(t, fall("fox.glb", 1), gametest.Options{Assets: grove})
	start := run.Snapshot()
	run.Step(60)
	want := run.Hash()
	run.Restore(start)
	run.Step(60)
	if run.Hash() != want {
		t.Error("the second fall differs")
	}
}
