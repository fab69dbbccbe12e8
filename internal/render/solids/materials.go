package solids

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/assembly"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// surfaceKey is what entities must have in common to be drawn together.
type surfaceKey struct {
	model       *assembly.Assembly
	effect      *frame.Effect
	mirror      *frame.View
	materialKey materialKey
	isMirror    bool
	faded       bool // its colour has an alpha under 1
}

// materialKey is the part of a [scene.Material] that an instance cannot carry.
type materialKey struct {
	texture, normalMap asset.Image
	emissive           geom.Color // its alpha is the glow
	tiling             geom.Vec2
	alpha              scene.Alpha
	replaces           bool // it stands in for the model's materials
	unlit, doubleSided bool
	sharp              bool
}

func materialKeyOf(m *scene.Material) materialKey {
	return materialKey{
		texture:     m.Texture,
		normalMap:   m.NormalMap,
		emissive:    m.Emissive.WithAlpha(m.Glow),
		tiling:      m.Tiling,
		alpha:       m.Alpha,
		replaces:    true,
		unlit:       m.Unlit,
		doubleSided: m.DoubleSided,
		sharp:       m.Filter == scene.FilterNearest,
	}
}

// solidSet is the solid of each shape of a model, and then of its mirror image; nil until needed.
type solidSet struct {
	key    surfaceKey
	solids []*frame.Solid
}

// solidCache is what one gatherer has looked up in this frame.
type solidCache struct {
	recent [4]solidSet // comparing these costs less than hashing a key
	oldest int
	byKey  map[surfaceKey][]*frame.Solid
	slots  []*frame.Solid // the memory of the sets
}

func (c *solidCache) reset() {
	if c.byKey == nil {
		c.byKey = map[surfaceKey][]*frame.Solid{}
	}
	clear(c.byKey)
	clear(c.recent[:])
	c.slots = c.slots[:0]
}

func (c *solidCache) get(key *surfaceKey) []*frame.Solid {
	for i := range c.recent {
		if r := &c.recent[i]; r.key.model == key.model && r.key == *key {
			return r.solids
		}
	}
	solids, known := c.byKey[*key]
	if !known {
		first := len(c.slots)
		c.slots = append(c.slots, make([]*frame.Solid, 2*key.model.Shapes)...)
		solids = c.slots[first:]
		c.byKey[*key] = solids
	}
	c.recent[c.oldest] = solidSet{*key, solids}
	c.oldest = (c.oldest + 1) % len(c.recent)
	return solids
}

type solidKey struct {
	surfaceKey
	shape    int
	mirrored bool
}

// solid returns the frame's one solid that draws a part. It is safe for concurrent use.
func (s *Scene) solid(key *surfaceKey, p *assembly.Part, mirrored bool) *frame.Solid {
	src := s.src
	s.mu.Lock()
	defer s.mu.Unlock()
	at := solidKey{*key, p.Shape, mirrored}
	index := len(s.byKey)
	if known := s.byKey[at]; known != nil {
		return known
	}
	if index == len(s.pool) {
		s.pool = append(s.pool, new(frame.Solid))
	}
	solid := s.pool[index]
	s.byKey[at] = solid
	*solid = frame.Solid{
		Geometry: p.Geometry,
		Reflects: key.mirror,
		Effect:   key.effect,
		Skinned:  p.Skin >= 0,
		Mirrored: mirrored,
		Glass:    key.isMirror,
		Index:    index,
	}
	if k := &key.materialKey; k.replaces {
		solid.Material = k.material()
		if k.texture != 0 {
			solid.Texture = src.Pictures.Get(k.texture)
		}
		if k.normalMap != 0 {
			solid.NormalMap = src.Pictures.Get(k.normalMap)
		}
	} else {
		solid.Material = *p.Material
		solid.ExactColor = p.Material.Unlit
	}
	if key.faded && key.model.Convex {
		solid.Material.Alpha = model3d.Blend
	} else {
		solid.Faded = key.faded
	}
	return solid
}

// material is white, since each instance carries its own colour, metallic and roughness.
func (k *materialKey) material() model3d.Material {
	m := model3d.Material{
		Color:       geom.V4(1, 1, 1, 1),
		Metallic:    1,
		Roughness:   1,
		NormalScale: 1,
		Cutoff:      0.5,
		Emissive:    frame.Linear(k.emissive).Scale(k.emissive.A),
		Alpha:       model3d.AlphaMode(k.alpha),
		DoubleSided: k.doubleSided,
		Unlit:       k.unlit,
	}
	m.Textures[model3d.ColorTexture] = model3d.Texture{
		Transform: geom.AffineTRS(geom.Vec2{}, 0, k.tiling),
		Sampler:   model3d.Sampler{NearestMag: k.sharp, NearestMin: k.sharp, NoMips: k.sharp},
	}
	m.Textures[model3d.NormalTexture] = m.Textures[model3d.ColorTexture]
	return m
}
