package world

import (
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The region is a header, then the shared arena growing up, then the local arena growing down from the
// end. Arenas only ever grow, so a stale pointer stays inside, and restoring a partition just starts
// its arena again. Garbage is collected in the same way: see Driver.Tidy.

const (
	regionMagic = 0x02_64_6c_72_6f_77_67_6f // "ogworld", then the layout's version
	headerSize  = 1024
	maxSize     = 32 << 30
)

// Layout is the version of the way that a world lies in its region. Two processes that share a region must agree on it.
const Layout = regionMagic >> 56

// MinSize is the smallest region, in bytes. Of one over 32 GiB, the rest is not used.
const MinSize = 64 << 10

// A vector is a growable run of bytes in the region.
type vector struct{ offset, len, cap uint64 }

type header struct {
	magic    uint64
	epoch    uint64 // changes whenever tables move
	logEpoch uint64 // changes whenever the logs start again
	tick     uint64
	writes   uint64 // counts grants of write access; see column.version
	schemaID uint64
	schema   vector // these three are in the local arena, which outlasts a rollback
	texts    vector
	assets   vector
	parts    [2]partition
}

type partition struct {
	used    uint64 // bytes of arena
	settled uint64 // what used was after the last restore
	version uint64 // changes with slots
	slots   vector // of slot, by entity index
	free    vector // of Entity: a stack of the next handles to give out
	tables  vector // of offsets; table 0 has one row, which holds the resources
}

// A slot says where an entity is. Table 0 means that it has no row: it is dead, or about to be placed.
type slot struct {
	generation uint32 // 0 while dead
	row        uint32
	table      uint16
	doomed     uint16 // 1 while its despawn waits for a loop to end
}

const (
	slotSize  = uint64(unsafe.Sizeof(slot{}))
	maxTables = 1 << 16
)

// A table holds the entities that have one set of components. Its columns follow it in memory.
type table struct {
	key      uint64 // the sum of its types' keys
	version  uint64 // changes when rows come, go or move
	entities uint64 // offset
	count    uint32
	cap      uint32
	width    uint32 // columns
	index    uint32
	hasLists bool
}

type column struct {
	data    uint64 // offset
	version uint64 // the header's writes when it may last have been written
	typ     uint32
	size    uint32
}

var (
	_ [headerSize - unsafe.Sizeof(header{})]byte
	_ [12]byte = [unsafe.Sizeof(slot{})]byte{}
)

func (t *table) columns() []column { return unsafe.Slice(t.firstColumn(), t.width) }

func (t *table) firstColumn() *column {
	return (*column)(unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(*t)))
}

func (c *column) offsetOf(row uint32) uint64 { return c.data + uint64(row)*uint64(c.size) }

func (c *column) next() *column { return (*column)(unsafe.Add(unsafe.Pointer(c), unsafe.Sizeof(*c))) }

// region is the memory of a world, without anything that a process caches about it.
type region struct {
	mem  []byte
	base unsafe.Pointer
	hdr  *header
	// committed is how much of each arena this process knows to have memory behind it.
	committed [2]uint64
}

func newRegion(mem []byte) region {
	mem = mem[:min(uint64(len(mem)), maxSize)&^63]
	_ = commit(mem[:min(len(mem), headerSize)]) // with not one page to be had, nothing could be said either
	return region{mem: mem, base: unsafe.Pointer(unsafe.SliceData(mem)), hdr: at[header](mem, 0)}
}

func (r *region) pointer(offset uint64) unsafe.Pointer { return unsafe.Add(r.base, offset) }

func (r *region) bytes(v vector) []byte { return r.mem[v.offset : v.offset+v.len] }

func (r *region) room() uint64 {
	return uint64(len(r.mem)) - headerSize - r.hdr.parts[Shared].used - r.hdr.parts[Local].used
}

// footprint is the most that alloc takes for n bytes.
func footprint(n uint64) uint64 { return n + 128 }

// alloc returns the offset of n bytes, which are not cleared. Large blocks start on a cache line.
func (r *region) alloc(p Partition, n uint64) uint64 {
	if footprint(n) > r.room() {
		panic(r.full())
	}
	align := uint64(7)
	if n >= 256 {
		align = 63
	}
	part := &r.hdr.parts[p]
	if reach := part.used + footprint(n); reach > r.committed[p] {
		r.commitArena(p, reach)
	}
	if p == Local {
		part.used = (part.used + n + 8 + align) &^ align // the spare word keeps an end pointer inside
		return uint64(len(r.mem)) - part.used
	}
	start := (part.used + align) &^ align
	part.used = start + n
	return headerSize + start
}

