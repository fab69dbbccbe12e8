package shm

import (
	"crypto/rand"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

type system struct {
	handles []windows.Handle // the mapping and its events
}

// Create makes a region of size bytes. The label shows in system tools.
func Create(label string, size int) (*Region, error) { return open(newName(label), size, true, 0) }

// Reserve is [Create] for a large region. Windows would set memory aside for all of it at once, so here it has
// none until its user commits the parts that it needs, with VirtualAlloc.
func Reserve(label string, size int) (*Region, error) {
	const secReserve = 0x4000000
	return open(newName(label), size, true, secReserve)
}

// Open maps another process's region.
func Open(name string, size int, writable bool) (*Region, error) {
	return open(name, size, writable, 0)
}

func newName(label string) string { return `Local\ogkernel-` + label + "-" + rand.Text() }

// open makes the region unless it is there already, in which case the attributes do not count.
func open(name string, size int, writable bool, attributes uint32) (*Region, error) {
	mapping, err := windows.CreateFileMapping(windows.InvalidHandle, nil, windows.PAGE_READWRITE|attributes,
		uint32(uint64(size)>>32), uint32(size), windows.StringToUTF16Ptr(name))
	if mapping == 0 {
		return nil, fmt.Errorf("open %d bytes of shared memory: %w", size, err)
	}
	r := &Region{Name: name, system: system{[]windows.Handle{mapping}}}
	access := uint32(windows.FILE_MAP_READ)
	if writable {
		access = windows.FILE_MAP_WRITE
	}
	address, err := windows.MapViewOfFile(mapping, access, 0, 0, uintptr(size))
	if err != nil {
		_ = r.Close()
		return nil, fmt.Errorf("map %d bytes of shared memory: %w", size, err)
	}
	r.Bytes = unsafe.Slice((*byte)(unsafe.Add(nil, address)), size)
	return r, nil
}

// Close unmaps the region. Nothing may touch its bytes afterwards.
func (r *Region) Close() error {
	var err error
	if r.Bytes != nil && r.Name != "" {
		err = windows.UnmapViewOfFile(uintptr(unsafe.Pointer(&r.Bytes[0])))
	}
	for _, h := range r.handles {
		err = errors.Join(err, windows.CloseHandle(h))
	}
	r.Bytes, r.handles = nil, nil
	return err
}

// WaitOnAddress does not cross processes, so each signal has a named event.
type waker struct{ event windows.Handle }

// Bell returns a handle on a signal that lies in the region.
func (r *Region) Bell(s *Signal) (Bell, error) {
	offset := uintptr(unsafe.Pointer(s)) - uintptr(unsafe.Pointer(&r.Bytes[0]))
	event, err := windows.CreateEvent(nil, 0, 0, windows.StringToUTF16Ptr(fmt.Sprintf("%s-%d", r.Name, offset)))
	if event == 0 {
		return Bell{}, fmt.Errorf("create event: %w", err)
	}
	r.handles = append(r.handles, event)
	return Bell{s, waker{event}}, nil
}

func (w waker) sleep(_ *atomic.Uint32, _ uint32, limit time.Duration) {
	_, _ = windows.WaitForSingleObject(w.event, uint32(limit.Milliseconds()))
}

func (w waker) wake(*atomic.Uint32) { _ = windows.SetEvent(w.event) }
