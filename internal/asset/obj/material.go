package obj

import (
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// newMaterial is the light grey that MTL has by default.
func newMaterial(name string) *model3d.Material {
	m := model3d.NewMaterial(geom.V4(0.8, 0.8, 0.8, 1), 0, 0.8)
	m.Name = name
	return m
}

// entry is what an MTL file says of one material, by keyword.
type entry struct {
	name    string
	numbers map[string][]float32
	maps    map[string]textureMap
}

func newEntry(name string) *entry {
	return &entry{name: name, numbers: map[string][]float32{}, maps: map[string]textureMap{}}
}

func (e *entry) read(s statement, l *library) (err error) {
	switch s.keyword {
	case "kd", "ks", "ke", "ns", "d", "tr", "pr", "pm", "illum":
		s.rest = strings.TrimPrefix(s.rest, "-halo")
		if word, _ := cutWord(s.rest); word != "spectral" && word != "xyz" {
			e.numbers[s.keyword], err = s.numbers(1)
		}
	case "map_kd", "map_ke", "map_d", "map_pr", "map_pm", "norm", "bump", "map_bump":
		m, file := parseTextureMap(s.rest)
		if file != "" {
			m.Image = l.image(s, file)
			e.maps[s.keyword] = m
		}
	}
	return err
}

func (e *entry) number(keyword string, otherwise float32) float32 {
	return itemOr(e.numbers[keyword], 0, otherwise)
}

// color reads three numbers, or one for a grey.
func (e *entry) color(keyword string, otherwise float32) geom.Vec3 {
	red := e.number(keyword, otherwise)
	return geom.V3(red, itemOr(e.numbers[keyword], 1, red), itemOr(e.numbers[keyword], 2, red))
}

// material converts the entry as Blender does, so that what Blender exported comes back as it was. So colours are
// linear, and a map stands in place of its number.
func (e *entry) material() *model3d.Material {
	m := newMaterial(e.name)
	opacity := e.number("d", 1-e.number("tr", 0))
	m.Color = e.color("kd", m.Color.X).Vec4(geom.Clamp(opacity, 0, 1))
	m.Emissive = e.color("ke", 0)
	m.Metallic = e.number("pm", 0)
	m.Unlit = e.number("illum", 2) == 0
	if e.numbers["ns"] != nil {
		m.Roughness = 1 - geom.Sqrt(geom.Clamp(e.number("ns", 0)/1000, 0, 1))
	}
	m.Roughness = e.number("pr", m.Roughness)
	if e.numbers["ks"] != nil {
		m.Specular = new(e.color("ks", 0).Scale(2 * model3d.UsualReflectance))
	}
	if opacity < 1 {
		m.Alpha = model3d.Blend
	}
	e.applyMaps(m)
	return m
}

func (e *entry) applyMaps(m *model3d.Material) {
	color, alpha := e.maps["map_kd"], e.maps["map_d"]
	if color.Image != nil {
		m.Color = geom.V4(1, 1, 1, m.Color.W)
		m.Textures[model3d.ColorTexture] = color.Texture
	}
	if alpha.Image != nil {
		if m.Alpha == model3d.Opaque {
			m.Alpha = model3d.Mask // such maps cut out leaves and fences, which must hide each other
		}
		m.Textures[model3d.ColorTexture] = withAlpha(color, alpha)
	}
	if glow := e.maps["map_ke"]; glow.Image != nil {
		m.Emissive = geom.V3(1, 1, 1)
		m.Textures[model3d.EmissiveTexture] = glow.Texture
	}

	rough, metal := e.maps["map_pr"], e.maps["map_pm"]
	if rough.Image != nil {
		m.Roughness = 1
	}
	if metal.Image != nil {
		m.Metallic = 1
	}
	if rough.Image != nil || metal.Image != nil {
		m.Textures[model3d.MetallicRoughnessTexture] = metallicRoughness(metal, rough)
	}
	for _, keyword := range []string{"bump", "map_bump", "norm"} {
		if bump := e.maps[keyword]; bump.Image != nil {
			m.NormalScale = bump.strength
			m.Textures[model3d.NormalTexture] = asNormals(bump)
		}
	}
}
