package dragonbones

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// versions are the formats that are read.
var versions = []string{"4.5", "5.0", "5.5", "5.6"}

// Split divides a path such as "town_ske.json#baker" into the file and the name of an armature.
func Split(path string) (file, armature string) {
	if i := strings.LastIndexByte(path, '#'); i >= 0 && asset.Ext(path[:i]) == ".json" {
		return path[:i], path[i+1:]
	}
	return path, ""
}

// Load reads "NAME_ske.json" and the atlases beside it, but not their pictures. It reports all of the rig's
// faults at once.
func Load(fsys fs.FS, path string) (*Rig, error) {
	name, wanted := Split(path)
	var file rawFile
	if err := readJSON(fsys, name, &file); err != nil {
		return nil, err
	}
	version := cmp.Or(file.CompatibleVersion, file.Version)
	if len(file.Armature) == 0 || !slices.Contains(versions, version) || file.IsGlobal.or(false) {
		return nil, fault.New("rig-version", "the file has no armature of 4.5 to 5.6; its version is %q", version).
			At(name, 0).Fix("export it from DragonBones as JSON with data version 5.5")
	}
	if err := file.fits(name); err != nil {
		return nil, err
	}
	l := &loader{name: name, rig: &Rig{}}
	if err := l.readAtlases(fsys); err != nil {
		return nil, err
	}
	for _, raw := range file.Armature {
		l.rig.Armatures = append(l.rig.Armatures, &Armature{Name: raw.Name})
	}
	for i := range file.Armature {
		raw := &file.Armature[i]
		rate := geom.Clamp(cmp.Or(raw.FrameRate.value, file.FrameRate.value, 24), 1, 1000)
		a := armatureLoader{loader: l, Armature: l.rig.Armatures[i], raw: raw, meshes: map[meshKey]*Display{}}
		a.load(float64(rate))
	}
	l.choose(wanted)
	if l.errs != nil {
		return nil, errors.Join(l.errs...)
	}
	return l.rig, nil
}

func tooLarge(name, format string, args ...any) *fault.Error {
	return fault.New("rig-too-large", format, args...).At(name, 0)
}

// fits returns the limit that a file is past, or nil.
func (file *rawFile) fits(name string) error {
	if len(file.Armature) > maxArmatures {
		return tooLarge(name, "the file has %d armatures", len(file.Armature)).Fix("keep to %d", maxArmatures)
	}
	ordered, skinned := 0, 0
	for _, raw := range file.Armature {
		bones := len(raw.Bone)
		slots := len(raw.Slot)
		skins := len(raw.Skin)
		iks := len(raw.IK)
		if bones > maxBones || slots > maxSlots || skins > maxSlots || iks > maxIKs {
			return tooLarge(name, "the rig has %d bones, %d slots, %d skins and %d IKs", bones, slots, skins, iks).
				Fix("keep to %d bones, %d slots or skins, and %d IKs", maxBones, maxSlots, maxIKs)
		}
		for i := range raw.Animation {
			ordered += slots * len(raw.Animation[i].ZOrder.Frame)
		}
		skinned += slots * skins
	}
	if most := max(ordered, skinned); most > maxPerSlot {
		return tooLarge(name, "its slots times its keys of draw order, or its skins, come to %d", most).
			Fix("keep that within %d", maxPerSlot)
	}
	return nil
}

func readJSON(fsys fs.FS, name string, into any) error {
	data, err := asset.ReadText(fsys, name)
	if err != nil {
		return err
	}
	return asset.DecodeJSON(name, data, into)
}

// loader turns the raw types into a Rig.
type loader struct {
	rig      *Rig
	name     string
	textures map[string]texture
	errs     []error
}

func (l *loader) fail(format string, args ...any) {
	l.errs = append(l.errs, fault.New("rig-broken", format, args...).
		At(l.name, 0).Fix("export the rig and its atlas again, together"))
}

// skip notes something that is left out, while the rest of the rig plays.
func (l *loader) skip(problem *fault.Error) {
	l.rig.Skipped = append(l.rig.Skipped, problem.At(l.name, 0))
}

// choose settles the armature to play: the one named, else the first that no other holds.
func (l *loader) choose(wanted string) {
	sizes := map[*Armature]figureSize{}
	nested := map[*Armature]bool{}
	var names []string
	for _, a := range l.rig.Armatures {
		names = append(names, a.Name)
		for d := range a.displays() {
			nested[d.Armature] = true
		}
		if size := measure(a, sizes); !size.fits() {
			l.errs = append(l.errs, tooLarge(l.name, "armature %q holds itself, or too much", a.Name).Fix(
				"keep to %d displays, %d vertices and as many triangles, in armatures %d deep",
				maxPieces, maxVertices, maxNesting))
			return
		}
	}
	chosen := slices.IndexFunc(l.rig.Armatures, func(a *Armature) bool { return !nested[a] })
	if wanted != "" {
		chosen = slices.Index(names, wanted)
	}
	if chosen < 0 {
		l.errs = append(l.errs, fault.New("rig-unknown-armature", "there is no armature %q", wanted).
			At(l.name, 0).Fix("%s", fault.Suggest(wanted, names)))
		return
	}
	l.rig.Armature = l.rig.Armatures[chosen]
}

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
