package world

import (
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Restore puts a snapshot back: a whole one over anything, or a shared one over a world that has the
// same schema. The bytes are trusted; check those from a file or a peer with [Validate] first. A
// refused snapshot changes nothing. Every pointer into the world ends its life.
//
// A whole snapshot brings its own schema. To bring one from older code to this world's, use [Driver.Load].
func (w Driver) Restore(snapshot []byte) (err error) {
	h, err := readHeader(snapshot)
	if err != nil {
		return err
	}
	schema := w.stored()
	encoded := section(snapshot, h.schema)
	sameSchema := string(schema.encoded) == string(encoded)
	room := uint64(len(w.mem)) - headerSize
	parts := Partition(2)
	switch {
	case h.kind == imageView:
		return fault.New("snapshot-kind", "a view cannot be restored").Fix("restore a snapshot")
	case h.kind == imageShared && !sameSchema:
		return fault.New("snapshot-schema", "the shared snapshot has other types than this world").
			Fix("run the same build of the game on both sides")
	case h.kind == imageShared:
		room -= w.hdr.parts[Local].used
		parts = 1
	case !sameSchema:
		schema, err = parseSchema(encoded)
		if err != nil {
			return corrupt(err)
		}
	}
	need := w.need(snapshot, h, parts)
	if need > room {
		return fault.New("world-full", "the snapshot needs %d KiB and the world has %d", need>>10, room>>10).
			Fix("raise game.memory_mb in the manifest")
	}

	defer catch(&err)
	if h.kind == imageWhole {
		w.reset(schema)
	} else {
		w.hdr.epoch++
	}
	w.hdr.tick = h.tick
	for p := range parts {
		w.restorePartition(p, snapshot, &h.parts[p], need < room/4)
	}
	w.restoreLog(&w.assets, &w.hdr.assets, section(snapshot, h.assets), h.kind)
	w.restoreLog(&w.texts, &w.hdr.texts, section(snapshot, h.texts), h.kind)
	for p := range parts {
		w.hdr.parts[p].settled = w.hdr.parts[p].used
	}
	w.Sync()
	return nil
}

// need is the most arena that restoring a snapshot takes, with no spare rows.
func (w *World) need(snapshot []byte, h *imageHeader, parts Partition) uint64 {
	n := h.size + h.size/8 + 2*(h.texts.len+h.assets.len) + 8*footprint(0)
	for p := range parts {
		for _, t := range view[imageTable](section(snapshot, h.parts[p].tables)) {
			n += (2 + t.columns.len/uint64(unsafe.Sizeof(imageColumn{}))) * footprint(0)
		}
	}
	return n
}

func section(image []byte, x extent) []byte { return image[x.offset : x.offset+x.len] }

func (w *World) restorePartition(p Partition, image []byte, from *imagePartition, roomy bool) {
	spare := func(n uint64) uint64 {
		if roomy {
			return n + n/2
		}
		return n
	}
	part := &w.hdr.parts[p]
	records := view[imageTable](section(image, from.tables))
	used := part.used
	if p == Shared {
		used = 0
	}
	*part = partition{used: used}
	w.reserve(p, &part.slots, spare(from.slots.len))
	w.reserve(p, &part.tables, 8*spare(uint64(len(records))))
	copy(w.extend(p, &part.slots, from.slots.len), section(image, from.slots))
	copy(w.extend(p, &part.free, from.free.len), section(image, from.free))
	for _, record := range records {
		columns := view[imageColumn](section(image, record.columns))
		count := record.entities.len / 8
		t := w.newTable(p, len(columns))
		for i, c := range columns {
			t.describe(i, w.schema.Types[c.typ])
		}
		if count == 0 {
			continue
		}
		w.resize(p, t, uint32(spare(count)))
		t.count = uint32(count)
		copy(bytesOf(w.entitiesOf(t)), section(image, record.entities))
		for i, c := range columns {
			cells := w.cells(&t.columns()[i], 0, t.count)
			copy(cells, image[c.data:])
			w.adoptLists(p, w.schema.Types[c.typ].layout, cells, image)
		}
	}
}

// restoreLog fills an empty log, or adds to one that the local partition still needs.
func (w *World) restoreLog(d *dictionary, log *vector, from []byte, kind uint32) {
	if kind == imageWhole {
		copy(w.extend(Local, log, uint64(len(from))), from)
		return
	}
	d.sync(&w.region, log)
	for id, text := range entries(from) {
		d.add(&w.region, id, unsafe.String(unsafe.SliceData(text), len(text)), false)
	}
}

// RestoreFromPeer puts back a shared snapshot that came from another machine. It validates the bytes, and
// refuses a whole snapshot, which would replace this player's partition and the schema too.
func (w Driver) RestoreFromPeer(snapshot []byte) error {
	if err := Validate(snapshot); err != nil {
		return err
	}
	if h, _ := readHeader(snapshot); h.kind != imageShared {
		return fault.New("snapshot-kind", "a peer sent a whole snapshot").Fix("send only the shared partition")
	}
	return w.Restore(snapshot)
}
