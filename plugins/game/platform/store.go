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
	"fmt"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/storage"
)

const (
	bootStore   = "og.Store"       // its boot data
	effectStore = "og.Store:"      // and then a key
	editFailed  = "og.StoreFailed" // its data is a failure
)

// Stored is a local resource that outlasts the run. Get and Read give its value,
// and Reset its defaults.
type Stored[T any] struct {
	world.Resource[T]
	kind string // of the effect that saves it
}

// StoreFailed is the local event that says that a [Stored.Save] did not reach the disk. The run then ends
// with status 1. The value is tried again with the next one that is saved, and when the run ends.
type StoreFailed struct {
	Key   game.Text
	Error game.Text
}

// store is all that a game keeps.
type store struct {
	entries []entry
	writer  *writer
}

type entry struct {
	key string
	typ *world.Type
}

// Store registers T as a local resource that starts as it was last saved under
// a key. Saves are read by field name, so T may change between versions of the
// game: a new field has its default, one renamed with og:"was=..." is found, and
// one that cannot be converted gets its default and a warning.
//
// The store is the file given by --platform-store. Without that flag it is in the
// user's config folder in a live run, and starts empty and is never written in a
// headless or scripted one.
func Store[T any](g *game.Game, key string) Stored[T] {
	all := game.Module(g, newStore)
	resource := game.LocalResource[T](g)
	if slices.ContainsFunc(all.entries, func(e entry) bool { return e.key == key || e.typ == world.TypeOf(resource) }) {
		g.Refuse(fault.New("game-duplicate", "the key %q or the type %s is stored twice", key, world.TypeName[T]()).
			Fix("give each its own key and type; for several slots, use an array"))
	}
	g.Unsaved(resource)
	all.entries = append(all.entries, entry{key, world.TypeOf(resource)})
	return Stored[T]{resource, effectStore + key}
}

// Save writes the value as it is now, once no rollback can undo the tick. A tick that
// runs again, in a replay or after a seek, never writes.
func (s Stored[T]) Save(t *game.Tick) {
	t.Emit(s.kind, world.Reflect(t).Resource(world.TypeOf(s)).AppendStored(nil))
}

func newStore(g *game.Game) *store {
	writes := game.Module[storage.Writes](g, nil) // every game has one
	s := &store{writer: &writer{writes: writes, waiting: map[string]*waiting{}}}
	game.BootData(g, bootStore, s.open, s.load)
	g.OnConfirmed(effectStore, s.queue)
	writes.OnFlush(s.writer.flush)

	failed := game.Event[StoreFailed](g)
	game.Edit(g, editFailed, game.Local, func(t *game.Tick, f failure) (struct{}, error) {
		failed.Send(t, StoreFailed{t.Text(f.Key), t.Text(f.Error)})
		return struct{}{}, nil
	})
	return s
}

func (s *store) open(settings plugins.Settings) (values, error) {
	folder, name, err := storage.Store(settings)
	if err != nil {
		return nil, err
	}
	return s.writer.open(folder, name)
}

func (s *store) load(t *game.Tick, saved values) error {
	for _, e := range s.entries {
		data, ok := saved[e.key]
		if !ok {
			continue
		}
		losses, err := world.Reflect(t).Resource(e.typ).SetStored(e.key, data)
		if err != nil {
			return err
		}
		for _, loss := range losses {
			t.Warn(fmt.Errorf("the stored %s", loss))
			s.writer.keepBackup()
		}
	}
	return nil
}

func (s *store) queue(effect plugins.Effect) error {
	key := strings.TrimPrefix(effect.Kind, effectStore)
	if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.key == key }); i >= 0 {
		s.writer.add(key, s.entries[i].typ, effect.Data)
	}
	return nil
}
