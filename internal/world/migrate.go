package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Migration reports what [Driver.Load] had to change.
type Migration struct {
	Migrated []string `json:"migrated"` // types whose layout changed, or that were renamed
	Dropped  []string `json:"dropped"`  // types and fields that no longer exist
	Warnings []string `json:"warnings"` // values that were converted or reset
}

// Load replaces the world with a whole snapshot, which may come from other code. Types and fields are
// matched by name, or by a former name in a was tag. New ones take their defaults; numbers are
// converted, and enums matched by name. Entities keep their handles. The bytes are trusted, as by
// [Driver.Restore], and a failure changes nothing.
func (w Driver) Load(snapshot []byte) (Migration, error) { return w.load(snapshot, false) }

// MigrateShared returns a shared snapshot of other code as one of this world's types, matched as by
// [Driver.Load]. The world stays as it is.
func (w Driver) MigrateShared(snapshot []byte) (migrated []byte, report Migration, err error) {
	if err := Validate(snapshot); err != nil {
		return nil, report, err
	}
	old, err := OpenView(snapshot)
	if err != nil {
		return nil, report, err
	}
	before := w.Snapshot(nil)
	err = (&migrator{world: w.World, old: old, report: &report}).run()
	if err == nil {
		migrated = w.SnapshotShared(nil)
	}
	return migrated, report, errors.Join(err, w.Restore(before))
}

func (w Driver) load(snapshot []byte, saved bool) (report Migration, err error) {
	report = Migration{Migrated: []string{}, Dropped: []string{}, Warnings: []string{}}
	old, err := OpenView(snapshot)
	if err != nil {
		return report, err
	}
	if old.header.kind != imageWhole {
		return report, fault.New("snapshot-kind", "only a whole snapshot can be loaded").Fix("use a whole snapshot")
	}
	var before *View
	if w.hdr.magic == regionMagic {
		before = w.View()
	}
	if old.schema.id == w.own.id && !saved {
		err = w.Restore(snapshot)
	} else {
		err = (&migrator{world: w.World, old: old, saved: saved, report: &report}).run()
	}
	if err == nil && saved {
		err = w.keepUnsaved(before)
	}
	if err != nil && before != nil {
		_ = w.Restore(before.image) // it fitted a moment ago
	}
	return report, err
}

// answersTo reports whether one of a field's former names, as Go or as a scene spells it, is name.
func (f *Field) answersTo(name string) bool {
	return slices.ContainsFunc(f.Was, func(was string) bool { return lowerCamel(was) == lowerCamel(name) })
}

// former returns which of the names that older code used is f's: its own, else one in its was tag, else -1.
func (f *Field) former(names []string) int {
	if i := slices.Index(names, f.Name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, f.answersTo)
}

// Former returns the field of an older struct whose value f takes, or nil.
func (f *Field) Former(old *Field) *Field {
	names := make([]string, len(old.Fields))
	for i, c := range old.Fields {
		names[i] = c.Name
	}
	if i := f.former(names); i >= 0 {
		return old.Fields[i]
	}
	return nil
}

// Successor returns the type that takes the values of one of an older schema, or nil.
func (s *Schema) Successor(of *Type, old *Schema) *Type {
	successor := s.Type(of.Name)
	for _, t := range s.Types {
		if successor == nil && t.answersTo(of.Name) && old.Type(t.Name) == nil {
			successor = t
		}
	}
	if successor == nil || successor.Role != of.Role {
		return nil
	}
	return successor
}

type migrator struct {
	world  *World // nil when converting for a view, whose lists stay where they are
	old    *View
	saved  bool // the old world is a save, from which nothing unsaved is taken
	report *Migration
}

// skips reports whether a value stays behind because either version of the game keeps it out of saves.
func (m *migrator) skips(to, from *Field) bool { return m.saved && (to.Unsaved || from.Unsaved) }

// A conversion writes an old value over a new one that holds its defaults.
type conversion func(dst, src []byte)

func (m *migrator) run() (err error) {
	w, old := m.world.driver(), m.old
	if err := w.Format(w.mem); err != nil {
		return err
	}
	defer catch(&err)
	w.hdr.tick = old.Tick()
	w.restoreLog(&w.assets, &w.hdr.assets, section(old.image, old.header.assets), imageShared)
	w.restoreLog(&w.texts, &w.hdr.texts, section(old.image, old.header.texts), imageShared)

	successors, conversions := make([]*store, len(old.schema.Types)), make([]conversion, len(old.schema.Types))
	for id, from := range old.schema.Types {
		to := w.own.Successor(from, old.schema)
		if to == nil || slices.Contains(successors, w.stores[to.id]) {
			m.report.Dropped = append(m.report.Dropped, from.Name)
			continue
		}
		if m.skips(&to.Field, &from.Field) {
			continue
		}
		if to.Name != from.Name || to.layout.shape != from.layout.shape {
			m.report.Migrated = append(m.report.Migrated, to.Name)
		}
		successors[id] = w.stores[to.id]
		conversions[id] = m.plan(&to.Field, &from.Field, to.Name)
	}
	for p := range Partition(2) {
		if old.resources(p) == nil { // a shared snapshot has no local partition
			continue
		}
		part := &w.hdr.parts[p]
		copy(w.extend(p, &part.slots, old.header.parts[p].slots.len), bytesOf(old.slots[p]))
		copy(w.extend(p, &part.free, old.header.parts[p].free.len), section(old.image, old.header.parts[p].free))
		for i, from := range old.resources(p).Types {
			if s := successors[from.id]; s != nil {
				home := p
				if s.typ.Role == RoleResource {
					home = s.typ.partition()
				}
				conversions[from.id](w.cells(s.columns[home][0], 0, 1), old.resources(p).data[i])
			}
		}
	}
	for _, t := range old.tables {
		m.table(t, successors, conversions)
	}
	return nil
}

