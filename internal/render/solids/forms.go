package solids

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/assembly"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// formKey names one mesh of a built-in shape.
type formKey struct {
	form    scene.Form
	level   uint8  // of a round form: an index of formLevels
	stretch uint16 // of a capsule: its height over its width, in eighths
}

// formLevels is how many sides a round form has, up to a width on screen in surface
// pixels. Each strays from the circle by about half a pixel at most.
var formLevels = [...]struct {
	segments int
	upTo     float32
}{{6, 7}, {8, 13}, {16, 52}, {32, 208}, {64, 0}}

// form returns the assembly of a built-in shape. It is safe for concurrent use.
func (s *Scene) form(key formKey) *assembly.Assembly {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.forms[key]; known != nil {
		return known
	}
	var g *model3d.Geometry
	switch segments := formLevels[key.level].segments; key.form {
	case scene.FormSphere:
		g = model3d.NewSphere(segments)
	case scene.FormCapsule:
		g = model3d.NewCapsule(segments, float32(key.stretch)/8)
	case scene.FormCylinder:
		g = model3d.NewCylinder(segments)
	case scene.FormCone:
		g = model3d.NewCone(segments)
	case scene.FormPlane:
		g = model3d.NewPlane()
	case scene.FormQuad:
		g = model3d.NewQuad()
	default:
		g = model3d.NewBox()
	}
	s.forms[key] = assembly.Single(model3d.Primitive{Geometry: g})
	return s.forms[key]
}

// formOf scales a mesh's place by its size, and returns the assembly to draw there.
func (g *gatherer) formOf(m *scene.Mesh, place *geom.Mat4) *assembly.Assembly {
	key := formKey{form: m.Form}
	size := m.Size
	switch m.Form { // a flat form has no thickness to scale, and none would lose its normal
	case scene.FormPlane:
		size.Y = cmp.Or(size.Y, 1)
	case scene.FormQuad:
		size.Z = cmp.Or(size.Z, 1)
	}
	if m.Form == scene.FormCapsule {
		key.stretch = uint16(geom.Clamp(geom.RoundInt(8*size.Y/cmp.Or(size.X, 1)), 8, 256))
		size.Y /= float32(key.stretch) / 8
	}
	for i := range 3 {
		place[i] *= size.X
		place[4+i] *= size.Y
		place[8+i] *= size.Z
	}
	if m.Form >= scene.FormSphere && m.Form <= scene.FormCone {
		key.level = formLevel(g.src.Frame, place)
	}
	slot := &g.forms[(int(key.form)*len(formLevels)+int(key.level))%len(g.forms)]
	if slot.assembly == nil || slot.key != key {
		slot.key = key
		slot.assembly = g.all.form(key)
	}
	return slot.assembly
}

// formLevel is the detail that a round form needs for the camera that shows it widest.
func formLevel(f *frame.Frame, place *geom.Mat4) (level uint8) {
	at := geom.V3(place[12], place[13], place[14])
	width := geom.Sqrt(max(geom.V3(place[0], place[1], place[2]).LenSq(),
		geom.V3(place[8], place[9], place[10]).LenSq()))
	reach := max(width, geom.V3(place[4], place[5], place[6]).Len()) / 2
	consider := func(eye *scene.Eye) {
		pixels := width * eye.Projection[5] * float32(eye.Surface.Y) / 2
		distance := float32(1)
		if eye.Fov > 0 {
			distance = geom.V3(eye.Place[12], eye.Place[13], eye.Place[14]).Dist(at) - reach
		}
		for int(level) < len(formLevels)-1 && pixels > formLevels[level].upTo*distance {
			level++
		}
	}
	consider(&f.Main.Eye)
	for _, v := range f.Views {
		consider(&v.Eye)
	}
	return level
}
