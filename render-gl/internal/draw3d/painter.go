// Package draw3d draws a frame.Shot's solids, their shadows and the sky, in linear
// light: one instanced draw call for each frame.Draw.
package draw3d

import (
	"cmp"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/render-gl/internal/cache"
	"github.com/ogkernel/ogkernel/render-gl/internal/custom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// Pictures finds what secondary views have drawn. A zero view is nothing yet.
type Pictures interface {
	// Target holds sRGB values.
	Target(asset.Image) device.View
	// Reflection holds linear light, as it was drawn through the matrix.
	Reflection(*frame.View) (device.View, geom.Mat4)
}

// Painter draws solids on one device.
type Painter struct {
	device   device.Device
	pictures Pictures

	meshes    *cache.Cache[*model3d.Geometry, *mesh]
	textures  *cache.Cache[textureKey, cache.Target]
	versions  map[pictureUse]textureKey
	samplers  *cache.Cache[model3d.Sampler, device.Sampler]
	pipelines map[variant]device.Pipeline
	customs   *custom.Pipelines[variant]

	shotLayout, materialLayout device.Layout
	shotGroups, materialGroups *cache.Cache[cache.Bindings, device.BindGroup]
	shots, materials           *device.Ring
	shot                       *shotBlock
	material                   *materialBlock

	instances       device.Stream
	joints, weights device.Table
	jointRows       []geom.Vec4
	white           device.Binding
	prepared        map[*frame.Solid]prepared // in this frame

	shadows  shadows
	outlined bool // the frame's depth is read once it is drawn
	sky      sky
}

// prepared is a solid with all that it needs on the GPU.
type prepared struct {
	*mesh
	variant  variant
	group    device.BindGroup
	toMirror geom.Mat4
}

func textureEntries(block string, samplers ...string) device.LayoutDesc {
	desc := device.LayoutDesc{Label: block, Entries: []device.LayoutEntry{{Name: block, Kind: device.DynamicUniforms}}}
	for _, name := range samplers {
		desc.Entries = append(desc.Entries, device.LayoutEntry{Name: name, Kind: device.SampledTexture})
	}
	return desc
}

// New returns a painter. Its resources last as long as the device, or until frames stop using them.
func New(d device.Device, shaders *custom.Library, pictures Pictures) *Painter {
	p := &Painter{
		device:    d,
		pictures:  pictures,
		versions:  map[pictureUse]textureKey{},
		pipelines: map[variant]device.Pipeline{},
		prepared:  map[*frame.Solid]prepared{},
		shots:     device.NewRing(d, "Shots"),
		materials: device.NewRing(d, "Materials"),
		shot:      new(shotBlock),
		material:  new(materialBlock),
		instances: device.Stream{Label: "Instances", Usage: device.VertexBuffer},
		joints:    device.Table{Label: "Joints", Width: dataWidth},
		weights:   device.Table{Label: "Weights", Width: dataWidth, Format: device.R32F},
	}
	p.meshes = cache.New(p.uploadMesh, p.freeMesh)
	p.textures = cache.New(p.uploadTexture, func(t cache.Target) { d.Destroy(t.Texture) })
	p.samplers = cache.New(p.newSampler, nil) // they are few, and kept
	p.customs = custom.NewPipelines(shaders, "surface", p.compile)
	p.shotLayout, p.shotGroups = cache.Groups(d,
		textureEntries("Shot", "shadowMaps", "skyLight", "jointData", "weightData"))
	p.materialLayout, p.materialGroups = cache.Groups(d, textureEntries("Material",
		"colorMap", "finishMap", "normalMap", "occlusionMap", "emissiveMap", "transmissionMap", "morphData"))
	white := p.uploadTexture(textureKey{
		pixels: &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Rect: image.Rect(0, 0, 1, 1)},
	})
	p.white = device.Binding{View: white.View, Sampler: d.CreateSampler(device.SamplerDesc{})}
	p.shadows.open(d)
	p.sky.open(d)
	return p
}

