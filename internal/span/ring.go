package span

import (
	"slices"
	"sync/atomic"
	"unsafe"
)

const (
	ringRecords = 1 << 16
	recordSize  = 64

	// RingSize is the size of a ring in bytes.
	RingSize = int(unsafe.Sizeof(Ring{}))
)

var _ [recordSize]byte = [unsafe.Sizeof(Record{})]byte{}

// Ring carries records from the threads of one process to one reader, usually in
// another. When it is full, new records are counted and dropped. Zero bytes are
// an empty ring.
type Ring struct {
	claimed atomic.Uint64
	dropped atomic.Uint64
	_       [48]byte // the reader's counter has its own cache line
	read    atomic.Uint64
	_       [56]byte
	written [ringRecords]atomic.Uint32 // the position of the record in each slot, plus one
	records [ringRecords]Record
}

// OpenRing returns the ring in memory, which is 8-byte aligned and [RingSize] long.
func OpenRing(memory []byte) *Ring { return (*Ring)(unsafe.Pointer(&memory[:RingSize][0])) }

// Recorder returns a recorder that writes to a track. A nil ring records nothing.
func (r *Ring) Recorder(track Track) Recorder { return Recorder{ring: r, track: track} }

// Put adds a record.
func (r *Ring) Put(record *Record) {
	if slot, at := r.claim(); slot != nil {
		*slot = *record
		r.finish(at)
	}
}

// claim returns the next free slot and its position, or nil when the ring is full.
func (r *Ring) claim() (slot *Record, at uint64) {
	for {
		read := r.read.Load()
		at = r.claimed.Load()
		if at-read >= ringRecords {
			r.dropped.Add(1)
			return nil, 0
		}
		if r.claimed.CompareAndSwap(at, at+1) {
			return &r.records[at%ringRecords], at
		}
	}
}

func (r *Ring) finish(at uint64) { r.written[at%ringRecords].Store(uint32(at + 1)) }

// Drain appends the finished records to dst, and returns how many were dropped
// since the last call. Only one goroutine may drain.
func (r *Ring) Drain(dst []Record) (records []Record, dropped uint64) {
	from := r.read.Load()
	to := from
	for to < from+ringRecords && r.written[to%ringRecords].Load() == uint32(to+1) {
		to++
	}
	first, count := from%ringRecords, to-from
	beforeWrap := min(count, ringRecords-first)
	dst = append(slices.Grow(dst, int(count)), r.records[first:][:beforeWrap]...)
	dst = append(dst, r.records[:count-beforeWrap]...)
	r.read.Store(to)
	return dst, r.dropped.Swap(0)
}

// Bytes returns the memory of records, as the protocol carries them.
func Bytes(records []Record) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*recordSize)
}

// FromBytes copies records out of their bytes.
func FromBytes(data []byte) []Record {
	records := make([]Record, len(data)/recordSize)
	copy(Bytes(records), data)
	return records
}
