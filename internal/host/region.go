package host

import (
	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// Region is memory that plugins can map. It is zero at first, and costs nothing
// until it is touched.
type Region struct{ memory *shm.Region }

// NewRegion makes a region. The label shows in system tools.
func NewRegion(label string, size int) (*Region, error) {
	memory, err := shm.Create(label, size)
	if err != nil {
		return nil, err
	}
	return &Region{memory}, nil
}

// Bytes returns the memory, which is valid until Close.
func (r *Region) Bytes() []byte { return r.memory.Bytes }

// Wire returns what a plugin needs to open the region; nil for a nil region.
func (r *Region) Wire() *wire.Region {
	if r == nil {
		return nil
	}
	return &wire.Region{Name: r.memory.Name, Size: uint64(len(r.memory.Bytes))}
}

// Close gives the memory back, once no plugin maps it. A nil region is closed already.
func (r *Region) Close() {
	if r != nil {
		_ = r.memory.Close() // fails only for a mapping that is not one
	}
}
