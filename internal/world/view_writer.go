package world

import (
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// ViewWriter copies some of a world's columns into one buffer, again and again. It skips those that the
// buffer already has, so nothing else may write there.
type ViewWriter struct {
	names   []string
	schema  *Schema
	wanted  typeSet
	encoder encoder

	buffer *byte
	world  *World
	epoch  uint64
	held   []copied
}

// NewViewWriter returns a writer of the components, resources and events with the given names. A name
// that ends in "*" is a prefix. Names and parents are always included.
func NewViewWriter(names []string) *ViewWriter { return &ViewWriter{names: slices.Clone(names)} }

// Write copies the world into buffer, for [OpenView], and returns the length. If the buffer is too small
// it returns the length needed and an error that wraps io.ErrShortBuffer.
func (v *ViewWriter) Write(from Store, buffer []byte) (n int, err error) {
	w := from.world()
	if s := w.stored(); s != v.schema {
		v.choose(s)
	}
	e := &v.encoder
	e.wanted = &v.wanted
	e.old = v.held
	e.current = e.current[:0]
	if v.buffer != unsafe.SliceData(buffer) || v.world != w || v.epoch != w.hdr.epoch {
		e.old = nil
	}
	n = len(e.encode(w, buffer[:0:len(buffer)], imageView))
	v.held, e.current = e.current, v.held
	v.buffer = unsafe.SliceData(buffer)
	v.world = w
	v.epoch = w.hdr.epoch
	if n > len(buffer) {
		v.buffer = nil
		return n, fault.New("view-too-large", "a view needs %d bytes and has %d: %w",
			n, len(buffer), io.ErrShortBuffer).
			Fix("ask for fewer components")
	}
	return n, nil
}

func (v *ViewWriter) choose(s *Schema) {
	v.schema = s
	v.wanted = typeSet{}
	for id, t := range s.Types {
		if id <= parentType || slices.ContainsFunc(v.names, func(name string) bool {
			prefix, wild := strings.CutSuffix(name, "*")
			return name == t.Name || wild && strings.HasPrefix(t.Name, prefix)
		}) {
			v.wanted.add(id)
		}
	}
}
