// Package inspector lets tools read and change a world by the names of its entities, types and fields.
package inspector

import (
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// finder resolves the names that tools use, with a suggestion for any that is wrong.
type finder struct {
	world  *world.World
	values world.Reflection
}

func newFinder(w *world.World) finder { return finder{w, world.Reflect(w)} }

// address is where a path leads: into a resource, into an entity's component, or to a whole entity.
type address struct {
	entity world.Entity // zero for a resource
	typ    *world.Type  // nil for a whole entity
	field  string       // dotted; empty for the whole type
}

// locate reads "Resource[.field]" or "entity[.Component[.field]]". Ids and type names may both hold dots,
// so it tries each as the end of the id, the longest id first.
func (f finder) locate(path string) (address, error) {
	schema := f.values.Schema()
	if typ, field := schema.Split(path); typ != nil && typ.Role == world.RoleResource && !typ.Hidden {
		return address{0, typ, field}, nil
	}
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		if e := f.world.Find(path[:end]); e != 0 {
			return f.locateIn(e, strings.TrimPrefix(path[end:], "."))
		}
	}
	known := slices.Concat(f.entityNames(), schema.Names(world.RoleResource))
	return address{}, fault.New("unknown-entity", "%s starts with no entity or resource", path).
		Fix("%s", fault.Suggest(leadingName(path), known))
}

// locateIn reads "[Component[.field]]".
func (f finder) locateIn(e world.Entity, path string) (address, error) {
	typ, field := f.values.Schema().Split(path)
	if types := f.values.Types(e); path != "" && !slices.Contains(types, typ) {
		return address{}, fault.New("unknown-component", "%s has no %s", f.world.ID(e), leadingName(path)).
			Fix("%s", fault.Suggest(leadingName(path), typeNames(types)))
	}
	return address{e, typ, field}, nil
}

// leadingName returns the first name of a dotted path, with its "og." if it has one.
func leadingName(path string) string {
	rest := strings.TrimPrefix(path, "og.")
	name, _, _ := strings.Cut(rest, ".")
	return path[:len(path)-len(rest)] + name
}

func (f finder) value(a address) (world.Value, error) {
	switch {
	case a.typ == nil:
		return world.Value{}, fault.New("unknown-component", "%s is a whole entity", f.world.ID(a.entity)).
			Fix("write entity.Component.field")
	case a.entity == 0:
		return f.values.Resource(a.typ).At(a.field)
	}
	return f.values.Value(a.entity, a.typ).At(a.field)
}

func (f finder) entity(id string) (world.Entity, error) {
	if e := f.world.Find(id); e != 0 {
		return e, nil
	}
	return 0, fault.New("unknown-entity", "there is no entity %q", id).Fix("%s", fault.Suggest(id, f.entityNames()))
}

func (f finder) component(name string) (*world.Type, error) {
	schema := f.values.Schema()
	if typ := schema.Type(name); typ != nil && typ.Role == world.RoleComponent {
		return typ, nil
	}
	return nil, fault.New("unknown-component", "there is no component %q", name).
		Fix("%s", fault.Suggest(name, schema.Names(world.RoleComponent)))
}

// named reports whether a table's entities have a Name.
func named(table *world.Table) bool {
	return slices.Contains(typeNames(table.Types), world.TypeName[world.Name]())
}

func (f finder) entityNames() (names []string) {
	for _, table := range f.values.Tables() {
		if !named(table) {
			continue
		}
		for _, e := range table.Entities {
			if name := f.world.Name(e); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

func typeNames(types []*world.Type) []string {
	names := make([]string, len(types))
	for i, typ := range types {
		names[i] = typ.Name
	}
	slices.Sort(names)
	return names
}
