package scene

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// MaxSolids is how many primitives a frame may place; those past it are left out.
const MaxSolids = 1 << 20

// solids is every primitive of the world in its place, whoever sees it.
type solids struct {
	placed    []placed // entity by entity
	instances []Instance
	balls     []geom.Vec4 // round each: the centre, and the radius

	pool    []*Solid // the first used of which are this frame's
	used    int
	kits    map[kitKey][]*Solid
	slots   []*Solid // the kits' memory
	lastKey kitKey
	lastKit []*Solid

	models  map[asset.Model]*assembly
	checked map[asset.Model]bool // for a new version, in this frame
	forms   map[formKey]*assembly
	chosen  []int32
	byDepth []deepSolid
}

type placed struct {
	solid  *Solid
	entity world.Entity
	layers uint32
	casts  bool
}

func (s *solids) reset() {
	if s.kits == nil {
		s.kits, s.forms = map[kitKey][]*Solid{}, map[formKey]*assembly{}
		s.models, s.checked = map[asset.Model]*assembly{}, map[asset.Model]bool{}
	}
	clear(s.kits)
	clear(s.checked)
	s.placed, s.instances, s.balls, s.slots = s.placed[:0], s.instances[:0], s.balls[:0], s.slots[:0]
	s.used, s.lastKey = 0, kitKey{}
}

// placing is what one entity gives to all its parts.
type placing struct {
	entity              world.Entity
	place               geom.Mat4
	layers              uint32
	casts               bool
	color               geom.Vec4
	metallic, roughness float32
}

// start fills in a row's entity, place and layers.
func (p *placing) start(rs *rows, row int) {
	p.entity, p.layers = rs.entities[row], 1
	if rs.masks != nil {
		p.layers = max(rs.masks[row].Mask, 1)
	}
	if rs.now == nil {
		p.place = rs.place(p.entity)
		return
	}
	t := rs.now[row]
	if rs.previous != nil {
		if before := rs.before(row); before != nil && *before != t {
			t = t.since(before, rs.alpha)
		}
	}
	p.place = t.Matrix()
}

func (b *Builder) layersOf(e world.Entity) uint32 {
	if l := b.layers.Get(e); l != nil {
		return max(l.Mask, 1)
	}
	return 1
}

// srgbSteps is linear light at even steps of sRGB: a power for each channel of
// each instance would cost more than all else in a frame.
var srgbSteps = func() (steps [257]float32) {
	for i := range steps {
		steps[i] = geom.Color{R: float32(i) / 255}.Linear().R
	}
	return steps
}()

func linearColor(c geom.Color) geom.Vec4 {
	channel := func(x float32) float32 {
		if !(x >= 0 && x <= 1) {
			return geom.Color{R: x}.Linear().R
		}
		i := int(x * 255)
		return geom.Lerp(srgbSteps[i], srgbSteps[i+1], x*255-float32(i))
	}
	return geom.V4(channel(c.R), channel(c.G), channel(c.B), c.A)
}

// dress gives a placing and its key a colour, and a material if there is one.
func (b *Builder) dress(p *placing, key *kitKey, color geom.Color, m *Material) {
	p.metallic, p.roughness = 1, 1
	if m != nil {
		color, p.metallic, p.roughness, key.finish = color.Mul(m.Color), m.Metallic, m.Roughness, m.finish()
	}
	p.color, key.faded = linearColor(color), color.A < 1
	if len(b.effectOf) > 0 {
		key.effect = b.effectOf[p.entity]
	}
}

// cell returns a row of a column that a table may lack.
func cell[T any](column []T, row int) *T {
	if column == nil {
		return nil
	}
	return &column[row]
}

func (b *Builder) gatherModels() {
	v, eye := b.view, b.frame.Main.Eye.Position()
	var p placing
	for _, t := range v.Tables() {
		models := world.Reader[Model](v).Column(t)
		if len(models) == 0 {
			continue
		}
		rs, materials, details := b.rows(t), world.Reader[Material](v).Column(t), world.Reader[Detail](v).Column(t)
		animators, poses := world.Reader[Animator](v).Column(t), world.Reader[Pose](v).Column(t)
		for row := range models {
			m := &models[row]
			if m.Hidden {
				continue
			}
			p.start(&rs, row)
			id := m.Asset
			if details != nil {
				id = details[row].at(eye.Dist(p.place.Translation()), id)
			}
			key := kitKey{model: b.model(id)}
			if key.model == nil {
				continue
			}
			p.casts = !m.NoShadow
			b.dress(&p, &key, m.Color, cell(materials, row))
			b.addModel(&key, &p, b.poseOf(p.entity, key.model, cell(poses, row), cell(animators, row)))
		}
	}
}

