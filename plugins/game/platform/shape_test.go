package platform

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/world"
)

// A shape is a model of a Go type that the world can hold.
type shape struct {
	leaf    reflect.Type // nil for a struct, an array or a list
	enum    []string
	members []member
	elem    *shape
	length  int // of an array; 0 for a list
}

type member struct {
	name, was string
	ranged    bool // tagged min=0,max=9,default=7
	shape     *shape
}

// A sample is a model of a value: a *big.Int, a float64, a bool, a string, or its parts as []sample.
type sample any

var (
	textType    = reflect.TypeFor[world.Text]()
	numberTypes = []reflect.Type{
		reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int32](), reflect.TypeFor[int64](),
		reflect.TypeFor[uint8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64](),
		reflect.TypeFor[float32](), reflect.TypeFor[float64](),
	}
	leafTypes = append([]reflect.Type{textType, reflect.TypeFor[bool]()}, numberTypes...)
	enumNames = []string{"ash", "birch", "cedar", "elm"}
)

// inventor draws shapes and samples, and never gives two fields one name.
type inventor struct {
	*rapid.T
	names int
}

func (r *inventor) pick(n int) int { return rapid.IntRange(0, n-1).Draw(r.T, "choice") }

func (r *inventor) name() string {
	r.names++
	return fmt.Sprint([]string{"Count", "HP", "UVOffset"}[r.names%3], r.names)
}

func (r *inventor) shape(depth int) *shape {
	switch choice := r.pick(6); {
	case depth == 0 || choice < 3:
		return &shape{leaf: leafTypes[r.pick(len(leafTypes))]}
	case choice == 3:
		return r.structure(depth - 1)
	}
	return &shape{elem: r.shape(depth - 1), length: r.pick(2) * (1 + r.pick(3))}
}

func (r *inventor) structure(depth int) *shape {
	s := new(shape)
	for range 1 + r.pick(4) {
		s.members = append(s.members, r.member(depth))
	}
	return s
}

func (r *inventor) member(depth int) member {
	if r.pick(8) == 0 {
		return member{name: r.name(), shape: &shape{leaf: reflect.TypeFor[uint8](), enum: enumNames}}
	}
	m := member{name: r.name(), shape: r.shape(depth)}
	m.ranged = slices.Contains(numberTypes, m.shape.leaf) && m.shape.leaf.Size() < 8 && r.pick(2) == 0
	return m
}

// goType builds the type, after any fields that are given.
func (s *shape) goType(fields ...reflect.StructField) reflect.Type {
	switch {
	case s.leaf != nil:
		return s.leaf
	case s.length > 0:
		return reflect.ArrayOf(s.length, s.elem.goType())
	case s.elem != nil: // as List[T] is
		like := reflect.TypeFor[world.List[int]]()
		marker, handle := like.Field(0), like.Field(1)
		marker.Type = reflect.ArrayOf(0, reflect.FuncOf(nil, []reflect.Type{s.elem.goType()}, false))
		return reflect.StructOf([]reflect.StructField{marker, handle})
	}
	for _, m := range s.members {
		var tags []string
		if m.was != "" {
			tags = append(tags, "was="+m.was)
		}
		if m.ranged {
			tags = append(tags, "min=0,max=9,default=7")
		}
		if m.shape.enum != nil {
			tags = append(tags, "enum="+strings.Join(m.shape.enum, "|"))
		}
		tag := reflect.StructTag(`og:"` + strings.Join(tags, ",") + `"`)
		fields = append(fields, reflect.StructField{Name: m.name, Type: m.shape.goType(), Tag: tag})
	}
	return reflect.StructOf(fields)
}

// bounds returns the least and the greatest value of an integer type.
func bounds(t reflect.Type) (least, greatest *big.Int) {
	one := big.NewInt(1)
	if reflect.Zero(t).CanUint() {
		return new(big.Int), new(big.Int).Sub(new(big.Int).Lsh(one, uint(t.Bits())), one)
	}
	half := new(big.Int).Lsh(one, uint(t.Bits()-1))
	return new(big.Int).Neg(half), new(big.Int).Sub(half, one)
}

