package gltf

import (
	"encoding/base64"
	"io/fs"
	"net/url"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/meshopt"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// source is a document with its buffers, from which it reads views and accessors.
type source struct {
	*document
	*checker
	fsys fs.FS

	files        map[string][]byte
	buffers      [][]byte
	decompressed map[int][]byte    // by view
	decoded      map[int][]float32 // by accessor
}

func newSource(fsys fs.FS, name string) *source {
	return &source{
		document:     &document{},
		checker:      &checker{name: name},
		fsys:         fsys,
		files:        map[string][]byte{},
		decompressed: map[int][]byte{},
		decoded:      map[int][]float32{},
	}
}

// readBuffers reads the buffers that views need. The uncompressed twin of a compressed one need not exist.
func (s *source) readBuffers(embedded []byte) {
	needed := map[int]bool{}
	for _, view := range s.BufferViews {
		if packed := view.meshopt(); packed != nil {
			needed[packed.Buffer] = true
		} else {
			needed[view.Buffer] = true
		}
	}
	s.buffers = make([][]byte, len(s.Buffers))
	for i, buffer := range s.Buffers {
		if !needed[i] {
			continue
		}
		data := embedded
		ok := true
		if buffer.URI != "" {
			_, data, ok = s.fetch(place("buffers", i), buffer.URI)
		}
		if ok && (buffer.Length < 0 || buffer.Length > len(data)) {
			s.fail("gltf-truncated", "buffers[%d] should have %d bytes, but has %d", i, buffer.Length, len(data))
		}
		s.buffers[i] = data
	}
}

// fetch returns the bytes that a URI holds or names, and what to call them.
func (s *source) fetch(where, uri string) (name string, data []byte, ok bool) {
	name = s.name + "#" + where
	if rest, inline := strings.CutPrefix(uri, "data:"); inline {
		_, encoded, _ := strings.Cut(rest, ",")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if err != nil {
			s.fail("gltf-bad-uri", "%s is not base64: %v", where, err)
		}
		return name, data, err == nil
	}
	if unescaped, err := url.PathUnescape(uri); err == nil { // exporters also write a bare %
		uri = unescaped
	}
	if strings.Contains(uri, "://") {
		s.report(fault.New("asset-outside", "%s is %q, which is outside the assets folder", where, uri).
			At(s.name, 0).Fix("put the file beside the model"))
		return name, nil, false
	}
	name, err := asset.Resolve(s.name, uri)
	if err == nil && s.files[name] == nil {
		s.files[name], err = asset.Read(s.fsys, name)
	}
	if err != nil {
		s.report(err)
	}
	return name, s.files[name], err == nil
}

// view returns the bytes of a buffer view from an offset on, and its stride.
func (s *source) view(where string, index, offset int) (data []byte, stride int, ok bool) {
	const maxStride = 252
	if !s.has(where, "bufferViews", index, len(s.BufferViews)) {
		return nil, 0, false
	}
	v := &s.BufferViews[index]
	if packed := v.meshopt(); packed != nil {
		data, ok = s.decompress(index, packed)
	} else {
		data, ok = s.slice(index, v.Buffer, v.Offset, v.Length)
	}
	if !ok {
		return nil, 0, false
	}
	if offset < 0 || offset > len(data) || v.Stride < 0 || v.Stride > maxStride {
		s.fail("gltf-out-of-range", "%s reads outside bufferViews[%d]", where, index)
		return nil, 0, false
	}
	return data[offset:], v.Stride, true
}

// slice returns the part of a buffer that a view names.
func (s *source) slice(view, buffer, offset, length int) ([]byte, bool) {
	if !s.has(place("bufferViews", view), "buffers", buffer, len(s.buffers)) {
		return nil, false
	}
	data := s.buffers[buffer]
	if offset < 0 || length < 0 || offset > len(data) || length > len(data)-offset {
		s.fail("gltf-out-of-range", "bufferViews[%d] lies outside its buffer", view)
		return nil, false
	}
	return data[offset:][:length], true
}

// decompress decodes a meshopt view, once.
func (s *source) decompress(view int, j *meshoptJSON) ([]byte, bool) {
	if data, tried := s.decompressed[view]; tried {
		return data, data != nil
	}
	s.decompressed[view] = nil
	where := place("bufferViews", view)
	packed, ok := s.slice(view, j.Buffer, j.ByteOffset, j.ByteLength)
	if !ok || !s.spend(where, max(j.Count, 0), max(j.ByteStride/4, 1)) {
		return nil, false
	}
	data, err := meshopt.Decode(packed, meshopt.View{
		Count:  j.Count,
		Stride: j.ByteStride,
		Mode:   j.Mode,
		Filter: j.Filter,
	})
	if err != nil {
		s.fail("gltf-compression", "%s cannot be decoded as meshopt: %v", where, err)
	}
	s.decompressed[view] = data
	return data, err == nil
}
