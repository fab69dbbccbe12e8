package game_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
)

type Crate struct {
	Weight float32 `og:"tunable,min=0,max=10,default=2,unit=kg" doc:"How heavy."`
	Planks int32   `og:"tunable"`
	Sealed bool
}

type Depot struct{ Stock int32 }

// warehouse has the crate "a.b" on the pallet, and 249 more with no names.
func warehouse(t *testing.T) *gametest.Run {
	return gametest.New(t, func(g *game.Game) {
		game.Component[Crate](g)
		game.Resource[Depot](g)
		g.Start(func(t *game.Tick) {
			pallet := t.Spawn(t.Named("pallet"), game.At3(10, 20, 5))
			t.Spawn(t.Named("a.b"), game.At(1, 1), Crate{}, game.Parent{Entity: pallet})
			t.SpawnMany(game.Shared, 249, Crate{})
		})
	}, gametest.Options{})
}

func inspected[R any](t *testing.T, run *gametest.Run, call string, params any) (result R) {
	t.Helper()
	if err := run.Call(call, params, &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestPathsWithDots(t *testing.T) {
	run := warehouse(t)
	handle := run.World.Find("a.b").String()
	for path, value := range map[string]string{
		"Depot.stock":                 "7",
		"og.Time.scale":               "2",
		"a.b.og.Transform.position.y": "-3",
		handle + ".Crate.sealed":      "true",
	} {
		if err := run.Edit(inspect.EditSet, inspect.Assignment{Path: path, Value: value}, nil); err != nil {
			t.Fatal(err)
		}
		got := inspected[json.RawMessage](t, run, inspect.CallGet.Name, inspect.Path{Path: path})
		if string(got) != value {
			t.Errorf("%s is %s, want %s", path, got, value)
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	run := warehouse(t)
	before := run.Hash()
	patch := func(id, parameter, value string) inspect.Patch {
		return inspect.Patch{ID: id, Parameter: parameter, Value: []byte(value)}
	}
	for edit, all := range map[string][]any{
		inspect.EditPatch: {
			patch("nobody", "Crate.weight", "1"), patch("pallet", "Crate.weight", "1"),
			patch("a.b", "Crate.width", "1"),
			patch("a.b", "Crate.sealed", "true"), patch("a.b", "Crate.weight", "10.5"),
			patch("a.b", "Crate.weight", `"1"`),
			patch("a.b", "Crate.weight", `"NaN"`), patch("a.b", "Crate.weight", "null"),
			patch("a.b", "Crate.planks", "1.5"), patch("a.b", "", "1"),
		},
		inspect.EditSet: {
			inspect.Assignment{Path: "a.b.Crate", Value: `{"sealed":true,"weight":-1}`},
			inspect.Assignment{Path: "a.b", Value: "1"},
		},
		inspect.EditSpawn: {
			inspect.Spawn{Name: "pallet"},
			inspect.Spawn{
				Name: "new", Components: map[string]json.RawMessage{"Crate": []byte("{}"), "Depot": []byte("{}")},
			},
		},
		inspect.EditDespawn:  {inspect.Target{ID: "#999.1"}},
		inspect.EditTeleport: {inspect.Teleport{ID: "nobody", Position: []float32{1, 2}}},
	} {
		for _, data := range all {
			if err := run.Edit(edit, data, nil); fault.Code(err) == "" || run.Hash() != before {
				t.Fatalf("%s %+v: error %v, hash changed: %v", edit, data, err, run.Hash() != before)
			}
		}
	}
}

func TestTeleportAndFrameWorkInWorldSpace(t *testing.T) {
	run := warehouse(t)
	err := run.Edit(inspect.EditTeleport, inspect.Teleport{ID: "a.b", Position: []float32{300, 400}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	got := inspected[[3]float32](t, run, inspect.CallPosition.Name, inspect.Target{ID: "a.b"})
	if got != [3]float32{300, 400, 5} {
		t.Errorf("the crate is at %v", got)
	}
	if err := run.Edit(inspect.EditFrame, inspect.Frame{ID: "a.b"}, nil); err != nil {
		t.Fatal(err)
	}
	run.Do(func(tick *game.Tick) {
		if got := tick.Placement(tick.Camera()).Translation(); got != game.V3(300, 400, 0) {
			t.Errorf("the camera is at %v", got)
		}
	})
}

func TestPagesCoverEveryMatchOnce(t *testing.T) {
	run := warehouse(t)
	seen, sizes := map[string]bool{}, []int{}
	for next := new(0); next != nil; {
		page := inspected[inspect.Page](t, run, inspect.CallQuery.Name,
			inspect.Query{With: []string{"Crate"}, Offset: *next})
		for _, row := range page.Entities {
			seen[row.ID] = true
		}
		next, sizes = page.Next, append(sizes, len(page.Entities))
	}
	if len(seen) != 250 || fmt.Sprint(sizes) != "[100 100 50]" {
		t.Errorf("%d entities in pages of %v", len(seen), sizes)
	}
	for _, q := range []inspect.Query{{Without: []string{"Crate"}}, {Search: "PALL"}} {
		page := inspected[inspect.Page](t, run, inspect.CallQuery.Name, q)
		if page.Total != 1 || page.Entities[0].ID != "pallet" {
			t.Errorf("%+v found %+v", q, page)
		}
	}
}

func TestSchemaOfAComponent(t *testing.T) {
	var got, want any
	_ = json.Unmarshal(inspected[inspect.Schema](t, warehouse(t), inspect.CallSchema.Name, nil).Components["Crate"],
		&got)
	if err := json.Unmarshal([]byte(`{
		"title": "Crate", "type": "object", "additionalProperties": false, "x-kind": "struct", "x-order": ["weight", "planks", "sealed"],
		"properties": {
			"weight": {"type": "number", "description": "How heavy.", "minimum": 0, "maximum": 10, "default": 2, "x-kind": "float", "x-unit": "kg", "x-tunable": true},
			"planks": {"type": "integer", "x-kind": "int", "x-tunable": true},
			"sealed": {"type": "boolean", "x-kind": "bool"}
		}}`), &want); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
