package world

import (
	"slices"
	"sync"
	"unsafe"
)

// An image is a copy of a world: a snapshot, or a view's subset of columns. It is little-endian and can
// be read in place. After the header come the schema, each partition's slots, free handles, table
// directory and columns, then the items of lists, and the logs of asset paths and of text. Offsets count
// from the header and are multiples of 8.

const (
	imageMagic   = "ogimage\n"
	imageVersion = 1
)

// What an image holds.
const (
	imageWhole uint32 = iota
	imageShared
	imageView
)

type extent struct{ offset, len uint64 }

type imageHeader struct {
	magic   [8]byte
	version uint32
	kind    uint32
	size    uint64
	tick    uint64
	schema  extent
	assets  extent
	texts   extent
	parts   [2]imagePartition
}

type imagePartition struct{ slots, free, tables extent }

type imageTable struct {
	entities extent
	columns  extent // of imageColumn
}

type imageColumn struct {
	typ  uint64
	data uint64 // 0 when a view leaves it out
}

const imageHeaderSize = int(unsafe.Sizeof(imageHeader{}))

// An encoder writes images. It keeps its scratch space, so that a snapshot each tick allocates nothing.
type encoder struct {
	out   []byte
	start int // of the image in out

	wanted  *typeSet // nil for all
	old     []copied // what the buffer already holds, in order
	current []copied

	deep  []deepColumn
	texts []Text
}

// copied identifies bytes in a view's buffer.
type copied struct{ offset, len, source, version uint64 }

// A deepColumn holds lists or text, which are written after all the columns.
type deepColumn struct {
	layout *layout
	offset uint64
	source []byte
}

// Snapshot appends the whole world to dst, in a versioned form that includes its schema.
func (w *World) Snapshot(dst []byte) []byte { return w.encoder.encode(w, dst, imageWhole) }

// SnapshotShared is Snapshot for the shared partition and the tick.
func (w *World) SnapshotShared(dst []byte) []byte { return w.encoder.encode(w, dst, imageShared) }

func (e *encoder) encode(w *World, dst []byte, kind uint32) []byte {
	e.out = dst
	e.start = len(dst)
	e.deep = e.deep[:0]
	e.texts = e.texts[:0]
	if kind != imageView {
		e.out = slices.Grow(e.out, w.estimate(kind))
	}
	h := imageHeader{magic: [8]byte([]byte(imageMagic)), version: imageVersion, kind: kind, tick: w.hdr.tick}
	e.reserve(imageHeaderSize)
	h.schema = e.put(w.bytes(w.hdr.schema), nil, w.hdr.schema.offset, w.hdr.schemaID)
	h.parts[Shared] = e.partition(w, Shared)
	if kind != imageShared {
		h.parts[Local] = e.partition(w, Local)
	}
	for _, c := range e.deep {
		e.follow(c.layout, c.offset, c.source, w.mem)
	}
	h.assets = e.reserve(int(w.hdr.assets.len))
	copy(e.bytes(h.assets), w.bytes(w.hdr.assets))
	h.texts = e.putTexts(w)
	h.size = uint64(len(e.out) - e.start)
	*at[imageHeader](e.out, e.start) = h
	dst = e.out
	e.out = nil
	return dst
}

// estimate is about the size of a snapshot without its lists and text.
func (w *World) estimate(kind uint32) int {
	n := w.hdr.schema.len + w.hdr.assets.len + 4<<10
	for p := range Partition(2) {
		if p == Local && kind == imageShared {
			break
		}
		n += w.hdr.parts[p].slots.len + w.hdr.parts[p].free.len
		for _, offset := range w.tableOffsets(p) {
			t := w.tableAt(offset)
			n += 32 + 8*uint64(t.count)
			for _, c := range t.columns() {
				n += 24 + uint64(c.size)*uint64(t.count)
			}
		}
	}
	return int(n)
}

// reserve extends the image by n bytes, leaving in them whatever the buffer held.
func (e *encoder) reserve(n int) extent {
	offset := len(e.out)
	padded := (n + 7) &^ 7
	e.out = slices.Grow(e.out, padded)[:offset+padded]
	clear(e.out[offset+n:])
	return extent{uint64(offset - e.start), uint64(n)}
}

