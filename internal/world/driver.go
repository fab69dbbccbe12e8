package world

import (
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Driver is a world as the program that runs it sees it: with its memory, its time and
// the scopes of its systems. The game SDK and the kernel each hold one, and game code
// gets only the [World].
type Driver struct{ Reflection }

func (w *World) driver() Driver { return Driver{Reflection{w}} }

// New returns a world with no memory yet. Register its types, then call [Driver.Format] or [Driver.Attach].
func New() Driver {
	w := &World{byKey: map[uint64]*archetype{}, stamp: 1}
	w.loans.world, w.owners.world, w.lanes.guards.world = w, w, w
	NewIndex(w, func(name *Name) uint64 { return uint64(name.Text) })
	NewIndex(w, func(parent *Parent) uint64 { return uint64(parent.Entity) })
	w.bare = w.archetypeOf(typeSet{})
	return w.driver()
}

// Open attaches to a region that another process formats and changes, or that is all zeros. The
// result hashes, copies and restores the region, and must be used only while that process does not.
// The region must be at least MinSize bytes.
func Open(mem []byte) Driver { return (&World{region: newRegion(mem)}).driver() }

// Seal ends registration, and returns every mistake made in it. Format and Attach call it.
func (w Driver) Seal() error {
	if w.own == nil && len(w.problems) == 0 {
		s := &Schema{}
		for _, store := range w.stores {
			s.Types = append(s.Types, store.typ)
		}
		encoded, err := json.Marshal(s)
		err = errors.Join(err, s.check())
		if err != nil {
			return fault.New("schema-size", "the registered types are too large: %w", err).
				Fix("keep bulk data in Lists")
		}
		s.seal(encoded)
		w.own = s
	}
	return errors.Join(w.problems...)
}

// Attach gives the world a region without touching what is in it; [Driver.Sync] or [Driver.Load] comes next.
func (w Driver) Attach(mem []byte) error {
	if len(mem) < MinSize {
		return fault.New("world-size", "the world's memory is %d bytes", len(mem)).Fix("give it at least %d", MinSize)
	}
	w.region = newRegion(mem)
	w.epoch = 0
	return w.Seal()
}

// Format makes mem an empty world at tick 0, whose resources have their defaults.
func (w Driver) Format(mem []byte) (err error) {
	if err := w.Attach(mem); err != nil {
		return err
	}
	defer catch(&err)
	w.reset(w.own)
	for p := range Partition(2) {
		var types []*store
		for _, s := range w.stores {
			if s.typ.in(p) {
				types = append(types, s)
			}
		}
		t := w.newTable(p, len(types))
		for i, s := range types {
			t.describe(i, s.typ)
		}
		w.resize(p, t, 1)
		t.count = 1
		w.entitiesOf(t)[0] = 0
		for i, s := range types {
			copy(w.cells(&t.columns()[i], 0, 1), s.defaults)
		}
	}
	w.Sync()
	return nil
}

// Sync catches up with what another process did to the region; call it before each spell of work.
// It reports false when the region does not hold this world's types: it is unformatted, or needs
// migrating with [Driver.Load].
func (w Driver) Sync() bool {
	if w.own == nil || w.hdr.magic != regionMagic || w.hdr.schemaID != w.own.id {
		return false
	}
	w.schema = w.own
	w.loops = 0
	w.orphans = false
	w.setScope(nil)
	w.waiting.clear()
	w.texts.sync(&w.region, &w.hdr.texts)
	w.assets.sync(&w.region, &w.hdr.assets)
	if w.epoch != w.hdr.epoch {
		w.epoch = w.hdr.epoch
		w.readTables()
	}
	return true
}

// SetTick sets the number of steps done.
func (w Driver) SetTick(tick uint64) { w.hdr.tick = tick }

// Tidy reclaims the memory of outgrown tables and of text and lists that nothing holds, if there may be
// enough of it to be worth the copy. It changes no state, but ends the life of every pointer into the
// world.
func (w Driver) Tidy() error {
	shared, local := &w.hdr.parts[Shared], &w.hdr.parts[Local]
	settled := shared.settled + local.settled
	if grown := shared.used + local.used - settled; grown < settled+4<<20 && grown < 2*w.room() {
		return nil
	}
	return w.Restore(w.Snapshot(nil))
}
