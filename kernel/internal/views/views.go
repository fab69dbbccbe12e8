// Package views copies the part of the world that a plugin asked for into a triple
// buffer, so that the plugin can read two views while the next is written.
package views

import (
	"sync"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const firstSize = 1 << 20

// Buffers serves one plugin process.
type Buffers struct {
	components []string
	shared     bool

	mu      sync.Mutex
	buffers [3]buffer
	current int
	version uint64 // of the current buffer; the world's start at 1
	closed  bool
}

type buffer struct {
	writer *world.ViewWriter // remembers what the buffer holds, and skips what has not changed
	region *host.Region
	length int
}

// New returns the buffers for a plugin. They take memory only once it asks for a view.
func New(d *wire.Description) *Buffers {
	return &Buffers{components: d.Components, shared: d.SharedMemory}
}

// Fill puts a view of the world, which is at reply.Version, into reply.
func (b *Buffers) Fill(reply *wire.ViewReply, w world.Driver, asJSON bool) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return fault.New("plugin-gone", "the plugin has ended")
	}
	if b.version != reply.Version {
		next := (b.current + 1) % len(b.buffers)
		if err := b.buffers[next].write(w, b.components); err != nil {
			return err
		}
		b.current, b.version = next, reply.Version
	}
	current := b.buffers[b.current]
	image := current.region.Bytes()[:current.length]
	switch {
	case asJSON:
		view, err := world.OpenView(image)
		if err == nil {
			reply.Data, err = view.MarshalJSON()
		}
		return err
	case b.shared:
		reply.Region, reply.Length = current.region.Wire(), uint64(len(image))
	default:
		reply.Data = append([]byte(nil), image...)
	}
	return nil
}

func (b *buffer) write(w world.Driver, components []string) (err error) {
	if b.region != nil {
		if b.length, err = b.writer.Write(w, b.region.Bytes()); fault.Code(err) != "view-too-large" {
			return err
		}
	}
	// A region's name may be reused, so each one is larger than the last: that is how a reader tells.
	size := max(firstSize, 2*b.length)
	b.region.Close()
	if b.region, err = host.NewRegion("view", size); err != nil {
		return err
	}
	b.writer = world.NewViewWriter(components)
	return b.write(w, components)
}

// Close frees the buffers.
func (b *Buffers) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	for _, buffer := range b.buffers {
		buffer.region.Close()
	}
}
