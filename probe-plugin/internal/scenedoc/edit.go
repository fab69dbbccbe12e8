package scenedoc

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Edit is one change to a scene. Its operation says which of the other fields count.
type Edit struct {
	Op string `json:"op" doc:"add, duplicate, rename, parent, remove, set, reset, apply, attach or detach."`
	ID string `json:"id,omitempty" doc:"The entity. Left out, the path is a resource's."`

	Path  string          `json:"path,omitempty" doc:"Type[.field]"`
	Value json.RawMessage `json:"value,omitempty"`

	Name       string                     `json:"name,omitempty" doc:"For add and rename."`
	Parent     string                     `json:"parent,omitempty" doc:"For add and parent."`
	Prefab     string                     `json:"prefab,omitempty" doc:"For add."`
	Local      bool                       `json:"local,omitempty" doc:"For add."`
	Components map[string]json.RawMessage `json:"components,omitempty" doc:"For add."`
}

// An operation carries out one kind of edit, and returns the id of the entity that it leaves or makes.
type operation func(*Scene, Edit) (id string, err error)

var operations = map[string]operation{
	"add":       (*Scene).add,
	"duplicate": (*Scene).duplicate,
	"rename":    (*Scene).rename,
	"parent":    (*Scene).reparent,
	"remove":    (*Scene).remove,
	"set":       (*Scene).setPath,
	"reset":     (*Scene).resetPath,
	"attach":    onValue((*Scene).attach),
	"detach":    onValue((*Scene).detach),
	"apply":     (*Scene).applyToPrefab,
}

// Apply carries out an edit, inside [Workspace.Change]. It returns the id of the entity that it made or changed.
func (s *Scene) Apply(edit Edit) (id string, err error) {
	run := operations[edit.Op]
	if run == nil {
		return "", fault.New("unknown-op", "there is no edit %q", edit.Op).
			Fix("%s", fault.Suggest(edit.Op, slices.Sorted(maps.Keys(operations))))
	}
	s.workspace.touch(s.path)
	return run(s, edit)
}

// editable returns an entity that has a table of its own in the file.
func (s *Scene) editable(id string) (*Entity, error) {
	if s.doc.IsArray("entities") {
		return nil, fault.New("scene-unnamed", "its entities are a list, and so have no names to edit them by").
			At(s.path, 0).Fix("write each as [entities.NAME]")
	}
	e, err := s.Entity(id)
	if err != nil {
		return nil, err
	}
	if e.MemberOf != "" {
		return nil, fault.New("scene-member", "%s is a member of the instance %s", id, e.MemberOf).
			Fix("edit it in its prefab")
	}
	return e, nil
}
