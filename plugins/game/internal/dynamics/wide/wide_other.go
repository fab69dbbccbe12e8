//go:build !amd64 || purego

package wide

import "unsafe"

func available() bool { return false }

func transpose(unsafe.Pointer, uintptr) {}
