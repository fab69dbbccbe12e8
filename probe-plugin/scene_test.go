package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/stage"
)

// These tests edit the scenes of testdata/workshop through the probe's members.

var workshop = filepath.Join(plugintest.Root(), "probe-plugin", "testdata", "workshop", "game.toml")

// A project is a copy of the workshop, in an editor.
type project struct {
	*testing.T
	manifest string
	kernel   *plugintest.Process
	game     *client.Client
}

func editWorkshop(t *testing.T, flags ...string) project {
	return editProject(t, borrow(t, workshop), append(flags, "--no-render")...)
}

func editProject(t *testing.T, manifest string, flags ...string) project {
	kernel := plugintest.Start(t, plugintest.Command(t, append([]string{"--config", manifest, "--edit"}, flags...)...))
	return project{t, manifest, kernel, attach(t, kernel, kernel.Line("probe: "))}
}

func (p project) path(asset string) string {
	return filepath.Join(filepath.Dir(p.manifest), "assets", asset)
}

func (p project) read(asset string) string { return readFile(p.T, p.path(asset)) }

// call makes a call whose answer does not matter.
func (p project) call(member, params string) {
	p.Helper()
	do[json.RawMessage](p, p.game, member, params)
}

func (p project) edit(edits ...string) {
	p.Helper()
	p.call("scene.edit", `{"edits": [`+strings.Join(edits, ",")+`]}`)
}

// refusal returns why a call is refused.
func (p project) refusal(member, params string) string {
	p.Helper()
	err := p.game.Do(p.Context(), member, json.RawMessage(params), nil)
	if err == nil {
		p.Fatalf("%s %s was not refused", member, params)
	}
	return err.Error()
}

func (p project) text() string         { return do[string](p, p.game, "scene.text", "{}") }
func (p project) tree() stage.Tree     { return do[stage.Tree](p, p.game, "scene.tree", "{}") }
func (p project) status() stage.Status { return do[stage.Status](p, p.game, "scene.status", "{}") }

func (p project) get(path string) string {
	p.Helper()
	return string(do[json.RawMessage](p, p.game, "get", fmt.Sprintf(`{"path": %q}`, path)))
}

func (p project) is(what string, got, want any) {
	p.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		p.Errorf("%s (-want +got):\n%s", what, difference)
	}
}

