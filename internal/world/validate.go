package world

import (
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func corrupt(err error) error {
	return fault.New("snapshot-corrupt", "the snapshot is damaged: %w", err).Fix("use another copy")
}

// readHeader checks an image's header, and that the sections which it names are inside the image.
func readHeader(image []byte) (*imageHeader, error) {
	if len(image) < imageHeaderSize || string(image[:len(imageMagic)]) != imageMagic {
		return nil, fault.New("snapshot-corrupt", "this is not a snapshot, or is cut short").Fix("use another copy")
	}
	h := at[imageHeader](image, 0)
	if h.version != imageVersion {
		return nil, fault.New("snapshot-version", "the snapshot has format %d, and this engine reads %d",
			h.version, imageVersion).
			Fix("use the engine that wrote it, or a newer one")
	}
	if h.size > uint64(len(image)) {
		return nil, corrupt(fmt.Errorf("it is cut short at %d of %d bytes", len(image), h.size))
	}
	shared, local := &h.parts[Shared], &h.parts[Local]
	for _, x := range [...]extent{
		h.schema, h.assets, h.texts, shared.slots, shared.free, shared.tables, local.slots, local.free, local.tables,
	} {
		if !x.within(h.size) || h.kind > imageView {
			return nil, corrupt(errors.New("its header is wrong"))
		}
	}
	return h, nil
}

func (x extent) within(size uint64) bool {
	return x.offset%8 == 0 && x.offset <= size && x.len <= size-x.offset
}

// Validate checks that bytes from a file or a peer are a consistent snapshot, whole or shared, which can
// be restored and run without harm. It takes time in proportion to their length.
func Validate(snapshot []byte) error {
	v, err := OpenView(snapshot)
	if err != nil {
		return err
	}
	if v.header.kind == imageView {
		return fault.New("snapshot-kind", "this is a view, not a snapshot").Fix("use a snapshot")
	}
	c := checker{view: v, budget: len(v.image)}
	err = errors.Join(c.log(v.header.texts), c.log(v.header.assets), c.partition(Shared))
	if err == nil && v.header.kind == imageWhole {
		err = c.partition(Local)
	}
	if err != nil {
		return corrupt(err)
	}
	return nil
}

type checker struct {
	view   *View
	budget int // bytes of values not yet accounted for: overlapping ones would restore to more than the image
}

func (c *checker) log(x extent) error {
	n := 0
	for id, text := range entries(section(c.view.image, x)) {
		if id != xxh3.Hash(text) || len(text) > maxText {
			return errors.New("a text does not match its id")
		}
		n += entryHeader + len(text)
	}
	if n != int(x.len) {
		return errors.New("its texts are cut short")
	}
	return nil
}

func (c *checker) partition(p Partition) error {
	v := c.view
	tables := v.parts[p]
	slots := v.slots[p]
	from := v.header.parts[p]
	if len(tables) == 0 || from.slots.len%slotSize != 0 || from.free.len%8 != 0 || len(tables[0].Entities) != 1 {
		return errors.New("a partition is incomplete")
	}
	accounted := make([]bool, len(slots))
	keys := map[uint64]bool{}
	claim := func(e Entity, want slot) bool {
		i := int(e.Index())
		if e.Partition() != p || e.Generation() == 0 || i >= len(slots) || accounted[i] || slots[i] != want {
			return false
		}
		accounted[i] = true
		return true
	}
	free := view[Entity](section(v.image, from.free))
	claimed := len(free)
	for _, e := range free {
		if !claim(e, slot{}) {
			return fmt.Errorf("free entity %s is wrong", e)
		}
	}
	for index, t := range tables {
		if err := c.columns(t, p, index == 0); err != nil {
			return err
		}
		if index == 0 {
			continue
		}
		if keys[t.key] {
			return errors.New("two tables have the same components")
		}
		keys[t.key] = true
		for row, e := range t.Entities {
			if !claim(e, slot{generation: e.Generation(), row: uint32(row), table: uint16(index)}) {
				return fmt.Errorf("entity %s is misplaced", e)
			}
		}
		claimed += len(t.Entities)
	}
	if claimed != len(slots) {
		return errors.New("some entities are neither live nor free")
	}
	return nil
}

func (c *checker) columns(t *Table, p Partition, resources bool) error {
	var present typeSet
	last := -1
	for i, typ := range t.Types {
		if typ.id <= last || t.data[i] == nil || resources && !typ.in(p) || !resources && typ.Role != RoleComponent {
			return fmt.Errorf("a column of %s is misplaced", typ.Name)
		}
		last = typ.id
		present.add(typ.id)
		if !c.values(typ.layout, t.data[i]) {
			return fmt.Errorf("a value of %s is wrong", typ.Name)
		}
	}
	for _, typ := range c.view.schema.Types {
		if resources && typ.in(p) && !present.has(typ.id) {
			return fmt.Errorf("%s is missing", typ.Name)
		}
	}
	return nil
}

func (c *checker) values(l *layout, data []byte) bool {
	c.budget -= len(data)
	if c.budget < 0 {
		return false
	}
	for row := 0; len(l.bools) > 0 && row < len(data); row += l.size {
		for _, offset := range l.bools {
			if data[row+offset] > 1 {
				return false
			}
		}
	}
	ok := true
	l.eachList(data, func(_ int, handle *list, elem *layout) {
		items := handle.bytes(c.view.image, elem.size)
		ok = ok && len(items) == int(handle.len)*elem.size && c.values(elem, items)
	})
	return ok
}
