// Package gltf reads and writes glTF 2.0 files.
package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A .glb file is a header, then chunks: each a length, a tag and its bytes.
const (
	glbMagic  = "glTF"
	glbHeader = 12
	jsonChunk = "JSON"
	dataChunk = "BIN\x00"
)

// Limits on one model. A file past them is refused.
const (
	maxNodes   = 1 << 16
	maxValues  = 1 << 26 // numbers in the accessors that it uses, all together
	maxTargets = 256     // morph targets of a mesh
)

// maxFaults is how many of a file's faults are reported.
const maxFaults = 20

// reader turns a document into a Model. It notes faults and carries on, so that
// they come together; whatever was at fault reads as absent.
type reader struct {
	document
	fsys   fs.FS
	name   string
	faults []error

	model      *model3d.Model
	buffers    [][]byte
	files      map[string][]byte
	geometries map[string]*model3d.Geometry
	floatsOf   map[int][]float32
	order      []int // the nodes that a root reaches, parents first
	values     int   // decoded so far
}

// Load reads a .gltf or .glb file, with the files that it names.
func Load(fsys fs.FS, name string) (*model3d.Model, error) {
	text, err := asset.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	r := &reader{fsys: fsys, name: name, model: &model3d.Model{}, files: map[string][]byte{}, geometries: map[string]*model3d.Geometry{}, floatsOf: map[int][]float32{}}
	var embedded []byte
	if bytes.HasPrefix(text, []byte(glbMagic)) {
		if text, embedded = r.chunks(text); r.faults != nil {
			return nil, r.faults[0]
		}
	}
	if err := asset.DecodeJSON(name, text, &r.document); err != nil {
		return nil, err
	}
	for _, stage := range []func(){
		r.checkHeader,
		func() { r.readBuffers(embedded) },
		func() { r.readMaterials(); r.readMeshes(); r.readSkins(); r.readFixtures() },
		r.readNodes,
		r.readClips,
	} {
		if stage(); r.faults != nil {
			return nil, errors.Join(r.faults...)
		}
	}
	model3d.Prepare(r.model)
	return r.model, nil
}

func (r *reader) report(err error) {
	if len(r.faults) < maxFaults {
		r.faults = append(r.faults, err)
	}
}

func (r *reader) fail(code, format string, args ...any) {
	fix := "export the model again; the Khronos glTF Validator says more"
	if code == "gltf-limit" {
		fix = "simplify the model, or split it into several"
	}
	r.report(fault.New(code, format, args...).At(r.name, 0).Fix("%s", fix))
}

// has checks that an index, which where gives, is in one of the document's lists.
func (r *reader) has(where, list string, index, length int) bool {
	if index < 0 || index >= length {
		r.fail("gltf-bad-index", "%s names %s[%d], but there are %d", where, list, index, length)
		return false
	}
	return true
}

// optional checks an index that may be absent, and returns it or -1.
func (r *reader) optional(where, list string, index *int, length int) int {
	if index == nil || !r.has(where, list, *index, length) {
		return -1
	}
	return *index
}

func place(list string, index int) string { return fmt.Sprintf("%s[%d]", list, index) }

func (r *reader) chunks(file []byte) (text, data []byte) {
	if len(file) < glbHeader || binary.LittleEndian.Uint32(file[4:]) != 2 {
		r.fail("gltf-version", "the GLB container is not version 2")
		return nil, nil
	}
	stated := int(binary.LittleEndian.Uint32(file[8:]))
	if stated < glbHeader || stated > len(file) {
		r.fail("gltf-truncated", "the file has %d bytes, and its header says %d", len(file), stated)
		return nil, nil
	}
	for rest := file[glbHeader:stated]; len(rest) >= 8; {
		length, tag := int(binary.LittleEndian.Uint32(rest)), string(rest[4:8])
		if rest = rest[8:]; length > len(rest) {
			r.fail("gltf-truncated", "chunk %q runs past the end of the file", tag)
			break
		}
		if tag == jsonChunk && text == nil {
			text = bytes.TrimRight(rest[:length], "\x00")
		} else if tag == dataChunk && data == nil {
			data = rest[:length]
		}
		rest = rest[length:]
	}
	return text, data
}

func (r *reader) checkHeader() {
	if v := r.Asset; !strings.HasPrefix(v.Version, "2.") || v.MinVersion > "2.0" {
		r.report(fault.New("gltf-version", "asset.version is %q", max(v.Version, v.MinVersion)).At(r.name, 0).Fix("export it as glTF 2.0"))
	}
	for _, name := range r.ExtensionsRequired {
		if !slices.Contains(extensions, name) {
			r.report(fault.New("gltf-extension", "the model requires %s", name).At(r.name, 0).
				Fix("export it without that extension; those supported are %s", strings.Join(extensions, ", ")))
		}
	}
	if len(r.Nodes) > maxNodes {
		r.fail("gltf-limit", "the model has %d nodes; the limit is %d", len(r.Nodes), maxNodes)
	}
}

func (r *reader) readBuffers(embedded []byte) {
	for i, b := range r.Buffers {
		data, ok := embedded, true
		if b.URI != "" {
			_, data, ok = r.fetch(place("buffers", i), b.URI)
		}
		if ok && (b.Length < 0 || b.Length > len(data)) {
			r.fail("gltf-truncated", "buffers[%d] should have %d bytes, but has %d", i, b.Length, len(data))
		}
		r.buffers = append(r.buffers, data)
	}
}

// fetch returns the bytes that a URI holds or names, and what to call them.
func (r *reader) fetch(where, uri string) (name string, data []byte, ok bool) {
	var err error
	name = r.name + "#" + where
	if rest, inline := strings.CutPrefix(uri, "data:"); inline {
		_, encoded, _ := strings.Cut(rest, ",")
		if data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "=")); err != nil {
			r.fail("gltf-bad-uri", "%s is not base64: %v", where, err)
		}
		return name, data, err == nil
	}
	if unescaped, err := url.PathUnescape(uri); err == nil { // exporters also write a bare %
		uri = unescaped
	}
	if strings.Contains(uri, "://") {
		r.report(fault.New("asset-outside", "%s is %q, which is outside the assets folder", where, uri).At(r.name, 0).Fix("put the file beside the model"))
		return name, nil, false
	}
	if name, err = asset.Resolve(r.name, uri); err == nil && r.files[name] == nil {
		r.files[name], err = asset.Read(r.fsys, name)
	}
	if err != nil {
		r.report(err)
	}
	return name, r.files[name], err == nil
}

// view returns the bytes of a buffer view from an offset on, and its stride.
func (r *reader) view(where string, index, offset int) (data []byte, stride int, ok bool) {
	if !r.has(where, "bufferViews", index, len(r.BufferViews)) {
		return nil, 0, false
	}
	v := r.BufferViews[index]
	if !r.has(place("bufferViews", index), "buffers", v.Buffer, len(r.buffers)) {
		return nil, 0, false
	}
	buffer := r.buffers[v.Buffer]
	if min(v.Offset, v.Stride, offset) < 0 || v.Stride > 252 || offset > v.Length || v.Offset > len(buffer) || v.Length > len(buffer)-v.Offset {
		r.fail("gltf-out-of-range", "%s reads outside bufferViews[%d], or that lies outside its buffer", where, index)
		return nil, 0, false
	}
	return buffer[v.Offset:][offset:v.Length], v.Stride, true
}
