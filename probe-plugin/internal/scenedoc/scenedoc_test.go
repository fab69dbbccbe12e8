package scenedoc

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/inspect"
)

// The probe's own tests edit the scenes of a running game. These need none, and try what a game would refuse.

const (
	floatSchema  = `{"x-kind": "float"}`
	vectorSchema = `{"x-kind": "vector", "x-order": ["x", "y", "z"], "maxItems": 3, "items": ` + floatSchema + `}`
	lidSchema    = `{"x-kind": "struct", "x-order": ["angle"], "properties": {"angle": ` + floatSchema + `}}`
	chestSchema  = `{"x-kind": "struct", "x-order": ["key", "lid", "lids", "tint", "slots"], "properties": {
		"key": {"x-kind": "entity"}, "lid": ` + lidSchema + `, "lids": {"x-kind": "list", "items": ` + lidSchema + `},
		"tint": {"x-kind": "vector", "x-order": ["r", "g", "b", "a"], "maxItems": 4, "items": ` + floatSchema + `},
		"slots": {"x-kind": "array", "maxItems": 2, "items": {"x-kind": "int"}}}}`
	transformSchema = `{"x-kind": "struct", "x-order": ["position"], "properties": {"position": ` + vectorSchema + `}}`
)

func chestTypes(t testing.TB) Types {
	schemas := map[string]json.RawMessage{"Chest": []byte(chestSchema), transform: []byte(transformSchema)}
	types, err := NewTypes(inspect.Schema{Components: schemas, Resources: schemas})
	if err != nil {
		t.Fatal(err)
	}
	return types
}

func applyEdit(w *Workspace, types Types, path string, edit Edit) error {
	scene, err := w.Scene(path, types)
	if err != nil {
		return err
	}
	apply := func() error {
		_, err := scene.Apply(edit)
		return err
	}
	return w.Change(edit.Op, apply, func(map[string]string) error { return nil })
}

