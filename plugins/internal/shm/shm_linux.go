package shm

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	futexWait = 0
	futexWake = 1
)

// createFile makes a memfd rather than a file in /dev/shm, which containers cap.
func createFile(label string) (*os.File, string, error) {
	fd, err := unix.MemfdCreate("ogkernel-"+label, unix.MFD_CLOEXEC)
	if err != nil {
		return nil, "", err
	}
	return os.NewFile(uintptr(fd), label), fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), fd), nil
}

// Unlink does nothing: the region has no file.
func (r *Region) Unlink() {}

// Every error of a wait (interrupted, timed out, already changed) means "look again".
func (waker) sleep(word *atomic.Uint32, old uint32, limit time.Duration) {
	timeout := unix.NsecToTimespec(int64(limit))
	_, _, _ = unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWait, uintptr(old), uintptr(unsafe.Pointer(&timeout)), 0, 0)
}

func (waker) wake(word *atomic.Uint32) {
	_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWake, 1)
}
