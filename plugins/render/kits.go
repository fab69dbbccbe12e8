package render

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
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

// assembleOne returns the assembly of one primitive.
func assembleOne(p gltf.Primitive) *assembly {
	return &assembly{
		Model: &gltf.Model{Bounds: p.Bounds}, shapes: 1, rest: []geom.Mat4{geom.Mat4Identity()},
		parts: []part{{Primitive: p, skin: -1, atOrigin: true}},
	}
}

// loadModels loads every model that the view names, so that gatherers need only read.
func (b *Builder) loadModels() {
	s := &b.solids
	clear(s.current)
	var last asset.Model
	need := func(id asset.Model) {
		if id == 0 || id == last {
			return
		}
		if _, done := s.current[id]; !done {
			if m := load(b, gltf.Models, asset.ID(id)); m != nil && (s.models[id] == nil || s.models[id].Model != m) {
				s.models[id] = assemble(m)
				b.decodeImages(m)
			}
			s.current[id] = s.models[id]
		}
		last = id
	}
	for _, m := range world.Reader[scene.Model](b.view).All() {
		need(m.Asset)
	}
	for _, d := range world.Reader[scene.Detail](b.view).All() {
		for _, level := range d.Levels {
			need(level.Asset)
		}
	}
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

// kitKey is what entities must have in common to be drawn together.
type kitKey struct {
	model  *assembly
	effect *Effect
	mirror *View
	finish finish
	glass  bool
	faded  bool // its colour has an alpha under 1
}

// finish is the part of a [scene.Material] that an instance cannot carry.
type finish struct {
	texture, normalMap asset.Image
	emissive           geom.Color // its alpha is the glow
	tiling             geom.Vec2
	alpha              scene.Alpha
	replaces           bool // it stands in for the model's materials
	unlit, doubleSided bool
	sharp              bool
}

func finishOf(m *scene.Material) finish {
	return finish{m.Texture, m.NormalMap, m.Emissive.WithAlpha(m.Glow), m.Tiling, m.Alpha, true, m.Unlit, m.DoubleSided, m.Filter == scene.FilterNearest}
}

// kit is the solid of each shape of a model, and then of its mirror image; nil until needed.
type kit struct {
	key    kitKey
	solids []*Solid
}

// kits is what one gatherer has looked up in this frame.
type kits struct {
	recent [4]kit // comparing these costs less than hashing a key
	oldest int
	byKey  map[kitKey][]*Solid
	slots  []*Solid // the kits' memory
}

func (k *kits) reset() {
	if k.byKey == nil {
		k.byKey = map[kitKey][]*Solid{}
	}
	clear(k.byKey)
	clear(k.recent[:])
	k.slots = k.slots[:0]
}

func (k *kits) get(key *kitKey) []*Solid {
	for i := range k.recent {
		if r := &k.recent[i]; r.key.model == key.model && r.key == *key {
			return r.solids
		}
	}
	solids, known := k.byKey[*key]
	if !known {
		first := len(k.slots)
		k.slots = append(k.slots, make([]*Solid, 2*key.model.shapes)...)
		solids = k.slots[first:]
		k.byKey[*key] = solids
	}
	k.recent[k.oldest], k.oldest = kit{*key, solids}, (k.oldest+1)%len(k.recent)
	return solids
}

type solidKey struct {
	kitKey
	shape    int
	mirrored bool
}

// solid returns the frame's one solid that draws a part. It is safe for concurrent use.
func (b *Builder) solid(key *kitKey, p *part, mirrored bool) *Solid {
	all := &b.solids
	all.mu.Lock()
	defer all.mu.Unlock()
	at, index := solidKey{*key, p.shape, mirrored}, len(all.byKey)
	if known := all.byKey[at]; known != nil {
		return known
	}
	if index == len(all.pool) {
		all.pool = append(all.pool, new(Solid))
	}
	s := all.pool[index]
	all.byKey[at] = s
	*s = Solid{Geometry: p.Geometry, Reflects: key.mirror, Effect: key.effect, Skinned: p.skin >= 0, Mirrored: mirrored, glass: key.glass, index: index}
	if f := &key.finish; f.replaces {
		s.Material = gltf.Material{
			Color: geom.V4(1, 1, 1, 1), Metallic: 1, Roughness: 1, NormalScale: 1, Cutoff: 0.5,
			Emissive: linear(f.emissive).Scale(f.emissive.A), Alpha: model3d.AlphaMode(f.alpha), DoubleSided: f.doubleSided, Unlit: f.unlit,
		}
		laid := model3d.Texture{Transform: geom.AffineTRS(geom.Vec2{}, 0, f.tiling), Sampler: model3d.Sampler{NearestMag: f.sharp, NearestMin: f.sharp, NoMips: f.sharp}}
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
