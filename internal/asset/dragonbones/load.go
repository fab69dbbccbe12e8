package dragonbones

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Load reads "NAME_ske.json" and the atlas "NAME_tex.json" beside it. It does
// not read the picture. It reports all of the rig's faults at once.
func Load(fsys fs.FS, name string) (*Rig, error) {
	var file rawFile
	if err := readJSON(fsys, name, &file); err != nil {
		return nil, err
	}
	if version := cmp.Or(file.CompatibleVersion, file.Version); len(file.Armature) == 0 || version != "5.5" && version != "5.6" {
		return nil, fault.New("rig-version", "the file has no armature in format 5.5; its version is %q", version).
			At(name, 0).Fix("export it from DragonBones as JSON with data version 5.5")
	}
	raw := &file.Armature[0]
	if err := raw.fits(name); err != nil {
		return nil, err
	}
	box := raw.AABB
	l := loader{name: name, Rig: &Rig{Name: raw.Name, Bounds: geom.RectXYWH(box.X, -box.Y-box.Height, box.Width, box.Height)}}
	if err := l.readAtlas(fsys); err != nil {
		return nil, err
	}
	l.addBones(raw.Bone)
	l.addSlots(raw)
	l.addIKs(raw)
	l.addSkins(raw)
	for i := range raw.Animation {
		l.addClip(&raw.Animation[i], geom.Clamp(cmp.Or(raw.FrameRate, file.FrameRate, 24), 1, 1000))
	}
	if len(raw.DefaultActions) > 0 && l.Clip(raw.DefaultActions[0].GotoAndPlay) != nil {
		l.Default = raw.DefaultActions[0].GotoAndPlay
	} else if len(l.Clips) > 0 {
		l.Default = l.Clips[0].Name
	}
	if l.errs != nil {
		return nil, errors.Join(l.errs...)
	}
	return l.Rig, nil
}

// fits returns the limit that an armature is past, or nil.
func (raw *rawArmature) fits(name string) error {
	if len(raw.Bone) > MaxBones || len(raw.Slot) > MaxSlots || len(raw.IK) > MaxIKs || len(raw.Skin) > MaxSlots {
		return fault.New("rig-too-large", "the rig has %d bones, %d slots, %d skins and %d IKs", len(raw.Bone), len(raw.Slot), len(raw.Skin), len(raw.IK)).
			At(name, 0).Fix("keep to %d bones, %d slots or skins, and %d IKs", MaxBones, MaxSlots, MaxIKs)
	}
	orders := 0
	for i := range raw.Animation {
		orders += len(raw.Animation[i].ZOrder.Frame)
	}
	if orders*len(raw.Slot) > maxOrdered {
		return fault.New("rig-too-large", "the rig has %d keys of draw order for %d slots", orders, len(raw.Slot)).
			At(name, 0).Fix("keep the product of the two within %d", maxOrdered)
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
	*Rig
	name     string
	textures map[string]rawTexture
	texel    float32 // the rig's pixels in one of the atlas
	errs     []error
}

func (l *loader) fail(format string, args ...any) {
	l.errs = append(l.errs, fault.New("rig-broken", format, args...).At(l.name, 0).Fix("export the rig and its atlas again, together"))
}

func (l *loader) readAtlas(fsys fs.FS) (err error) {
	stem := strings.TrimSuffix(l.name, path.Ext(l.name))
	if n := len(stem) - len("_ske"); n >= 0 && strings.EqualFold(stem[n:], "_ske") {
		stem = stem[:n]
	}
	name := stem + "_tex" + path.Ext(l.name)
	var atlas rawAtlas
	if err := readJSON(fsys, name, &atlas); err != nil {
		return err
	}
	l.textures, l.texel = map[string]rawTexture{}, 1/cmp.Or(atlas.Scale, 1)
	for _, texture := range atlas.SubTexture {
		if texture.Rotated {
			return fault.New("rig-rotated", "the atlas has %q on its side", texture.Name).At(name, 0).Fix("export it without rotation")
		}
		l.textures[texture.Name] = texture
	}
	l.Image, err = asset.Resolve(name, cmp.Or(atlas.ImagePath, path.Base(stem)+"_tex.png"))
	return err
}

// addBones puts each bone after its parent, whatever the file's order.
func (l *loader) addBones(waiting []rawBone) {
	for count := -1; count != len(waiting); {
		count = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(raw rawBone) bool {
			parent := -1
			if raw.Parent != "" {
				if parent = l.Bone(raw.Parent); parent < 0 {
					return false
				}
			}
			l.Bones = append(l.Bones, Bone{
				raw.Name, parent, raw.Length, raw.Transform.local(),
				!or(raw.InheritTranslation, true), !or(raw.InheritRotation, true), !or(raw.InheritScale, true),
			})
			return true
		})
	}
	for _, raw := range waiting {
		l.fail("bone %q hangs from %q, which is missing or hangs from it", raw.Name, raw.Parent)
	}
}

