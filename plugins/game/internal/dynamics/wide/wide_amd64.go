//go:build !purego

package wide

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func available() bool { return cpu.X86.HasAVX }

// transpose mirrors each square of eight words by eight rows in its diagonal.
//
//go:noescape
func transpose(block unsafe.Pointer, rowSize uintptr)
