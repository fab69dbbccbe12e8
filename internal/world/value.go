package world

import (
	"math"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Value is a component, a resource, an event or a part of one, reached by schema instead of by Go type.
// It lives as long as a pointer to the same thing would.
type Value struct {
	Field *Field

	data   []byte
	source Source
	owner  *store // nil when the value cannot be written
	live   bool   // it is in the world, and not a draft
	entity Entity // zero for a resource
	part   Partition
}

// Valid reports whether there is a value.
func (v Value) Valid() bool { return v.Field != nil }

// At returns the part at a dotted path, such as "position.y" or "items.2.count".
func (v Value) At(path string) (Value, error) {
	for path != "" {
		var step string
		step, path, _ = strings.Cut(path, ".")
		child, offset, err := v.Field.child(step)
		if err != nil {
			return Value{}, err
		}
		data := v.items()
		if offset+child.Size > len(data) {
			return Value{}, fault.New("unknown-field", "%s has no item %s", v.Field.Name, step).
				Fix("use an index below %d", v.Len())
		}
		v.Field = child
		v.data = data[offset : offset+child.Size]
	}
	return v, nil
}

// items returns the bytes that hold the value's parts.
func (v Value) items() []byte {
	if v.Field.Kind == KindList {
		return at[list](v.data, 0).bytes(v.source.memory(), v.Field.Elem.Size)
	}
	return v.data
}

// Len returns the number of parts of a struct, vector, array or list, and 0 for anything else.
func (v Value) Len() int {
	if v.Field.Elem != nil {
		return len(v.items()) / v.Field.Elem.Size
	}
	return len(v.Field.Fields)
}

// Index returns part i of a struct, vector, array or list.
func (v Value) Index(i int) Value {
	if elem := v.Field.Elem; elem != nil {
		v.Field, v.data = elem, v.items()[i*elem.Size:(i+1)*elem.Size]
		return v
	}
	v.Field = v.Field.Fields[i]
	v.data = v.data[v.Field.Offset : v.Field.Offset+v.Field.Size]
	return v
}

// Float returns a number, an enum's value, or a bool as 0 or 1. It returns 0 for other kinds.
func (v Value) Float() float64 {
	switch f := v.Field; {
	case f.Kind == KindFloat && f.Size == 4:
		return float64(*at[float32](v.data, 0))
	case f.Kind == KindFloat:
		return *at[float64](v.data, 0)
	case f.Kind == KindInt:
		return float64(loadInt(v.data))
	case f.Kind == KindUint, f.Kind == KindEnum, f.Kind == KindBool:
		return float64(loadUint(v.data))
	}
	return 0
}

// SetFloat writes any kind that Float reads, rounding for integers and holding them to their width. It
// ignores the field's range, does nothing to other kinds, and does not allocate.
func (v Value) SetFloat(x float64) {
	v.touch()
	storeFloat(v.Field, v.data, x)
}

func storeFloat(f *Field, data []byte, x float64) {
	if math.IsNaN(x) && f.Kind != KindFloat {
		x = 0
	}
	limit := math.Nextafter(math.Ldexp(1, 8*f.Size), 0)
	switch {
	case f.Kind == KindFloat && f.Size == 4:
		*at[float32](data, 0) = float32(x)
	case f.Kind == KindFloat:
		*at[float64](data, 0) = x
	case f.Kind == KindInt:
		storeUint(data, uint64(int64(max(min(math.Round(x), limit/2), -math.Ldexp(1, 8*f.Size-1)))))
	case f.Kind == KindUint, f.Kind == KindEnum:
		storeUint(data, uint64(max(min(math.Round(x), limit), 0)))
	case f.Kind == KindBool:
		data[0] = byte(max(min(math.Round(x), 1), 0))
	}
}

// touch records that the value is about to be written.
func (v Value) touch() {
	if v.owner == nil {
		panic(fault.New("world-read-only", "%s belongs to a view or an event", v.Field.Name).Fix("write to the world"))
	}
	if v.live && v.entity == 0 {
		v.owner.single(write, v.part)
	} else if v.live {
		v.owner.learnWrite(v.entity)
	}
}

// Assign overwrites the value with another of the same field from the same world, copying its lists.
func (v Value) Assign(from Value) {
	v.touch()
	copy(v.data, from.data)
	if v.Field.Holds(KindList) {
		v.owner.world.adoptLists(v.part, layoutOf(v.Field), v.data, v.source.memory())
	}
}

// Equal reports whether two values of the same layout hold the same state, bit for bit.
func (v Value) Equal(other Value) bool {
	if v.Field.Elem == nil && v.Field.Kind != KindStruct && v.Field.Kind != KindVector {
		return string(v.data) == string(other.data)
	}
	n := v.Len()
	if n != other.Len() {
		return false
	}
	for i := range n {
		if !v.Index(i).Equal(other.Index(i)) {
			return false
		}
	}
	return true
}

func loadUint(b []byte) (x uint64) {
	for i, c := range b {
		x |= uint64(c) << (8 * i)
	}
	return x
}

func loadInt(b []byte) int64 {
	shift := 64 - 8*len(b)
	return int64(loadUint(b)) << shift >> shift
}

func storeUint(b []byte, x uint64) {
	for i := range b {
		b[i] = byte(x >> (8 * i))
	}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
