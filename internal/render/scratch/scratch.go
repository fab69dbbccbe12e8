// Package scratch reuses memory from frame to frame.
package scratch

import "slices"

// Resize returns a slice of length n, whose contents are unspecified.
func Resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
