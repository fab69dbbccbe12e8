package main

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

func init() {
	reportMemory = func(inside unsafe.Pointer) {
		var part windows.MemoryBasicInformation
		query := func(at uintptr) bool { return windows.VirtualQuery(at, &part, unsafe.Sizeof(part)) == nil }
		query(uintptr(inside))
		var committed, all uintptr
		for base := part.AllocationBase; query(base+all) && part.AllocationBase == base; all += part.RegionSize {
			if part.State == windows.MEM_COMMIT {
				committed += part.RegionSize
			}
		}
		fmt.Printf("committed %d of %d MiB\n", committed>>20, all>>20)
	}
}
