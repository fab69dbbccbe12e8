package scenedoc

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomledit"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A target is a part of a component or a resource.
type target struct {
	entity *Entity // nil for a resource
	name   string
	field  *field
	steps  []string
	owner  []string // the path of the entity's table, or of the resources'
	table  []string // and of the type's
}

// onValue makes an operation of a change to a target.
func onValue(change func(s *Scene, t target, value any) error) operation {
	return func(s *Scene, edit Edit) (string, error) {
		t, err := s.target(edit.ID, edit.Path)
		if err != nil {
			return "", err
		}
		value, err := valueOf(edit.Value)
		if err != nil {
			return "", err
		}
		return edit.ID, change(s, t, value)
	}
}

// setPath sets a value, or else whether an entity is local.
func (s *Scene) setPath(edit Edit) (string, error) {
	if edit.ID != "" && edit.Path == "local" {
		return edit.ID, s.setLocal(edit.ID, string(edit.Value) == "true")
	}
	return onValue((*Scene).set)(s, edit)
}

// resetPath resets a value, or with no path every override of an instance.
func (s *Scene) resetPath(edit Edit) (string, error) {
	if edit.ID != "" && edit.Path == "" {
		return edit.ID, s.eachOverride(edit.ID, func(t target) error { return s.reset(t, nil) })
	}
	return onValue((*Scene).reset)(s, edit)
}

func valueOf(data json.RawMessage) (any, error) {
	if len(data) == 0 {
		return nil, nil
	}
	return decodeJSON(data)
}

func (s *Scene) target(id, path string) (t target, err error) {
	types := s.types.resources
	t.owner = []string{"resources"}
	if id != "" {
		types, t.owner = s.types.components, []string{"entities", id}
		t.entity, err = s.editable(id)
	}
	if err != nil {
		return t, err
	}
	t.name, t.steps, err = splitPath(types, path)
	if err != nil && path != "" && s.doc.Has(s.tableOf(t.owner, path)...) { // a type that the game has lost
		t.name, types, err = path, map[string]*field{path: {}}, nil
	}
	t.field, t.table = types[t.name], s.tableOf(t.owner, t.name)
	return t, err
}

// tableOf returns the path of a type's table, spelt as its owner spells it or the engine's other types.
func (s *Scene) tableOf(owner []string, name string) []string {
	quoted := slices.Concat(owner, []string{name})
	short, ours := strings.CutPrefix(name, "og.")
	if ours && !s.doc.Has(quoted...) && s.doc.Has(slices.Concat(owner, []string{"og"})...) {
		return slices.Concat(owner, []string{"og", short})
	}
	return quoted
}

// current returns the whole value of a target's type.
func (s *Scene) current(t target) any {
	if t.entity != nil {
		return s.whole(t.entity, t.name)
	}
	return t.field.overlay(t.field.defaults(), s.doc.Value(t.table...))
}

func (t target) inherits() bool { return t.entity != nil && t.entity.inherited[t.name] != nil }

func (t target) missing() error {
	if t.entity == nil || t.entity.has(t.name) {
		return nil
	}
	return fault.New("unknown-component", "%s has no %s", t.entity.ID, t.name).Fix("attach one first")
}

func (s *Scene) set(t target, value any) error {
	if err := t.missing(); err != nil {
		return err
	}
	if value == nil && t.leaf().Kind != world.KindEntity {
		return fault.New("bad-value", "there is no value to set").Fix("give one, or use reset")
	}
	old := s.current(t)
	next, err := t.field.update(old, t.steps, func(part *field, was any) any { return part.overlay(was, value) })
	if err != nil {
		return err
	}
	if t.entity == nil && t.leaf().Kind != world.KindStruct {
		// An earlier scene may have set the resource, so even a default needs its line.
		old, _ = t.field.update(old, t.steps, func(*field, any) any { return nil })
	}
	s.write(t, t.field.write(revision{s.doc.Value(t.table...), old, next, t.inherits()}))
	return nil
}

