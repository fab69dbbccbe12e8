package shm

import (
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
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

// removeFile does nothing: a memfd is in no folder.
func removeFile(string) {}

// Every error of a wait (interrupted, timed out, already changed) means "look again".
func (waker) sleep(word *atomic.Uint32, old uint32, limit time.Duration) {
	timeout := unix.NsecToTimespec(int64(limit))
	if limit >= time.Second {
		sleepLong(word, old, &timeout)
		return
	}
	_, _, _ = unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWait, uintptr(old),
		uintptr(unsafe.Pointer(&timeout)), 0, 0)
}

// sleepLong tells the runtime that the call will block. Otherwise its monitor polls the
// sleeper some twenty times after every tick, which is most of what an idle game costs.
//
//go:nosplit
//go:norace
func sleepLong(word *atomic.Uint32, old uint32, timeout *unix.Timespec) {
	entersyscallblock()
	_, _, _ = syscall.RawSyscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWait, uintptr(old),
		uintptr(unsafe.Pointer(timeout)), 0, 0)
	exitsyscall()
}

// The runtime keeps both of these for outside callers: see go.dev/issue/67401.

//go:linkname entersyscallblock runtime.entersyscallblock
func entersyscallblock()

//go:linkname exitsyscall runtime.exitsyscall
func exitsyscall()

func (waker) wake(word *atomic.Uint32) {
	_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(word)), futexWake, 1)
}
