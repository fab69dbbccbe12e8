package manifest

import (
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// origin returns the last layer that has a key.
func (m *Manifest) origin(key ...string) (layer, bool) {
	for _, l := range slices.Backward(m.layers) {
		if _, ok := l.file.Place(slices.Concat(l.prefix, key)...); ok {
			return l, true
		}
	}
	return layer{}, false
}

// Locate places a fault where the user wrote a key, or else the table round it.
func (m *Manifest) Locate(e *fault.Error, key ...string) *fault.Error {
	for n := len(key); n >= 2; n-- {
		switch l, _ := m.origin(key[:n]...); {
		case l.flag != nil:
			return e.At(l.file.Name, 0)
		case l.user:
			return l.file.Locate(e, slices.Concat(l.prefix, key[:n])...)
		}
	}
	return e.At(m.Path, 0)
}

// Blame names a slot in the faults that have no place of their own, and places them at one of its keys.
func (m *Manifest) Blame(err error, s *Slot, key string) error {
	var all []error
	for _, e := range fault.List(err) {
		if e.File == "" {
			e.Message = "plugin " + s.Name + ": " + e.Message
			e = m.Locate(e, "plugins", s.Name, key)
		}
		all = append(all, e)
	}
	return errors.Join(all...)
}

// Chosen reports whether the user, rather than the engine, set a key.
func (m *Manifest) Chosen(key ...string) bool {
	l, _ := m.origin(key...)
	return l.user
}
