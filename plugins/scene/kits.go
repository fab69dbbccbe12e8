package scene

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// assembly is a model laid out as a flat list of what it draws.
type assembly struct {
	*gltf.Model
	parts  []part
	shapes int // how many different parts there are
	lights []int
	rest   []geom.Mat4 // of each node
	bends  bool        // a part is skinned or morphed
}

// part is one primitive at one node.
type part struct {
	gltf.Primitive
	node, skin int
	shape      int  // shared by the parts that can be drawn together
	atOrigin   bool // at rest, its node's matrix changes nothing
}

func assemble(m *gltf.Model) *assembly {
	var rest gltf.Pose
	m.Rest(&rest)
	a := &assembly{Model: m, rest: m.Matrices(nil, &rest)}
	type shape struct {
		gltf.Primitive
		skinned bool
	}
	shapes := map[shape]int{}
	for _, i := range m.Scene {
		node := &m.Nodes[i]
		if node.Light >= 0 {
			a.lights = append(a.lights, i)
		}
		if node.Mesh < 0 {
			continue
		}
		for _, primitive := range m.Meshes[node.Mesh].Primitives {
			p := part{Primitive: primitive, node: i, skin: -1, atOrigin: a.rest[i] == geom.Mat4Identity()}
			if primitive.Joints != nil {
				p.skin = node.Skin
			}
			key := shape{primitive, p.skin >= 0}
			if _, known := shapes[key]; !known {
				shapes[key] = len(shapes)
			}
			p.shape = shapes[key]
			a.parts, a.bends = append(a.parts, p), a.bends || p.skin >= 0 || len(p.Targets) > 0
		}
	}
	a.shapes = len(shapes)
	return a
}

// model returns the assembly of a file, or nil.
func (b *Builder) model(id asset.Model) *assembly {
	s := &b.solids
	known, loaded := s.models[id], s.checked[id]
	if loaded || id == 0 {
		return known
	}
	s.checked[id] = true
	if m := load(b, gltf.Models, asset.ID(id)); m != nil && (known == nil || known.Model != m) {
		known = assemble(m)
		s.models[id] = known
		b.decodeImages(m)
	}
	return known
}

// decodeImages decodes a model's pictures on all cores, and reports those that are broken.
func (b *Builder) decodeImages(m *gltf.Model) {
	if b.identify { // the id pass needs only those with holes, and asks for them
		return
	}
	b.crew.run(len(m.Images), func(i int) { _, _ = m.Images[i].Pixels() })
	for _, image := range m.Images {
		if _, err := image.Pixels(); err != nil {
			b.options.Warn(fault.List(err)[0])
		}
	}
}

type formKey struct {
	form    Form
	stretch float32 // of a capsule: its height over its width
}

// formSegments is how many sides the round forms have.
const formSegments = 32

// form returns the assembly of a built-in shape.
func (b *Builder) form(form Form, stretch float32) *assembly {
	key := formKey{form, stretch}
	if known := b.solids.forms[key]; known != nil {
		return known
	}
	var g *gltf.Geometry
	switch form {
	case FormSphere:
		g = gltf.NewSphere(formSegments)
	case FormCapsule:
		g = gltf.NewCapsule(formSegments, stretch)
	case FormCylinder:
		g = gltf.NewCylinder(formSegments)
	case FormCone:
		g = gltf.NewCone(formSegments)
	case FormPlane:
		g = gltf.NewPlane()
	case FormQuad:
		g = gltf.NewQuad()
	default:
		g = gltf.NewBox()
	}
	a := &assembly{
		Model: &gltf.Model{Bounds: g.Bounds}, shapes: 1, rest: []geom.Mat4{geom.Mat4Identity()},
		parts: []part{{Primitive: gltf.Primitive{Geometry: g}, skin: -1, atOrigin: true}},
	}
	b.solids.forms[key] = a
	return a
}

// kitKey is what entities must have in common to be drawn together.
type kitKey struct {
	model  *assembly
	effect *Effect
	mirror *View
	finish finish
	glass  bool
	faded  bool // its colour has an alpha under 1
}

// finish is the part of a [Material] that an instance cannot carry.
type finish struct {
	texture, normalMap asset.Image
	emissive           geom.Color // its alpha is the glow
	tiling             geom.Vec2
	alpha              Alpha
	replaces           bool // it stands in for the model's materials
	unlit, doubleSided bool
	sharp              bool
}

func (m *Material) finish() finish {
	return finish{m.Texture, m.NormalMap, m.Emissive.WithAlpha(m.Glow), m.Tiling, m.Alpha, true, m.Unlit, m.DoubleSided, m.Filter == FilterNearest}
}

// kit returns a place for the solid of each shape of a model, and then of its mirror image.
func (s *solids) kit(key *kitKey) []*Solid {
	if *key == s.lastKey {
		return s.lastKit
	}
	kit, known := s.kits[*key]
	if !known {
		first := len(s.slots)
		s.slots = append(s.slots, make([]*Solid, 2*key.model.shapes)...)
		kit = s.slots[first:]
		s.kits[*key] = kit
	}
	s.lastKey, s.lastKit = *key, kit
	return kit
}

// newSolid adds the solid that draws a part.
func (b *Builder) newSolid(key *kitKey, p *part, mirrored bool) *Solid {
	all := &b.solids
	if all.used == len(all.pool) {
		all.pool = append(all.pool, new(Solid))
	}
	s := all.pool[all.used]
	all.used++
	*s = Solid{Geometry: p.Geometry, Reflects: key.mirror, Effect: key.effect, Skinned: p.skin >= 0, Mirrored: mirrored, glass: key.glass}
	if f := &key.finish; f.replaces {
		s.Material = gltf.Material{
			Color: geom.V4(1, 1, 1, 1), Metallic: 1, Roughness: 1, NormalScale: 1, Cutoff: 0.5,
			Emissive: linear(f.emissive).Scale(f.emissive.A), Alpha: gltf.AlphaMode(f.alpha), DoubleSided: f.doubleSided, Unlit: f.unlit,
		}
		laid := gltf.Texture{Transform: geom.AffineTRS(geom.Vec2{}, 0, f.tiling), Sampler: gltf.Sampler{NearestMag: f.sharp, NearestMin: f.sharp, NoMips: f.sharp}}
		s.Material.Textures[gltf.ColorTexture], s.Material.Textures[gltf.NormalTexture] = laid, laid
		if f.texture != 0 {
			s.Texture = b.pictures.get(f.texture)
		}
		if f.normalMap != 0 {
			s.NormalMap = b.pictures.get(f.normalMap)
		}
	} else {
		s.Material = *p.Material
	}
	if key.faded {
		s.Material.Alpha = gltf.Blend
	}
	return s
}