func (m *migrator) table(from *Table, successors []*store, conversions []conversion) {
	w, p := m.world, from.Entities[0].Partition()
	var types typeSet
	for _, typ := range from.Types {
		if s := successors[typ.id]; s != nil {
			types.add(s.typ.id)
		}
	}
	t := w.tableOf(p, w.archetypeOf(types), uint32(len(from.Entities)))
	first := t.count
	t.count += uint32(len(from.Entities))
	copy(w.entitiesOf(t)[first:], from.Entities)
	w.locate(p, t, first)
	for i, typ := range from.Types {
		s := successors[typ.id]
		for row := 0; s != nil && row < len(from.Entities); row++ {
			cell := w.cells(s.columns[p][t.index], first+uint32(row), 1)
			copy(cell, s.defaults)
			conversions[typ.id](cell, from.data[i][row*typ.Size:(row+1)*typ.Size])
		}
	}
}

func (m *migrator) warn(format string, args ...any) {
	m.report.Warnings = append(m.report.Warnings, fmt.Sprintf(format, args...))
}

func (f *Field) typeText() string {
	if f.numeric() {
		return fmt.Sprintf("%s%d", f.Kind, 8*f.Size)
	}
	return string(f.Kind)
}

func (f *Field) scalar() bool { return f.numeric() || f.Kind == KindBool || f.Kind == KindEnum }

func (f *Field) compound() bool { return f.Kind == KindStruct || f.Kind == KindVector }

// plan works out once how to convert a field, reporting what will be lost.
func (m *migrator) plan(to, from *Field, path string) conversion {
	switch {
	case to.compound() && from.compound():
		return m.planFields(to, from, path)
	case to.Elem != nil && from.Elem != nil:
		return m.planItems(to, from, path)
	case to.Kind == KindEnum && from.Kind == KindEnum:
		return m.planEnum(to, from, path)
	case to.Size == from.Size && (to.Kind == from.Kind || to.Kind == KindEntity && from.Kind == KindUint):
		return func(dst, src []byte) { copy(dst, src) }
	case to.scalar() && from.scalar():
		if widened := to.Kind == from.Kind && to.Size > from.Size; !widened {
			m.warn("%s was converted from %s to %s", path, from.typeText(), to.typeText())
		}
		return func(dst, src []byte) { numberOf(from, src).store(to, dst) }
	}
	m.warn("%s changed from %s to %s, and was reset", path, from.typeText(), to.typeText())
	return func(_, _ []byte) {}
}

func (m *migrator) planFields(to, from *Field, path string) conversion {
	var steps []conversion
	successors := map[*Field][]*Field{}
	for _, f := range to.Fields {
		old := f.Former(from)
		successors[old] = append(successors[old], f)
	}
	for _, old := range from.Fields {
		if successors[old] == nil {
			m.report.Dropped = append(m.report.Dropped, path+"."+old.Name)
		}
		for _, f := range successors[old] {
			if m.skips(f, old) {
				continue
			}
			convert := m.plan(f, old, path+"."+f.Name)
			steps = append(steps, func(dst, src []byte) {
				convert(dst[f.Offset:f.Offset+f.Size], src[old.Offset:old.Offset+old.Size])
			})
		}
	}
	return func(dst, src []byte) {
		for _, step := range steps {
			step(dst, src)
		}
	}
}

func (m *migrator) planItems(to, from *Field, path string) conversion {
	if m.world == nil && to.Kind == KindList {
		if from.Kind == KindList && to.Elem.layout.shape == from.Elem.layout.shape {
			return func(dst, src []byte) { copy(dst, src) }
		}
		return func(_, _ []byte) {}
	}
	if to.Kind == KindArray && (from.Kind == KindList || from.Len > to.Len) {
		m.warn("%s keeps only its first %d items", path, to.Len)
	}
	convert, size := m.plan(to.Elem, from.Elem, path), to.Elem.Size
	defaults := make([]byte, size)
	if to.Kind == KindList {
		_ = m.world.writeDefaults(to.Elem, defaults, 0, new([]part)) // a bad default stays zero
	}
	return func(dst, src []byte) {
		old := Value{Field: from, data: src, source: m.old}
		if to.Kind == KindList {
			dst = m.world.resizeList(at[list](dst, 0), old.Len(), size)
		}
		for i := range min(old.Len(), len(dst)/size) {
			if to.Kind == KindList {
				copy(dst[i*size:], defaults)
			}
			convert(dst[i*size:(i+1)*size], old.Index(i).data)
		}
	}
}

func (m *migrator) planEnum(to, from *Field, path string) conversion {
	values := make([]int, len(from.Enum))
	for i, name := range from.Enum {
		values[i] = i
		if name != "" && (i >= len(to.Enum) || to.Enum[i] != name) {
			values[i] = slices.Index(to.Enum, name)
		}
		if values[i] < 0 {
			m.warn("%s can no longer be %s; such values were reset", path, name)
		}
	}
	return func(dst, src []byte) {
		if n := loadUint(src); n >= uint64(len(values)) {
			numberOf(from, src).store(to, dst)
		} else if values[n] >= 0 {
			storeUint(dst, uint64(values[n]))
		}
	}
}
