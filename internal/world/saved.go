package world

// SnapshotSaved returns a whole snapshot without the values of unsaved types and fields. It leaves the world alone.
func (w Driver) SnapshotSaved() ([]byte, error) {
	v := w.View()
	for _, tables := range v.parts {
		for _, t := range tables {
			for _, typ := range t.Types {
				if !typ.holdsUnsaved() {
					continue
				}
				for row := range t.Entities {
					v.cell(t, row, typ).clearUnsaved()
				}
			}
		}
	}
	// The image still has the text and items that those values held. A snapshot of it has not.
	scratch := Open(make([]byte, MinSize+2*w.need(v.image, v.header, 2)))
	if err := scratch.Restore(v.image); err != nil {
		return nil, err
	}
	return scratch.Snapshot(v.image[:0]), nil
}

// LoadSaved is [Driver.Load] for what [Driver.SnapshotSaved] returned. Unsaved resources, and unsaved fields of
// resources, stay as they are now. Entities lack their unsaved components, and other unsaved fields have their
// defaults.
func (w Driver) LoadSaved(snapshot []byte) (Migration, error) { return w.load(snapshot, true) }

func (f *Field) holdsUnsaved() bool {
	return f.Any(func(part *Field) bool { return part.Unsaved })
}

func (v Value) clearUnsaved() {
	if v.Field.Unsaved {
		clear(v.data)
	} else if v.Field.holdsUnsaved() {
		for i := range v.Len() {
			v.Index(i).clearUnsaved()
		}
	}
}

// keepUnsaved copies what is unsaved in resources from a snapshot of this world.
func (w *World) keepUnsaved(before *View) (err error) {
	defer catch(&err)
	w.restoreLog(&w.texts, &w.hdr.texts, section(before.image, before.header.texts), imageShared)
	w.restoreLog(&w.assets, &w.hdr.assets, section(before.image, before.header.assets), imageShared)
	for _, t := range w.own.Types {
		if t.Role == RoleResource {
			w.copyUnsaved(Reflect(w).Resource(t), Raw(before).Resource(before.schema.Type(t.Name)))
		}
	}
	return nil
}

func (w *World) copyUnsaved(to, from Value) {
	if to.Field.Unsaved {
		copy(to.data, from.data)
		w.adoptLists(to.part, layoutOf(to.Field), to.data, from.source.memory())
	} else if to.Field.Kind != KindList && to.Field.holdsUnsaved() {
		for i := range to.Len() {
			w.copyUnsaved(to.Index(i), from.Index(i))
		}
	}
}
