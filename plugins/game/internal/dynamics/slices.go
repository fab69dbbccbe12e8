package dynamics

import (
	"slices"
	"unsafe"
)

// Resize returns a slice of n items with the memory of s, if that is enough. The items are not cleared.
func Resize[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return slices.Grow(s[:cap(s)], n-cap(s))[:n]
}

// Same reports whether two values without pointers have the same bytes. It may say no of equal values, for their
// padding, so it can only decide whether to do again what would give the same result.
func Same[T any](a, b *T) bool {
	size := unsafe.Sizeof(*a)
	return unsafe.String((*byte)(unsafe.Pointer(a)), size) == unsafe.String((*byte)(unsafe.Pointer(b)), size)
}

// mergeInto merges the sorted items of more into the sorted list that ends with room for them.
func mergeInto[T any](list, more []T, compare func(a, b *T) int) {
	kept := len(list) - len(more)
	for to := len(list) - 1; len(more) > 0; to-- {
		last := &more[len(more)-1]
		if kept > 0 && compare(&list[kept-1], last) > 0 {
			list[to] = list[kept-1]
			kept--
		} else {
			list[to] = *last
			more = more[:len(more)-1]
		}
	}
}
