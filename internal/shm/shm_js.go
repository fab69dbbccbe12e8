package shm

import (
	"errors"
	"sync/atomic"
	"time"
)

// maxRegion bounds a region, since WebAssembly cannot reserve memory without taking it.
const maxRegion = 256 << 20

type system struct{}

// Create makes a region of size bytes, which only this process sees: there are no others.
func Create(_ string, size int) (*Region, error) {
	if size > maxRegion {
		return nil, errors.New("it is more than a WebAssembly program should take at once")
	}
	return Private(size), nil
}

// Close lets go of the region.
func (r *Region) Close() error {
	r.Bytes = nil
	return nil
}

// Nothing waits on a signal where there is one process.
type waker struct{}

func (waker) sleep(*atomic.Uint32, uint32, time.Duration) {}
func (waker) wake(*atomic.Uint32)                         {}
