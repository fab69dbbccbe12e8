// Package dragonbones reads and poses 2D skeletons in DragonBones' JSON, formats 4.5 to 5.6.
//
// Lengths are the file's pixels. Unlike in the file, Y is up and angles are
// radians, counter-clockwise.
package dragonbones

import (
	"image"
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Rigs loads rigs through an [asset.Store].
var Rigs = asset.NewLoader(Load)

// Limits of one rig. [Load] refuses a rig that is past one.
const (
	maxArmatures = 256
	maxAtlases   = 64
	maxBones     = 1024 // in one armature, as are the next two
	maxSlots     = 1024
	maxIKs       = 64
	maxPerSlot   = 1 << 22 // keys of draw order, or skins, times slots: each has an entry for every slot

	// Of what an armature shows at once, with those nested in it.
	maxPieces   = 4096
	maxVertices = 1<<16 - 1
	maxNesting  = 8
)

// Rig is a file, with its atlases.
type Rig struct {
	*Armature // the one to play

	Armatures []*Armature
	Images    []string // the paths of the atlases' pictures
	Triangles int      // of all meshes
	HasBoxes  bool     // some display is a hit box
	Skipped   []error  // what the file has that is not drawn
}

// Armature is one skeleton, and all that it can show and play.
type Armature struct {
	Name    string
	Bounds  geom.Rect // roughly round the rest pose, as the editor measured it
	Bones   []Bone    // each after its parent
	Slots   []Slot    // from the back to the front
	IKs     []IK      // in the order in which they apply
	Skins   []Skin    // the first is the default, which the others fall back on
	Clips   []*Clip
	Default string // the clip that plays unless another is asked for
}

// displays yields those of every skin.
func (a *Armature) displays() iter.Seq[*Display] {
	return func(yield func(*Display) bool) {
		for _, skin := range a.Skins {
			for _, d := range slices.Concat(skin.Displays...) {
				if d != nil && !yield(d) {
					return
				}
			}
		}
	}
}

// Clip is the clip with a name, or nil.
func (a *Armature) Clip(name string) *Clip {
	for _, clip := range a.Clips {
		if clip.Name == name {
			return clip
		}
	}
	return nil
}

// Bone is the index of the bone with a name, or -1.
func (a *Armature) Bone(name string) int {
	return slices.IndexFunc(a.Bones, func(b Bone) bool { return b.Name == name })
}

// Skin is the index of the skin with a name, or -1. The default one has the name "".
func (a *Armature) Skin(name string) int {
	return slices.IndexFunc(a.Skins, func(s Skin) bool { return s.Name == name })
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

// Display is a picture, a mesh, a nested armature or a hit box.
type Display struct {
	Place   geom.Affine     // into the bone; for a picture, from the unit square of its Source
	Image   string          // the atlas picture's path; empty for an armature or a hit box
	Source  image.Rectangle // in that picture
	Outline []geom.Vec2     // before Place

	Mesh    *Mesh
	UVSpace geom.Affine // takes the mesh's UVs to shares of Source, which may be rotated

	Armature *Armature
	clip     string // which that plays, if not its default one
}

// IK turns a bone, or a bone and its parent, so that it reaches for another.
type IK struct {
	Name         string
	Bone, Target int
	Root         int // Bone, or its parent
	Rest         Reach
}

// Reach is the state of an IK.
type Reach struct {
	Clockwise bool
	Weight    float32
}