func TestEachEditWritesOnlyWhatWasSet(t *testing.T) {
	t.Parallel()
	p := editWorkshop(t)
	original := p.read("level.toml")
	for edit, change := range map[string][]string{
		`"op": "set", "id": "player", "path": "og.Transform.position.y", "value": 2`: {"[-4, 0.6]", "[-4, 2.0]"},
		`"op": "set", "id": "chest", "path": "og.Shape.color", "value": "#102030"`:   {"#c98a3d", "#102030"},
		`"op": "set", "id": "chest", "path": "Chest.loot.0.count", "value": 4`: {
			"owner = \"player\"\n", "owner = \"player\"\ncount = 4\n"},
		`"op": "set", "id": "cart", "path": "og.Shape.size.x", "value": 3`: {
			"[6.0, 4.0, 0.0]\n", "[6.0, 4.0, 0.0]\nog.Shape.size = { x = 3.0 }\n"},
		`"op": "set", "id": "player", "path": "Hero.jump", "value": 12`: {
			"left\n", "left\n\n[entities.player.Hero]\njump = 12.0\n"},
		`"op": "set", "id": "player", "path": "Hero.jump", "value": 9`: {},
		`"op": "set", "path": "Rules.wind", "value": 0`:                {"first\n", "first\nwind = 0.0\n"},
		`"op": "reset", "id": "floor", "path": "og.Transform.scale"`:   {", scale = [3.0, 1.0, 1.0]", ""},
		`"op": "rename", "id": "cart", "name": "wagon"`: {
			"entities.cart", "entities.wagon", "cart/wheel", "wagon/wheel"},
		`"op": "parent", "id": "chest", "parent": "cart"`: {
			"[entities.chest.og.Transform]\nposition = [3.0, 4.0",
			"[entities.chest]\nparent = \"cart\"\n\n[entities.chest.og.Transform]\nposition = [-3.0, 0.0"},
		`"op": "remove", "id": "player"`: {
			original[strings.Index(original, "# The one"):strings.Index(original, "[entities.floor]")], "",
			`"player"`, `""`},
		`"op": "add", "prefab": "prefabs/flag.toml", "components": {"og.Transform": {"position": [5, 1]}}`: {
			"owner = \"player\"\n", "owner = \"player\"\n\n[entities.flag]\nprefab = \"prefabs/flag.toml\"\n\n" +
				"[entities.flag.\"og.Transform\"]\nposition = [5.0, 1.0, 0.0]\n"},
	} {
		p.edit("{" + edit + "}")
		p.is(edit, p.text(), strings.NewReplacer(change...).Replace(original))
		p.call("scene.discard", "{}")
	}

	for edit, reason := range map[string]string{
		`"op": "set", "id": "player", "path": "Hero.jump", "value": 99`:        "from 0 to 30",
		`"op": "set", "id": "player", "path": "Hero.jmp", "value": 1`:          "jump",
		`"op": "set", "id": "cart/wheel", "path": "og.Shape.size", "value": 1`: "edit it in its prefab",
		`"op": "detach", "id": "player", "path": "Hero"`:                       "prefabs/hero.toml",
		`"op": "parent", "id": "cart", "parent": "cart/wheel"`:                 "inside itself",
		`"op": "parent", "id": "cart", "parent": "camera"`:                     "local parent",
		`"op": "rename", "id": "cart", "name": "chest"`:                        "another entity",
		`"op": "add", "prefab": "level.toml"`:                                  "contains itself",
	} {
		mentions(t, p.refusal("scene.edit", `{"edits": [{"op": "remove", "id": "floor"}, {`+edit+`}]}`), reason)
		p.is("the text after "+edit, p.text(), original)
		p.is("the floor's width", p.get("floor.og.Transform.scale.x"), "3")
	}

	hero := p.read("prefabs/hero.toml")
	p.edit(`{"op": "set", "id": "player", "path": "Hero.jump", "value": 12}`)
	p.is("the files that an override saves", do[[]string](p, p.game, "scene.save", "{}"), []string{"level.toml"})
	p.edit(`{"op": "apply", "id": "player", "path": "Hero.jump"}`)
	p.call("scene.save", "{}")
	p.is("the scene", p.read("level.toml"), original)
	p.is("the prefab", p.read("prefabs/hero.toml"), strings.Replace(hero, "9.0", "12.0", 1))
}

func TestWhatTheGameMovesIsShownWhereItPutsIt(t *testing.T) {
	t.Parallel()
	p := editWorkshop(t)
	p.edit(`{"op": "add", "name": "balloon",
		"components": {"og.Transform": {"position": [0, 1]}, "og.Shape": {"size": [1, 1]}}}`)
	p.is("what is moved", p.tree().Moved, map[string][3]float32{"balloon": {0, 3, 0}})
	topRow := func(preview string) int32 { // of a picture whose top is at 10, with ten pixels to a unit
		return do[stage.Picture](p, p.game, "scene.view", `{"outline": ["balloon"], "preview": [`+preview+`],
			"shot": {"camera": {"position": [0, 5, 0], "height": 10}, "width": 100, "height": 100}}`).Outline[0]
	}
	p.is("its top", topRow(""), int32(65))
	p.is("its top during a drag", topRow(`{"id": "balloon", "path": "og.Transform.position.y", "value": 4}`), int32(35))
}

