package game

import (
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// address is where a path leads: into a resource, into an entity's component, or to a whole entity.
type address struct {
	entity Entity      // zero for a resource
	typ    *world.Type // nil for a whole entity
	field  string      // dotted; empty for the whole type
}

// locate reads "Resource[.field]" or "entity[.Component[.field]]". Ids and type names may both hold dots,
// so it tries each as the end of the id, the longest id first.
func locate(t *Tick, path string) (address, error) {
	if typ, field := world.Reflect(t).Schema().Split(path); typ != nil && typ.Role == world.RoleResource {
		return address{0, typ, field}, nil
	}
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		if e := t.Find(path[:end]); e != 0 {
			return locateIn(t, e, strings.TrimPrefix(path[end:], "."))
		}
	}
	known := slices.Concat(entityNames(t), world.Reflect(t).Schema().Names(world.RoleResource))
	return address{}, fault.New("unknown-entity", "%s starts with no entity or resource", path).Fix("%s", fault.Suggest(leadingName(path), known))
}

// locateIn reads "[Component[.field]]".
func locateIn(t *Tick, e Entity, path string) (address, error) {
	typ, field := world.Reflect(t).Schema().Split(path)
	if path != "" && !slices.Contains(world.Reflect(t).Types(e), typ) {
		return address{}, fault.New("unknown-component", "%s has no %s", t.ID(e), leadingName(path)).
			Fix("%s", fault.Suggest(leadingName(path), typeNames(world.Reflect(t).Types(e))))
	}
	return address{e, typ, field}, nil
}

// leadingName returns the first name of a dotted path, with its "og." if it has one.
func leadingName(path string) string {
	rest := strings.TrimPrefix(path, "og.")
	name, _, _ := strings.Cut(rest, ".")
	return path[:len(path)-len(rest)] + name
}

func (a address) value(t *Tick) (world.Value, error) {
	switch {
	case a.typ == nil:
		return world.Value{}, fault.New("unknown-component", "%s is a whole entity", t.ID(a.entity)).Fix("write entity.Component.field")
	case a.entity == 0:
		return world.Reflect(t).Resource(a.typ).At(a.field)
	}
	return world.Reflect(t).Value(a.entity, a.typ).At(a.field)
}

func findEntity(t *Tick, id string) (Entity, error) {
	if e := t.Find(id); e != 0 {
		return e, nil
	}
	return 0, fault.New("unknown-entity", "there is no entity %q", id).Fix("%s", fault.Suggest(id, entityNames(t)))
}

func findComponent(t *Tick, name string) (*world.Type, error) {
	if typ := world.Reflect(t).Schema().Type(name); typ != nil && typ.Role == world.RoleComponent {
		return typ, nil
	}
	return nil, fault.New("unknown-component", "there is no component %q", name).Fix("%s", fault.Suggest(name, world.Reflect(t).Schema().Names(world.RoleComponent)))
}

// unnamed reports whether a table's entities have no Name.
func unnamed(table *world.Table) bool {
	return !slices.Contains(typeNames(table.Types), world.TypeName[world.Name]())
}

func entityNames(t *Tick) (names []string) {
	for _, table := range slices.DeleteFunc(world.Reflect(t).Tables(), unnamed) {
		for _, e := range table.Entities {
			if name := t.Name(e); name != "" {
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
