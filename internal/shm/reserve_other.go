//go:build !windows

package shm

// Reserve is [Create] for a large region. Only Windows makes a difference.
func Reserve(label string, size int) (*Region, error) { return Create(label, size) }
