package world

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"
)

// commit has Windows set memory aside for a part of a region that is only reserved, for every process that maps it.
func commit(mem []byte) error {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(mem)))
	_, err := windows.VirtualAlloc(start, uintptr(len(mem)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if errors.Is(err, windows.ERROR_INVALID_ADDRESS) {
		return nil // it spans two blocks of Go's heap, which is committed already
	}
	return err
}
