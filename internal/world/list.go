package world

import (
	"slices"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// List is a growable sequence in the world, owned by the component, resource or event that holds it.
// The zero value is empty. Spawn, Add and Send copy a value's lists. Plain assignment can move one, but a
// system that leaves two holding the same items fails: copy with dst.Set(w, src.Items(w)...).
type List[T any] struct {
	_ [0]func() T // tells reflection the element's type, and forbids comparing lists
	h list
}

// list is a List without its type. Only len is state.
type list struct {
	_     [0]uint64 // aligns it, so that it has an offset in words too
	len   uint32
	cap   uint32
	words uint32 // offset of the items, in units of 8 bytes
	home  uint32 // offset of the handle that owns them, likewise; see owners
}

func (l *list) offset() uint64 { return uint64(l.words) * 8 }

const listSize = int(unsafe.Sizeof(list{}))

// bytes returns the items, or nil if the handle points outside mem.
func (l *list) bytes(mem []byte, size int) []byte {
	start := l.offset()
	n := uint64(l.len) * uint64(size)
	if start > uint64(len(mem)) || n > uint64(len(mem))-start {
		return nil
	}
	return mem[start : start+n : start+n]
}

// NewList returns a list of the items, for a value that is about to be passed to Spawn, Add or Send.
func NewList[T any](s Store, items ...T) List[T] {
	var l List[T]
	l.Append(s, items...)
	return l
}

// Len returns the number of items.
func (l List[T]) Len() int { return int(l.h.len) }

// Items returns the items in place. The slice is valid until the list grows or the tick ends.
func (l List[T]) Items(s Source) []T {
	var item T
	return view[T](l.h.bytes(s.memory(), int(unsafe.Sizeof(item))))
}

// Resize makes the list n long, adding zero items, and returns the items.
func (l *List[T]) Resize(s Store, n int) []T {
	var item T
	return view[T](s.world().resizeList(&l.h, n, int(unsafe.Sizeof(item))))
}

// Append adds items to the end.
func (l *List[T]) Append(s Store, items ...T) {
	n := l.Len()
	copy(l.Resize(s, n+len(items))[n:], items)
}

// Set replaces the list's items with a copy of those given.
func (l *List[T]) Set(s Store, items ...T) { copy(l.Resize(s, len(items)), items) }

// Delete removes the item at index i, keeping the order of the rest.
func (l *List[T]) Delete(s Store, i int) {
	items := l.Resize(s, l.Len())
	l.h.len = uint32(len(slices.Delete(items, i, i+1)))
}

// Clear empties the list, keeping its memory.
func (l *List[T]) Clear() { l.h.len = 0 }

// resizeList changes a list's length, in the arena that holds the handle, and returns its items.
func (w *World) resizeList(l *list, n, size int) []byte {
	if n < 0 || n > indexMask {
		panic(fault.New("world-count", "a list cannot have %d items", n).Fix("use from 0 to %d", indexMask))
	}
	old := l.bytes(w.mem, size)
	if uint32(n) > l.len {
		w.mustBeAlone() // even within its capacity, which is not state
	}
	switch {
	case w.isStray(l):
		w.mustBeAlone()
		w.relocate(l, old, max(uint32(n), l.len), size)
	case uint32(n) > l.cap:
		w.loans.abandon(extent{l.offset(), uint64(len(old))}, nil)
		w.relocate(l, old, max(uint32(n), 2*l.cap), size)
	}
	l.len = uint32(n)
	items := l.bytes(w.mem, size)
	clear(items[min(len(old), len(items)):])
	return items
}

// relocate gives a list a copy of its items, with room for capacity of them.
func (r *region) relocate(l *list, items []byte, capacity uint32, size int) {
	offset := r.alloc(r.partitionAt(uintptr(unsafe.Pointer(l))), uint64(capacity)*uint64(size))
	copy(r.mem[offset:], items)
	*l = list{len: l.len, cap: capacity, words: uint32(offset / 8), home: r.homeOf(l)}
}

// adoptLists gives the values in data their own copies, in a partition, of their lists, whose items
// are now in from.
func (r *region) adoptLists(p Partition, l *layout, data, from []byte) {
	l.eachList(data, func(_ int, handle *list, elem *layout) { r.adoptList(p, handle, elem, from) })
}

func (r *region) adoptList(p Partition, handle *list, elem *layout, from []byte) {
	items := handle.bytes(from, elem.size)
	*handle = list{}
	if len(items) == 0 {
		return
	}
	offset := r.alloc(p, uint64(len(items)))
	n := uint32(len(items) / elem.size)
	own := r.mem[offset:][:len(items)]
	copy(own, items)
	*handle = list{len: n, cap: n, words: uint32(offset / 8), home: r.homeOf(handle)}
	r.adoptLists(p, elem, own, from)
}
