package dragonbones

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// meshKey is how clips and other meshes name a mesh.
type meshKey struct{ skin, slot, name string }

func skinName(name string) string { return cmp.Or(name, "default") }

func (l *armatureLoader) addSkins() {
	l.Skins = []Skin{{Displays: make([][]*Display, len(l.Slots))}}
	var links []func()
	for _, skin := range l.raw.Skin {
		displays := l.Skins[0].Displays
		if skinName(skin.Name) != "default" {
			displays = make([][]*Display, len(l.Slots))
			l.Skins = append(l.Skins, Skin{skin.Name, displays})
		}
		for _, slot := range skin.Slot {
			i := l.slot(slot.Name)
			if i < 0 {
				continue // the editor leaves these behind, and the runtimes ignore them
			}
			for _, raw := range slot.Display {
				d := l.display(raw)
				switch {
				case d == nil:
				case raw.Type == "mesh":
					l.meshes[meshKey{skinName(skin.Name), slot.Name, raw.Name}] = d
					if raw.Share != "" {
						links = append(links, func() { l.link(d, raw, slot.Name) })
					}
				case raw.Type == "armature" && len(displays[i]) == l.Slots[i].Rest.Display:
					d.clip = cmp.Or(d.clip, l.raw.Slot[i].Actions.clip())
				}
				displays[i] = append(displays[i], d)
			}
		}
	}
	for _, link := range links {
		link()
	}
}

// link gives a display the shape of another's mesh.
func (l *armatureLoader) link(d *Display, raw *rawDisplay, slot string) {
	shared := l.meshes[meshKey{skinName(raw.Skin), slot, raw.Share}]
	if shared == nil || shared.Mesh == nil {
		l.fail("%q shares the mesh %q, which is missing", raw.Name, raw.Share)
		return
	}
	d.Mesh = shared.Mesh
	if !raw.InheritDeform.or(raw.InheritFFD.or(true)) {
		own := *shared.Mesh // deformations find their mesh by its address
		d.Mesh = &own
	}
}

var unitSquare = []geom.Vec2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}

// display returns nil for one that shows nothing.
func (l *armatureLoader) display(raw *rawDisplay) *Display {
	if raw == nil {
		return nil
	}
	local := raw.Transform.local()
	path := cmp.Or(raw.Path, raw.Name)
	d := &Display{Place: local.affine()}
	switch raw.Type {
	case "boundingBox":
		d.Outline = outline(raw)
		l.rig.HasBoxes = true
	case "armature":
		i := slices.IndexFunc(l.rig.Armatures, func(a *Armature) bool { return a.Name == path })
		if i < 0 {
			l.skip(fault.New("rig-broken", "the file has no armature %q", path).Fix("export all armatures together"))
			return nil
		}
		d.Armature = l.rig.Armatures[i]
		d.clip = raw.Actions.clip()
	case "", "image", "mesh":
		t, found := l.textures[path]
		if !found {
			l.skip(fault.New("rig-broken", "the atlas has no picture %q", path).
				Fix("export the rig and its atlas again, together"))
			return nil
		}
		l.addPicture(d, raw, &t)
	default:
		l.skip(fault.New("rig-unsupported", "%q is a display of type %s, and is not drawn", raw.Name, raw.Type).
			Fix("use pictures, meshes and armatures"))
		return nil
	}
	return d
}

func (l *armatureLoader) addPicture(d *Display, raw *rawDisplay, t *texture) {
	d.Image = t.image
	d.Source = t.source()
	d.Outline = unitSquare
	switch {
	case raw.Type != "mesh":
		pivot := cmp.Or(raw.Pivot, &geom.Vec2{X: 0.5, Y: 0.5})
		d.Place = d.Place.Mul(t.place(*pivot))
	case raw.Share == "":
		d.Mesh = l.mesh(raw)
	}
	d.UVSpace = t.upright().Inverse()
}

func points(pairs []float32, scale geom.Vec2) (all []geom.Vec2) {
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		all = append(all, geom.V2(pairs[0], pairs[1]).Mul(scale))
	}
	return all
}

var yUp = geom.V2(1, -1)

func outline(raw *rawDisplay) (corners []geom.Vec2) {
	size := geom.V2(raw.Width.value, raw.Height.value)
	switch raw.SubType {
	case "polygon":
		return points(raw.Vertices, yUp)
	case "ellipse":
		const sides = 24
		for i := range sides {
			corners = append(corners, geom.Direction(geom.Tau*float32(i)/sides).Mul(size).Scale(0.5))
		}
	default:
		for _, corner := range unitSquare {
			corners = append(corners, corner.Sub(geom.V2(0.5, 0.5)).Mul(size))
		}
	}
	return corners
}

func (l *armatureLoader) mesh(raw *rawDisplay) *Mesh {
	m := &Mesh{vertices: points(raw.Vertices, yUp), UVs: points(raw.UVs, geom.V2(1, 1))}
	for corners := raw.Triangles; len(corners) >= 3; corners = corners[3:] {
		m.Triangles = append(m.Triangles, [3]uint16(corners))
	}
	if len(m.UVs) != len(m.vertices) || len(m.Triangles) > 0 && int(slices.Max(raw.Triangles)) >= len(m.vertices) {
		l.fail("the triangles and texture coordinates of mesh %q do not fit its %d vertices", raw.Name, len(m.vertices))
	}
	if len(raw.Weights) > 0 && !l.addWeights(m, raw) {
		l.fail("the weights of mesh %q do not fit its vertices and bones", raw.Name)
	}
	l.rig.Triangles += len(m.Triangles)
	return m
}

// matrix converts six numbers of the file, where Y is down.
func matrix(m []float32) geom.Affine {
	return geom.Affine{X: geom.V2(m[0], -m[1]), Y: geom.V2(-m[2], m[3]), Origin: geom.V2(m[4], -m[5])}
}

// addWeights reports whether they are sound. They name bones by their order in the file.
func (l *armatureLoader) addWeights(m *Mesh, raw *rawDisplay) bool {
	const matrixSize = 6
	if len(raw.SlotPose) < matrixSize {
		return false
	}
	bindings := map[float32]int{}
	for pose := raw.BonePose; len(pose) > matrixSize; pose = pose[1+matrixSize:] {
		index := geom.Int(pose[0])
		if index < 0 || index >= len(l.raw.Bone) {
			return false
		}
		bindings[pose[0]] = len(m.bindings)
		toBone := matrix(pose[1:]).Inverse().Mul(matrix(raw.SlotPose))
		m.bindings = append(m.bindings, binding{l.Bone(l.raw.Bone[index].Name), toBone})
	}
	weights := raw.Weights
	for vertex := range m.vertices {
		if len(weights) == 0 || weights[0] < 0 || geom.Int(weights[0]) > (len(weights)-1)/2 {
			return false
		}
		count := geom.Int(weights[0])
		for pair := range slices.Chunk(weights[1:1+2*count], 2) {
			index, bound := bindings[pair[0]]
			if !bound {
				return false
			}
			m.influences = append(m.influences, influence{vertex, index, pair[1]})
		}
		weights = weights[1+2*count:]
	}
	return true
}