// randomEdit draws an edit that is likely, though not sure, to be accepted.
func randomEdit(t *rapid.T, nodes []scenedoc.Node) scenedoc.Edit {
	ids := []string{""}
	for _, node := range nodes {
		ids = append(ids, node.ID)
	}
	id := rapid.SampledFrom(ids)
	number := rapid.SampledFrom([]float64{0, 1, 0.25, 7.5})
	pair := rapid.SliceOfN(number, 2, 2)
	loot := rapid.Custom(func(t *rapid.T) map[string]any {
		return map[string]any{"count": rapid.IntRange(0, 2).Draw(t, "count"), "owner": id.Draw(t, "owner")}
	})
	values := map[string]*rapid.Generator[any]{
		"og.Transform.position.x": number.AsAny(), "og.Transform.position.z": number.AsAny(),
		"og.Transform.scale": rapid.Just([]int{2, 1}).AsAny(), "og.Shape.size.y": number.AsAny(),
		"og.Shape.color": rapid.SampledFrom([]any{"#336699", "#33669980", []float64{0.5, 0.5, 2, 1}}),
		"Hero.jump":      number.AsAny(), "Chest.open": rapid.Bool().AsAny(), "Chest.key": id.AsAny(),
		"Chest.mood": rapid.SampledFrom([]any{"calm", "angry"}), "Chest.icon": rapid.Just("é \"1\".png").AsAny(),
		"Chest.lid.angle": number.AsAny(), "Chest.slots.1": rapid.IntRange(0, 3).AsAny(),
		"Chest.marks": rapid.SliceOfN(pair, 0, 3).AsAny(), "Chest.loot": rapid.SliceOfN(loot, 0, 3).AsAny(),
	}
	op := rapid.SampledFrom([]string{
		"set", "set", "set", "set",
		"add", "duplicate", "rename", "parent", "attach", "detach", "reset", "apply", "remove",
	})
	edit := scenedoc.Edit{Op: op.Draw(t, "op"), ID: id.Draw(t, "id")}
	paths := slices.Sorted(maps.Keys(values))
	if i := slices.Index(ids, edit.ID); i > 0 && edit.Op != "attach" {
		paths = append(slices.DeleteFunc(paths, func(path string) bool {
			holdsPath := func(component string) bool { return strings.HasPrefix(path, component) }
			return !slices.ContainsFunc(nodes[i-1].Components, holdsPath)
		}), "Chest.open")
	}
	switch edit.Op {
	case "set", "reset", "apply":
		edit.Path = rapid.SampledFrom(paths).Draw(t, "path")
		edit.Value, _ = json.Marshal(values[edit.Path].Draw(t, "value"))
	case "attach", "detach":
		edit.Path = rapid.SampledFrom([]string{"Chest", "Goal", "og.Shape", "og.Transform"}).Draw(t, "component")
	case "add":
		edit.Prefab = rapid.SampledFrom([]string{"", "prefabs/cart.toml", "prefabs/flag.toml"}).Draw(t, "prefab")
		edit.Parent, edit.ID = edit.ID, ""
	case "rename":
		edit.Name = rapid.SampledFrom([]string{"box", "old mill", "a.b", "été"}).Draw(t, "name")
	case "parent":
		edit.Parent = id.Draw(t, "parent")
	}
	return edit
}

// editAtRandom makes some edits, and visits those that are accepted with the text before each.
func (p project) editAtRandom(t *rapid.T, visit func(edit scenedoc.Edit, before string)) {
	for range rapid.IntRange(1, 6).Draw(t, "edits") {
		before := p.text()
		edit := randomEdit(t, p.tree().Entities)
		err := p.game.Do(p.Context(), "scene.edit", map[string]any{"edits": []scenedoc.Edit{edit}}, nil)
		if err == nil {
			visit(edit, before)
		} else if strings.Contains(err.Error(), "toml-") || p.text() != before {
			t.Fatalf("%+v was refused badly: %v, leaving\n%s", edit, err, p.text())
		}
	}
}

// undoAll takes back every step, saves, and returns how many there were.
func (p project) undoAll() (steps int) {
	for ; p.status().Undo != ""; steps++ {
		p.call("scene.undo", "{}")
	}
	p.call("scene.save", "{}")
	return steps
}

