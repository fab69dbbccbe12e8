package shm

import (
	"os"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/tempfolder"
)

const (
	sysUlockWait         = 515
	sysUlockWake         = 516
	compareAndWaitShared = 3
)

func createFile(label string) (*os.File, string, error) {
	dir, err := tempfolder.Path()
	if err != nil {
		return nil, "", err
	}
	file, err := os.CreateTemp(dir, label+"-")
	if err != nil {
		return nil, "", err
	}
	return file, file.Name(), nil
}

// removeFile removes a region's file. Those who have mapped it keep it.
func removeFile(name string) { _ = os.Remove(name) }

// Every error of a wait (interrupted, timed out, already changed) means "look again".
func (waker) sleep(word *atomic.Uint32, old uint32, limit time.Duration) {
	_, _, _ = syscall.Syscall6(sysUlockWait, compareAndWaitShared, uintptr(unsafe.Pointer(word)), uintptr(old),
		uintptr(max(1, limit.Microseconds())), 0, 0)
}

func (waker) wake(word *atomic.Uint32) {
	_, _, _ = syscall.Syscall(sysUlockWake, compareAndWaitShared, uintptr(unsafe.Pointer(word)), 0)
}
