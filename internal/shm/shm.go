// Package shm is memory shared between processes, and a way to sleep until a word
// in it changes. It holds all that differs between operating systems in the fast lane.
//
// A region is opened by name, since Windows and debuggers inherit no descriptors.
// It has no file, so it is gone with its last user, however that one dies. (On
// macOS it is a temporary file, in a folder that goes with its maker.)
package shm

import (
	"sync/atomic"
	"time"
)

// Region is one mapping of shared memory. New memory is zero, and costs nothing
// until it is touched.
type Region struct {
	Name  string
	Bytes []byte

	system
}

// Private returns a region without a name, on this process's heap. It needs no closing, and
// lasts for as long as anything holds its bytes.
func Private(size int) *Region { return &Region{Bytes: make([]byte, size)} }

// Signal is a counter in a region that one process moves and another waits on.
type Signal struct {
	value    atomic.Uint32
	sleeping atomic.Uint32
	_        [56]byte // a cache line to itself
}

// Value returns the counter.
func (s *Signal) Value() uint32 { return s.value.Load() }

// Bell is one process's handle on a signal.
type Bell struct {
	*Signal
	waker
}

// Ring moves the counter to value, and reports whether the waiter had to be woken.
func (b Bell) Ring(value uint32) (slept bool) {
	b.value.Store(value)
	slept = b.sleeping.Load() != 0
	if slept {
		b.wake(&b.value)
	}
	return slept
}

// Spin watches for the counter to leave old, without sleeping, and reports whether it did in time.
func (b Bell) Spin(old uint32, limit time.Duration) bool {
	for start := time.Now(); time.Since(start) < limit; {
		for range 256 {
			if b.value.Load() != old {
				return true
			}
		}
	}
	return false
}

// Sleep waits for the counter to leave old, and reports whether it has. It may wake early.
func (b Bell) Sleep(old uint32, limit time.Duration) bool {
	b.sleeping.Store(1)
	if b.value.Load() == old {
		b.sleep(&b.value, old, limit)
	}
	b.sleeping.Store(0)
	return b.value.Load() != old
}

// Nudge wakes the waiter without moving the counter.
func (b Bell) Nudge() { b.wake(&b.value) }