// sample draws any value of a shape, whatever the ranges in its tags.
func (r *inventor) sample(s *shape) sample {
	switch {
	case s.leaf == nil:
		parts := []sample{}
		for _, m := range s.members {
			parts = append(parts, r.sample(m.shape))
		}
		n := s.length
		if s.elem != nil && n == 0 {
			n = r.pick(4)
		}
		for range n {
			parts = append(parts, r.sample(s.elem))
		}
		return parts
	case s.enum != nil:
		return s.enum[r.pick(len(s.enum))]
	case s.leaf == textType:
		return "é" + rapid.StringN(0, 6, -1).Draw(r.T, "text")
	case s.leaf.Kind() == reflect.Bool:
		return r.pick(2) == 0
	case reflect.Zero(s.leaf).CanFloat():
		if r.pick(3) == 0 {
			return []float64{math.Inf(1), math.Inf(-1), math.NaN(), math.Copysign(0, -1), 2.5}[r.pick(5)]
		}
		if s.leaf.Size() == 4 {
			return float64(rapid.Float32().Draw(r.T, "float"))
		}
		return rapid.Float64().Draw(r.T, "float")
	}
	least, greatest := bounds(s.leaf)
	if least.Sign() == 0 {
		return new(big.Int).SetUint64(rapid.Uint64Max(greatest.Uint64()).Draw(r.T, "uint"))
	}
	return big.NewInt(rapid.Int64Range(least.Int64(), greatest.Int64()).Draw(r.T, "int"))
}

func (m member) defaults() sample {
	if m.ranged {
		return convert(big.NewInt(7), m.shape.leaf)
	}
	return m.shape.defaults()
}

func (s *shape) defaults() sample {
	switch {
	case s.enum != nil:
		return s.enum[0]
	case s.leaf == textType:
		return ""
	case s.leaf != nil:
		return convert(new(big.Int), s.leaf)
	}
	parts := []sample{}
	for _, m := range s.members {
		parts = append(parts, m.defaults())
	}
	for range s.length {
		parts = append(parts, s.elem.defaults())
	}
	return parts
}

// convert rounds a number or a bool to another type, and holds it to that type's width.
func convert(from sample, to reflect.Type) sample {
	if b, ok := from.(bool); ok {
		from = map[bool]*big.Int{false: big.NewInt(0), true: big.NewInt(1)}[b]
	}
	whole, isWhole := from.(*big.Int)
	x, _ := from.(float64)
	if isWhole {
		x, _ = whole.Float64()
	}
	switch to.Kind() {
	case reflect.Float64:
		return x
	case reflect.Float32:
		if !math.IsInf(x, 0) {
			x = max(min(x, math.MaxFloat32), -math.MaxFloat32)
		}
		return float64(float32(x))
	case reflect.Bool:
		return x >= 0.5
	}
	if math.IsNaN(x) {
		return new(big.Int)
	}
	if !isWhole {
		whole, _ = big.NewFloat(math.Round(max(min(x, 1e30), -1e30))).Int(nil)
	}
	least, greatest := bounds(to)
	return slices.MinFunc([]*big.Int{greatest, slices.MaxFunc([]*big.Int{least, whole}, (*big.Int).Cmp)},
		(*big.Int).Cmp)
}

// A migration says what becomes of an old value. It returns nil where the new field keeps its default.
type migration func(old sample) sample

// change returns a shape as a later version of a game might have it.
func (r *inventor) change(s *shape) (*shape, migration) {
	switch {
	case s.enum != nil:
		names := rapid.Permutation(s.enum).Draw(r.T, "names")[:len(s.enum)-r.pick(2)]
		return &shape{leaf: s.leaf, enum: names}, func(old sample) sample {
			if !slices.Contains(names, old.(string)) {
				return nil
			}
			return old
		}
	case s.leaf != nil:
		return r.changeLeaf(s)
	case s.elem != nil:
		return r.changeItems(s)
	}
	return r.changeMembers(s)
}

func (r *inventor) changeLeaf(s *shape) (*shape, migration) {
	next := &shape{leaf: leafTypes[r.pick(len(leafTypes))]}
	floatToText := reflect.Zero(s.leaf).CanFloat() && next.leaf == textType // the store would give it "+Inf"
	switch {
	case r.pick(2) == 0 || next.leaf == s.leaf || floatToText:
		return s, func(old sample) sample { return old }
	case r.pick(8) == 0:
		return &shape{elem: s}, func(sample) sample { return nil }
	case next.leaf == textType || s.leaf == textType:
		return next, func(sample) sample { return nil }
	}
	return next, func(old sample) sample { return convert(old, next.leaf) }
}

