package game

import (
	"runtime/metrics"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game/internal/controls"
	"github.com/ogkernel/ogkernel/plugins/game/internal/inspector"
	"github.com/ogkernel/ogkernel/plugins/game/internal/schedule"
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
	serveCall(g, inspect.CallControls, about.controls)
	serveCall(g, inspect.CallOutline, about.outline)
	serveCall(g, inspect.CallTimings, about.timings)
	serveCall(g, inspect.CallWatch, about.watch)
	serveCall(g, inspect.CallHeap, heap)
	declareProviders(g)
	declareStage(g, inspector.NewStage(placer, editor, g.scenes.Scenes))

	carefulEdit(g, inspect.EditSet, Shared, editor.Set)
	carefulEdit(g, inspect.EditPatch, Shared, editor.Patch)
	carefulEdit(g, inspect.EditDespawn, Shared, editor.Despawn)
	carefulEdit(g, inspect.EditTeleport, Shared, placer.Teleport)
	carefulEdit(g, inspect.EditFrame, Shared, placer.Frame)
	carefulEdit(g, inspect.EditSeed, Shared, func(s inspect.Seed) error {
		g.random.reseed(s.Seed)
		return nil
	})
	Edit(g, inspect.EditSpawn, Shared, withoutTick(editor.Spawn))
}

func withoutTick[Params, Result any](handle func(Params) (Result, error)) func(*Tick, Params) (Result, error) {
	return func(_ *Tick, params Params) (Result, error) { return handle(params) }
}

// declarations answers the calls that are about what the game has declared, as well as about its world.
type declarations struct {
	game   *Game
	reader inspector.Reader
}

func (d declarations) world(*Tick, struct{}) (inspect.WorldDump, error) {
	dump := d.reader.World()
	for _, s := range d.game.schedule.Systems {
		reads, writes := d.game.world.Uses(&s.Scope)
		dump.Systems = append(dump.Systems, inspect.System{
			Name: s.Name, Matched: s.Scope.Matched, Reads: reads, Writes: writes, Ms: milliseconds(s.Last),
		})
	}
	return dump, nil
}

func (d declarations) schema(*Tick, struct{}) (inspect.Schema, error) {
	actions, commands := map[string]*inspector.JSONSchema{}, map[string]*inspector.JSONSchema{}
	for _, a := range d.game.input.actions.Declared {
		actions[a.Name] = actionSchema(a)
	}
	for _, c := range d.game.commands.Usages {
		argument := &inspector.JSONSchema{Type: "string"}
		commands[c.Name] = &inspector.JSONSchema{Type: "array", Title: c.Usage, Description: c.Doc, Items: argument}
	}
	return d.reader.Schema(actions, commands)
}

func actionSchema(a *controls.Action) *inspector.JSONSchema {
	tilt := &inspector.JSONSchema{Type: "number"}
	if !a.Free {
		tilt.Minimum, tilt.Maximum = new(-1.0), new(1.0)
	}
	switch a.Kind {
	case controls.Button:
		return &inspector.JSONSchema{Type: "boolean"}
	case controls.Axis:
		return tilt
	}
	return &inspector.JSONSchema{Type: "array", Items: tilt, MinItems: 2, MaxItems: 2}
}

func (d declarations) names(t *Tick, _ struct{}) (inspect.Names, error) {
	events := world.Reflect(t).Schema().Names(world.RoleEvent)
	return inspect.Names{Events: events, Commands: d.game.commands.Usages}, nil
}

func (d declarations) controls(*Tick, struct{}) ([]inspect.Controls, error) {
	return d.game.input.actions.Describe(), nil
}

func (d declarations) outline(*Tick, struct{}) (inspect.Outline, error) {
	return inspect.Outline{Seed: d.game.random.shared.Read().Seed, Entities: d.reader.Named()}, nil
}

func milliseconds(d time.Duration) float64 { return float64(d.Nanoseconds()) / 1e6 }

func (d declarations) timings(*Tick, struct{}) ([]inspect.Timing, error) {
	timings := []inspect.Timing{}
	for _, s := range d.game.schedule.Systems {
		timings = append(timings, inspect.Timing{Name: s.Name, Ms: milliseconds(s.Last)})
	}
	return timings, nil
}

func (d declarations) watch(_ *Tick, value inspect.Watch) (inspect.History, error) {
	g := d.game
	g.schedule.Observe = nil
	if value != (inspect.Watch{}) {
		g.schedule.Observe = func(s *schedule.System) { g.watcher.Note(s.Name, g.run.began+1) }
	}
	return g.watcher.Watch(value), nil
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
