package gltf

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (r *reader) readImages() {
	for i, j := range r.Images {
		where := place("images", i)
		image := &model3d.Image{Name: r.name + "#" + where}
		if j.View != nil {
			image.Data, _, _ = r.view(where, *j.View, 0)
		} else {
			image.Name, image.Data, _ = r.fetch(where, j.URI)
		}
		r.model.Images = append(r.model.Images, image)
	}
}

func (r *reader) readMaterials() {
	for i := range r.Materials {
		j := &r.Materials[i]
		m := factors(j)
		for slot, ref := range j.textures() {
			if *ref != nil {
				m.Textures[slot] = r.texture(place("materials", i), *ref)
			}
		}
		if m.Unlit { // all else in it is a stand-in for viewers that lack the extension
			plain := model3d.NewMaterial(m.Color, 0, 1)
			copy(m.Textures[model3d.ColorTexture+1:], plain.Textures[:])
			m.Emissive = geom.Vec3{}
			m.Transmission = 0
		}
		r.model.Materials = append(r.model.Materials, m)
	}
}

var (
	white3 = [3]float32{1, 1, 1}
	white4 = [4]float32{1, 1, 1, 1}
)

// factors reads all of a material but its textures.
func factors(j *materialJSON) *model3d.Material {
	x := &j.Extensions
	m := model3d.NewMaterial(vec4(valueOr(j.PBR.Color, white4)), valueOr(j.PBR.Metallic, 1),
		valueOr(j.PBR.Roughness, 1))
	m.Name = j.Name
	m.DoubleSided = j.DoubleSided
	m.Unlit = x.Unlit != nil
	m.Emissive = vec3(j.Emissive).Scale(valueOr(x.Emissive.Strength, 1))
	m.Alpha = model3d.AlphaMode(max(slices.Index(alphaModes, j.AlphaMode), 0))
	m.Cutoff = valueOr(j.Cutoff, m.Cutoff)
	m.NormalScale = valueOr(valueOr(j.NormalTexture, textureRefJSON{}).Scale, 1)
	m.Occlusion = valueOr(valueOr(j.OcclusionTexture, textureRefJSON{}).Strength, 1)
	m.Transmission = geom.Clamp(x.Transmission.Factor, 0, 1)
	m.Absorption = absorption(x)
	m.Specular = reflectance(x)
	if x.Glossy != nil {
		m.Glossy = true
		m.Color = vec4(valueOr(x.Glossy.Diffuse, white4))
		m.Specular = new(vec3(valueOr(x.Glossy.Specular, white3)))
		m.Metallic = 0
		m.Roughness = 1 - valueOr(x.Glossy.Glossiness, 1)
	}
	return m
}

// reflectance is what the part that is not metal reflects head on, or nil if the file leaves that as usual.
func reflectance(x *materialExtensionsJSON) *geom.Vec3 {
	if x.Refraction.Index == nil && x.Specular.Factor == nil && x.Specular.Color == nil {
		return nil
	}
	index := max(valueOr(x.Refraction.Index, 1.5), 0)
	ratio := (index - 1) / (index + 1)
	tinted := vec3(valueOr(x.Specular.Color, white3)).Scale(ratio * ratio).Min(geom.V3(1, 1, 1))
	return new(tinted.Scale(valueOr(x.Specular.Factor, 1)))
}

// absorption is the share of each colour that is lost on the way through a volume's thickness, by Beer's law.
func absorption(x *materialExtensionsJSON) geom.Vec3 {
	v := &x.Volume
	if v.Thickness <= 0 || v.Distance <= 0 {
		return geom.Vec3{}
	}
	lost := valueOr(v.Color, white3)
	for i, kept := range lost {
		lost[i] = 1 - geom.Pow(geom.Clamp(kept, 0, 1), v.Thickness/v.Distance)
	}
	return vec3(lost)
}

func (r *reader) texture(where string, ref *textureRefJSON) model3d.Texture {
	if !r.has(where, "textures", ref.Index, len(r.Textures)) {
		return model3d.Texture{}
	}
	x := ref.Extensions.Transform
	scale := valueOr(x.Scale, [2]float32{1, 1})
	t := model3d.Texture{
		UVSet: valueOr(x.TexCoord, ref.TexCoord),
		// The extension turns anticlockwise as seen in the image, whose V runs down.
		Transform: geom.AffineTRS(geom.V2(x.Offset[0], x.Offset[1]), -x.Rotation, geom.V2(scale[0], scale[1])),
	}
	if t.UVSet < 0 || t.UVSet >= model3d.MaxUVSets {
		r.fail("gltf-limit", "%s uses TEXCOORD_%d; there can be %d sets", where, t.UVSet, model3d.MaxUVSets)
	}

	j := r.Textures[ref.Index]
	where = place("textures", ref.Index)
	from := cmp.Or(j.Extensions.WebP.Source, j.Source)
	if image := r.optional(where, "images", from, len(r.Images)); image >= 0 {
		t.Image = r.model.Images[image]
	}
	if sampler := r.optional(where, "samplers", j.Sampler, len(r.Samplers)); sampler >= 0 {
		t.Sampler = decodeSampler(r.Samplers[sampler])
	}
	return t
}

func decodeSampler(j samplerJSON) model3d.Sampler {
	wrap := func(mode int) model3d.Wrap { return model3d.Wrap(max(slices.Index(wrapModes, mode), 0)) }
	s := model3d.Sampler{NearestMag: j.Mag == filterNearest, WrapU: wrap(j.WrapS), WrapV: wrap(j.WrapT)}
	if j.Min >= filterMipmaps {
		s.NearestMin = j.Min&linearWithinLevel == 0
		s.NearestMip = j.Min&linearBetweenLevels == 0
	} else if j.Min != 0 {
		s.NearestMin = j.Min == filterNearest
		s.NoMips = true
	}
	return s
}
