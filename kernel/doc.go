// Package kernel holds the tests of the kernel as a whole, through real processes.
// The program is in cmd/ogkernel; docs/architecture.md is its map.
package kernel
