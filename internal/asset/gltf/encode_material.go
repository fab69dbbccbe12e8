package gltf

import (
	"bytes"
	"cmp"
	"image/png"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (w *writer) uses(extension string) {
	if !slices.Contains(w.ExtensionsUsed, extension) {
		push(&w.ExtensionsUsed, extension)
	}
}

func (w *writer) material(m *model3d.Material) materialJSON {
	j := materialJSON{
		Name:        m.Name,
		AlphaMode:   alphaModes[m.Alpha],
		DoubleSided: m.DoubleSided,
		Emissive:    array3(m.Emissive),
	}
	j.PBR.Color = &[4]float32{m.Color.X, m.Color.Y, m.Color.Z, m.Color.W}
	j.PBR.Metallic = &m.Metallic
	j.PBR.Roughness = &m.Roughness
	if m.Alpha == model3d.Mask {
		j.Cutoff = &m.Cutoff
	}
	w.materialExtensions(&j, m)
	for slot, ref := range j.textures() {
		if t := m.Textures[slot]; t.Image != nil {
			*ref = w.texture(t)
		}
	}
	if j.NormalTexture != nil {
		j.NormalTexture.Scale = &m.NormalScale
	}
	if j.OcclusionTexture != nil {
		j.OcclusionTexture.Strength = &m.Occlusion
	}
	return j
}

func (w *writer) materialExtensions(j *materialJSON, m *model3d.Material) {
	x := &j.Extensions
	if m.Unlit {
		w.uses("KHR_materials_unlit")
		x.Unlit = &struct{}{}
	}
	if strength := slices.Max(j.Emissive[:]); strength > 1 {
		w.uses("KHR_materials_emissive_strength")
		j.Emissive = array3(m.Emissive.Scale(1 / strength))
		x.Emissive.Strength = &strength
	}
	if m.Transmission > 0 {
		w.uses("KHR_materials_transmission")
		x.Transmission.Factor = m.Transmission
	}
	if m.Absorption != (geom.Vec3{}) {
		w.uses("KHR_materials_volume")
		x.Volume.Thickness = 1
		x.Volume.Distance = 1
		x.Volume.Color = new(array3(geom.V3(1, 1, 1).Sub(m.Absorption)))
	}
	switch {
	case m.Glossy:
		w.uses("KHR_materials_pbrSpecularGlossiness")
		x.Glossy = &specularGlossinessJSON{
			Diffuse:    j.PBR.Color,
			Specular:   new(array3(m.Reflectance())),
			Glossiness: new(1 - m.Roughness),
		}
	case m.Specular != nil:
		w.uses("KHR_materials_specular")
		x.Specular.Color = new(array3(m.Specular.Scale(1 / model3d.UsualReflectance)))
	}
}

func (w *writer) texture(t model3d.Texture) *textureRefJSON {
	if _, written := w.images[t.Image]; !written {
		data, mimeType, err := imageFile(t.Image)
		w.err = cmp.Or(w.err, err)
		w.images[t.Image] = *push(&w.Images, imageJSON{View: w.view(data), MimeType: mimeType})
	}
	texture := textureJSON{Sampler: push(&w.Samplers, encodeSampler(t.Sampler)), Source: new(w.images[t.Image])}
	ref := &textureRefJSON{Index: *push(&w.Textures, texture), TexCoord: t.UVSet}
	if a := t.Transform; a != (geom.Affine{}) && a != geom.AffineIdentity() {
		w.uses("KHR_texture_transform")
		x := &ref.Extensions.Transform
		x.Offset = [2]float32{a.Origin.X, a.Origin.Y}
		x.Rotation = -a.X.Angle()
		x.Scale = &[2]float32{a.X.Len(), a.Det() / a.X.Len()}
	}
	return ref
}

// imageFile is an image's own bytes if core glTF allows their format, and otherwise a PNG of its pixels.
func imageFile(i *model3d.Image) (data []byte, mimeType string, err error) {
	switch {
	case bytes.HasPrefix(i.Data, []byte("\x89PNG")):
		return i.Data, "image/png", nil
	case bytes.HasPrefix(i.Data, []byte("\xff\xd8")):
		return i.Data, "image/jpeg", nil
	}
	pixels, err := i.Pixels()
	if err != nil {
		return nil, "", err
	}
	var file bytes.Buffer
	err = png.Encode(&file, pixels)
	return file.Bytes(), "image/png", err
}

func encodeSampler(s model3d.Sampler) samplerJSON {
	j := samplerJSON{Mag: filterNearest, Min: filterMipmaps, WrapS: wrapModes[s.WrapU], WrapT: wrapModes[s.WrapV]}
	if s.NoMips {
		j.Min = filterNearest
	} else if !s.NearestMip {
		j.Min += linearBetweenLevels
	}
	if !s.NearestMin {
		j.Min += linearWithinLevel
	}
	if !s.NearestMag {
		j.Mag += linearWithinLevel
	}
	return j
}
