package rig2d_test

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/rig2d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// An arm of 30 and 40 pixels reaches for a goal 50 away, beside a vane that clips turn. Y is down here.
const arm = `{"version": "5.5", "frameRate": 10, "armature": [{
"bone": [{"name": "fore", "parent": "upper", "length": 40, "transform": {"x": 30}}, {"name": "upper", "length": 30},
 {"name": "goal", "transform": {"x": 50}}, {"name": "vane", "transform": {"y": -100, "scX": 2, "scY": 2}},
 {"name": "tip", "parent": "vane", "inheritScale": false, "inheritRotation": false, "transform": {"x": 5}}],
"slot": [{"name": "a", "parent": "vane"}, {"name": "b", "parent": "tip", "blendMode": "add"},
 {"name": "fist", "parent": "fore"}],
"ik": [{"name": "reach", "bone": "fore", "target": "goal", "chain": 1}],
"skin": [{"slot": [{"name": "a", "display": [{"name": "plain"}]}, {"name": "b", "display": [{"name": "trimmed"}]},
  {"name": "fist", "display": [{"type": "boundingBox", "subType": "ellipse",
   "width": 20, "height": 10, "transform": {"x": 40}}]}]},
 {"name": "worn", "slot": [{"name": "a", "display": [{"name": "trimmed"}]}]}],
"animation": [{"name": "rest", "playTimes": 0},
 {"name": "spin", "duration": 10, "playTimes": 2, "frame": [{"duration": 5, "events": [{"name": "go"}]},
  {"sound": "whoosh"}],
  "bone": [{"name": "vane", "rotateFrame": [{"duration": 10, "tweenEasing": 0, "clockwise": 2},
   {"duration": 0, "rotate": 40}]}]},
 {"name": "slide", "duration": 10,
  "bone": [{"name": "vane", "translateFrame": [{"duration": 10, "curve": [0.33333, 0, 0.66667, 0.33333]},
   {"duration": 0, "x": 80}]}],
  "slot": [{"name": "a", "colorFrame": [{"duration": 10, "tweenEasing": 0}, {"duration": 0, "value": {"aM": 0}}]},
   {"name": "fist", "displayFrame": [{"duration": 5}, {"value": -1}]}],
  "zOrder": {"frame": [{"duration": 5}, {"zOrder": [0, 1]}]}}]}]}`

const atlas = `{"imagePath": "arm.png", "SubTexture": [{"name": "plain", "width": 8, "height": 4},
 {"name": "trimmed", "x": 8, "width": 2, "height": 2, "frameX": -6, "frameY": 0, "frameWidth": 8, "frameHeight": 4}]}`

func files(skeleton string) fs.FS { return Files("arm_ske.json", skeleton, "arm_tex.json", atlas) }

type rig struct {
	*gametest.Run
	*rig2d.Module
	e    game.Entity
	cues []string
}

func start(t *testing.T, assets fs.FS, path string) *rig {
	r := &rig{}
	r.Run = gametest.New(t, func(g *game.Game) {
		r.Module = rig2d.Use(g)
		g.Start(func(t *game.Tick) { r.e = t.Spawn(game.At(0, 0), rig2d.New(t, path)) })
		g.Late("listen", func(t *game.Tick) {
			for cue := range r.Cues.All() {
				r.cues = append(r.cues, fmt.Sprint(cue.Name.In(t), "@", t.Tick()))
			}
			for range r.Ended.All() {
				r.cues = append(r.cues, fmt.Sprint("@", t.Tick()))
			}
		})
	}, gametest.Options{Assets: assets})
	return r
}

func (r *rig) with(change func(*game.Tick, *rig2d.Skeleton)) {
	r.Do(func(t *game.Tick) { change(t, game.Get[rig2d.Skeleton](t, r.e)) })
}

func (r *rig) play(clip string, fade float64, ticks int) {
	r.Do(func(t *game.Tick) { r.Play(t, r.e, clip, fade) })
	r.Step(ticks)
}

func (r *rig) bone(name string) (bone geom.Affine) {
	r.Do(func(t *game.Tick) { bone, _ = r.Bone(t, r.e, name) })
	return bone
}

func (r *rig) boxes() (boxes []rig2d.Box) {
	r.Do(func(t *game.Tick) { boxes = r.Boxes(t, nil, r.e) })
	return boxes
}

func (r *rig) parts() []scene.Part {
	return world.Register[scene.Parts](r.World).Read(r.e).Items.Items(r.World)
}

