package rig2d_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/corpustest"
	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// A flag has a plain mesh, a weighted one and a nested armature. Its tip is bound 10 along, turned a quarter
// clockwise, and comes before its parent in the file. Y is down here.
const flag = `{"version": "5.5", "frameRate": 10, "armature": [
{"name": "wheel", "bone": [{"name": "hub"}], "slot": [{"name": "spoke", "parent": "hub"}],
 "skin": [{"slot": [{"name": "spoke", "display": [{"name": "plain"}]}]}],
 "animation": [
  {"name": "roll", "duration": 40, "playTimes": 0, "bone": [{"name": "hub",
   "translateFrame": [{"duration": 40, "tweenEasing": 0}, {"duration": 0, "x": 40}]}]},
  {"name": "drop", "duration": 40, "bone": [{"name": "hub",
   "translateFrame": [{"duration": 40, "tweenEasing": 0}, {"duration": 0, "y": 40}]}]}]},
{"name": "flag",
 "bone": [{"name": "tip", "parent": "pole", "transform": {"x": 10, "skX": 90, "skY": 90}}, {"name": "pole"}],
 "slot": [{"name": "badge", "parent": "pole"}, {"name": "cloth", "parent": "pole"},
  {"name": "cart", "parent": "pole", "color": {"aM": 50}}],
 "skin": [{"slot": [
  {"name": "badge", "display": [{"type": "mesh", "name": "plain", "transform": {"x": 100},
   "vertices": [0,0, 4,0, 0,4], "uvs": [0,0, 1,0, 0,1], "triangles": [0,1,2]},
   {"type": "mesh", "name": "trimmed", "share": "plain"}]},
  {"name": "cloth", "display": [{"type": "mesh", "name": "plain", "vertices": [0,0, 10,0, 20,0],
   "uvs": [0,0, 1,0, 0,1], "triangles": [2,1,0],
   "weights": [1,1,1, 2,1,0.5,0,0.5, 1,0,1], "slotPose": [1,0,0,1,0,2],
    "bonePose": [0, 0,1,-1,0,10,0, 1, 1,0,0,1,0,0]}]},
  {"name": "cart", "display": [{"type": "armature", "name": "wheel", "transform": {"x": 204, "y": 2}}]}]}],
 "animation": [{"name": "rest", "playTimes": 0},
  {"name": "wave", "duration": 10, "bone": [{"name": "tip", "rotateFrame": [{"rotate": 90}]}],
   "slot": [{"name": "badge", "displayFrame": [{"value": 1}]}],
   "ffd": [{"name": "plain", "slot": "badge", "frame": [{"duration": 10, "tweenEasing": 0},
    {"duration": 0, "offset": 3, "vertices": [8, 2]}]},
    {"name": "plain", "slot": "cloth", "frame": [{"offset": 4, "vertices": [5]}]}]},
  {"name": "spill", "duration": 20, "slot": [{"name": "cart", "displayFrame": [{"duration": 10},
   {"actions": [{"gotoAndPlay": "drop"}]}]}]}]}]}`

// corners returns those of each mesh's triangles, in the entity's space.
func (r *rig) corners() (corners []geom.Vec2) {
	parts := world.Register[scene.Parts](r.World).Read(r.e)
	triangles := parts.Triangles.Items(r.World)
	vertices := parts.Vertices.Items(r.World)
	for _, part := range r.parts() {
		for _, triangle := range triangles[:part.Triangles] {
			for _, i := range triangle {
				corners = append(corners, part.Place.Point(vertices[i].At))
			}
		}
		triangles = triangles[part.Triangles:]
	}
	return corners
}

func sameCorners(t *testing.T, got []geom.Vec2, want ...float32) {
	t.Helper()
	if !slices.EqualFunc(got, slices.Collect(slices.Chunk(want, 2)), func(p geom.Vec2, xy []float32) bool {
		return p.Dist(geom.V2(xy[0], xy[1])) < 0.01
	}) {
		t.Errorf("the corners are %v, want %v", got, want)
	}
}

