// Package gltf reads and writes glTF 2.0 files.
package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// reader turns a document into a model. It notes faults and carries on, so that
// they come together; whatever was at fault reads as absent.
type reader struct {
	*source
	model *model3d.Model
}

// Load reads a .gltf or .glb file, with the files that it names.
func Load(fsys fs.FS, name string) (*model3d.Model, error) {
	text, err := asset.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	r := &reader{source: newSource(fsys, name), model: &model3d.Model{}}
	var embedded []byte
	if bytes.HasPrefix(text, []byte(glbMagic)) {
		text, embedded = splitGLB(r.checker, text)
	}
	if r.failed() {
		return nil, r.err()
	}
	if err := decodeDocument(name, text, r.document); err != nil {
		return nil, err
	}

	// Each stage relies on those before it having found no fault.
	for _, stage := range []func(){
		r.checkHeader,
		func() { r.readBuffers(embedded) },
		r.readParts,
		nodeReader{r}.read,
		r.readClips,
		nodeReader{r}.expandInstances,
	} {
		stage()
		if r.failed() {
			return nil, r.err()
		}
	}
	model3d.Prepare(r.model)
	return r.model, nil
}

// decodeDocument also takes an index or a count that is written 1.0 or 1e3, as glTF allows and encoding/json does not.
func decodeDocument(name string, text []byte, into *document) error {
	err := asset.DecodeJSON(name, text, into)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok || !strings.HasPrefix(wrong.Value, "number ") {
		return err
	}
	// Written afresh, each number has its shortest form.
	var values any
	if err := asset.DecodeJSON(name, text, &values); err != nil {
		return err
	}
	text, _ = json.Marshal(values) // they came from JSON
	*into = document{}
	if err := json.Unmarshal(text, into); err != nil {
		return fault.New("asset-bad-json", "%w", err).At(name, 0).Fix("export the file again")
	}
	return nil
}

func (r *reader) checkHeader() {
	if v := r.Asset; !strings.HasPrefix(v.Version, "2.") || v.MinVersion > "2.0" {
		r.report(fault.New("gltf-version", "asset.version is %q", max(v.Version, v.MinVersion)).
			At(r.name, 0).Fix("export it as glTF 2.0"))
	}
	for _, name := range r.ExtensionsRequired {
		if !slices.Contains(extensions, name) {
			r.report(fault.New("gltf-extension", "the model requires %s", name).At(r.name, 0).
				Fix("export it without that extension; those supported are %s", strings.Join(extensions, ", ")))
		}
	}
	r.withinNodeLimit(len(r.Nodes))
}

// readParts reads all that a node can carry.
func (r *reader) readParts() {
	r.readImages()
	r.readMaterials()
	r.readMeshes()
	r.readSkins()
	r.readCameras()
	r.readLights()
}

func vec3(v [3]float32) geom.Vec3 { return geom.V3(v[0], v[1], v[2]) }
func vec4(v [4]float32) geom.Vec4 { return geom.V4(v[0], v[1], v[2], v[3]) }
func quat(v [4]float32) geom.Quat { return geom.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]}.Normalize() }
