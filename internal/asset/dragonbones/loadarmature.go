package dragonbones

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// armatureLoader fills in one armature.
type armatureLoader struct {
	*loader
	*Armature
	raw    *rawArmature
	meshes map[meshKey]*Display
}

func (l *armatureLoader) load(rate float64) {
	box := l.raw.AABB
	l.Bounds = geom.RectXYWH(box.X, -box.Y-box.Height, box.Width, box.Height)
	l.addBones()
	l.addSlots()
	l.addIKs()
	l.addSkins()
	for i := range l.raw.Animation {
		l.addClip(&l.raw.Animation[i], rate)
	}
	if name := l.raw.DefaultActions.clip(); name != "" && l.Clip(name) != nil {
		l.Default = name
	} else if len(l.Clips) > 0 {
		l.Default = l.Clips[0].Name
	}
}

// addBones puts each bone after its parent, whatever the file's order.
func (l *armatureLoader) addBones() {
	waiting := slices.Clone(l.raw.Bone)
	for count := -1; count != len(waiting); {
		count = len(waiting)
		waiting = slices.DeleteFunc(waiting, l.addBone)
	}
	for _, raw := range waiting {
		l.fail("bone %q hangs from %q, which is missing or hangs from it", raw.Name, raw.Parent)
	}
}

// addBone reports false for a bone whose parent is not there yet.
func (l *armatureLoader) addBone(raw rawBone) bool {
	parent := -1
	if raw.Parent != "" {
		parent = l.Bone(raw.Parent)
		if parent < 0 {
			return false
		}
	}
	if raw.Type == "surface" {
		l.skip(fault.New("rig-unsupported", "%q is a surface, and bends nothing", raw.Name).
			Fix("use a mesh with weights"))
	}
	l.Bones = append(l.Bones, Bone{
		Name:        raw.Name,
		Parent:      parent,
		Length:      raw.Length.value,
		Rest:        raw.Transform.local(),
		ownPosition: !raw.InheritTranslation.or(true),
		ownRotation: !raw.InheritRotation.or(true),
		ownScale:    !raw.InheritScale.or(true),
	})
	return true
}

// needBone finds a bone that something refers to.
func (l *armatureLoader) needBone(name, user string) int {
	i := l.Bone(name)
	if i < 0 {
		l.fail("%q refers to bone %q, which is missing", user, name)
	}
	return i
}

func (l *armatureLoader) slot(name string) int {
	return slices.IndexFunc(l.Slots, func(s Slot) bool { return s.Name == name })
}

func (l *armatureLoader) addSlots() {
	for _, raw := range l.raw.Slot {
		l.Slots = append(l.Slots, Slot{
			Name:  raw.Name,
			Bone:  l.needBone(raw.Parent, raw.Name),
			Blend: strings.ToLower(raw.BlendMode),
			Rest:  Look{Display: raw.DisplayIndex.whole(0), Color: raw.Color.color()},
		})
	}
}

func (l *armatureLoader) addIKs() {
	for _, raw := range l.raw.IK {
		ik := IK{
			Name:   raw.Name,
			Bone:   l.needBone(raw.Bone, raw.Name),
			Target: l.needBone(raw.Target, raw.Name),
			Rest:   Reach{Clockwise: raw.BendPositive.or(true), Weight: raw.Weight.or(1)},
		}
		ik.Root = ik.Bone
		if raw.Chain.value > 0 && ik.Bone >= 0 && l.Bones[ik.Bone].Parent >= 0 {
			ik.Root = l.Bones[ik.Bone].Parent
		}
		l.IKs = append(l.IKs, ik)
	}
	slices.SortStableFunc(l.IKs, func(a, b IK) int { return cmp.Compare(a.Root, b.Root) })
}