// BeginFrame uploads what all of a frame's shots share.
func (p *Painter) BeginFrame(f *frame.Frame) error {
	p.meshes.NextFrame()
	p.textures.NextFrame()
	p.shotGroups.NextFrame()
	p.materialGroups.NextFrame()
	p.sky.groups.NextFrame()
	if !f.Lit {
		return nil
	}
	p.jointRows = p.jointRows[:0]
	for i := range f.Joints {
		p.jointRows = append(p.jointRows, f.Joints[i].Row(0), f.Joints[i].Row(1), f.Joints[i].Row(2))
	}
	p.joints.Write(p.device, device.Bytes(p.jointRows))
	p.weights.Write(p.device, device.Bytes(f.Weights))
	p.outlined = f.Look != nil && f.Look.Outline > 0
	err := p.updateSky(f)
	p.shot.setEnvironment(f, &p.sky)
	p.shadows.size = int(f.Environment.ShadowSize)
	p.sky.hidden = f.Environment.HideSky
	return err
}

// Prepare uploads what a shot needs, and draws its shadow maps. Call it between passes, just before Draw.
func (p *Painter) Prepare(shot *frame.Shot) error {
	clear(p.prepared)
	p.prepareDraws(shot.Opaque.Draws)
	p.prepareDraws(shot.Blended.Draws)
	for i := range shot.Shadows {
		p.prepareDraws(shot.Shadows[i].Draws)
	}
	p.shot.setShot(shot)
	return p.drawShadows(shot)
}

func (p *Painter) prepareDraws(draws []frame.Draw) {
	for _, draw := range draws {
		if _, done := p.prepared[draw.Solid]; !done {
			p.prepared[draw.Solid] = p.prepare(draw.Solid)
		}
	}
}

func (p *Painter) prepare(s *frame.Solid) prepared {
	g := s.Geometry
	m := &s.Material
	ready := prepared{mesh: p.meshes.Get(g), variant: variantOf(s)}
	v := &ready.variant
	var bindings cache.Bindings
	for i := range bindings {
		bindings[i] = p.white
	}
	bindings[0] = p.materials.Binding(len(device.BytesOf(p.material)))
	for slot := range model3d.TextureSlots {
		if binding, ok := p.texture(s, slot); ok {
			bindings[1+slot] = binding
			v.uvSets[slot] = uint8(1 + m.Textures[slot].UVSet)
		}
	}
	v.tangents = g.Tangents != nil && v.normals && v.uvSets[model3d.NormalTexture] > 0
	if s.Reflects != nil {
		var view device.View
		view, ready.toMirror = p.pictures.Reflection(s.Reflects)
		if view != 0 {
			bindings[1+model3d.ColorTexture] = device.Binding{View: view, Sampler: p.samplers.Get(clamped)}
			v.mirror = true
		}
	}
	if v.morphed {
		bindings[1+model3d.TextureSlots].View = ready.morphs.View
	}
	ready.group = p.materialGroups.Get(bindings)
	return ready
}

// Draw draws the shot that was last prepared into the open pass, which has a depth buffer.
// The alpha that it leaves is how much of each pixel is covered.
func (p *Painter) Draw(shot *frame.Shot) error {
	shadowed := len(shot.Shadows) > 0
	lit := func(v variant, draw *frame.Draw) (variant, bool) {
		v.pass = pass(draw.Pass)
		v.shadows = shadowed && !v.unlit && v.pass == colorPass
		return v, true
	}
	p.bindShot(shadowed)
	if err := p.draw(&shot.Opaque, lit); err != nil {
		return err
	}
	if !p.sky.hidden {
		p.drawSky(p.sky.backdrop)
		p.bindShot(shadowed)
	}
	if err := p.draw(&shot.Blended, lit); err != nil {
		return err
	}
	return p.restoreDepth(shot)
}

