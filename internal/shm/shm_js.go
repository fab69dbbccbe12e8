package shm

import (
	"errors"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// maxRegion bounds a region, since a WebAssembly program has 4 GiB in all.
const maxRegion = 1 << 30

// garbageAllowed is about how much the heap may grow between two collections.
const garbageAllowed = 32 << 20

type system struct{}

// Create makes a region of size bytes, which only this process sees: there are no others.
func Create(_ string, size int) (*Region, error) {
	if size > maxRegion {
		return nil, errors.New("it is more than a WebAssembly program should take at once")
	}
	// A browser gives a page of memory only once it is touched, but the collector counts all of the region as
	// live, and by default would wait for as much garbage again.
	debug.SetGCPercent(min(100, 1+garbageAllowed/(1+size/100)))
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
