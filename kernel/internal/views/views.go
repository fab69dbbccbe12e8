// Package views copies the part of the world that a plugin asked for into a triple
// buffer, so that the plugin can read two views while the next is written.
package views

import (
	"bytes"
	"sync"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const firstSize = 1 << 20

// Buffers serves one plugin.
type Buffers struct {
	plugin contract.Description

	mu      sync.Mutex
	buffers [contract.ViewBuffers]buffer
	current int
	version uint64 // of the current buffer; the world's start at 1
	closed  bool
}

type buffer struct {
	writer *world.ViewWriter // remembers what the buffer holds, and skips what has not changed
	region *shm.Region
	length int
}

// New returns the buffers for a plugin. They take memory only once it asks for a view.
func New(plugin contract.Description) *Buffers { return &Buffers{plugin: plugin} }

// Fill returns an image of the world, which is at a moment.
func (b *Buffers) Fill(w world.Driver, moment contract.Moment, asJSON bool) (contract.Image, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return contract.Image{}, fault.New("plugin-gone", "the plugin has ended")
	}
	if b.version != moment.Version {
		next := (b.current + 1) % len(b.buffers)
		if err := b.buffers[next].write(w, b.plugin); err != nil {
			return contract.Image{}, err
		}
		b.current, b.version = next, moment.Version
	}
	current := b.buffers[b.current]
	if !asJSON && (b.plugin.SharedMemory || b.plugin.Linked) {
		memory := contract.Memory{Name: current.region.Name, Bytes: current.region.Bytes}
		return contract.Image{Moment: moment, Memory: memory, Length: current.length}, nil
	}
	data, err := export(current.region.Bytes[:current.length], asJSON)
	return contract.Image{Moment: moment, Memory: contract.Memory{Bytes: data}, Length: len(data)}, err
}

// export copies an image for a plugin that cannot see the buffer.
func export(image []byte, asJSON bool) ([]byte, error) {
	if !asJSON {
		return bytes.Clone(image), nil
	}
	view, err := world.OpenView(image)
	if err != nil {
		return nil, err
	}
	return view.MarshalJSON()
}

func (b *buffer) write(w world.Driver, plugin contract.Description) (err error) {
	if b.region != nil {
		b.length, err = b.writer.Write(w, b.region.Bytes)
		if fault.Code(err) != "view-too-large" {
			return err
		}
	}
	// A region's name may be reused, so each one is larger than the last: that is how a reader tells.
	size := max(firstSize, 2*b.length)
	b.free()
	b.region, err = Allocate(plugin, "view", size)
	if err != nil {
		return err
	}
	b.writer = world.NewViewWriter(plugin.Components)
	return b.write(w, plugin)
}

func (b *buffer) free() {
	if b.region != nil {
		_ = b.region.Close() // fails only for a mapping that is not one
	}
}

// Allocate makes memory for a plugin to read: shared if it can map that, and otherwise on the heap.
func Allocate(plugin contract.Description, label string, size int) (*shm.Region, error) {
	if plugin.SharedMemory {
		return shm.Create(label, size)
	}
	return shm.Private(size), nil
}

// Close frees the buffers.
func (b *Buffers) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	for i := range b.buffers {
		b.buffers[i].free()
	}
}
