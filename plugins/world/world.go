package world

import (
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// World reads and changes the state in a region. See the package comment.
type World struct {
	region
	schema *Schema // of the region

	own      *Schema // of the registered types, once they are fixed
	stores   []*store
	events   []*store
	byGoType typeIndex
	problems []error // of registration

	epoch      uint64 // of the region, when the tables below were read
	shape      uint64 // changes when a table appears or moves
	tables     [2][]*table
	archetypes [2][]*archetype // of each table
	byKey      map[uint64]*archetype
	bare       *archetype
	named      *query
	children   *query

	texts, assets dictionary

	scope         *Scope
	stamp         uint64      // changes with scope
	restructuring [2]uint64   // by partition: the stamp under which changing its structure was last allowed
	shortcuts     []*shortcut // that are open
	moment        uint64      // see SetMoment
	loops         int         // open query loops, during which changes of structure wait
	waiting       commands
	orphans       bool // something was despawned since children were last checked
	lanes         lanes

	scratch []Entity
	encoder encoder
	hasher  hasher
}

// New returns a world with no memory yet. Register its types, then call [World.Format] or [World.Attach].
func New() *World {
	w := &World{byKey: map[uint64]*archetype{}, stamp: 1}
	w.named = &NewQuery1[Name](w).query
	w.children = &NewQuery1[Parent](w).query
	w.bare = w.archetypeOf(typeSet{})
	return w
}

// Open attaches to a region that another process formats and changes, or that is all zeros. The
// result hashes, copies and restores the region, and must be used only while that process does not.
// The region must be at least MinSize bytes.
func Open(mem []byte) *World { return &World{region: newRegion(mem)} }

// Seal ends registration, and returns every mistake made in it. Format and Attach call it.
func (w *World) Seal() error {
	if w.own == nil && len(w.problems) == 0 {
		s := &Schema{}
		for _, store := range w.stores {
			s.Types = append(s.Types, store.typ)
		}
		encoded, err := json.Marshal(s)
		if err = errors.Join(err, s.check()); err != nil {
			return fault.New("schema-size", "the registered types are too large: %w", err).Fix("keep bulk data in Lists")
		}
		s.seal(encoded)
		w.own = s
	}
	return errors.Join(w.problems...)
}

// Attach gives the world a region without touching what is in it; [World.Sync] or [World.Load] comes next.
func (w *World) Attach(mem []byte) error {
	if len(mem) < MinSize {
		return fault.New("world-size", "the world's memory is %d bytes", len(mem)).Fix("give it at least %d", MinSize)
	}
	w.region, w.epoch = newRegion(mem), 0
	return w.Seal()
}

// Format makes mem an empty world at tick 0, whose resources have their defaults.
func (w *World) Format(mem []byte) (err error) {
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

// reset empties the region, leaving only a schema in it.
func (w *World) reset(s *Schema) {
	*w.hdr = header{magic: regionMagic, epoch: w.hdr.epoch + 1, logEpoch: w.hdr.logEpoch + 1, schemaID: s.id}
	copy(w.extend(Local, &w.hdr.schema, uint64(len(s.encoded))), s.encoded)
	w.schema = s
}

// catch turns a panic that the world raised into an error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *fault.Error:
		*err = r
	default:
		panic(r)
	}
}

// Sync catches up with what another process did to the region; call it before each spell of work.
// It reports false when the region does not hold this world's types: it is unformatted, or needs
// migrating with [World.Load].
func (w *World) Sync() bool {
	if w.own == nil || w.hdr.magic != regionMagic || w.hdr.schemaID != w.own.id {
		return false
	}
	w.schema, w.loops, w.orphans = w.own, 0, false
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

// Epoch changes whenever the world is restored or tidied. Whatever a process derives from the world
// and keeps must be rebuilt then.
func (w *World) Epoch() uint64 { return w.hdr.epoch }

// Schema returns the types of the world, or nil before it is sealed or its region formatted.
func (w *World) Schema() *Schema {
	if w.own != nil {
		return w.own
	}
	if w.hdr == nil || w.hdr.magic != regionMagic {
		return nil
	}
	return w.stored()
}

// stored returns the schema that the region is laid out by, which is empty until it is formatted.
func (w *World) stored() *Schema {
	if w.hdr.magic != regionMagic {
		return &Schema{}
	}
	if w.schema == nil || w.schema.id != w.hdr.schemaID {
		s, err := parseSchema(w.bytes(w.hdr.schema))
		if err != nil {
			panic(fault.New("world-corrupt", "the world's memory was overwritten: %w", err))
		}
		w.schema = s
	}
	return w.schema
}

// Tick returns the number of steps done. It is shared state.
func (w *World) Tick() uint64 { return w.hdr.tick }

// SetTick sets the number of steps done. In a game, the SDK does it.
func (w *World) SetTick(tick uint64) { w.hdr.tick = tick }

// Len returns the number of entities in both partitions.
func (w *World) Len() int { return w.len() }

// Tidy reclaims the memory of outgrown tables and of text and lists that nothing holds, if there may be
// enough of it to be worth the copy. It changes no state, but ends the life of every pointer into the
// world. In a game, the SDK calls it between ticks.
func (w *World) Tidy() error {
	shared, local := &w.hdr.parts[Shared], &w.hdr.parts[Local]
	settled := shared.settled + local.settled
	if grown := shared.used + local.used - settled; grown < settled+4<<20 && grown < 2*w.room() {
		return nil
	}
	return w.Restore(w.Snapshot(nil))
}