func (e *encoder) bytes(x extent) []byte { return e.out[e.start:][x.offset : x.offset+x.len] }

// put adds bytes to the image. A view skips them if its buffer has that version of them in that place.
func (e *encoder) put(data []byte, l *layout, source, version uint64) extent {
	x := e.reserve(len(data))
	if e.wanted != nil && len(data) > 0 && (l == nil || len(l.lists) == 0) {
		c := copied{x.offset, x.len, source, version}
		e.current = append(e.current, c)
		for len(e.old) > 0 && e.old[0].offset < c.offset {
			e.old = e.old[1:]
		}
		if len(e.old) > 0 && e.old[0] == c {
			return x
		}
	}
	if l == nil || e.wanted != nil { // nothing compares the padding of a view
		copyLarge(e.bytes(x), data)
	} else {
		l.copyMasked(e.bytes(x), data)
	}
	return x
}

// copyLarge is copy, on several cores when one could not keep up with the memory.
func copyLarge(dst, src []byte) {
	const share = 4 << 20
	if len(src) < 2*share {
		copy(dst, src)
		return
	}
	var copying sync.WaitGroup
	for from := 0; from < len(src); from += share {
		copying.Go(func() { copy(dst[from:], src[from:min(from+share, len(src))]) })
	}
	copying.Wait()
}

func (e *encoder) partition(w *World, p Partition) (out imagePartition) {
	part := &w.hdr.parts[p]
	offsets := w.tableOffsets(p)
	types := w.stored().Types
	out.slots = e.put(w.bytes(part.slots), nil, part.slots.offset, part.version)
	out.free = e.put(w.bytes(part.free), nil, part.free.offset, part.version)
	out.tables = e.reserve(len(offsets) * int(unsafe.Sizeof(imageTable{})))
	for index, offset := range offsets {
		t := w.tableAt(offset)
		record := imageTable{columns: e.reserve(int(t.width) * int(unsafe.Sizeof(imageColumn{})))}
		record.entities = e.put(bytesOf(w.entitiesOf(t)), nil, t.entities, t.version)
		for i := range t.columns() {
			c := &t.columns()[i]
			column := imageColumn{typ: uint64(c.typ)}
			if e.wanted == nil || e.wanted.has(int(c.typ)) {
				l := types[c.typ].layout
				data := w.cells(c, 0, t.count)
				column.data = e.put(data, l, c.data, t.version+c.version).offset
				if !l.plain() {
					e.deep = append(e.deep, deepColumn{l, column.data, data})
				}
			}
			view[imageColumn](e.bytes(record.columns))[i] = column
		}
		view[imageTable](e.bytes(out.tables))[index] = record
	}
	return out
}

// follow notes the texts of the values that were copied from source to offset, and adds their lists.
func (e *encoder) follow(l *layout, offset uint64, source, mem []byte) {
	for row := 0; len(l.texts) > 0 && row < len(source); row += l.size {
		for _, field := range l.texts {
			if t := *at[Text](source, row+field); t != 0 && (len(e.texts) == 0 || t != e.texts[len(e.texts)-1]) {
				e.texts = append(e.texts, t)
			}
		}
	}
	l.eachList(source, func(field int, handle *list, elem *layout) {
		var copied list
		if items := handle.bytes(mem, elem.size); len(items) > 0 {
			x := e.reserve(len(items))
			elem.copyMasked(e.bytes(x), items)
			e.follow(elem, x.offset, items, mem)
			copied = list{len: handle.len, words: uint32(x.offset / 8)}
		}
		*at[list](e.out, e.start+int(offset)+field) = copied
	})
}

// putTexts adds only the texts that the image holds, so a shared snapshot tells peers nothing local.
func (e *encoder) putTexts(w *World) extent {
	if len(e.texts) > 0 {
		w.texts.sync(&w.region, &w.hdr.texts)
	}
	slices.Sort(e.texts)
	e.texts = slices.DeleteFunc(slices.Compact(e.texts), func(t Text) bool { return w.text(t) == "" })
	n := 0
	for _, t := range e.texts {
		n += entryHeader + len(w.text(t))
	}
	x := e.reserve(n)
	log := e.bytes(x)
	for _, t := range e.texts {
		s := w.text(t)
		putEntry(log, uint64(t), s)
		log = log[entryHeader+len(s):]
	}
	return x
}