func (p project) files() map[string]string {
	files := map[string]string{}
	for _, name := range []string{"level.toml", "prefabs/hero.toml", "prefabs/ground.toml", "prefabs/cart.toml"} {
		files[name] = p.read(name)
	}
	return files
}

// asWindowsSavesIt gives the level a byte order mark and CRLF, and no end to its last line.
func asWindowsSavesIt(t *testing.T, manifest string) string {
	level := filepath.Join(filepath.Dir(manifest), "assets", "level.toml")
	writeFile(t, level, "\ufeff"+strings.ReplaceAll(strings.TrimSpace(readFile(t, level)), "\n", "\r\n"))
	return manifest
}

func TestUndoingRandomEditsGivesTheSameBytes(t *testing.T) {
	t.Parallel()
	p := project{T: t, manifest: asWindowsSavesIt(t, borrow(t, workshop))}
	p.game = start(t, p.manifest, "--no-render")
	original := p.files()
	rapid.Check(t, func(t *rapid.T) {
		defer p.undoAll()
		p.editAtRandom(t, func(scenedoc.Edit, string) {})
		p.call("scene.save", "{}")
		edited := p.files()
		steps := p.undoAll()
		if difference := cmp.Diff(original, p.files()); difference != "" {
			t.Fatalf("undoing left %s", difference)
		}
		for range steps {
			p.call("scene.redo", "{}")
		}
		p.call("scene.save", "{}")
		if difference := cmp.Diff(edited, p.files()); difference != "" {
			t.Fatalf("redoing left %s", difference)
		}
	})
}

