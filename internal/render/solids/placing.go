package solids

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/assembly"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/lights3d"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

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
func (p *placing) start(rs *source.Rows, row int) {
	p.entity = rs.Entities[row]
	p.layers = 1
	if rs.Masks != nil {
		p.layers = max(rs.Masks[row].Mask, 1)
	}
	if rs.Now == nil {
		p.place = rs.Place(p.entity)
		return
	}
	t := rs.Now[row]
	if rs.Previous != nil {
		if before := rs.Before(row); before != nil && *before != t {
			t = source.Tween(before, &t, rs.Alpha)
		}
	}
	p.place = t.Matrix()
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

// applyMaterial gives a placing and its key a colour, and a material if there is one.
func (g *gatherer) applyMaterial(p *placing, key *surfaceKey, color geom.Color, m *scene.Material) {
	p.metallic, p.roughness = 1, 1
	if m != nil {
		color = color.Mul(m.Color)
		p.metallic = m.Metallic
		p.roughness = m.Roughness
		key.materialKey = materialKeyOf(m)
	}
	p.color = linearColor(color)
	key.faded = color.A < 1
	key.effect = g.src.Effects.Of(p.entity)
}

// cell returns a row of a column that a table may lack.
func cell[T any](column []T, row int) *T {
	if column == nil {
		return nil
	}
	return &column[row]
}

func (g *gatherer) gatherModels() {
	src := g.src
	v := g.src.View
	t := g.table
	models := world.Column(world.Reader[scene.Model](v), t)
	if models == nil {
		return
	}
	rs := src.Rows(t)
	materials := world.Column(world.Reader[scene.Material](v), t)
	details := world.Column(world.Reader[scene.Detail](v), t)
	animators := world.Column(world.Reader[scene.Animator](v), t)
	poses := world.Column(world.Reader[scene.Pose](v), t)
	eye := src.Frame.Main.Eye.Position()
	var p placing
	for row := g.first; row < g.end; row++ {
		m := &models[row]
		if m.Hidden {
			continue
		}
		p.start(&rs, row)
		id := m.Asset
		if details != nil {
			id = modelAt(&details[row], eye.Dist(p.place.Translation()), id)
		}
		key := surfaceKey{model: g.all.current[id]}
		if key.model == nil {
			continue
		}
		p.casts = !m.NoShadow
		g.applyMaterial(&p, &key, m.Color, cell(materials, row))
		g.addModel(&key, &p, g.poseOf(p.entity, key.model, cell(poses, row), cell(animators, row)))
	}
}

// poseOf returns an entity's pose, or nil if its model is rigid and at rest.
func (g *gatherer) poseOf(
	e world.Entity, a *assembly.Assembly, own *scene.Pose, animator *scene.Animator,
) *model3d.Pose {
	switch {
	case own != nil:
		g.posePosed(e, a.Model, own)
	case animator != nil:
		g.poseAnimated(e, a.Model, *animator)
	case a.Bends:
		a.Rest(&g.pose)
	default:
		return nil
	}
	return &g.pose
}

var plainMaterial = scene.Material{Color: geom.White(), Roughness: 0.6}

func (g *gatherer) gatherMeshes() {
	src := g.src
	meshes := world.Column(world.Reader[scene.Mesh](src.View), g.table)
	if meshes == nil {
		return
	}
	rs := src.Rows(g.table)
	materials := world.Column(world.Reader[scene.Material](src.View), g.table)
	var p placing
	for row := g.first; row < g.end; row++ {
		if m := &meshes[row]; !m.Hidden {
			p.start(&rs, row)
			key := surfaceKey{model: g.formOf(m, &p.place)}
			p.casts = !m.NoShadow
			g.applyMaterial(&p, &key, geom.White(), cmp.Or(cell(materials, row), &plainMaterial))
			g.addModel(&key, &p, nil)
		}
	}
}

// addModel places each part of a model, and its lights.
func (g *gatherer) addModel(key *surfaceKey, at *placing, pose *model3d.Pose) {
	a := key.model
	if len(g.placed)+len(a.Parts) > maxSolids {
		g.full = true
		return
	}
	matrices := a.RestMatrices
	if pose != nil {
		g.matrices = a.Matrices(g.matrices, pose)
		matrices = g.matrices
	}
	set := g.solidCache.get(key)
	skin := -1
	firstJoint := 0
	for i := range a.Parts {
		p := &a.Parts[i]
		m := &at.place
		bounds := p.Bounds
		var moved geom.Mat4
		if p.Skin >= 0 {
			if p.Skin != skin {
				skin = p.Skin
				firstJoint = len(g.joints)
				g.joints = a.Joints(g.joints, skin, matrices)
			}
			bounds = p.SkinnedBounds(g.joints[firstJoint:])
		} else if pose != nil || !p.AtOrigin {
			moved = at.place.Mul(matrices[p.Node])
			m = &moved
		}
		slot := 2 * p.Shape
		mirrored := m.Det3() < 0
		if p.Skin >= 0 && g.joints[firstJoint].Det3() < 0 { // the whole skeleton is mirrored
			mirrored = !mirrored
		}
		if mirrored {
			slot++
		}
		if set[slot] == nil {
			set[slot] = g.all.solid(key, p, mirrored)
		}
		casts := at.casts && !set[slot].Blended() && p.Topology == model3d.Triangles
		g.placed = append(g.placed, placed{set[slot], at.entity, at.layers, casts})
		g.balls = append(g.balls, ballOf(m, &bounds))
		g.instances = append(g.instances, frame.Instance{
			Rows: [3]geom.Vec4{
				{X: m[0], Y: m[4], Z: m[8], W: m[12]},
				{X: m[1], Y: m[5], Z: m[9], W: m[13]},
				{X: m[2], Y: m[6], Z: m[10], W: m[14]},
			},
			Color: at.color, Metallic: at.metallic, Roughness: at.roughness,
			FirstJoint: float32(firstJoint), FirstWeight: float32(len(g.weights)),
		})
		if len(p.Targets) > 0 {
			g.weights = append(g.weights, a.Weights(pose, p.Node)...)
		}
	}
	for _, node := range a.LightNodes {
		light := lights3d.OfModel(&a.Lights[a.Nodes[node].Light], a.LightUnit)
		g.lights = lights3d.Append(g.lights, light, at.place.Mul(matrices[node]), at.layers)
	}
}

// ballOf is a sphere round a box once m has moved it.
func ballOf(m *geom.Mat4, box *model3d.Box) geom.Vec4 {
	half := box.Size().Scale(0.5)
	x := geom.V3(m[0], m[1], m[2]).Scale(half.X)
	y := geom.V3(m[4], m[5], m[6]).Scale(half.Y)
	z := geom.V3(m[8], m[9], m[10]).Scale(half.Z)
	shear := geom.Abs(x.Dot(y)) + geom.Abs(y.Dot(z)) + geom.Abs(z.Dot(x))
	c := box.Center()
	return geom.V4(m[0]*c.X+m[4]*c.Y+m[8]*c.Z+m[12], m[1]*c.X+m[5]*c.Y+m[9]*c.Z+m[13],
		m[2]*c.X+m[6]*c.Y+m[10]*c.Z+m[14],
		geom.Sqrt(x.LenSq()+y.LenSq()+z.LenSq()+2*shear))
}

// modelAt is the model to draw at a distance.
func modelAt(d *scene.Detail, distance float32, nearest asset.Model) asset.Model {
	for _, level := range d.Levels {
		if level.Distance > 0 && distance >= level.Distance {
			nearest = level.Asset
		}
	}
	return nearest
}