func TestUndoBringsBackADiscardedFileThatWasDeleted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.toml")
	w := NewWorkspace(filepath.Dir(path))
	if err := os.WriteFile(path, []byte("[entities.old]\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := applyEdit(w, chestTypes(t), "a.toml", Edit{Op: "add", Name: "new"}); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	w.Sync()
	w.Discard()
	_, err := w.Undo()
	if got := w.Texts()["a.toml"]; err != nil || got != "[entities.old]\n\n[entities.new]\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

// Whatever happens to a file, on disk or in the editor, its history and its backup lead only to texts that it has had.
func TestHistoryHoldsWhateverHappensOnDisk(t *testing.T) {
	types, dir := chestTypes(t), t.TempDir()
	path, backup := filepath.Join(dir, "a.toml"), filepath.Join(dir, "backup.json")
	texts := rapid.SampledFrom([]string{"", "[entities.é]\n", "# Two.\n[entities.a]\n[entities.b]\n", "[entities"})
	rapid.Check(t, func(t *rapid.T) {
		_ = os.Remove(path) // if the last trial left one
		w, had := NewWorkspace(dir), map[string]bool{"": true}
		through := func(move func() (string, error)) {
			if _, err := move(); err == nil && !had[w.Texts()["a.toml"]] {
				t.Fatalf("the file never had the text %q", w.Texts()["a.toml"])
			}
		}
		// Any of these may be refused.
		t.Repeat(map[string]func(*rapid.T){
			"write":   func(t *rapid.T) { _ = os.WriteFile(path, []byte(texts.Draw(t, "text")), 0o666) },
			"delete":  func(*rapid.T) { _ = os.Remove(path) },
			"create":  func(*rapid.T) { _ = w.Create("a.toml") },
			"open":    func(*rapid.T) { _, _ = w.Scene("a.toml", types) },
			"edit":    func(*rapid.T) { _ = applyEdit(w, types, "a.toml", Edit{Op: "add"}) },
			"resolve": func(t *rapid.T) { _ = w.Resolve("a.toml", rapid.Bool().Draw(t, "mine")) },
			"discard": func(*rapid.T) { w.Discard() },
			"undo":    func(*rapid.T) { through(w.Undo) },
			"redo":    func(*rapid.T) { through(w.Redo) },
			"": func(*rapid.T) {
				had[w.Texts()["a.toml"]] = true
				w.Sync()
				had[w.Texts()["a.toml"]] = true
				if f := w.files["a.toml"]; f != nil {
					had[f.Saved] = true
				}
			},
		})
		if err := w.BackUp(backup, "a.toml"); err != nil {
			t.Fatal(err)
		}
		recovered := NewWorkspace(dir)
		_, err := recovered.Recover(backup)
		if err != nil || len(w.Unsaved()) > 0 && !maps.Equal(recovered.Texts(), w.Texts()) {
			t.Fatalf("recovered %q, not %q: %v", recovered.Texts(), w.Texts(), err)
		}
	})
}

var oddScenes = []string{
	"[entities.a]\nprefab = 'p.toml'\nChest = { key = 'b', lids = [{ angle = 1 }] }\n[entities.b]\nparent = 'a'\n",
	"[entities.a]\nprefab = 'p.toml'\nog.Transform.position = [1]\n",
	"[entities.a]\nog.Transform = []\nChest = { lid = [], lids = 1, tint = '#12', slots = {} }\n",
	"[[entities]]\nparent = 'a'\n[[entities]]\n[[resources]]\n",
	"[[entities.a]]\n[entities.a.Chest]\n[[entities.a.og]]\n",
	"[entities.a]\n[[entities.a.Chest]]\n[[entities.a.og.Transform]]\n",
	"entities = { a = { Chest.key = 'a' }, b = 1 }\nresources = 2\n",
	"entities = [1]\n",
	"entities.a = 1\n",
}

var oddEdits = []string{
	`{"op": "add", "name": "a", "parent": "a", "components": {"Chest": {"tint": "#102030"}}}`,
	`{"op": "add", "prefab": "p.toml", "components": {"og.Transform": {"position": [1, 2, 3, 4]}}}`,
	`{"op": "duplicate", "id": "a"}`, `{"op": "duplicate", "id": "0"}`,
	`{"op": "rename", "id": "a", "name": "c"}`, `{"op": "rename", "id": "0", "name": "c"}`,
	`{"op": "remove", "id": "a"}`, `{"op": "remove", "id": "0"}`,
	`{"op": "parent", "id": "b"}`, `{"op": "parent", "id": "a", "parent": "b"}`,
	`{"op": "set", "id": "a", "path": "og.Transform.position", "value": {"z": 1}}`,
	`{"op": "set", "id": "a", "path": "Chest.lid.angle", "value": 1}`,
	`{"op": "set", "id": "a", "path": "Chest.slots", "value": [1, 2, 3]}`,
	`{"op": "set", "id": "a", "path": "local", "value": true}`,
	`{"op": "set", "path": "Chest.lids", "value": [{"angle": 2}, 3]}`,
	`{"op": "reset", "id": "a"}`, `{"op": "reset", "id": "a", "path": "Chest.lids.0.angle"}`,
	`{"op": "attach", "id": "a", "path": "Chest"}`, `{"op": "detach", "id": "a", "path": "Chest"}`,
	`{"op": "apply", "id": "a"}`, `{"op": "apply", "id": "a", "path": "og.Transform.position"}`,
}

// Any TOML can be listed as a scene, and an edit of it is refused or can be undone.
func FuzzEdit(f *testing.F) {
	const prefab = "[entities.root]\nog.Transform.position = 'here'\nChest = {}\n"
	for _, scene := range oddScenes {
		for _, edit := range oddEdits {
			f.Add(scene, prefab, edit)
		}
	}
	types, dir := chestTypes(f), f.TempDir()
	f.Fuzz(func(t *testing.T, text, prefab, request string) {
		w := NewWorkspace(dir)
		w.files = map[string]*file{"a.toml": {Text: text}, "p.toml": {Text: prefab}}
		before := w.Texts()
		scene, err := w.Scene("a.toml", types)
		var edit Edit
		if err != nil || json.Unmarshal([]byte(request), &edit) != nil {
			return
		}
		scene.Resources()
		for _, node := range scene.Outline() {
			_, _ = scene.Detail(node.ID) // one with an odd name cannot be asked for
		}
		if applyEdit(w, types, "a.toml", edit) == nil {
			_, _ = w.Undo() // there is nothing to undo if it changed nothing
		}
		if !maps.Equal(w.Texts(), before) {
			t.Errorf("the texts are %q", w.Texts())
		}
	})
}
