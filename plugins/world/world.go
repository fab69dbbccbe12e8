package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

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

// Used returns how many bytes of the region are taken, garbage and spare capacity included.
func (w *World) Used() int { return len(w.mem) - int(w.room()) }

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

// A store is what a process knows about one registered type.
type store struct {
	world     *World
	typ       *Type
	goType    reflect.Type
	size      uintptr
	id        int // typ.id
	component bool
	needy     bool // a value needs more than copying: it has defaults or lists
	defaults  []byte
	staged    []byte       // see Events.Stage
	fills     []part       // the fields whose default is not zero
	columns   [2][]*column // by partition and table; nil where the table lacks the type
	shortcuts [2]shortcut  // by access
	seen      [2][2]uint64 // by access and partition: the stamp under which it was last allowed
}

// register returns the store of a Go type, which it describes on first sight.
func (w *World) register(t reflect.Type, role Role, local bool) *store {
	if s := w.byGoType.find(typeWord(t)); s != nil {
		if s.typ.Role != role || local && !s.typ.Local {
			w.refuse(fault.New("schema-role", "%s is registered in two ways", s.typ.Name).
				Fix("use a type as only one of component, resource, local resource and event"))
		}
		return s
	}
	if w.own != nil {
		panic(unregistered(t))
	}
	s := &store{world: w, goType: t, size: t.Size()}
	err := s.describe(role, local)
	for _, other := range w.stores {
		if err == nil && other.typ.Name == s.typ.Name {
			err = fault.New("schema-duplicate", "%s and %s are both called %s", other.goType, t, s.typ.Name).Fix("rename one")
		}
	}
	if len(w.stores) == MaxTypes {
		err = fault.New("schema-size", "%s is past the limit of %d types", t, MaxTypes).Fix("merge some")
	}
	w.byGoType.add(typeWord(t), s)
	if err != nil {
		w.refuse(err)
		s.typ = &Type{Field: Field{Name: t.String()}, Role: role, Local: local}
		return s
	}
	w.stores = append(w.stores, s)
	if role == RoleEvent {
		w.events = append(w.events, s)
	}
	return s
}

func (w *World) refuse(err error) {
	if w.own != nil {
		panic(err)
	}
	w.problems = append(w.problems, err)
}

func unregistered(t reflect.Type) *fault.Error {
	if t == nil || t.Kind() != reflect.Struct {
		return fault.New("world-unregistered", "%v is not a component", t).Fix("pass a struct by value")
	}
	return fault.New("world-unregistered", "%s was not registered for this use", t).
		Fix("add game.Component[%s](g), or Resource or Event, to the game's set-up", t.Name())
}

func (s *store) describe(role Role, local bool) (err error) {
	if s.typ, err = describeType(s.goType, role); err != nil {
		return err
	}
	s.typ.Local, s.typ.id, s.typ.key = local, len(s.world.stores), uint64(textOf(s.typ.Name))
	s.defaults = make([]byte, s.typ.Size)
	if err := s.world.writeDefaults(&s.typ.Field, s.defaults, 0, &s.fills); err != nil {
		return fault.New("schema-default", "%s: %w", s.typ.Name, err).Fix("correct the default in its tag")
	}
	s.id, s.component, s.needy = s.typ.id, role == RoleComponent, len(s.fills)+len(s.typ.layout.lists) > 0
	return nil
}

// writeDefaults applies the default tags at and below f, and lists the outermost fields that have one.
func (w *World) writeDefaults(f *Field, data []byte, offset int, fills *[]part) error {
	if f.Default != "" {
		*fills = append(*fills, part{offset, f})
		fills = new([]part)
	}
	for _, c := range f.Fields {
		if err := w.writeDefaults(c, data, offset+c.Offset, fills); err != nil {
			return err
		}
	}
	for i := range f.Len {
		if err := w.writeDefaults(f.Elem, data, offset+i*f.Elem.Size, fills); err != nil {
			return err
		}
	}
	if f.Default == "" {
		return nil
	}
	if f.Kind == KindList {
		return fmt.Errorf("the list %s cannot have a default", f.Name)
	}
	d := decoder{world: w, pin: true}
	return d.decode(f, data[offset:offset+f.Size], parseLiteral(f, f.Default))
}

// eface is how Go lays out an interface value. Reading it directly lets Spawn take any components
// without moving them to the heap.
type eface struct{ typ, data unsafe.Pointer }

func typeWord(t reflect.Type) uintptr { return uintptr((*eface)(unsafe.Pointer(&t)).data) }

// typeIndex is an open-addressed map from a Go type to its store, several times faster than a map.
type typeIndex struct {
	words  [4 * MaxTypes]uintptr
	stores [4 * MaxTypes]*store
	count  int
}

func (x *typeIndex) probe(word uintptr) uintptr {
	i := word >> 5 % uintptr(len(x.words))
	for x.words[i] != word && x.words[i] != 0 {
		i = (i + 1) % uintptr(len(x.words))
	}
	return i
}

func (x *typeIndex) find(word uintptr) *store { return x.stores[x.probe(word)] }

func (x *typeIndex) add(word uintptr, s *store) {
	if x.count < 2*MaxTypes {
		i := x.probe(word)
		x.words[i], x.stores[i] = word, s
		x.count++
	}
}

// unpack returns the store and the address of a component passed as an interface.
func (w *World) unpack(component *any) (*store, unsafe.Pointer) {
	e := (*eface)(unsafe.Pointer(component))
	s := w.byGoType.find(uintptr(e.typ))
	if s == nil || !s.component {
		panic(unregistered(reflect.TypeOf(*component)))
	}
	return s, e.data
}