func TestMeshesFollowBonesAndDeformations(t *testing.T) {
	r := start(t, files(flag), "arm_ske.json")
	sameCorners(t, r.corners(), 100, 0, 104, 0, 100, -4, 20, -2, 10, -2, 0, -2)
	// The linked mesh takes half of the deformation. The cloth's end moves to 25, and then turns about the tip.
	r.play("wave", 0, 30)
	sameCorners(t, r.corners(), 0, 0, 4, -4, 1, -4, 8, -15, 9, -1, 0, -2)
	if n := testing.AllocsPerRun(5, func() { r.Step(1) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestANestedArmaturePlaysOnOrAsItIsTold(t *testing.T) {
	r := start(t, files(flag), "arm_ske.json")
	spoke := func() []geom.Vec2 { return []geom.Vec2{r.parts()[2].Place.Origin} }
	r.Step(60)
	sameCorners(t, spoke(), 210, 0)
	r.play("wave", 0, 90) // which ends after 60
	sameCorners(t, spoke(), 225, 0)
	r.play("spill", 0, 150) // the drop starts after 60, and outlasts the spill
	sameCorners(t, spoke(), 200, -15)
	if boxes := r.boxes(); r.parts()[2].Color.A != 0.5 || len(boxes) != 3 || boxes[0].Slot != "cart" {
		t.Errorf("the parts are %+v, and the boxes %+v", r.parts(), boxes)
	}
	if wheel := start(t, files(flag), "arm_ske.json#wheel").parts(); len(wheel) != 1 {
		t.Errorf("the wheel alone is %+v", wheel)
	}
}

func TestBadMeshesAndNestings(t *testing.T) {
	for want, edit := range map[string][2]string{
		"do not fit its 3 vertices": {"[2,1,0]", "[3,1,0]"},
		"the weights of mesh":       {"1,0,1]", "2,0,1]"},
		"holds itself":              {`"type": "armature", "name": "wheel"`, `"type": "armature", "name": "flag"`},
	} {
		Warned(t, start(t, files(strings.Replace(flag, edit[0], edit[1], 1)), "arm_ske.json").Run, want)
	}
}

func TestBooleansAsStringsAndKeysOnAnIK(t *testing.T) {
	r := start(t, files(strings.Replace(arm, `"chain": 1`, `"chain": "1", "bendPositive": "false"`, 1)), "arm_ske.json")
	sameCorners(t, []geom.Vec2{r.bone("fore").Origin}, 18, -24)
	keyed := `"playTimes": 0, "ik": [{"name": "reach", "frame": [{"weight": 0, "tweenEasing": "NaN"}]}]`
	r = start(t, files(strings.Replace(arm, `"playTimes": 0`, keyed, 1)), "arm_ske.json")
	sameCorners(t, []geom.Vec2{r.bone("fore").Origin}, 30, 0)
}

func TestOlderKeysAndSeveralRotatedAtlases(t *testing.T) {
	older := strings.NewReplacer("5.5", "5.0", `"playTimes": 0`,
		`"bone": [{"name": "vane", "frame": [{"transform": {"x": 3, "scX": 0.5, "scY": 0.5}}]}]`).Replace(arm)
	r := start(t, Files("arm_ske.json", older,
		"arm_tex_0.json", `{"SubTexture": [{"name": "trimmed", "width": 2, "height": 2}]}`,
		"arm_tex_1.json", `{"SubTexture": [{"name": "plain", "width": 4, "height": 8, "rotated": true}]}`),
		"arm_ske.json")
	// Turned clockwise, the picture's bottom left is at the top left of its place in the atlas.
	plain := r.parts()[0]
	sameCorners(t, []geom.Vec2{plain.Place.Origin, plain.Place.Point(geom.V2(1, 0))}, -1, 98, -1, 102)
	if plain.Image != asset.Image(asset.IDOf("arm_tex_1.png")) {
		t.Errorf("the part is %+v", plain)
	}
}

func TestCorpusOfMeshesAndNestedArmatures(t *testing.T) {
	corpustest.Each(t, "rig", func(t *testing.T, row corpustest.Row) {
		file, err := dragonbones.Load(row.FS, row.Path)
		if err != nil || len(file.Skipped) > 0 {
			t.Fatal(err, file)
		}
		var bones, slots, meshes, nested int
		for _, a := range file.Armatures {
			bones += len(a.Bones)
			slots += len(a.Slots)
			row.Has(t, "armature '%s': bones %d", a.Name, len(a.Bones))
			for _, clip := range a.Clips {
				row.Has(t, "%s %d", clip.Name, clip.Frames)
			}
			for _, d := range slices.Concat(a.Skins[0].Displays...) {
				if d != nil && d.Mesh != nil {
					meshes++
				} else if d != nil && d.Armature != nil {
					nested++
				}
			}
		}
		row.Has(t, "%d armatures; %d bones; %d slots; %d meshes (0 weighted, %d triangles); %d nested armatures",
			len(file.Armatures), bones, slots, meshes, file.Triangles, nested)
		r := start(t, row.FS, row.Path)
		r.Step(120)
		if len(r.parts()) == 0 || r.Log() != "" {
			t.Errorf("it shows %d parts: %s", len(r.parts()), r.Log())
		}
	})
}
