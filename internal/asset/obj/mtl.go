package obj

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/assetfile"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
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

// locate finds a file that another names. Exporters write the path that it had on the artist's machine, so if
// nothing is there, it is looked for beside the file that names it.
func (l *library) locate(from, written string) (string, error) {
	written = strings.Trim(written, `"`)
	name, err := asset.Resolve(from, written)
	if err == nil && assetfile.Exists(l.fsys, name) {
		return name, nil
	}
	if beside := path.Join(path.Dir(from), path.Base(asset.Clean(written))); assetfile.Exists(l.fsys, beside) {
		return beside, nil
	}
	return name, err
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
