// Package dragonbones reads and poses 2D skeletons in DragonBones' JSON format 5.5.
//
// Lengths are the file's pixels. Unlike in the file, Y is up and angles are
// radians, counter-clockwise.
package dragonbones

import (
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Rigs loads rigs through an [asset.Store].
var Rigs = asset.NewLoader(Load)

// Limits of one rig. [Load] refuses a rig that is past one.
const (
	MaxBones = 1024
	MaxSlots = 1024
	MaxIKs   = 64

	maxOrdered = 1 << 22 // keys of draw order times slots, since each key lists them all
)

// Rig is the first armature of a file, with its atlas.
type Rig struct {
	Name     string
	Image    string    // the atlas picture's path
	Bounds   geom.Rect // roughly round the rest pose, as the editor measured it
	Bones    []Bone    // each after its parent
	Slots    []Slot    // from the back to the front
	IKs      []IK      // in the order in which they apply
	Skins    []Skin    // the first is the default, which the others fall back on
	Clips    []*Clip
	Default  string  // the clip that plays unless another is asked for
	HasBoxes bool    // some display is a hit box
	Skipped  []error // what the file has that is not drawn
}

// Clip is the clip with a name, or nil.
func (r *Rig) Clip(name string) *Clip {
	for _, clip := range r.Clips {
		if clip.Name == name {
			return clip
		}
	}
	return nil
}

// Bone is the index of the bone with a name, or -1.
func (r *Rig) Bone(name string) int {
	return slices.IndexFunc(r.Bones, func(b Bone) bool { return b.Name == name })
}

// Skin is the index of the skin with a name, or -1. The default one has the name "".
func (r *Rig) Skin(name string) int {
	return slices.IndexFunc(r.Skins, func(s Skin) bool { return s.Name == name })
}

// Bone is one joint, and the limb along its X axis.
type Bone struct {
	Name   string
	Parent int // -1 for none
	Length float32
	Rest   Local

	ownPosition, ownRotation, ownScale bool // not inherited
}

// Local places a bone in its parent.
type Local struct {
	Position    geom.Vec2
	Angle, Skew float32 // of the X axis; of the Y axis, beyond that
	Scale       geom.Vec2
}

func (l *Local) affine() geom.Affine {
	a := geom.AffineTRS(l.Position, l.Angle, l.Scale)
	if l.Skew != 0 {
		a.Y = a.Y.Rotate(l.Skew)
	}
	return a
}

// Slot is a place on a bone that shows one of its displays.
type Slot struct {
	Name  string
	Bone  int
	Blend string // "add", "multiply", "screen", or anything else for normal
	Rest  Look
}

// Look is the state of a slot.
type Look struct {
	Display int // an index of the slot's displays; -1 shows nothing
	Color   geom.Color
}

// Skin is a set of displays for each slot.
type Skin struct {
	Name     string
	Displays [][]*Display // by slot; nil where the skin has none, or one that is skipped
}

// Display is a picture or a hit box.
type Display struct {
	Name    string
	Place   geom.Affine     // into the bone; a picture's (0, 0) is its top left, and (1, 1) its bottom right
	Source  image.Rectangle // in the atlas; empty for a hit box
	Outline []geom.Vec2     // before Place
}

// IK turns a bone, or a bone and its parent, so that it reaches for another.
type IK struct {
	Name         string
	Bone, Target int
	Root         int // Bone, or its parent
	Clockwise    bool
	Weight       float32
}