// bone finds a bone that something refers to.
func (l *loader) bone(name, user string) int {
	i := l.Bone(name)
	if i < 0 {
		l.fail("%q refers to bone %q, which is missing", user, name)
	}
	return i
}

func (l *loader) slot(name, user string) int {
	i := slices.IndexFunc(l.Slots, func(s Slot) bool { return s.Name == name })
	if i < 0 {
		l.fail("%q refers to slot %q, which is missing", user, name)
	}
	return i
}

func (l *loader) addSlots(raw *rawArmature) {
	for _, s := range raw.Slot {
		l.Slots = append(l.Slots, Slot{s.Name, l.bone(s.Parent, s.Name), s.BlendMode, Look{s.DisplayIndex, s.Color.color()}})
	}
}

func (l *loader) addIKs(raw *rawArmature) {
	for _, k := range raw.IK {
		ik := IK{Name: k.Name, Bone: l.bone(k.Bone, k.Name), Target: l.bone(k.Target, k.Name), Clockwise: or(k.BendPositive, true), Weight: or(k.Weight, 1)}
		if ik.Root = ik.Bone; k.Chain > 0 && ik.Bone >= 0 && l.Bones[ik.Bone].Parent >= 0 {
			ik.Root = l.Bones[ik.Bone].Parent
		}
		l.IKs = append(l.IKs, ik)
	}
	slices.SortStableFunc(l.IKs, func(a, b IK) int { return cmp.Compare(a.Root, b.Root) })
}

func (l *loader) addSkins(raw *rawArmature) {
	l.Skins = []Skin{{Displays: make([][]*Display, len(l.Slots))}}
	for _, s := range raw.Skin {
		displays := l.Skins[0].Displays
		if s.Name != "" && s.Name != "default" {
			displays = make([][]*Display, len(l.Slots))
			l.Skins = append(l.Skins, Skin{s.Name, displays})
		}
		for _, slot := range s.Slot {
			if i := l.slot(slot.Name, "skin "+s.Name); i >= 0 {
				for _, d := range slot.Display {
					displays[i] = append(displays[i], l.display(d))
				}
			}
		}
	}
}

var unitSquare = []geom.Vec2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}

func (l *loader) display(raw *rawDisplay) *Display {
	if raw == nil {
		return nil
	}
	local := raw.Transform.local()
	d := &Display{Name: raw.Name, Place: local.affine()}
	switch raw.Type {
	case "boundingBox":
		d.Outline, l.HasBoxes = outline(raw), true
	case "", "image":
		t, ok := l.textures[cmp.Or(raw.Path, raw.Name)]
		if !ok {
			l.fail("the atlas has no picture %q", cmp.Or(raw.Path, raw.Name))
		}
		size := geom.V2(float32(t.Width), float32(t.Height))
		whole := cmp.Or(geom.V2(t.FrameWidth, t.FrameHeight), size)
		corner := whole.Mul(or(raw.Pivot, geom.V2(0.5, 0.5))).Add(geom.V2(t.FrameX, t.FrameY)).Neg()
		up := geom.V2(l.texel, -l.texel)
		d.Place, d.Outline = d.Place.Mul(geom.AffineTRS(corner.Mul(up), 0, size.Mul(up))), unitSquare
		d.Source = image.Rect(0, 0, int(t.Width), int(t.Height)).Add(image.Pt(int(t.X), int(t.Y)))
	default:
		l.Skipped = append(l.Skipped, fault.New("rig-unsupported", "%q is a display of type %s, and is not drawn", raw.Name, raw.Type).
			At(l.name, 0).Fix("use plain pictures"))
		return nil
	}
	return d
}

func outline(raw *rawDisplay) (points []geom.Vec2) {
	size := geom.V2(raw.Width, raw.Height)
	switch raw.SubType {
	case "polygon":
		for i := 0; i+1 < len(raw.Vertices); i += 2 {
			points = append(points, geom.V2(raw.Vertices[i], -raw.Vertices[i+1]))
		}
	case "ellipse":
		const sides = 24
		for i := range sides {
			points = append(points, geom.Direction(geom.Tau*float32(i)/sides).Mul(size).Scale(0.5))
		}
	default:
		for _, corner := range unitSquare {
			points = append(points, corner.Sub(geom.V2(0.5, 0.5)).Mul(size))
		}
	}
	return points
}
