package scenedoc

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func checkName(name string) error {
	if strings.TrimSpace(name) == "" || strings.HasPrefix(name, "#") || strings.Contains(name, "/") {
		return fault.New("scene-bad-name", "%q cannot name an entity", name).
			Fix(`use a name that has no "/" and does not start with "#"`)
	}
	return nil
}

// freeName returns a name, or if that is taken, the same with the first number after it that is not.
func (s *Scene) freeName(name string) string {
	if !s.doc.Has("entities", name) {
		return name
	}
	stem := strings.TrimRight(name, "0123456789")
	n, _ := strconv.Atoi(name[len(stem):]) // no number counts as the first
	for n = max(n, 1) + 1; ; n++ {
		if numbered := stem + strconv.Itoa(n); !s.doc.Has("entities", numbered) {
			return numbered
		}
	}
}

func (s *Scene) add(edit Edit) (string, error) {
	fileName := strings.TrimSuffix(path.Base("/"+edit.Prefab), path.Ext(edit.Prefab))
	wanted := cmp.Or(edit.Name, strings.Trim(fileName, "/"), "entity")
	if err := checkName(wanted); err != nil {
		return "", err
	}
	id := s.freeName(wanted)
	s.doc.Ensure("entities", id)
	if edit.Prefab != "" {
		s.doc.Set([]string{"entities", id, "prefab"}, asset.Clean(edit.Prefab))
	}
	if edit.Parent != "" {
		parent, err := s.Entity(edit.Parent)
		if err != nil {
			return "", err
		}
		s.doc.Set([]string{"entities", id, "parent"}, parent.ID)
		edit.Local = edit.Local || parent.Local
	}
	if edit.Local {
		s.doc.Set([]string{"entities", id, "local"}, true)
	}
	for _, name := range slices.SortedFunc(maps.Keys(edit.Components), transformFirst) {
		t, err := s.target(id, name)
		if err != nil {
			return "", err
		}
		fields, err := valueOf(edit.Components[name])
		if err != nil {
			return "", err
		}
		s.give(t, fields)
	}
	return id, nil
}

func transformFirst(a, b string) int {
	rank := func(name string) string { return strings.TrimPrefix(name, transform) }
	return strings.Compare(rank(a), rank(b))
}

// names reports whether a reference is to an entity, or to a member of it.
func names(reference, id string) bool { return reference == id || strings.HasPrefix(reference, id+"/") }

// mentioning returns the tables of the entities, and of the resources, that may refer to an entity.
func (s *Scene) mentioning(id string) (owners [][]string) {
	for _, path := range s.doc.Mentions(id) {
		switch {
		case path[0] == "resources":
			owners = append(owners, path[:1])
		case path[0] == "entities" && len(path) > 1:
			owners = append(owners, path[:2])
		case path[0] == "entities": // they are all in one inline table
			for _, name := range s.doc.Keys("entities") {
				owners = append(owners, []string{"entities", name})
			}
		}
	}
	return slices.CompactFunc(owners, slices.Equal)
}

// redirect replaces the references in the table of an entity, or of the resources.
func (s *Scene) redirect(owner []string, replace func(reference string) string) {
	types := s.types.components
	if len(owner) == 1 {
		types = s.types.resources
	}
	table, _ := s.doc.Value(owner...).(map[string]any)
	if parent, has := table["parent"].(string); has {
		s.doc.Set(slices.Concat(owner, []string{"parent"}), replace(parent))
	}
	for name, written := range byType(table) {
		s.doc.Set(s.tableOf(owner, name), types[name].mapEntities(written, replace))
	}
}

// family returns an entity and then its descendants, of those that have tables.
func (s *Scene) family(id string) []string {
	family := []string{id}
	for i := 0; i < len(family); i++ {
		for _, owner := range s.mentioning(family[i]) {
			parent, _ := s.doc.Value(slices.Concat(owner, []string{"parent"})...).(string)
			if len(owner) == 2 && names(parent, family[i]) && !slices.Contains(family, owner[1]) {
				family = append(family, owner[1])
			}
		}
	}
	return family
}