// ClearColor is what a shot's light begins as. That is nothing, and the camera's background shows wherever it stays
// so; but glass can only tint a background that is already there.
func ClearColor(f *frame.Frame, shot *frame.Shot) [4]float32 {
	if !slices.ContainsFunc(shot.Blended.Draws, func(d frame.Draw) bool { return d.Pass == frame.TintPass }) {
		return [4]float32{}
	}
	const exactColor = 1 + 1.0/64 // the alpha that the tone map leaves alone
	c := frame.Linear(shot.Eye.Background).Scale(geom.Exp2(-f.Environment.Exposure))
	return [4]float32{c.X, c.Y, c.Z, exactColor}
}

// restoreDepth takes faded models out of the depth again, so that they hide no sprite and have no outline.
func (p *Painter) restoreDepth(shot *frame.Shot) error {
	faded := slices.ContainsFunc(shot.Blended.Draws, func(d frame.Draw) bool { return d.Pass == frame.DepthPass })
	if !faded || len(shot.Canvas.Batches) == 0 && !p.outlined {
		return nil
	}
	err := p.draw(&shot.Blended, func(v variant, draw *frame.Draw) (variant, bool) {
		v.pass = wipePass
		return v, draw.Pass == frame.DepthPass
	})
	return cmp.Or(err, p.draw(&shot.Opaque, allIn(depthPass)))
}

// adapter sets up a solid's variant for a draw, or reports that the draw is left out.
type adapter func(variant, *frame.Draw) (_ variant, drawn bool)

// allIn has every solid drawn in one pass.
func allIn(one pass) adapter {
	return func(v variant, _ *frame.Draw) (variant, bool) {
		v.pass = one
		return v, true
	}
}

// bindShot binds the shot block as it stands, and what goes with it.
func (p *Painter) bindShot(withShadows bool) {
	group := p.shotGroups.Get(cache.Bindings{
		p.shots.Binding(len(device.BytesOf(p.shot))), p.shadows.binding(withShadows),
		{View: p.sky.light.View, Sampler: p.sky.sampler},
		{View: p.joints.View, Sampler: p.white.Sampler}, {View: p.weights.View, Sampler: p.white.Sampler},
	})
	p.device.SetBindGroup(0, group, p.shots.Push(device.BytesOf(p.shot)))
}

func (p *Painter) draw(list *frame.DrawList, adapt adapter) error {
	if len(list.Draws) == 0 {
		return nil
	}
	d := p.device
	d.SetVertexBuffer(instanceSlot, p.instances.Upload(d, device.Bytes(list.Instances)), 0)
	for i := range list.Draws {
		draw := &list.Draws[i]
		ready := p.prepared[draw.Solid]
		v, drawn := adapt(ready.variant, draw)
		if !drawn {
			continue
		}
		indices := ready.indices
		// A custom shader may move vertices along their normals, or cut holes by any texture.
		if v.pass.depthOnly() && draw.Effect == nil {
			v = v.forDepth()
			if v.alpha == model3d.Opaque {
				indices = cmp.Or(ready.welded, indices)
			}
		}
		pipeline, err := p.pipeline(v, draw.Effect)
		if err != nil {
			return err
		}
		d.SetPipeline(pipeline)
		p.material.set(draw.Solid)
		p.material.toMirror = ready.toMirror
		d.SetBindGroup(1, ready.group, p.materials.Push(device.BytesOf(p.material)))
		d.SetVertexBuffer(positionSlot, ready.positions, 0)
		d.SetVertexBuffer(surfaceSlot, ready.surfaces, 0)
		if draw.Skinned {
			d.SetVertexBuffer(skinSlot, ready.skins, 0)
		}
		d.SetIndexBuffer(indices, ready.indexFormat, 0)
		d.DrawIndexed(len(draw.Geometry.Indices), draw.Count, 0, 0, draw.First)
	}
	return nil
}
