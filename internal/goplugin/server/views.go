package server

import (
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/wire"
)

// viewMappings keeps the kernel's view buffers mapped, read-only.
type viewMappings struct {
	mu      sync.Mutex
	regions []*shm.Region // the most recently used last
}

// open maps a buffer, unless it is mapped. The kernel replaces a buffer that the world
// outgrows with a larger one, whose name may be that of an old one.
func (v *viewMappings) open(buffer *wire.Region) (memory contract.Memory, err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	region := v.take(buffer)
	if region == nil {
		region, err = shm.Open(buffer.Name, int(buffer.Size), false)
		if err != nil {
			return memory, err
		}
	}
	v.regions = append(v.regions, region)
	if len(v.regions) > contract.ViewBuffers {
		err = v.regions[0].Close()
		v.regions = slices.Delete(v.regions, 0, 1)
	}
	return contract.Memory{Name: region.Name, Bytes: region.Bytes}, err
}

// take removes a buffer's mapping from the list and returns it, if it is there.
func (v *viewMappings) take(buffer *wire.Region) *shm.Region {
	for i, region := range v.regions {
		if region.Name == buffer.Name && len(region.Bytes) == int(buffer.Size) {
			v.regions = slices.Delete(v.regions, i, i+1)
			return region
		}
	}
	return nil
}
