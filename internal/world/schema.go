package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Limits of a schema.
const (
	maxTypes    = 512     // components, resources and events together
	maxTypeSize = 1 << 20 // bytes in one value
	maxDepth    = 16      // nesting of structs, arrays and lists
	maxLayouts  = 16 << 20
)

// Kind is how a field is stored, read and written.
type Kind string

// The kinds of field. Numbers and enums are Field.Size bytes wide.
const (
	KindBool   Kind = "bool"
	KindInt    Kind = "int"
	KindUint   Kind = "uint"
	KindFloat  Kind = "float"
	KindEnum   Kind = "enum"   // an integer with a method EnumNames() []string, or a byte with MarshalText
	KindEntity Kind = "entity" // written as an id
	KindText   Kind = "text"
	KindAsset  Kind = "asset" // written as a path
	KindList   Kind = "list"
	KindArray  Kind = "array"
	KindVector Kind = "vector" // a struct of X, Y, Z, W or R, G, B, A; written as an array
	KindStruct Kind = "struct"
)

// Role is what a registered type is for.
type Role string

// The roles.
const (
	RoleComponent Role = "component"
	RoleResource  Role = "resource"
	RoleEvent     Role = "event"
)

// Field describes one value. Most of it comes from the Go field's tags:
//
//	Jump float32 `og:"tunable,min=0,max=40,step=0.5,unit=m/s,default=12,was=leap" doc:"Take-off speed."`
//
// The other keys are name, label, unsaved and enum (names joined by |). Range, unit and tunable pass down to
// a field's parts.
type Field struct {
	Name   string   `json:"name,omitempty"` // lowerCamel
	Kind   Kind     `json:"kind"`
	Offset int      `json:"offset,omitempty"` // bytes from the start of the enclosing struct
	Size   int      `json:"size,omitempty"`
	Fields []*Field `json:"fields,omitempty"` // of a struct or vector
	Elem   *Field   `json:"elem,omitempty"`   // of an array or list
	Len    int      `json:"len,omitempty"`    // of an array
	Enum   []string `json:"enum,omitempty"`   // names by value; "" where a value has none
	Asset  string   `json:"asset,omitempty"`  // what kind of asset an id stands for

	Default string   `json:"default,omitempty"` // as written in the tag
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Step    *float64 `json:"step,omitempty"`
	Unit    string   `json:"unit,omitempty"`
	Label   string   `json:"label,omitempty"`
	Tunable bool     `json:"tunable,omitempty"`
	Unsaved bool     `json:"unsaved,omitempty"`
	Was     []string `json:"was,omitempty"` // former names, for migration
	Doc     string   `json:"-"`             // known only in the process that registered the type

	layout *layout // of a type or a list's element
}

// Type is a registered component, resource or event. Engine types are named "og." and their Go
// name; a game's have their Go name. A first field `_ struct{}` may carry the tags name, was and unsaved.
type Type struct {
	Field
	Role  Role `json:"role"`
	Local bool `json:"local,omitempty"` // a resource in the local partition
	// Hidden marks a local resource in which tools keep notes. Snapshots hold it; the hash and dumps do not.
	Hidden bool `json:"hidden,omitempty"`

	id  int
	key uint64 // hash of the name
}

// A Handle reaches one registered type: a component, a resource or an event.
type Handle interface{ Type() TypeID }

// TypeID stands for a registered type, and shows a game nothing of its schema.
type TypeID struct{ typ *Type }

// Type returns id, which so is a [Handle] too.
func (id TypeID) Type() TypeID { return id }

// TypeOf returns the schema of a handle's type.
func TypeOf(handle Handle) *Type { return handle.Type().typ }

// Payload describes the Go struct that was registered. It differs from the type's own Field only for
// an event, which is stored as a queue.
func (t *Type) Payload() *Field {
	if t.Role == RoleEvent {
		return t.Elem.Fields[1]
	}
	return &t.Field
}

// in reports whether the type has a column in a partition's resource table.
func (t *Type) in(p Partition) bool {
	return t.Role == RoleEvent || t.Role == RoleResource && t.Local == (p == Local)
}

// Schema lists a world's types. It must not be changed.
type Schema struct {
	Types []*Type `json:"types"`

	byName  map[string]*Type
	encoded []byte
	id      uint64
}

// ID is a hash of the whole schema.
func (s *Schema) ID() uint64 { return s.id }

// Type returns the type with the given name, or nil.
func (s *Schema) Type(name string) *Type { return s.byName[name] }

// Names lists the names of the types that have a role.
func (s *Schema) Names(role Role) []string {
	var names []string
	for _, t := range s.Types {
		if t.Role == role {
			names = append(names, t.Name)
		}
	}
	return names
}

// Split cuts a path such as "og.Transform.position.y" into its type and the rest. The longest
// type name wins. The type is nil when none matches.
func (s *Schema) Split(path string) (t *Type, rest string) {
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		if t := s.byName[path[:end]]; t != nil {
			return t, strings.TrimPrefix(path[end:], ".")
		}
	}
	return nil, path
}

// At returns the field at a dotted path below f, in which numbers index arrays, vectors and lists.
func (f *Field) At(path string) (*Field, error) {
	for path != "" {
		var step string
		step, path, _ = strings.Cut(path, ".")
		child, _, err := f.child(step)
		if err != nil {
			return nil, err
		}
		f = child
	}
	return f, nil
}