func TestTwoBonesReachTheirTarget(t *testing.T) {
	r := start(t, files(arm), "arm_ske.json")
	Near(t, "the elbow of a 3-4-5 triangle, bent clockwise", r.bone("fore").Origin.Dist(geom.V2(18, 24)), 0, 1e-3)
	fist := r.boxes()
	if len(fist) != 1 || fist[0].Slot != "fist" || !fist[0].Contains(geom.V2(57, -5)) ||
		fist[0].Contains(geom.V2(54, 5)) {
		t.Errorf("the boxes are %+v", fist)
	}
	world.Register[game.Transform](r.World).Get(r.e).Scale = geom.V3(-2, 2, 1)
	for at, want := range map[geom.Vec2]geom.Vec2{{X: -30, Y: 70}: {X: -30, Y: 70}, {X: 0, Y: -900}: {X: 0, Y: -140}} {
		r.Do(func(t *game.Tick) { r.Pin(t, r.e, "goal", at) })
		Near(t, "the hand's error, mirrored and pinned", r.bone("fore").Point(geom.V2(40, 0)).Dist(want), 0, 1e-2)
	}
}

func TestTurnsEventsAndFades(t *testing.T) {
	r := start(t, files(arm), "arm_ske.json")
	r.play("spin", 0, 15) // a quarter of 400 degrees clockwise
	Near(t, "the vane's angle", r.bone("vane").X.Angle(), geom.Radians(-100), 1e-3)
	tip := r.bone("tip")
	Near(t, "the tip's error",
		tip.Origin.Dist(geom.V2(0, 100).AddScaled(geom.Direction(geom.Radians(-100)), 10))+tip.X.Dist(geom.V2(1, 0)), 0,
		1e-2)
	r.Step(200)
	if !slices.Equal(r.cues, []string{"go@1", "whoosh@30", "go@60", "whoosh@90", "@120"}) {
		t.Errorf("the cues were %v", r.cues)
	}
	r.play("rest", 1, 15)
	Near(t, "the angle, a quarter faded", r.bone("vane").X.Angle(), geom.Radians(-30), 1e-3)
}

func TestCurvesSlotsAndSkins(t *testing.T) {
	r := start(t, files(arm), "arm_ske.json")
	r.play("slide", 0, 30) // the curve is x squared
	parts := r.parts()
	Near(t, "the slide", r.bone("vane").Origin.X, 20, 0.02)
	Near(t, "alpha", parts[1].Color.A, 0.5, 1e-3)
	Near(t, "the trimmed picture's corner", parts[0].Place.Origin.Dist(geom.V2(32, 102)), 0, 0.02)
	if parts[0].Blend != scene.BlendAdd || len(r.boxes()) != 0 {
		t.Errorf("the parts are %+v, and the boxes %+v", parts, r.boxes())
	}
	builder := render.NewBuilder(render.Options{Assets: asset.NewStore(Files()), Surface: image.Pt(640, 640)})
	quads := builder.Build(render.Request{View: r.World.View()}).Main.Canvas.Quads
	if len(quads) != 2 || quads[1].Origin.XY().Dist(geom.V2(12, 104)) > 0.02 || quads[1].Down != geom.V2(0, -8) {
		t.Errorf("it is drawn as %+v", quads)
	}
	r.with(func(t *game.Tick, s *rig2d.Skeleton) { s.Skin = t.Text("worn") })
	r.Step(1)
	if len(r.parts()) != 2 || r.parts()[1].Source.X != 8 {
		t.Errorf("in another skin, the parts are %+v", r.parts())
	}
}

func TestInfoRestartAndUnpin(t *testing.T) {
	r := start(t, files(arm), "arm_ske.json")
	r.play("slide", 0, 90)
	r.Do(func(tick *game.Tick) {
		info := r.Info(tick, game.Asset[rig2d.Rig](tick, "arm_ske.json"))
		got := fmt.Sprint(len(info.Bones), info.Slots, info.Skins, info.IKs, info.Clips[1])
		if got != "5 [a b fist] [worn] [{reach goal}] {spin 1 2}" {
			t.Errorf("the rig is %s", got)
		}
		r.Restart(tick, r.e)
		r.Pin(tick, r.e, "vane", geom.V2(7, 7))
		r.Unpin(tick, r.e, "vane")
	})
	Near(t, "the vane's distance from its start", r.bone("vane").Origin.Dist(geom.V2(0, 100)), 0, 1e-3)
}

func TestALoadShowsTheRigOrItsFault(t *testing.T) {
	if parts := start(t, files(arm), "arm_ske.json").parts(); len(parts) != 2 {
		t.Errorf("before the first tick the parts are %+v", parts)
	}
	Warned(t, start(t, files(arm), "leg_ske.json").Run, "leg_ske.json")
}

func TestFaults(t *testing.T) {
	for want, edit := range map[string][2]string{
		"rig-version":                        {"5.5", "3.0"},
		`bone "fore" hangs from "fore"`:      {`"parent": "upper"`, `"parent": "fore"`},
		`the atlas has no picture "gone"`:    {`"plain"`, `"gone"`},
		"cannot move slot 0 to place 9":      {"[0, 1]", "[0, 9]"},
		"of type path, and is not drawn":     {"boundingBox", "path"},
		`rig-unknown-clip: there is no clip`: {`"slide"`, `"glide"`},
	} {
		r := start(t, files(strings.Replace(arm, edit[0], edit[1], 1)), "arm_ske.json")
		r.play("slide", 0, 1)
		Warned(t, r.Run, "arm_ske.json", want)
	}
}