// linesOnlyIn returns the lines of a text that another lacks, but for blank ones.
func linesOnlyIn(text, other string) (lines []string) {
	left := strings.Split(other, "\n")
	for line := range strings.SplitSeq(text, "\n") {
		if i := slices.Index(left, line); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// strayLines returns those that an edit changed and was not meant to.
func strayLines(edit scenedoc.Edit, before, after string) []string {
	gone, come := linesOnlyIn(before, after), linesOnlyIn(after, before)
	field := strings.Split(strings.TrimPrefix(edit.Path, "og.")+".", ".")
	var meant []string // each line that is meant has one of these
	switch edit.Op {
	case "add", "duplicate":
		return gone
	case "remove":
		meant, gone = []string{`""`}, nil // the references to it
	case "rename":
		meant = []string{edit.ID, edit.Name}
	case "parent":
		meant = []string{"parent", "position", "scale", edit.ID + "]", edit.ID + `"]`, "Transform"}
	case "detach":
		meant, gone = []string{edit.ID}, nil
	case "attach":
		meant = []string{field[0], edit.ID + "]", edit.ID + `"]`}
	default:
		items := map[string][]string{"marks": {"]"}, "loot": {"count", "owner", "name"}}
		meant = append(items[field[1]], field[0], field[1])
	}
	return slices.DeleteFunc(append(gone, come...), func(line string) bool {
		return slices.ContainsFunc(meant, func(word string) bool { return strings.Contains(line, word) })
	})
}

// onScreen returns every value that the editor shows, by entity and component.
func (p project) onScreen() map[string]map[string]any {
	var ids []string
	for _, node := range p.tree().Entities {
		ids = append(ids, node.ID)
	}
	var details []scenedoc.Detail
	check(p, p.game.Do(p.Context(), "scene.get", map[string]any{"ids": append([]string{}, ids...)}, &details))
	shown := map[string]map[string]any{}
	for _, detail := range details {
		shown[detail.ID] = detail.Components
		if detail.Parent != "" {
			shown[detail.ID]["og.Parent"] = map[string]any{"entity": detail.Parent}
		}
	}
	return shown
}

// inWorld returns the same of the game's world.
func (p project) inWorld() map[string]map[string]any {
	answer := do[json.RawMessage](p, p.game, "query", `{"values": true, "with": ["og.Origin"], "limit": 1000}`)
	page := decode[struct {
		Entities []struct {
			ID         string
			Components map[string]any
		}
	}](p, strings.ReplaceAll(string(answer), ":null", `:""`))
	world := map[string]map[string]any{}
	for _, e := range page.Entities {
		delete(e.Components, "og.Name")
		delete(e.Components, "og.Origin")
		world[e.ID] = e.Components
	}
	return world
}

func TestTheSavedFileLoadsAsWhatWasOnScreen(t *testing.T) {
	t.Parallel()
	p := project{T: t, manifest: borrow(t, workshop)}
	p.game = start(t, p.manifest, "--no-render")
	loader := project{T: t, game: start(t, p.manifest, "--no-render")} // which knows only the files
	rapid.Check(t, func(t *rapid.T) {
		defer p.undoAll()
		p.editAtRandom(t, func(edit scenedoc.Edit, before string) {
			if stray := strayLines(edit, before, p.text()); len(stray) > 0 {
				t.Fatalf("%s %s %s also changed %q in\n%s", edit.Op, edit.ID, edit.Path, stray, p.text())
			}
		})
		p.call("scene.save", "{}")
		if errors := do[stage.Status](p, loader.game, "scene.open", "{}").Errors; len(errors) > 0 {
			t.Fatalf("%v in\n%s", errors, p.text())
		}
		if difference := cmp.Diff(p.onScreen(), loader.inWorld(), cmpopts.EquateApprox(1e-6, 0)); difference != "" {
			t.Fatalf("(-on screen +loaded)\n%s\nfrom\n%s", difference, p.text())
		}
	})
}

func TestUnsavedWorkOutlivesACrashAndMergesWithTheDisk(t *testing.T) {
	t.Parallel()
	p := editWorkshop(t)
	original := p.read("level.toml")
	onDisk := func(changes ...string) {
		writeFile(t, p.path("level.toml"), strings.NewReplacer(changes...).Replace(original))
	}
	p.edit(`{"op": "set", "id": "player", "path": "og.Transform.position.x", "value": -2}`)
	other := project{T: t, game: start(t, p.manifest, "--no-render")}
	p.is("what another run of the project has", other.text(), original)
	other.call("scene.save", "{}")
	for _, slot := range do[[]struct{ PID int }](p, p.game, "plugins", "{}") {
		if process, err := os.FindProcess(slot.PID); err == nil && slot.PID > 0 {
			_ = process.Kill() // it may have gone with another
		}
	}
	p.kernel.Interrupt()
	onDisk("0.6] # on the left", "1.5] # in the air")

	p = editProject(t, p.manifest, "--no-render")
	mentions(t, p.text(), "[-2.0, 1.5] # in the air")
	p.is("the player", p.get("player.og.Transform.position"), "[-2,1.5,0]")

	onDisk("[-4, 0.6]", "[8, 1.5]", "shiny", "dull")
	clash := p.status().Conflicts[0].Clashes[0]
	p.is("the clash", clash.Mine+" "+clash.Theirs, "-2.0 8")
	mentions(t, p.refusal("scene.save", "{}"), "conflict")
	p.call("scene.resolve", `{"path": "level.toml", "keep": "mine"}`)
	p.call("scene.save", "{}")
	merged := strings.NewReplacer("[-4, 0.6]", "[-2.0, 1.5]", "shiny", "dull").Replace(original)
	p.is("the file", p.read("level.toml"), merged)

	onDisk("[entities.floor]", "[entities.floor")
	p.is("the line of the error", p.status().Errors[0].Line, 18)
	onDisk("entities.floor", "entities.trap")
	mentions(t, p.status().Warnings[0].Message, "a trap was sprung")
	p.is("what is shown without the game's code", p.get("trap.og.Transform.scale.x"), "3")
	mentions(t, p.refusal("scene.play", "{}"), "a trap was sprung")
}
