package gltf

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (r *reader) readMaterials() {
	for i, source := range r.Images {
		where := place("images", i)
		image := &model3d.Image{Name: r.name + "#" + where}
		if source.View != nil {
			image.Data, _, _ = r.view(where, *source.View, 0)
		} else {
			image.Name, image.Data, _ = r.fetch(where, source.URI)
		}
		r.model.Images = append(r.model.Images, image)
	}
	for i := range r.Materials {
		r.model.Materials = append(r.model.Materials, r.material(place("materials", i), &r.Materials[i]))
	}
}

func (r *reader) material(where string, j *materialJSON) *model3d.Material {
	c := or(j.PBR.Color, [4]float32{1, 1, 1, 1})
	m := model3d.NewMaterial(geom.V4(c[0], c[1], c[2], c[3]), or(j.PBR.Metallic, 1), or(j.PBR.Roughness, 1))
	m.Name, m.DoubleSided, m.Unlit = j.Name, j.DoubleSided, j.Extensions.Unlit != nil
	m.Emissive = vec3(j.Emissive).Scale(or(j.Extensions.Emissive.Strength, 1))
	m.Alpha, m.Cutoff = model3d.AlphaMode(max(slices.Index(alphaModes, j.AlphaMode), 0)), or(j.Cutoff, m.Cutoff)
	for slot, ref := range j.textures() {
		if *ref != nil {
			m.Textures[slot] = r.texture(where, *ref)
		}
	}
	m.NormalScale = or(or(j.NormalTexture, textureRefJSON{}).Scale, 1)
	m.Occlusion = or(or(j.OcclusionTexture, textureRefJSON{}).Strength, 1)
	return m
}

func (r *reader) texture(where string, ref *textureRefJSON) model3d.Texture {
	if !r.has(where, "textures", ref.Index, len(r.Textures)) {
		return model3d.Texture{}
	}
	x := ref.Extensions.Transform
	scale := or(x.Scale, [2]float32{1, 1})
	t := model3d.Texture{
		UVSet: or(x.TexCoord, ref.TexCoord),
		// The extension turns anticlockwise as seen in the image, whose V runs down.
		Transform: geom.AffineTRS(geom.V2(x.Offset[0], x.Offset[1]), -x.Rotation, geom.V2(scale[0], scale[1])),
	}
	if t.UVSet < 0 || t.UVSet >= model3d.MaxUVSets {
		r.fail("gltf-limit", "%s uses TEXCOORD_%d; there can be %d sets", where, t.UVSet, model3d.MaxUVSets)
	}
	j, where := r.Textures[ref.Index], place("textures", ref.Index)
	if image := r.optional(where, "images", j.Source, len(r.Images)); image >= 0 {
		t.Image = r.model.Images[image]
	}
	if sampler := r.optional(where, "samplers", j.Sampler, len(r.Samplers)); sampler >= 0 {
		t.Sampler = r.Samplers[sampler].decode()
	}
	return t
}

func (j samplerJSON) decode() model3d.Sampler {
	wrap := func(mode int) model3d.Wrap { return model3d.Wrap(max(slices.Index(wrapModes, mode), 0)) }
	s := model3d.Sampler{NearestMag: j.Mag == filterNearest, WrapU: wrap(j.WrapS), WrapV: wrap(j.WrapT)}
	if j.Min >= filterMipmaps {
		s.NearestMin, s.NearestMip = j.Min&1 == 0, j.Min&2 == 0
	} else if j.Min != 0 {
		s.NearestMin, s.NoMips = j.Min == filterNearest, true
	}
	return s
}

func vec3(v [3]float32) geom.Vec3 { return geom.V3(v[0], v[1], v[2]) }
