//go:build linux || darwin

package shm

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

type system struct {
	file *os.File // the creator's; it keeps the name alive
}

// Create makes a region of size bytes. The label shows in system tools.
func Create(label string, size int) (*Region, error) {
	file, name, err := createFile(label)
	if err != nil {
		return nil, fmt.Errorf("create shared memory: %w", err)
	}
	r := &Region{Name: name, system: system{file}}
	err = file.Truncate(int64(size))
	if err == nil {
		r.Bytes, err = unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		_ = r.Close()
		return nil, fmt.Errorf("map %d bytes of shared memory: %w", size, err)
	}
	return r, nil
}

// Open maps another process's region.
func Open(name string, size int, writable bool) (*Region, error) {
	flag, protection := os.O_RDONLY, unix.PROT_READ
	if writable {
		flag, protection = os.O_RDWR, unix.PROT_READ|unix.PROT_WRITE
	}
	file, err := os.OpenFile(name, flag, 0)
	if err != nil {
		return nil, fmt.Errorf("open shared memory: %w", err)
	}
	defer file.Close()
	bytes, err := unix.Mmap(int(file.Fd()), 0, size, protection, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("map %d bytes of shared memory: %w", size, err)
	}
	return &Region{Name: name, Bytes: bytes}, nil
}

// Close unmaps the region. Nothing may touch its bytes afterwards.
func (r *Region) Close() error {
	var err error
	if r.Bytes != nil && r.Name != "" {
		err = unix.Munmap(r.Bytes)
	}
	if r.file != nil {
		removeFile(r.Name)
		err = errors.Join(err, r.file.Close())
	}
	r.Bytes, r.file = nil, nil
	return err
}

// The system finds waiters by the address of the word.
type waker struct{}

// Bell returns a handle on a signal that lies in the region.
func (r *Region) Bell(s *Signal) (Bell, error) { return Bell{Signal: s}, nil }