func TestCorpusMechaKeepsItsFeet(t *testing.T) {
	assets := os.DirFS(plugintest.Corpus(t, "assets", "dragonbones", "mecha_1406"))
	mecha, err := dragonbones.Load(assets, "mecha_1406_ske.json")
	if err != nil {
		t.Fatal(err)
	}
	r := start(t, assets, "mecha_1406_ske.json")
	var rest dragonbones.Pose
	rest.Sample(mecha.Armature, nil, 0)
	rest.Solve(nil)
	var bounds geom.Rect // the editor measures each picture where it is, but unturned
	for i, slot := range mecha.Slots {
		d := rest.Display(0, i)
		middle := rig2d.Box{Outline: d.Outline, Place: rest.Bones[slot.Bone].Mul(d.Place)}.Bounds().Center()
		bounds = bounds.Union(geom.RectAround(middle, geom.V2(float32(d.Source.Dx()), float32(d.Source.Dy()))))
	}
	Near(t, "the distance from the editor's bounds",
		bounds.Min.Dist(mecha.Bounds.Min)+bounds.Max.Dist(mecha.Bounds.Max), 0, 0.5)
	got := fmt.Sprint(len(mecha.Bones), len(mecha.Slots), len(mecha.IKs))
	for _, clip := range mecha.Clips {
		got += fmt.Sprint(" ", clip.Name, " ", clip.Frames)
		r.play(clip.Name, 0, 0)
		before := r.bone("weapon").Origin
		moved := float32(0)
		for range clip.Frames * 60 / 24 {
			r.Step(1)
			moved = max(moved, r.bone("weapon").Origin.Dist(before))
			for _, side := range []string{"_l", "_r"} {
				ankle := r.bone("calf" + side).Point(geom.V2(mecha.Bones[mecha.Bone("calf"+side)].Length, 0))
				Near(t, clip.Name+": the ankle's distance from the foot", ankle.Dist(r.bone("foot"+side).Origin), 0, 1)
			}
		}
		if moved < 1 {
			t.Errorf("%s moved the weapon by %v", clip.Name, moved)
		}
	}
	if got != "17 13 4 idle 60 walk 30 attack_01 30 death 22 hit 16 jump 10 skill_01 40 aim 100" || r.Log() != "" {
		t.Errorf("got %s; %s", got, r.Log())
	}
}

func TestASkippedDisplayCostsNothingATick(t *testing.T) {
	r := start(t, files(strings.Replace(arm, `{"name": "plain"}`, `{"name": "plain", "type": "path"}`, 1)),
		"arm_ske.json")
	Warned(t, r.Run, "rig-unsupported")
	r.Step(2)
	if n := testing.AllocsPerRun(20, func() { r.Step(1) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestTooManyDrawOrdersAreRefused(t *testing.T) {
	many := strings.NewReplacer(`"slot": [{"name": "a", "parent"`,
		`"slot": [`+strings.Repeat(`{"parent": "vane"},`, 1000)+`{"name": "a", "parent"`,
		`"zOrder": {"frame": [`, `"zOrder": {"frame": [`+strings.Repeat("{},", 5000))
	Warned(t, start(t, files(many.Replace(arm)), "arm_ske.json").Run, "rig-too-large")
}

func TestSurvives(t *testing.T) {
	Survives(t, files(arm), 90, func(g *game.Game) {
		rigs := rig2d.Use(g)
		skeletons := game.Query1[rig2d.Skeleton](g)
		g.Start(func(t *game.Tick) {
			t.Spawn(game.At(0, 0), rig2d.New(t, "arm_ske.json"))
			t.SpawnLocal(game.At(0, 0), rig2d.New(t, "arm_ske.json"))
		})
		g.System("direct", func(t *game.Tick) {
			e, _ := skeletons.First()
			tip, _ := rigs.Bone(t, e, "tip")
			rigs.Play(t, e, []string{"spin", "slide"}[t.Tick()/40%2], 0.2)
			rigs.Pin(t, e, "goal", tip.Origin)
		})
	})
}

func FuzzRig(f *testing.F) {
	f.Add(arm)
	f.Add(flag)
	f.Fuzz(func(t *testing.T, skeleton string) {
		rig, err := dragonbones.Load(files(skeleton), "arm_ske.json")
		for i := 0; err == nil && i < len(rig.Clips); i++ {
			var pose dragonbones.Pose
			pose.Sample(rig.Armature, rig.Clips[i], rig.Clips[i].Duration/2)
			pose.Solve(nil)
			new(dragonbones.Figure).Build(&pose, 0, dragonbones.Playback{Clip: rig.Clips[i], Time: 1.5, Age: 2})
			if len(slices.Compact(slices.Sorted(slices.Values(pose.Order)))) != len(rig.Slots) {
				t.Errorf("the order is %v", pose.Order)
			}
		}
	})
}
