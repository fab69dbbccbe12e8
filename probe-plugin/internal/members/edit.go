package members

import (
	"context"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
)

// editMembers play the game, and change its world.
type editMembers struct {
	kernel *plugins.Kernel
	editor *session.Editor
}

func (m editMembers) table() table {
	return table{
		"input":    define(refuses|published, "Send an event, as a device would.", m.input),
		"accepted": define(0, "How many input events the probe has sent.", m.accepted),
		"action": define(refuses, "Set a named input action to a bool, a number or [x, y].",
			applying[inspect.Action](m.editor, inspect.EditAction)),
		"command": define(refuses, "Run one of the game's commands.",
			applying[inspect.Command](m.editor, inspect.EditCommand)),
		"patch": define(refuses, "Set a tunable field, within its range.",
			applying[inspect.Patch](m.editor, inspect.EditPatch)),
		"despawn": define(refuses, "Remove an entity and its children.",
			applying[inspect.Target](m.editor, inspect.EditDespawn)),
		"set":       define(refuses, "Set any field, within its range.", m.set),
		"spawn":     define(refuses, "Make an entity, and answer its id.", m.spawn),
		"saveScene": define(refuses, "Write tuned values back into the scenes' TOML.", m.saveScene),
	}
}

// applying returns a member's function whose params are an edit's data.
func applying[Data any](editor *session.Editor, edit string) func(context.Context, Data) (bool, error) {
	return func(ctx context.Context, data Data) (bool, error) { return true, editor.Apply(ctx, edit, data) }
}

type inputParams struct {
	Event json.RawMessage `json:"event"` // one that is not valid is refused, and so is no error of the params
}

func (m editMembers) input(ctx context.Context, p inputParams) (bool, error) {
	var event input.Event
	if err := event.UnmarshalJSON(p.Event); err != nil {
		return false, err
	}
	return true, m.editor.Inject(ctx, event)
}

func (m editMembers) accepted(context.Context, none) (int, error) { return m.editor.Accepted, nil }

type setParams struct {
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
}

func (m editMembers) set(ctx context.Context, p setParams) (bool, error) {
	return true, m.editor.Apply(ctx, inspect.EditSet, inspect.Assignment{Path: p.Path, Value: string(p.Value)})
}

func (m editMembers) spawn(ctx context.Context, p inspect.Spawn) (id string, err error) {
	answer, err := m.editor.Edit(ctx, inspect.EditSpawn, p)
	if err != nil {
		return "", err
	}
	err = json.Unmarshal(answer, &id)
	return id, err
}

func (m editMembers) saveScene(ctx context.Context, p inspect.SaveScene) (inspect.SavedScene, error) {
	return session.SaveScene(ctx, m.kernel, p)
}
