package world

import (
	"strconv"
	"strings"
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

// Every schema begins with these types.
const (
	nameType = iota
	parentType
)