// duplicate copies an entity and its descendants. References among them lead to the copies.
func (s *Scene) duplicate(edit Edit) (string, error) {
	if _, err := s.editable(edit.ID); err != nil {
		return "", err
	}
	family := s.family(edit.ID)
	copies := make([]string, len(family))
	for i, id := range family {
		copies[i] = s.freeName(id)
		s.doc.Copy([]string{"entities", copies[i]}, s.doc, []string{"entities", id})
	}
	for _, id := range copies {
		s.redirect([]string{"entities", id}, func(reference string) string {
			i := slices.IndexFunc(family, func(original string) bool { return names(reference, original) })
			if i < 0 {
				return reference
			}
			return copies[i] + reference[len(family[i]):]
		})
	}
	return copies[0], nil
}

func (s *Scene) rename(edit Edit) (string, error) {
	if _, err := s.editable(edit.ID); err != nil || edit.Name == edit.ID {
		return edit.ID, err
	}
	if err := checkName(edit.Name); err != nil {
		return "", err
	}
	if s.doc.Has("entities", edit.Name) {
		return "", fault.New("scene-bad-name", "another entity is called %q", edit.Name).Fix("choose another name")
	}
	s.doc.Rename([]string{"entities", edit.ID}, edit.Name)
	s.replaceReferences(edit.ID, func(reference string) string { return edit.Name + reference[len(edit.ID):] })
	return edit.Name, nil
}

// replaceReferences changes every reference to an entity or to a member of it.
func (s *Scene) replaceReferences(id string, replace func(reference string) string) {
	for _, owner := range s.mentioning(id) {
		s.redirect(owner, func(reference string) string {
			if names(reference, id) {
				return replace(reference)
			}
			return reference
		})
	}
}

// remove deletes an entity and its descendants, and clears the references to them.
func (s *Scene) remove(edit Edit) (string, error) {
	if _, err := s.editable(edit.ID); err != nil {
		return "", err
	}
	family := s.family(edit.ID)
	for _, id := range family {
		s.doc.Remove("entities", id)
	}
	for _, id := range family {
		s.replaceReferences(id, func(string) string { return "" })
	}
	return edit.ID, nil
}

// reparent gives an entity another parent, or none, and leaves it where it is in the world.
func (s *Scene) reparent(edit Edit) (string, error) {
	e, err := s.editable(edit.ID)
	if err != nil || e.Parent == edit.Parent {
		return edit.ID, err
	}
	if slices.ContainsFunc(s.family(e.ID), func(id string) bool { return names(edit.Parent, id) }) {
		return "", fault.New("scene-parent", "%s cannot be put inside itself", e.ID)
	}
	if edit.Parent == "" {
		s.dropKey(e.ID, "parent")
	} else {
		if _, err := s.Entity(edit.Parent); err != nil {
			return "", err
		}
		s.doc.Set([]string{"entities", e.ID, "parent"}, edit.Parent)
	}
	from, to := s.placement(e.Parent), s.placement(edit.Parent)
	if !e.has(transform) || from == to {
		return e.ID, nil
	}
	t, err := s.target(e.ID, transform)
	if err != nil {
		return "", err
	}
	position, rotation, scale := to.Inverse().Mul(from).Mul(s.matrix(e)).Decompose()
	s.give(t, map[string]any{
		"position": rounded(position.X, position.Y, position.Z),
		"rotation": rounded(rotation.X, rotation.Y, rotation.Z, rotation.W),
		"scale":    rounded(scale.X, scale.Y, scale.Z),
	})
	return e.ID, nil
}

// rounded drops the digits that are only the noise of 32-bit arithmetic.
func rounded(parts ...float32) (numbers []any) {
	for _, x := range parts {
		numbers = append(numbers, math.Round(float64(x)*1e5)/1e5+0) // adding zero loses the sign of a negative one
	}
	return numbers
}
