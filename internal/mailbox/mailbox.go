// Package mailbox is the shared memory through which the kernel grants the game
// ticks and edits: one request at a time, then its reply. Each side writes its
// half and then rings the other's bell with the request's sequence number.
package mailbox

import (
	"encoding/binary"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/shm"
)

const (
	// Capacity is the most bytes that a request or a reply carries.
	Capacity = 16 << 20
	// Size is the size of a mailbox's region.
	Size = int(unsafe.Sizeof(layout{}))

	// Slice is how long the game runs granted ticks before it answers with those
	// done, so that the kernel's other work never waits long.
	Slice = 4 * time.Millisecond
	// Spin is how long a side looks at the bell before sleeping, when the kernel
	// expects the other to be that quick.
	Spin = 10 * time.Microsecond
)

// CanSpin reports whether spinning can pay: on one core it only delays the other side.
var CanSpin = runtime.NumCPU() > 1

// Flags qualify a request or a reply.
type Flags uint32

// Flags of a request. Its body is an edit's name and data, or a turn's seats.
const (
	Edit     Flags = 1 << iota // apply an edit instead of running ticks
	HasTurn                    // the tick has a turn
	StepOnly                   // run the step phase alone
	Again                      // these ticks have run before
	Eager                      // the next request will follow at once: spin
)

// Flags of a reply. Its body is a list of items.
const (
	Failed  Flags = 1 << iota // the game broke, and the world may be torn
	Quit                      // the game asks to end the run
	Shared                    // the edit wrote the shared partition
	Barrier                   // nothing may re-simulate across the edit
)

// The kinds of item in a reply.
const (
	ItemEffect      = iota // tick, kind, data
	ItemLocalEffect        // the same, from a phase that is never rolled back
	ItemAsk                // an edit's name and data
	ItemResult             // the local player's record, or an edit's answer
	ItemFaults             // wire.Faults
)

// Half is one direction of the mailbox.
type Half struct {
	signal shm.Signal
	Flags  Flags
	Ticks  uint32        // granted, or done
	Local  int32         // a turn's local seat
	Length uint32        // of the body
	Work   time.Duration // how long the game took
	_      [40]byte
	Body   [Capacity]byte
}

// Progress is written by the game as it goes, so that a stuck system can be named.
type Progress struct {
	Done   uint32 // ticks of this request that are finished
	System int32  // the running system's index, or -1
}

type layout struct {
	Progress Progress
	_        [56]byte
	Request  Half
	Reply    Half
}

// Box is one process's handle on a mailbox.
type Box struct {
	*layout
	Requested, Replied shm.Bell
}

// Open returns the mailbox in a region of [Size] bytes.
func Open(region *shm.Region) (Box, error) {
	b := Box{layout: (*layout)(unsafe.Pointer(&region.Bytes[:Size][0]))}
	var err error
	if b.Requested, err = region.Bell(&b.Request.signal); err != nil {
		return b, err
	}
	b.Replied, err = region.Bell(&b.Reply.signal)
	return b, err
}

// Peek reads the game's progress while it runs.
func (b Box) Peek() Progress {
	return Progress{atomic.LoadUint32(&b.Progress.Done), atomic.LoadInt32(&b.Progress.System)}
}

// Item is one part of a body.
type Item struct {
	Kind uint8
	Tick uint64
	Name []byte
	Data []byte
}

const itemHeader = 1 + 8 + 2 + 4

// Put appends an item to the body, and reports whether it fitted.
func (h *Half) Put(kind uint8, tick uint64, name string, data []byte) bool {
	if len(name) > 0xffff || int(h.Length)+itemHeader+len(name)+len(data) > Capacity {
		return false
	}
	b := append(h.Body[:h.Length], kind)
	b = binary.LittleEndian.AppendUint64(b, tick)
	b = binary.LittleEndian.AppendUint16(b, uint16(len(name)))
	b = binary.LittleEndian.AppendUint32(b, uint32(len(data)))
	h.Length = uint32(len(append(append(b, name...), data...)))
	return true
}

// Items yields the body's items, which point into the mailbox. The other process
// wrote them, so it stops at the first that does not fit.
func (h *Half) Items(yield func(Item) bool) {
	for b := h.Body[:min(h.Length, Capacity)]; len(b) >= itemHeader; {
		data := itemHeader + int(binary.LittleEndian.Uint16(b[9:]))
		end := data + int(binary.LittleEndian.Uint32(b[11:]))
		if end > len(b) || !yield(Item{b[0], binary.LittleEndian.Uint64(b[1:]), b[itemHeader:data], b[data:end:end]}) {
			return
		}
		b = b[end:]
	}
}
