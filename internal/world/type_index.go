package world

import (
	"reflect"
	"unsafe"
)

// eface is how Go lays out an interface value. Reading it directly lets Spawn take any components
// without moving them to the heap.
type eface struct{ typ, data unsafe.Pointer }

func efaceOf(x *any) *eface { return (*eface)(unsafe.Pointer(x)) }

func typeWord(t reflect.Type) uintptr { return uintptr((*eface)(unsafe.Pointer(&t)).data) }

// typeIndex is an open-addressed map from a Go type to its store, several times faster than a map.
type typeIndex struct {
	words  [4 * maxTypes]uintptr
	stores [4 * maxTypes]*store
	count  int
}

func (x *typeIndex) probe(word uintptr) uintptr {
	i := word >> 5 % uintptr(len(x.words))
	for x.words[i] != word && x.words[i] != 0 {
		i = (i + 1) % uintptr(len(x.words))
	}
	return i
}

func (x *typeIndex) find(word uintptr) *store { return x.stores[x.probe(word)] }

func (x *typeIndex) add(word uintptr, s *store) {
	if x.count < 2*maxTypes {
		i := x.probe(word)
		x.words[i] = word
		x.stores[i] = s
		x.count++
	}
}

// unpack returns the store and the address of a component passed as an interface, and what of it was given.
func (w *World) unpack(component *any) (*store, unsafe.Pointer, given) {
	var g given
	for uintptr(efaceOf(component).typ) == exactType {
		wrapper := (*exact)(efaceOf(component).data)
		component = &wrapper.component
		g = only(wrapper.fields)
	}
	s := w.byGoType.find(uintptr(efaceOf(component).typ))
	if s == nil || !s.component {
		panic(unregistered(reflect.TypeOf(*component)))
	}
	return s, efaceOf(component).data, g
}
