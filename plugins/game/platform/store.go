// Package platform gives a game what it needs from the player's machine, in a
// way that replays and tests can reproduce: a store for saves and settings, and
// a clock. The player's language is [game.Tick.Locale].
//
//	type Record struct{ BestSeconds float32 }
//
//	record := platform.Store[Record](g, "record")
//	g.System("finish", func(t *game.Tick) {
//		if best := record.Get(); won && seconds < best.BestSeconds {
//			best.BestSeconds = seconds
//			record.Save(t)
//		}
//	})
//
// All of it is local state, so an online game uses it in its input and late phases.
package platform

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// storeName names the store's boot data, and starts the kind of its effects.
const storeName = "og.Store"

// Stored is a local resource that outlasts the run. Get and Read give its value,
// and Reset its defaults.
type Stored[T any] struct {
	world.Resource[T]
	kind string // of the effect that saves it
}

// store is all that a game keeps.
type store struct{ entries []entry }

type entry struct {
	key string
	typ *world.Type
}

// Store registers T as a local resource that starts as it was last saved under
// a key. Saves are read by field name, so T may change between versions of the
// game: a new field has its default, one renamed with og:"was=..." is found, and
// one that no longer fits gets a warning.
//
// The store is the file given by --platform-store. Without that flag it is in the
// user's config folder in a live run, and starts empty and is never written in a
// headless or scripted one.
func Store[T any](g *game.Game, key string) Stored[T] {
	all := game.Module(g, newStore)
	resource := game.LocalResource[T](g)
	if slices.ContainsFunc(all.entries, func(e entry) bool { return e.key == key || e.typ == resource.Type() }) {
		g.Refuse(fault.New("game-duplicate", "the key %q or the type %s is stored twice", key, world.TypeName[T]()).
			Fix("give each its own key and type; for several slots, use an array"))
	}
	g.Unsaved(resource.Type())
	all.entries = append(all.entries, entry{key, resource.Type()})
	return Stored[T]{resource, storeName + ":" + key}
}

// Save writes the value as it is now, once no rollback can undo the tick. A replay
// or a seek never writes.
func (s Stored[T]) Save(t *game.Tick) {
	t.Emit(s.kind, world.Reflect(t).Resource(s.Type()).AppendJSON(nil))
}

func newStore(g *game.Game) *store {
	all := new(store)
	game.BootData(g, storeName, func(s plugins.Settings) (values, error) {
		path, err := pathOf(s)
		if err != nil {
			return nil, err
		}
		return read(path)
	}, all.load)
	g.OnConfirmed(storeName+":", func(effect plugins.Effect) error {
		path, err := pathOf(g.Settings())
		if err != nil {
			return err
		}
		return write(path, effect.Kind[len(storeName)+1:], effect.Data)
	})
	return all
}

func (s *store) load(t *game.Tick, saved values) error {
	for _, e := range s.entries {
		if data, ok := saved[e.key]; ok {
			restore(t, world.Reflect(t).Resource(e.typ), e.key, data)
		}
	}
	return nil
}

// restore sets a value field by field, so that one which no longer fits loses no other.
func restore(t *game.Tick, value world.Value, path string, data json.RawMessage) {
	var fields values
	if value.Field.Kind != world.KindStruct || json.Unmarshal(data, &fields) != nil {
		if err := value.SetJSON(data); err != nil {
			t.Warn(fmt.Errorf("the stored %s keeps its default: %w", path, err))
		}
		return
	}
	for i, field := range value.Field.Fields {
		for _, name := range slices.Concat([]string{field.Name}, field.Was) {
			if data, ok := fields[name]; ok {
				restore(t, value.Index(i), path+"."+field.Name, data)
				break
			}
		}
	}
}