// leaf returns the field that the target's steps lead to, or the last one that they reach.
func (t target) leaf() *field {
	f := t.field
	for _, step := range t.steps {
		switch {
		case f.Properties[step] != nil:
			f = f.Properties[step]
		case f.Items != nil:
			f = f.Items
		}
	}
	return f
}

// write makes the table of a target's type hold exactly some fields.
func (s *Scene) write(t target, written any) {
	fields, _ := written.(map[string]any)
	if fields == nil {
		return
	}
	if len(fields) == 0 || !s.doc.Dotted(t.owner...) {
		s.doc.Ensure(t.table...)
	}
	for _, name := range t.field.Order {
		if fields[name] != nil {
			s.doc.Set(slices.Concat(t.table, []string{name}), fields[name])
		}
	}
	s.doc.Set(t.table, fields)
	s.doc.Prune(t.owner...)
}

// reset takes a target's lines out of the file, so that it follows its prefab or its defaults.
func (s *Scene) reset(t target, _ any) error {
	if err := t.missing(); err != nil {
		return err
	}
	path := slices.Concat(t.table, t.steps)
	if len(t.steps) > 0 && s.doc.IsArray(path[:len(path)-1]...) {
		return fault.New("bad-value", "an array is written whole, so one item of it cannot be reset").
			Fix("reset %s", strings.Join(t.steps[:len(t.steps)-1], "."))
	}
	s.doc.Remove(path...)
	for len(path) > len(t.table) && isEmpty(s.doc.Value(path[:len(path)-1]...)) {
		path = path[:len(path)-1]
		s.doc.Remove(path...)
	}
	if t.entity != nil && !t.inherits() {
		s.doc.Ensure(t.table...)
	}
	s.keepOwner(t)
	return nil
}

func isEmpty(value any) bool { return tomledit.Equal(value, map[string]any{}) }

func (s *Scene) keepOwner(t target) {
	if t.entity != nil {
		s.doc.Ensure(t.owner...)
	}
}

// attach gives an entity a component, or the scene a table for a resource.
func (s *Scene) attach(t target, fields any) error {
	if t.entity != nil && t.entity.has(t.name) {
		return fault.New("scene-duplicate", "%s has a %s already", t.entity.ID, t.name).Fix("set its fields")
	}
	s.give(t, fields)
	return nil
}

// give writes some fields of a type, which the entity need not have yet.
func (s *Scene) give(t target, fields any) {
	written := s.doc.Value(t.table...)
	if written == nil && !t.inherits() {
		written = map[string]any{}
	}
	old := s.current(t)
	follows := t.inherits() && t.name != transform // what is put somewhere is there along every axis
	s.write(t, t.field.write(revision{written, old, t.field.overlay(old, fields), follows}))
}

func (s *Scene) detach(t target, _ any) error {
	if err := t.missing(); err != nil {
		return err
	}
	if t.inherits() {
		return fault.New("scene-inherited", "%s has its %s from %s", t.entity.ID, t.name, t.entity.Prefab).
			Fix("remove it from the prefab")
	}
	if e := t.entity; e != nil && len(e.written) == 1 && e.Parent == "" && e.Prefab == "" && !e.Local {
		s.doc.Set(slices.Concat(t.owner, []string{"local"}), false) // which keeps its place in the file
		defer s.dropKey(e.ID, "local")
	}
	s.doc.Remove(t.table...)
	s.keepOwner(t)
	return nil
}

// dropKey removes a key from an entity's table, and keeps the entity.
func (s *Scene) dropKey(id, key string) {
	s.doc.Remove("entities", id, key)
	s.doc.Ensure("entities", id)
	s.doc.Prune("entities", id)
}

func (s *Scene) setLocal(id string, local bool) error {
	if _, err := s.editable(id); err != nil {
		return err
	}
	if local {
		s.doc.Set([]string{"entities", id, "local"}, true)
	} else {
		s.dropKey(id, "local")
	}
	return nil
}
