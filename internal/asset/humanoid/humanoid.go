// Package humanoid finds the bones of a person in a model, and has one such figure perform another's clips.
package humanoid

import (
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/tomlasset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const rigVersion = 1

// Bone is a part of a humanoid. Left and right are the figure's own.
type Bone int

// The bones. A humanoid needs its hips, and the first three bones of each limb.
const (
	Hips Bone = iota
	Spine
	Chest
	Neck
	Head
	LeftUpperArm
	LeftLowerArm
	LeftHand
	RightUpperArm
	RightLowerArm
	RightHand
	LeftUpperLeg
	LeftLowerLeg
	LeftFoot
	LeftToes
	RightUpperLeg
	RightLowerLeg
	RightFoot
	RightToes
	boneCount
)

var boneNames = strings.Fields(`hips spine chest neck head
	leftUpperArm leftLowerArm leftHand rightUpperArm rightLowerArm rightHand
	leftUpperLeg leftLowerLeg leftFoot leftToes rightUpperLeg rightLowerLeg rightFoot rightToes`)

// String is the bone's name in a rig file.
func (b Bone) String() string { return boneNames[b] }

// Humanoid says which of a model's nodes are the bones of a person.
type Humanoid struct {
	model *gltf.Model
	nodes [boneCount]int
}

// Model is the model that has the bones.
func (h *Humanoid) Model() *gltf.Model { return h.model }

// Node returns the index of a bone's node in the model, or -1 if it has none.
func (h *Humanoid) Node(b Bone) int { return h.nodes[b] }

// Rig is a file that names a model's bones: each by its node's name, or as "#3" by its index.
type Rig struct{ bones map[string]string }

// LoadRig reads a rig.
func LoadRig(fsys fs.FS, name string) (*Rig, error) {
	var keys struct{ Bones map[string]string }
	source, err := tomlasset.Read(fsys, name, rigVersion, &keys)
	if err != nil {
		return nil, err
	}
	for _, bone := range slices.Sorted(maps.Keys(keys.Bones)) {
		if !slices.Contains(boneNames, bone) {
			unknown := fault.New("anim-invalid", "there is no bone %q", bone).Fix("%s", fault.Suggest(bone, boneNames))
			err = errors.Join(err, source.Locate(unknown, "bones", bone))
		}
	}
	return &Rig{keys.Bones}, err
}

// New finds a model's bones by their names, or if those do not give a whole
// humanoid, by the shape of its skeleton. A rig, if there is one, has the last word.
func New(m *gltf.Model, rig *Rig) (*Humanoid, error) {
	h := byName(m)
	if h.missing() >= 0 {
		if shaped := byShape(m); shaped.missing() < 0 {
			h = shaped
		}
	}
	for bone, name := range boneNames {
		if rig == nil || rig.bones[name] == "" {
			continue
		}
		node := m.Node(rig.bones[name])
		index, err := strconv.Atoi(strings.TrimPrefix(rig.bones[name], "#"))
		if node < 0 && err == nil && index < len(m.Nodes) {
			node = index
		}
		h.nodes[bone] = node
		if node < 0 {
			return nil, fault.New("anim-unbound", "the model has no node %q to be its %s", rig.bones[name], name).
				Fix("%s", fault.Suggest(rig.bones[name], NodeNames(m)))
		}
	}
	if bone := h.missing(); bone >= 0 {
		return nil, fault.New("anim-not-humanoid", "cannot tell which node of the model is its %s", bone).
			Fix("name its bones in a rig file")
	}
	return h, nil
}

func boneless(m *gltf.Model) *Humanoid {
	h := &Humanoid{model: m}
	for bone := range h.nodes {
		h.nodes[bone] = -1
	}
	return h
}

// missing is the first needed bone that has no node, or -1.
func (h *Humanoid) missing() Bone {
	for bone := range boneCount {
		if h.nodes[bone] < 0 && (bone == Hips || bone > Head && bone != LeftToes && bone != RightToes) {
			return bone
		}
	}
	return -1
}

// spellings is what common tools call the bones, less their sides.
var spellings = map[string]string{
	"hips": "hips", "hip": "hips", "pelvis": "hips", "spine": "spine", "chest": "chest", "neck": "neck", "head": "head",
	"upperarm": "UpperArm", "arm": "UpperArm", "lowerarm": "LowerArm", "forearm": "LowerArm", "hand": "Hand",
	"wrist":    "Hand",
	"upperleg": "UpperLeg", "upleg": "UpperLeg", "thigh": "UpperLeg", "lowerleg": "LowerLeg", "leg": "LowerLeg",
	"calf": "LowerLeg", "shin": "LowerLeg",
	"foot": "Foot", "ankle": "Foot", "toes": "Toes", "toe": "Toes", "toebase": "Toes", "ball": "Toes",
}

var words = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

// byName gives each bone the highest node whose name spells it.
func byName(m *gltf.Model) *Humanoid {
	h := boneless(m)
	for _, node := range m.Scene {
		name := m.Nodes[node].Name
		var side, part string
		for _, word := range words.FindAllString(name[strings.LastIndex(name, ":")+1:], -1) {
			word = strings.ToLower(word)
			switch word {
			case "l", "left":
				side = "left"
			case "r", "right":
				side = "right"
			case "mixamorig", "def", "bip", "b", "j", "c": // prefixes
			default:
				part += word
			}
		}
		bone := Bone(slices.Index(boneNames, side+spellings[part]))
		if bone == Spine && h.nodes[Spine] >= 0 {
			h.nodes[Chest] = node // the last of a numbered spine
		} else if bone >= 0 && h.nodes[bone] < 0 {
			h.nodes[bone] = node
		}
	}
	return h
}
