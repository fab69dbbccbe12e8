package world

import "github.com/zeebo/xxh3"

// Hash returns a digest of all live state: the tick, both partitions and their entity allocators. It
// does not depend on capacity, padding, dead rows, where lists lie, or the order of registration.
func (w *World) Hash() uint64 { return mix(w.NetHash(), w.hashPartition(Local)) }

// NetHash is Hash for the shared partition alone.
func (w *World) NetHash() uint64 { return mix(w.hashPartition(Shared), w.hdr.tick) }

func (w *World) hashPartition(p Partition) uint64 {
	types := w.stored().Types
	part := &w.hdr.parts[p]
	// Tables and columns are summed, as their order is not state. Slots follow from the tables.
	sum := mix(xxh3.Hash(w.bytes(part.free)), part.slots.len)
	for _, offset := range w.tableOffsets(p) {
		t := w.tableAt(offset)
		if t.count == 0 {
			continue
		}
		rows := xxh3.Hash(bytesOf(w.entitiesOf(t)))
		sum += rows
		for i := range t.columns() {
			c := &t.columns()[i]
			typ := types[c.typ]
			data := w.cells(c, 0, t.count)
			if typ.Hidden {
				continue
			}
			if typ.Role != RoleEvent || at[list](data, 0).len > 0 {
				sum += w.hasher.hash(mix(rows, typ.key), typ.layout, data, w.mem)
			}
		}
	}
	return sum
}

// mix folds b into a, with the finaliser of SplitMix64.
func mix(a, b uint64) uint64 {
	x := a*0x9e3779b97f4a7c15 + b + 1
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// hashBlock is how many bytes are masked at a time: few enough to stay in the first-level cache.
const hashBlock = 16 << 10

type hasher struct{ masked []byte }

// hash folds values, and the items of their lists, into sum.
func (h *hasher) hash(sum uint64, l *layout, data, mem []byte) uint64 {
	if l.mask == nil {
		return mix(sum, xxh3.Hash(data))
	}
	block := max(hashBlock/l.size, 1) * l.size
	if len(h.masked) < block {
		h.masked = make([]byte, max(block, hashBlock))
	}
	for rest := data; len(rest) > 0; {
		n := min(block, len(rest))
		l.copyMasked(h.masked, rest[:n])
		sum = mix(sum, xxh3.Hash(h.masked[:n]))
		rest = rest[n:]
	}
	l.eachList(data, func(_ int, handle *list, elem *layout) {
		if handle.len > 0 {
			sum = h.hash(sum, elem, handle.bytes(mem, elem.size), mem)
		}
	})
	return sum
}
