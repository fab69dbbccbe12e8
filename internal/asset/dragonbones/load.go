package dragonbones

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// versions are the formats that are read.
var versions = []string{"4.5", "5.0", "5.5", "5.6"}

// Split divides a path such as "town_ske.json#baker" into the file and the name of an armature.
func Split(path string) (file, armature string) { return assetfile.Split(path, ".json") }

// Load reads "NAME_ske.json" and the atlases beside it, but not their pictures. It reports all of the rig's
// faults at once.
func Load(fsys fs.FS, path string) (*Rig, error) {
	name, wanted := Split(path)
	var file rawFile
	if err := assetfile.ReadJSON(fsys, name, &file); err != nil {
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