// commitArena makes sure that there is memory behind so many bytes of an arena, and some more.
func (r *region) commitArena(p Partition, size uint64) {
	const step = 1 << 20
	arenas := r.mem[headerSize:]
	size = min((size/step+1)*step, uint64(len(arenas)))
	arena := arenas[:size]
	if p == Local {
		arena = arenas[uint64(len(arenas))-size:]
	}
	if err := commit(arena); err != nil {
		panic(fault.New("world-full", "the system has no more memory for the world: %w", err).
			Fix("close other programs"))
	}
	r.committed[p] = size
}

func (r *region) full() *fault.Error {
	return fault.New("world-full", "the world is full: its %d KiB hold %d entities", len(r.mem)>>10, r.len()).
		Fix("despawn what is no longer needed, or raise game.memory_mb in the manifest")
}

// extend lengthens v by n bytes and returns them.
func (r *region) extend(p Partition, v *vector, n uint64) []byte {
	if v.len+n > v.cap {
		r.reserve(p, v, max(v.len+n, 2*v.cap))
	}
	v.len += n
	return r.mem[v.offset+v.len-n : v.offset+v.len]
}

func (r *region) reserve(p Partition, v *vector, capacity uint64) {
	offset := r.alloc(p, capacity)
	copy(r.mem[offset:], r.bytes(*v))
	v.offset = offset
	v.cap = capacity
}

// partitionAt says which arena holds an address. What is outside the region counts as local.
func (r *region) partitionAt(address uintptr) Partition {
	if uint64(address-uintptr(r.base)) < headerSize+r.hdr.parts[Shared].used {
		return Shared
	}
	return Local
}

func (r *region) len() int {
	n := uint64(0)
	for p := range r.hdr.parts {
		n += r.hdr.parts[p].slots.len/slotSize - r.hdr.parts[p].free.len/8
	}
	return int(n)
}

// slotOf returns the slot of a live entity, or nil.
func (r *region) slotOf(e Entity) *slot {
	slots := &r.hdr.parts[e>>partitionShift&1].slots
	offset := uint64(e&indexMask) * slotSize
	if offset < slots.len {
		if s := (*slot)(unsafe.Add(r.base, slots.offset+offset)); s.generation == uint32(e>>32) && e>>32 != 0 {
			return s
		}
	}
	return nil
}

func (r *region) tableOffsets(p Partition) []uint64 {
	return view[uint64](r.bytes(r.hdr.parts[p].tables))
}

func (r *region) tableAt(offset uint64) *table { return (*table)(r.pointer(offset)) }

func (r *region) entitiesOf(t *table) []Entity {
	return sliceAt[Entity](r.pointer(t.entities), int(t.count))
}

// cells returns n values of a column, from a row on.
func (r *region) cells(c *column, row, n uint32) []byte {
	return sliceAt[byte](r.pointer(c.offsetOf(row)), int(n)*int(c.size))
}

// cell returns the address of one value of a column.
func (r *region) cell(c *column, row uint32) unsafe.Pointer {
	return unsafe.Add(r.base, c.data+uint64(row)*uint64(c.size))
}

// written notes that a column may be about to change. It stores a count from a fixed address, because
// incrementing the column's own would make each random access wait for the cache misses of the last.
func (r *region) written(c *column) {
	r.hdr.writes++
	c.version = r.hdr.writes
}

// newTable adds an empty table, whose columns the caller then describes.
func (r *region) newTable(p Partition, width int) *table {
	tables := &r.hdr.parts[p].tables
	if tables.len/8 == maxTables {
		panic(fault.New("world-tables", "there are more than %d different sets of components", maxTables-1).
			Fix("fold marker components into fields"))
	}
	offset := r.alloc(p, uint64(unsafe.Sizeof(table{}))+uint64(width)*uint64(unsafe.Sizeof(column{})))
	t := r.tableAt(offset)
	*t = table{width: uint32(width), index: uint32(tables.len / 8)}
	*at[uint64](r.extend(p, tables, 8), 0) = offset
	return t
}

func (t *table) describe(i int, typ *Type) {
	t.columns()[i] = column{typ: uint32(typ.id), size: uint32(typ.Size)}
	t.key += typ.key
	t.hasLists = t.hasLists || len(typ.layout.lists) > 0
}

// resize moves a table's rows to columns with room for capacity rows.
func (r *region) resize(p Partition, t *table, capacity uint32) {
	entities := r.alloc(p, uint64(capacity)*8)
	copy(r.mem[entities:], bytesOf(r.entitiesOf(t)))
	t.entities = entities
	for i := range t.columns() {
		c := &t.columns()[i]
		data := r.alloc(p, uint64(capacity)*uint64(c.size))
		copy(r.mem[data:], r.cells(c, 0, t.count))
		c.data = data
	}
	t.cap = capacity
}