func (r *inventor) changeItems(s *shape) (*shape, migration) {
	elem, migrate := r.change(s.elem)
	next := &shape{elem: elem, length: []int{s.length, r.pick(4)}[r.pick(2)]}
	return next, func(old sample) sample {
		items, parts := old.([]sample), next.defaults().([]sample)
		for i, item := range items {
			if next.length == 0 {
				parts = append(parts, elem.defaults())
			}
			if now := migrate(item); now != nil && i < len(parts) {
				parts[i] = now
			}
		}
		return parts
	}
}

func (r *inventor) changeMembers(s *shape) (*shape, migration) {
	type successor struct {
		member
		from    int // -1 if it is new
		migrate migration
	}
	successors := []successor{{member: r.member(1), from: -1}}
	for i, m := range s.members {
		if r.pick(8) == 0 {
			continue
		}
		h := successor{member: m, from: i}
		h.shape, h.migrate = r.change(m.shape)
		h.ranged = m.ranged && slices.Contains(numberTypes, h.shape.leaf)
		if r.pick(3) == 0 {
			inScenes := strings.NewReplacer("Count", "count", "HP", "hp", "UV", "uv").Replace(m.name)
			h.name, h.was = r.name(), []string{m.name, inScenes}[r.pick(2)]
		}
		successors = append(successors, h)
	}
	successors = rapid.Permutation(successors).Draw(r.T, "order")
	next := new(shape)
	for _, h := range successors {
		next.members = append(next.members, h.member)
	}
	return next, func(old sample) sample {
		parts := next.defaults().([]sample)
		for i, h := range successors {
			if h.from < 0 {
				continue
			}
			if now := h.migrate(old.([]sample)[h.from]); now != nil {
				parts[i] = now
			}
		}
		return parts
	}
}

// fill writes a sample into the world, past any range, as game code could.
func fill(v world.Value, s sample) error {
	switch s := s.(type) {
	case []sample:
		if v.Field.Kind == world.KindList {
			if err := v.Set(slices.Repeat([]any{blank(v.Field.Elem)}, len(s))); err != nil {
				return err
			}
		}
		for i, part := range s {
			if err := fill(v.Index(i), part); err != nil {
				return err
			}
		}
	case float64:
		v.SetFloat(s)
	case *big.Int:
		if v.Field.Size == 8 {
			return v.SetString(s.String())
		}
		v.SetFloat(float64(s.Int64()))
	default:
		return v.Set(s)
	}
	return nil
}

func blank(f *world.Field) any {
	switch f.Kind {
	case world.KindStruct:
		return map[string]any{}
	case world.KindList, world.KindArray:
		return []any{}
	case world.KindText:
		return ""
	case world.KindBool:
		return false
	}
	return 0
}

// mismatch says where a value in the world differs from a sample, or returns "". A float whose type has changed may
// differ in a float32's last bit: the store keeps it in decimal.
func mismatch(v world.Value, want sample, exact bool) string {
	var same bool
	switch want := want.(type) {
	case []sample:
		same = v.Len() == len(want)
		for i := 0; same && i < len(want); i++ {
			if where := mismatch(v.Index(i), want[i], exact); where != "" {
				return strconv.Itoa(i) + "." + where
			}
		}
	case float64:
		got := v.Float()
		same = math.Float64bits(got) == math.Float64bits(want) || math.IsNaN(got) && math.IsNaN(want)
		same = same || !exact && math.Abs(got-want) <= max(math.Abs(want)/(1<<23), math.SmallestNonzeroFloat32)
	case *big.Int:
		got, _ := new(big.Int).SetString(v.String(), 10)
		same = got.Cmp(want) == 0
	case string:
		got, _ := strconv.Unquote(v.String())
		same = got == want
	default:
		same = v.String() == fmt.Sprint(want)
	}
	if same {
		return ""
	}
	return fmt.Sprintf("%s is %s, want %v", v.Field.Name, v, want)
}
