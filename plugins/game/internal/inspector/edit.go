package inspector

import (
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenes"
)

// Editor changes a world for tools, and notes each change for saving the scene. Apart from Spawn, a method that
// returns an error has changed nothing.
type Editor struct {
	finder
	tunings *scenes.Tunings
}

// NewEditor returns an editor of a world.
func NewEditor(w *world.World, tunings *scenes.Tunings) Editor { return Editor{newFinder(w), tunings} }

// Set writes any field.
func (ed Editor) Set(a inspect.Assignment) error {
	at, err := ed.locate(a.Path)
	if err != nil {
		return err
	}
	value, err := ed.value(at)
	if err != nil {
		return err
	}
	if err := value.SetString(a.Value); err != nil {
		return err
	}
	ed.note(at, value.Field.Named(a.Value))
	return nil
}

// Patch writes a tunable field.
func (ed Editor) Patch(p inspect.Patch) error {
	at, err := ed.locatePatch(p)
	if err != nil {
		return err
	}
	value, err := ed.value(at)
	if err != nil {
		return err
	}
	if !value.Field.Tunable {
		return fault.New("not-tunable", "%s is not tunable", p.Parameter).Fix(`tag the field og:"tunable", or use set`)
	}
	if err := value.SetJSON(p.Value); err != nil {
		return err
	}
	ed.note(at, value.Field.Named(string(p.Value)))
	return nil
}

// locatePatch finds a field of an entity or, if the id is a resource's name or is empty, of a resource.
func (ed Editor) locatePatch(p inspect.Patch) (address, error) {
	e, err := ed.entity(p.ID)
	if err == nil {
		return ed.locateIn(e, p.Parameter)
	}
	if at, unknown := ed.locate(world.JoinPath(p.ID, p.Parameter)); unknown == nil && at.entity == 0 {
		return at, nil
	}
	return address{}, err
}

// note records that some parts of the value at an address were written.
func (ed Editor) note(at address, parts []string) {
	for i, part := range parts {
		parts[i] = world.JoinPath(at.field, part)
	}
	ed.tunings.Note(at.entity, at.typ, parts...)
}

// Spawn makes an entity, and returns its id.
func (ed Editor) Spawn(s inspect.Spawn) (string, error) {
	if s.Name != "" && (ed.world.Find(s.Name) != 0 || strings.HasPrefix(s.Name, "#")) {
		return "", fault.New("entity-name", "%q is taken, or looks like a handle", s.Name).Fix("choose another name")
	}
	partition := world.Shared
	if s.Local {
		partition = world.Local
	}
	e := ed.world.SpawnIn(partition)
	if s.Name != "" {
		ed.world.SetName(e, s.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Components)) {
		typ, err := ed.component(name)
		if err != nil {
			return "", err
		}
		if err := ed.values.AddType(e, typ).SetJSON(s.Components[name]); err != nil {
			return "", err
		}
	}
	return ed.world.ID(e), nil
}

// Despawn removes an entity and its children.
func (ed Editor) Despawn(target inspect.Target) error {
	e, err := ed.entity(target.ID)
	if err != nil {
		return err
	}
	ed.tunings.NoteDespawn(e)
	ed.world.Despawn(e)
	return nil
}
