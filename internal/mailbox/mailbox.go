// Package mailbox is the shared memory through which the kernel grants a game's process
// ticks and edits: one request at a time, then its reply. Each side writes its
// half and then rings the other's bell with the request's sequence number.
package mailbox

import (
	"encoding/binary"
	"runtime"
	"time"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/internal/shm"
)

const (
	// Size is the size of a mailbox's region.
	Size = int(unsafe.Sizeof(layout{}))
	// Spin is how long a side looks at the bell before sleeping, when the kernel
	// expects the other to be that quick.
	Spin = 10 * time.Microsecond

	// capacity leaves room for a failure's words beside the most that a game may send.
	capacity = contract.MaxExchange + 1<<20
)

// CanSpin reports whether spinning can pay: on one core it only delays the other side.
var CanSpin = runtime.NumCPU() > 1

// half is one direction of the mailbox.
type half struct {
	signal shm.Signal
	flags  flags
	ticks  uint32        // granted, or done
	local  int32         // a turn's local seat
	length uint32        // of the body
	work   time.Duration // how long the game took
	_      [40]byte
	body   [capacity]byte
}

type layout struct {
	Gauge   endpoint.Gauge
	_       [56]byte
	request half
	reply   half
}

// Box is one process's handle on a mailbox.
type Box struct {
	*layout
	Requested, Replied shm.Bell

	turn    contract.Turn // the last one read, whose memory the next reuses
	outcome contract.Outcome
}

// Open returns the mailbox in a region of [Size] bytes.
func Open(region *shm.Region) (b *Box, err error) {
	b = &Box{layout: (*layout)(unsafe.Pointer(&region.Bytes[:Size][0]))}
	b.Requested, err = region.Bell(&b.request.signal)
	if err != nil {
		return nil, err
	}
	b.Replied, err = region.Bell(&b.reply.signal)
	return b, err
}

// item is one part of a body.
type item struct {
	kind uint8
	tick uint64
	name []byte
	data []byte
}

const itemHeader = 1 + 8 + 2 + 4

// put appends an item to the body, and reports whether it fitted.
func (h *half) put(kind uint8, tick uint64, name string, data []byte) bool {
	if len(name) > 0xffff || int(h.length)+itemHeader+len(name)+len(data) > capacity {
		return false
	}
	b := append(h.body[:h.length], kind)
	b = binary.LittleEndian.AppendUint64(b, tick)
	b = binary.LittleEndian.AppendUint16(b, uint16(len(name)))
	b = binary.LittleEndian.AppendUint32(b, uint32(len(data)))
	b = append(b, name...)
	b = append(b, data...)
	h.length = uint32(len(b))
	return true
}

// items yields the body's items, which point into the mailbox. The other process
// wrote them, so it stops at the first that does not fit.
func (h *half) items(yield func(item) bool) {
	for b := h.body[:min(h.length, capacity)]; len(b) >= itemHeader; {
		data := itemHeader + int(binary.LittleEndian.Uint16(b[9:]))
		end := data + int(binary.LittleEndian.Uint32(b[11:]))
		if end > len(b) || !yield(item{b[0], binary.LittleEndian.Uint64(b[1:]), b[itemHeader:data], b[data:end:end]}) {
			return
		}
		b = b[end:]
	}
}
