package humanoid_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/humanoid"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func limb(pattern string, parts ...string) (names []string) {
	for _, side := range [][2]string{{"Left", "l"}, {"Right", "r"}} {
		for _, part := range parts {
			names = append(names, strings.NewReplacer("SIDE", side[0], "S", side[1], "PART", part).Replace(pattern))
		}
	}
	return names
}

func named(names ...[]string) *gltf.Model {
	m := gltf.Single(gltf.Primitive{Geometry: gltf.NewBox()})
	for _, list := range names {
		for _, name := range list {
			m.Nodes = append(m.Nodes, gltf.NewNode(name, len(m.Nodes)-1, geom.Vec3{}))
		}
	}
	return must(modelfile.Load(fstest.MapFS{"m.glb": {Data: must(gltf.Encode(m))}}, "m.glb"))
}

func TestHumanoidsByName(t *testing.T) {
	for _, m := range []*gltf.Model{
		named(strings.Fields("mixamorig:Hips mixamorig:Spine mixamorig:Spine2 mixamorig:Neck mixamorig:Head"),
			limb("mixamorig:SIDEPART", "Arm", "ForeArm", "Hand"),
			limb("mixamorig:SIDEPART", "UpLeg", "Leg", "Foot", "ToeBase")),
		named(strings.Fields("pelvis spine_01 spine_03 neck_01 head"), limb("PART_S", "upperarm", "lowerarm", "hand"),
			limb("PART_S", "thigh", "calf", "foot", "ball")),
		named(strings.Fields("DEF-hips DEF-spine DEF-chest DEF-neck DEF-head"),
			limb("DEF-PART.S", "upper_arm", "forearm", "hand"), limb("DEF-PART.S", "thigh", "shin", "foot", "toe")),
	} {
		h := must(humanoid.New(m, nil))
		for bone := range humanoid.RightToes + 1 {
			if node := h.Node(bone); node != int(bone)+1 {
				t.Errorf("%v is node %d, not %s", bone, node, m.Nodes[bone+1].Name)
			}
		}
	}
}

func TestFormat1Rig(t *testing.T) {
	odd := named([]string{"Becken"}, limb("SIDEPART", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot"))
	if _, err := humanoid.New(odd, nil); fault.Code(err) != "anim-not-humanoid" {
		t.Errorf("with no hips: %v", err)
	}
	text := must(os.ReadFile("testdata/format1.toml"))
	newer := bytes.Replace(text, []byte("version = 1"), []byte("version = 2"), 1)
	if _, err := humanoid.LoadRig(fstest.MapFS{"rig.toml": {Data: newer}},
		"rig.toml"); fault.Code(err) != "asset-version" {
		t.Errorf("a newer rig gives %v", err)
	}
	rig := must(humanoid.LoadRig(fstest.MapFS{"rig.toml": {Data: text}}, "rig.toml"))
	if h := must(humanoid.New(odd, rig)); h.Node(humanoid.Hips) != 1 || h.Node(humanoid.Head) != 0 {
		t.Errorf("with a rig: %v", h.Node(humanoid.Hips))
	}
}