// poseOf returns an entity's pose, or nil if its model is rigid and at rest.
func (b *Builder) poseOf(e world.Entity, a *assembly, own *Pose, animator *Animator) *gltf.Pose {
	switch {
	case own != nil:
		b.posePosed(e, a.Model, own)
	case animator != nil:
		b.poseAnimated(e, a.Model, *animator)
	case a.bends:
		a.Rest(&b.poser.pose)
	default:
		return nil
	}
	return &b.poser.pose
}

var plainMaterial = Material{Color: geom.White(), Roughness: 0.6}

func (b *Builder) gatherMeshes() {
	var p placing
	for _, t := range b.view.Tables() {
		meshes := world.Reader[Mesh](b.view).Column(t)
		if len(meshes) == 0 {
			continue
		}
		rs, materials := b.rows(t), world.Reader[Material](b.view).Column(t)
		for row := range meshes {
			m := &meshes[row]
			if m.Hidden {
				continue
			}
			size, stretch := geom.V3(cmp.Or(m.Size.X, 1), cmp.Or(m.Size.Y, 1), cmp.Or(m.Size.Z, 1)), float32(0)
			if m.Form == FormCapsule { // in steps, so that there are few meshes
				stretch = float32(geom.Clamp(geom.RoundInt(8*size.Y/size.X), 8, 256)) / 8
				size.Y /= stretch
			}
			p.start(&rs, row)
			for i := range 3 {
				p.place[i], p.place[4+i], p.place[8+i] = p.place[i]*size.X, p.place[4+i]*size.Y, p.place[8+i]*size.Z
			}
			key := kitKey{model: b.form(m.Form, stretch)}
			p.casts = !m.NoShadow
			b.dress(&p, &key, geom.White(), cmp.Or(cell(materials, row), &plainMaterial))
			b.addModel(&key, &p, nil)
		}
	}
}

// addModel places each part of a model, and its lights.
func (b *Builder) addModel(key *kitKey, at *placing, pose *gltf.Pose) {
	s, f, a := &b.solids, &b.frame, key.model
	if len(s.placed)+len(a.parts) > MaxSolids {
		b.pastLimit("solids", MaxSolids)
		return
	}
	matrices := a.rest
	if pose != nil {
		b.poser.matrices = a.Matrices(b.poser.matrices, pose)
		matrices = b.poser.matrices
	}
	kit, skin, firstJoint := s.kit(key), -1, 0
	for i := range a.parts {
		p := &a.parts[i]
		m, bounds := &at.place, p.Bounds
		var moved geom.Mat4
		if p.skin >= 0 {
			if p.skin != skin {
				skin, firstJoint = p.skin, len(f.Joints)
				f.Joints = a.Joints(f.Joints, skin, matrices)
			}
			bounds = p.SkinnedBounds(f.Joints[firstJoint:])
		} else if pose != nil || !p.atOrigin {
			moved = at.place.Mul(matrices[p.node])
			m = &moved
		}
		slot, mirrored := 2*p.shape, m.Det3() < 0
		if mirrored {
			slot++
		}
		if kit[slot] == nil {
			kit[slot] = b.newSolid(key, p, mirrored)
		}
		s.placed = append(s.placed, placed{kit[slot], at.entity, at.layers, at.casts && kit[slot].Material.Alpha != gltf.Blend})
		s.balls = append(s.balls, ballOf(m, &bounds))
		s.instances = append(s.instances, Instance{
			[3]geom.Vec4{{X: m[0], Y: m[4], Z: m[8], W: m[12]}, {X: m[1], Y: m[5], Z: m[9], W: m[13]}, {X: m[2], Y: m[6], Z: m[10], W: m[14]}},
			at.color, at.metallic, at.roughness, float32(firstJoint), float32(len(f.Weights)),
		})
		if len(p.Targets) > 0 {
			f.Weights = append(f.Weights, a.Weights(pose, p.node)...)
		}
	}
	for _, node := range a.lights {
		b.addLight(fixture(&a.Lights[a.Nodes[node].Light]), at.place.Mul(matrices[node]), at.layers)
	}
}

// ballOf is a sphere round a box once m has moved it.
func ballOf(m *geom.Mat4, box *gltf.Box) geom.Vec4 {
	half := box.Size().Scale(0.5)
	x, y, z := geom.V3(m[0], m[1], m[2]).Scale(half.X), geom.V3(m[4], m[5], m[6]).Scale(half.Y), geom.V3(m[8], m[9], m[10]).Scale(half.Z)
	shear := geom.Abs(x.Dot(y)) + geom.Abs(y.Dot(z)) + geom.Abs(z.Dot(x))
	c := box.Center()
	return geom.V4(m[0]*c.X+m[4]*c.Y+m[8]*c.Z+m[12], m[1]*c.X+m[5]*c.Y+m[9]*c.Z+m[13], m[2]*c.X+m[6]*c.Y+m[10]*c.Z+m[14],
		geom.Sqrt(x.LenSq()+y.LenSq()+z.LenSq()+2*shear))
}
