package world

import (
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

	texts, assets dictionary

	scope         *Scope
	stamp         uint64      // changes with scope
	restructuring [2]uint64   // by partition: the stamp under which changing its structure was last allowed
	shortcuts     []*shortcut // that are open
	moment        moment      // see SetMoment
	waited        bool        // see SetWaited
	loops         int         // open query loops, during which changes of structure wait
	waiting       commands
	orphans       bool // something was despawned since children were last checked
	loans         loans
	owners        owners
	lanes         lanes

	scratch []Entity
	spawned []Entity // what SpawnMany has returned in this scope
	encoder encoder
	hasher  hasher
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

// Epoch changes whenever the world is restored or tidied. Whatever a process derives from the world
// and keeps must be rebuilt then.
func (w *World) Epoch() uint64 { return w.hdr.epoch }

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

// Len returns the number of entities in both partitions.
func (w *World) Len() int { return w.len() }