// child resolves one step of a path. The offset is into a list's items, else into f itself.
func (f *Field) child(step string) (child *Field, offset int, err error) {
	for _, c := range f.Fields {
		if c.Name == step {
			return c, c.Offset, nil
		}
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i <= indexMask {
		switch {
		case f.Kind == KindVector && i < len(f.Fields):
			return f.Fields[i], f.Fields[i].Offset, nil
		case f.Kind == KindList, f.Kind == KindArray && i < f.Len:
			return f.Elem, i * f.Elem.Size, nil
		}
	}
	unknown := fault.New("unknown-field", "%s has no field %q", f.Name, step)
	if len(f.Fields) == 0 {
		return nil, 0, unknown.Fix("write it as a whole: it is of kind %s", f.Kind)
	}
	names := make([]string, len(f.Fields))
	for i, c := range f.Fields {
		names[i] = c.Name
	}
	return nil, 0, unknown.Fix("%s", fault.Suggest(step, names))
}

// Holds reports whether f, or any part of it, is of one of the kinds.
func (f *Field) Holds(kinds ...Kind) bool {
	return f.Any(func(part *Field) bool { return slices.Contains(kinds, part.Kind) })
}

// Any reports whether f, or any part of it, passes a test.
func (f *Field) Any(test func(*Field) bool) bool {
	if test(f) || f.Elem != nil && f.Elem.Any(test) {
		return true
	}
	return slices.ContainsFunc(f.Fields, func(c *Field) bool { return c.Any(test) })
}

// Leaves calls visit with the dotted path of each field below f that is not a struct.
func (f *Field) Leaves(visit func(path string, leaf *Field)) {
	for _, c := range f.Fields {
		if c.Kind != KindStruct {
			visit(c.Name, c)
			continue
		}
		c.Leaves(func(path string, leaf *Field) { visit(c.Name+"."+path, leaf) })
	}
}

// seal derives what a finished schema needs.
func (s *Schema) seal(encoded []byte) {
	s.encoded = encoded
	s.id = xxh3.Hash(encoded)
	s.byName = make(map[string]*Type, len(s.Types))
	for i, t := range s.Types {
		t.id = i
		t.key = xxh3.HashString(t.Name)
		s.byName[t.Name] = t
		if t.layout == nil {
			t.layout = layoutOf(&t.Field)
		}
	}
}

// recentSchemas spares a reader of sixty views a second from parsing the same schema each time.
var recentSchemas struct {
	sync.Mutex
	ring [8]*Schema
	next int
}

// parseSchema decodes and checks a schema from any source.
func parseSchema(encoded []byte) (*Schema, error) {
	recent := &recentSchemas
	recent.Lock()
	defer recent.Unlock()
	for _, s := range recent.ring {
		if s != nil && string(s.encoded) == string(encoded) {
			return s, nil
		}
	}
	s := new(Schema)
	if err := json.Unmarshal(encoded, s); err != nil {
		return nil, fmt.Errorf("its schema is unreadable: %w", err)
	}
	if err := s.check(); err != nil {
		return nil, fmt.Errorf("its schema is wrong: %w", err)
	}
	s.seal(slices.Clone(encoded))
	recent.ring[recent.next%len(recent.ring)] = s
	recent.next++
	return s, nil
}

func (s *Schema) check() error {
	if len(s.Types) <= parentType || len(s.Types) > maxTypes {
		return fmt.Errorf("it has %d types", len(s.Types))
	}
	seen := map[string]bool{}
	budget := maxLayouts
	for _, t := range s.Types {
		if t == nil || seen[t.Name] {
			return errors.New("a type is missing or repeated")
		}
		seen[t.Name] = true
		if !t.sound(0, &budget) || !t.fitsRole() {
			return fmt.Errorf("type %q is malformed", t.Name)
		}
	}
	for id, kind := range [...]Kind{nameType: KindText, parentType: KindEntity} {
		if t := s.Types[id]; t.Role != RoleComponent || t.Size != 8 || len(t.Fields) != 1 || t.Fields[0].Kind != kind {
			return errors.New("it lacks the built-in types")
		}
	}
	return nil
}

func (t *Type) fitsRole() bool {
	if t.Role == RoleEvent {
		return t.Kind == KindList && len(t.Elem.Fields) == 2
	}
	return t.Kind == KindStruct && (t.Role == RoleComponent || t.Role == RoleResource)
}

// sound reports whether every access that f describes stays inside its size.
func (f *Field) sound(depth int, budget *int) bool {
	if f == nil || depth > maxDepth || f.Size < 0 || f.Size > maxTypeSize {
		return false
	}
	*budget -= f.Size + 1
	compound := f.Kind == KindStruct || f.Kind == KindVector
	repeated := f.Kind == KindList || f.Kind == KindArray
	if *budget < 0 || !compound && f.Fields != nil || !repeated && f.Elem != nil {
		return false
	}
	switch f.Kind {
	case KindBool:
		return f.Size == 1
	case KindInt, KindUint, KindEnum:
		return f.Size == 1 || f.Size == 2 || f.Size == 4 || f.Size == 8
	case KindFloat:
		return f.Size == 4 || f.Size == 8
	case KindEntity, KindText, KindAsset:
		return f.Size == 8
	case KindList:
		return f.Size == listSize && f.Elem.sound(depth+1, budget) && f.Elem.Size > 0
	case KindArray:
		return f.Elem.sound(depth+1, budget) && f.Elem.Size > 0 && f.Size%f.Elem.Size == 0 &&
			f.Len == f.Size/f.Elem.Size
	}
	end := 0
	for _, c := range f.Fields {
		if !c.sound(depth+1, budget) || c.Offset < end || c.Offset > f.Size-c.Size {
			return false
		}
		end = c.Offset + c.Size
	}
	return compound
}
