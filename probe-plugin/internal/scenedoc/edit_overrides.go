package scenedoc

import (
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// eachOverride visits the components in which an instance differs from its prefab. Where it stands is its own affair.
func (s *Scene) eachOverride(id string, visit func(target) error) error {
	e, err := s.instance(id)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(e.written)) {
		t, err := s.target(id, name)
		if err == nil && name != transform {
			err = visit(t)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Scene) instance(id string) (*Entity, error) {
	e, err := s.editable(id)
	if err == nil && e.Prefab == "" {
		return nil, fault.New("scene-no-prefab", "%s is not an instance of a prefab", id)
	}
	return e, err
}

// applyToPrefab moves overrides from an instance into its prefab, and so gives them to every other instance.
func (s *Scene) applyToPrefab(edit Edit) (string, error) {
	if edit.Path == "" {
		return edit.ID, s.eachOverride(edit.ID, s.applyOverride)
	}
	if _, err := s.instance(edit.ID); err != nil {
		return "", err
	}
	t, err := s.target(edit.ID, edit.Path)
	if err != nil {
		return "", err
	}
	return edit.ID, s.applyOverride(t)
}

func (s *Scene) applyOverride(t target) error {
	e := t.entity
	root := rootOf(s.entitiesOf(e.Prefab))
	override := s.doc.Value(slices.Concat(t.table, t.steps)...)
	switch {
	case override == nil:
		return fault.New("scene-no-override", "%s does not override that", e.ID)
	case root == nil:
		return fault.New("scene-no-root", "%s has no single entity without a parent to take it", e.Prefab)
	}
	for _, step := range slices.Backward(t.steps) {
		override = map[string]any{step: override}
	}
	var outsider string
	override = t.field.mapEntities(override, func(name string) string {
		member, isMember := strings.CutPrefix(name, e.ID+"/")
		if name == e.ID {
			return root.ID
		}
		if !isMember {
			outsider = name
		}
		return member
	})
	if outsider != "" {
		return fault.New("scene-outside", "%s is not in %s, so the prefab cannot refer to it", outsider, e.Prefab)
	}
	prefab, err := s.prefab(e.Prefab)
	if err != nil {
		return err
	}
	s.workspace.touch(e.Prefab)
	into, err := prefab.target(root.ID, t.name)
	if err != nil {
		return err
	}
	prefab.give(into, override)
	clear(s.prefabs)
	t.entity, _ = s.Entity(e.ID) // which now inherits the component
	return s.reset(t, nil)
}
