package obj

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	maxMaterials = 1 << 16
	maxWarnings  = 20
)

// library is the materials of all the MTL files that a model names.
type library struct {
	fsys     fs.FS
	opened   map[string]bool
	lost     bool // one of the files is missing, which explains any unknown material
	byName   map[string]*model3d.Material
	imageOf  map[string]*model3d.Image // by path
	all      []*model3d.Material
	images   []*model3d.Image
	warnings []error
}

func newLibrary(fsys fs.FS) *library {
	return &library{
		fsys:    fsys,
		opened:  map[string]bool{},
		byName:  map[string]*model3d.Material{},
		imageOf: map[string]*model3d.Image{},
	}
}

func (l *library) warn(err error) {
	if len(l.warnings) < maxWarnings {
		l.warnings = append(l.warnings, err)
	}
}

// find returns a material, or a plain one if there is none of that name.
func (l *library) find(model, name string, vertexColors bool) *model3d.Material {
	if m := l.byName[name]; m != nil {
		return m
	}
	if name != "" && len(l.opened) > 0 && !l.lost {
		l.warn(fault.New("obj-material", "no MTL file has the material %q", name).
			At(model, 0).Fix("%s", fault.Suggest(name, slices.Sorted(maps.Keys(l.byName)))))
	}
	m := newMaterial(name)
	if vertexColors {
		m.Color = white
	} else {
		l.byName[name] = m
	}
	l.all = append(l.all, m)
	return m
}

// newMaterial is the light grey that MTL has by default.
func newMaterial(name string) *model3d.Material {
	m := model3d.NewMaterial(geom.V4(0.8, 0.8, 0.8, 1), 0, 0.8)
	m.Name = name
	return m
}

// locate finds a file that another names. Exporters write the path that it had on the artist's machine, so if
// nothing is there, it is looked for beside the file that names it.
func (l *library) locate(from, written string) (string, error) {
	written = strings.Trim(written, `"`)
	name, err := asset.Resolve(from, written)
	if err == nil && l.exists(name) {
		return name, nil
	}
	if beside := path.Join(path.Dir(from), path.Base(asset.Clean(written))); l.exists(beside) {
		return beside, nil
	}
	return name, err
}

func (l *library) exists(name string) bool {
	_, err := fs.Stat(l.fsys, name)
	return err == nil
}

// open reads the files of an mtllib statement, which is one name with spaces in it, or several names.
func (l *library) open(s statement) error {
	names := strings.Fields(s.rest)
	if slices.ContainsFunc(names, func(name string) bool { return asset.Ext(name) != ".mtl" }) {
		names = []string{s.rest}
	}
	for _, written := range names {
		if l.opened[written] {
			continue
		}
		l.opened[written] = true
		name, err := l.locate(s.file, written)
		var text []byte
		if err == nil {
			text, err = asset.ReadText(l.fsys, name)
		}
		if err != nil {
			l.lost = true
			l.warn(err)
		} else if err := l.read(name, text); err != nil {
			return err
		}
	}
	return nil
}

func (l *library) read(file string, text []byte) error {
	var entries []*entry
	for s := range statements(file, text) {
		switch {
		case s.keyword == "newmtl" && len(l.all)+len(entries) >= maxMaterials:
			return s.pastLimit("the model has over %d materials", maxMaterials)
		case s.keyword == "newmtl":
			entries = append(entries, newEntry(s.rest))
		case len(entries) > 0:
			if err := entries[len(entries)-1].read(s, l); err != nil {
				return err
			}
		}
	}
	for _, e := range entries {
		m := e.material()
		l.byName[m.Name] = m
		l.all = append(l.all, m)
	}
	return nil
}

// image returns the picture that a statement names, or nil with a warning.
func (l *library) image(s statement, written string) *model3d.Image {
	name, err := l.locate(s.file, written)
	if err == nil && l.imageOf[name] == nil {
		image := &model3d.Image{Name: name}
		image.Data, err = asset.Read(l.fsys, name)
		if err == nil {
			l.imageOf[name] = image
			l.images = append(l.images, image)
		}
	}
	if err != nil {
		l.warn(err)
	}
	return l.imageOf[name]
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
