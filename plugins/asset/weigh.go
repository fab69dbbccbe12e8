package asset

import (
	"io/fs"
	"reflect"
)

// sized is a value that knows its own weight, such as one that decodes lazily.
type sized interface{ MemorySize() int }

// weigh is about how many bytes an asset keeps alive.
func weigh(value any) int {
	w := weigher{seen: map[uintptr]bool{}}
	return w.behind(reflect.ValueOf(&value).Elem())
}

// weigher counts each block of memory once.
type weigher struct{ seen map[uintptr]bool }

// behind is the bytes that a value points to.
func (w weigher) behind(v reflect.Value) (bytes int) {
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Interface:
		// A folder is not the asset's own, and may lead to the whole game.
		if v.IsNil() || v.Elem().Type().Implements(reflect.TypeFor[fs.FS]()) {
			return 0
		}
		return w.whole(v.Elem())
	case reflect.Pointer:
		if !w.first(v) {
			return 0
		}
		if own, ok := ownSize(v); ok {
			return own
		}
		return w.whole(v.Elem())
	case reflect.Slice:
		if !w.first(v) {
			return 0
		}
		return v.Len()*int(v.Type().Elem().Size()) + w.behindItems(v)
	case reflect.Array:
		return w.behindItems(v)
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += w.behind(v.Field(i))
		}
	case reflect.Map:
		if !w.first(v) {
			return 0
		}
		for key, item := range v.Seq2() {
			bytes += w.whole(key) + w.whole(item)
		}
	}
	return bytes
}

func (w weigher) whole(v reflect.Value) int { return int(v.Type().Size()) + w.behind(v) }

func (w weigher) behindItems(v reflect.Value) (bytes int) {
	if !mayPoint(v.Type().Elem()) {
		return 0
	}
	for i := range v.Len() {
		bytes += w.behind(v.Index(i))
	}
	return bytes
}

// first reports whether a pointer, slice or map leads to memory that has not been counted.
func (w weigher) first(v reflect.Value) bool {
	if v.IsNil() || w.seen[v.Pointer()] {
		return false
	}
	w.seen[v.Pointer()] = true
	return true
}

func ownSize(v reflect.Value) (bytes int, ok bool) {
	if !v.CanInterface() {
		return 0, false
	}
	own, ok := reflect.TypeAssert[sized](v)
	if !ok {
		return 0, false
	}
	return own.MemorySize(), true
}

func mayPoint(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return mayPoint(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if mayPoint(t.Field(i).Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}
