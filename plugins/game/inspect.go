package game

import (
	"runtime/metrics"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game/internal/inspector"
)

// declareInspection declares the calls and edits through which tools look into the game and change it.
func declareInspection(g *Game) {
	w := g.world.World
	reader := inspector.NewReader(w)
	editor := inspector.NewEditor(w, g.scenes.tunings)
	placer := inspector.NewPlacer(w, &g.tick, g.scenes.tunings)
	about := declarations{g, reader}

	serveCall(g, inspect.CallWorld, about.world)
	serveCall(g, inspect.CallEntity, withoutTick(reader.Entity))
	serveCall(g, inspect.CallGet, withoutTick(reader.Get))
	serveCall(g, inspect.CallPosition, withoutTick(placer.Position))
	serveCall(g, inspect.CallTunables, withoutTick(reader.Tunables))
	serveCall(g, inspect.CallQuery, withoutTick(reader.Query))
	serveCall(g, inspect.CallSchema, about.schema)
	serveCall(g, inspect.CallNames, about.names)
	serveCall(g, inspect.CallOutline, about.outline)
	serveCall(g, inspect.CallTimings, about.timings)
	serveCall(g, inspect.CallWatch, about.watch)
	serveCall(g, inspect.CallHeap, heap)
	declareProviders(g)

	carefulEdit(g, inspect.EditSet, editor.Set)
	carefulEdit(g, inspect.EditPatch, editor.Patch)
	carefulEdit(g, inspect.EditDespawn, editor.Despawn)
	carefulEdit(g, inspect.EditTeleport, placer.Teleport)
	carefulEdit(g, inspect.EditFrame, placer.Frame)
	carefulEdit(g, inspect.EditSeed, func(s inspect.Seed) error {
		g.reseed(s.Seed)
		return nil
	})
	Edit(g, inspect.EditSpawn, Shared, withoutTick(editor.Spawn))
}

func withoutTick[Params, Result any](handle func(Params) (Result, error)) func(*Tick, Params) (Result, error) {
	return func(_ *Tick, params Params) (Result, error) { return handle(params) }
}

// carefulEdit declares an edit with no answer that checks all before it writes, and so costs no snapshot.
func carefulEdit[Data any](g *Game, name string, apply func(Data) error) {
	Edit(g, name, Shared, func(_ *Tick, data Data) (struct{}, error) { return struct{}{}, apply(data) })
	g.edits[name].careful = true
}

// declarations answers the calls that are about what the game has declared, as well as about its world.
type declarations struct {
	game   *Game
	reader inspector.Reader
}

func (d declarations) world(*Tick, struct{}) (inspect.WorldDump, error) {
	dump := d.reader.World()
	for _, s := range d.game.systems {
		reads, writes := d.game.world.Uses(&s.scope)
		dump.Systems = append(dump.Systems, inspect.System{
			Name: s.name, Matched: s.scope.Matched, Reads: reads, Writes: writes, Ms: milliseconds(s.last),
		})
	}
	return dump, nil
}

func (d declarations) schema(*Tick, struct{}) (inspect.Schema, error) {
	actions, commands := map[string]*inspector.JSONSchema{}, map[string]*inspector.JSONSchema{}
	for _, a := range d.game.input.actions {
		actions[a.name] = actionSchema(a)
	}
	for _, c := range d.game.commands {
		argument := &inspector.JSONSchema{Type: "string"}
		commands[c.name] = &inspector.JSONSchema{Type: "array", Title: c.usage, Description: c.doc, Items: argument}
	}
	return d.reader.Schema(actions, commands)
}

func actionSchema(a *action) *inspector.JSONSchema {
	tilt := &inspector.JSONSchema{Type: "number"}
	if !a.free {
		tilt.Minimum, tilt.Maximum = new(-1.0), new(1.0)
	}
	switch a.kind {
	case buttonAction:
		return &inspector.JSONSchema{Type: "boolean"}
	case axisAction:
		return tilt
	}
	return &inspector.JSONSchema{Type: "array", Items: tilt, MinItems: 2, MaxItems: 2}
}

func (d declarations) names(t *Tick, _ struct{}) (inspect.Names, error) {
	names := inspect.Names{Events: world.Reflect(t).Schema().Names(world.RoleEvent)}
	for _, c := range d.game.commands {
		names.Commands = append(names.Commands, inspect.Usage{Name: c.name, Usage: c.usage, Doc: c.doc})
	}
	return names, nil
}

func (d declarations) outline(*Tick, struct{}) (inspect.Outline, error) {
	return inspect.Outline{Seed: d.game.random.Read().Seed, Entities: d.reader.Named()}, nil
}

func milliseconds(d time.Duration) float64 { return float64(d.Nanoseconds()) / 1e6 }

func (d declarations) timings(*Tick, struct{}) ([]inspect.Timing, error) {
	timings := []inspect.Timing{}
	for _, s := range d.game.systems {
		timings = append(timings, inspect.Timing{Name: s.name, Ms: milliseconds(s.last)})
	}
	return timings, nil
}

func (d declarations) watch(_ *Tick, p inspect.Path) (inspect.History, error) {
	g := d.game
	g.run.observe = nil
	if p.Path != "" {
		g.run.observe = func(s *system) { g.watcher.Note(s.name, g.run.began+1) }
	}
	return g.watcher.Watch(p.Path), nil
}

// heap reads the runtime's counters. The heap's address range never shrinks, so its parts add up to the peak.
func heap(*Tick, struct{}) (inspect.Heap, error) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/allocs:objects"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/unused:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	h := inspect.Heap{Allocations: samples[0].Value.Uint64(), Live: samples[1].Value.Uint64()}
	for _, part := range samples[1:] {
		h.Peak += part.Value.Uint64()
	}
	return h, nil
}

// serveCall is [Serve] for a call that has a descriptor.
func serveCall[Request, Answer any](g *Game, call plugins.Call[Request, Answer],
	answer func(*Tick, Request) (Answer, error),
) {
	Serve(g, call.Name, call.Doc, answer)
}
