package tape

import (
	"maps"
	"slices"
)

// validate applies the format's rules, in its order. Replay checks more.
func (t *Tape) validate() error {
	if t.Header.EventCount != len(t.Events) || t.Header.BlobCount != len(t.Blobs) {
		return Invalid.At("validate", "the header counts %d events and %d blobs, but there are %d and %d",
			t.Header.EventCount, t.Header.BlobCount, len(t.Events), len(t.Blobs))
	}
	creators := slices.Collect(maps.Keys(made))
	live := map[string]bool{}
	for _, b := range t.Bootstrap {
		if live[b.ID] {
			return Invalid.At("validate", "the bootstrap holds %s twice", b.ID)
		}
		if !slices.ContainsFunc(creators, func(k Kind) bool { return k.Makes() == b.Kind }) {
			return Invalid.At("validate", "bootstrap resource %s has the unknown kind %q", b.ID, b.Kind)
		}
		live[b.ID] = true
	}
	hashes := map[string]bool{}
	for _, blob := range t.Blobs {
		if hashes[blob.Hash] {
			return Invalid.At("validate", "two blobs have the hash %s", blob.Hash)
		}
		hashes[blob.Hash] = true
	}
	for i := range t.Events {
		if err := follow(live, i, &t.Events[i]); err != nil {
			err.Detail.EventIndex = &i
			return err
		}
	}
	return nil
}

// follow checks one event against the set of live handles, and updates the set.
func follow(live map[string]bool, index int, e *Event) *Error {
	about := func(handle, format string) *Error {
		err := Invalid.At("validate", format, index, handle)
		err.Detail.HandleID = handle
		return err
	}
	if !slices.Contains(Kinds, e.Kind) {
		return Invalid.At("validate", "event %d has the unknown kind %q", index, e.Kind)
	}
	created := e.Created()
	if created != "" && live[created] {
		return about(created, "event %d creates %s, which already exists")
	}
	for _, handle := range e.needs() {
		if !live[handle] {
			return about(handle, "event %d uses %s, which does not exist")
		}
	}
	if e.Kind.starts("destroy") {
		delete(live, e.Handle)
	} else if created != "" {
		live[created] = true
	}
	return nil
}
