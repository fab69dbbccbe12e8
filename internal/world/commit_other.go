//go:build !windows

package world

// commit does nothing: these systems find memory for a page when it is touched.
func commit([]byte) error { return nil }
