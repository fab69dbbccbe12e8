package world

import (
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Entity is a handle to an entity. The zero value is no entity. A handle to a despawned entity
// stays dead when its slot is used again.
type Entity uint64

// Partition is one half of the world.
type Partition uint8

// The two partitions.
const (
	Shared Partition = iota // what all peers agree on
	Local                   // this player's: camera, UI, devices
)

// An Entity is its generation (from 1) above a partition bit above a slot index.
const (
	partitionShift = 31
	indexMask      = 1<<partitionShift - 1
)

func makeEntity(p Partition, index, generation uint32) Entity {
	return Entity(generation)<<32 | Entity(p)<<partitionShift | Entity(index)
}

// Index is the entity's slot in its partition: small, dense, and reused after a despawn.
func (e Entity) Index() uint32 { return uint32(e) & indexMask }

// Generation counts the uses of the entity's slot.
func (e Entity) Generation() uint32 { return uint32(e >> 32) }

// Partition says where the entity lives.
func (e Entity) Partition() Partition { return Partition(e>>partitionShift) & 1 }

// Local reports whether the entity is in the local partition.
func (e Entity) Local() bool { return e.Partition() == Local }

// String formats the handle as "#index.generation". Local indices are printed from 2147483648.
func (e Entity) String() string { return string(e.append(nil)) }

func (e Entity) append(b []byte) []byte {
	b = strconv.AppendUint(append(b, '#'), uint64(uint32(e)), 10)
	return strconv.AppendUint(append(b, '.'), uint64(e>>32), 10)
}

// parseEntity is the inverse of Entity.String.
func parseEntity(s string) (Entity, bool) {
	s, marked := strings.CutPrefix(s, "#")
	if !marked {
		return 0, false
	}
	first, second, _ := strings.Cut(s, ".")
	index, err1 := strconv.ParseUint(first, 10, 32)
	generation, err2 := strconv.ParseUint(second, 10, 32)
	return Entity(generation<<32 | index), err1 == nil && err2 == nil
}

// Name is the component that gives an entity the id by which scenes, scripts and [World.Find] know it.
type Name struct{ Text Text }

// Parent is the component that makes an entity the child of another. A child is despawned with its
// parent: at once between systems, else when the running system ends.
type Parent struct{ Entity Entity }

// Every schema begins with these types.
const (
	nameType = iota
	parentType
)

// Find returns the entity with the given name, or zero. It also accepts "#index.generation".
// It takes time in proportion to the number of named entities.
func (w *World) Find(id string) Entity {
	if e, ok := parseEntity(id); ok {
		if w.Alive(e) {
			return e
		}
		return 0
	}
	want := textOf(id)
	for _, s := range w.named.survey() {
		for row, name := range sliceAt[Name](s.data[0], s.count) {
			if name.Text == want {
				return s.entityList()[row]
			}
		}
	}
	return 0
}

// Name returns the entity's name, or "".
func (w *World) Name(e Entity) string {
	if name := (*Name)(w.stores[nameType].peek(e)); name != nil {
		return name.Text.In(w)
	}
	return ""
}

// SetName names the entity.
func (w *World) SetName(e Entity, name string) { w.Add(e, w.Named(name)) }

// Named returns a Name component, to pass to Spawn.
func (w *World) Named(name string) Name { return Name{w.Text(name)} }

// ID returns what tools call the entity: its name, else "#index.generation".
func (w *World) ID(e Entity) string { return idOf(w.Name(e), e) }

func idOf(name string, e Entity) string {
	if name == "" {
		return e.String()
	}
	return name
}

// Parent returns the entity's parent, or zero.
func (w *World) Parent(e Entity) Entity {
	if parent := (*Parent)(w.stores[parentType].peek(e)); parent != nil {
		return parent.Entity
	}
	return 0
}

// SetParent makes child a child of parent; a zero parent detaches it.
func (w *World) SetParent(child, parent Entity) {
	if parent == 0 {
		w.stores[parentType].remove(child)
		return
	}
	if parent.Local() && !child.Local() {
		panic(fault.New("world-parent", "shared entity %s cannot be the child of local entity %s", w.ID(child), w.ID(parent)).
			Fix("spawn the child with SpawnLocal"))
	}
	for up, steps := parent, w.Len(); up != 0 && steps >= 0; up, steps = w.Parent(up), steps-1 {
		if up == child {
			panic(fault.New("world-parent", "entity %s would be its own ancestor", w.ID(child)).
				Fix("detach %s first", w.ID(parent)))
		}
	}
	w.Add(child, Parent{parent})
}

// Children appends the entity's children to dst. It takes time in proportion to the number of
// entities that have a parent.
func (w *World) Children(dst []Entity, parent Entity) []Entity {
	for _, s := range w.children.survey() {
		for row, p := range sliceAt[Parent](s.data[0], s.count) {
			if p.Entity == parent {
				dst = append(dst, s.entityList()[row])
			}
		}
	}
	return dst
}

// DespawnOrphans despawns the entities of a partition whose parents are gone. The world does so by
// itself, except for the local children of a parent that shared-only code or a restore removed.
func (w Driver) DespawnOrphans(p Partition) {
	for found := true; found; {
		w.scratch = w.scratch[:0]
		for _, s := range w.children.survey() {
			if s.part != p {
				continue
			}
			for row, parent := range sliceAt[Parent](s.data[0], s.count) {
				if parent.Entity != 0 && w.slotOf(parent.Entity) == nil {
					w.scratch = append(w.scratch, s.entityList()[row])
				}
			}
		}
		for _, e := range w.scratch {
			w.touchStructure(p)
			w.despawn(e, w.slotOf(e))
		}
		found = len(w.scratch) > 0
	}
}
