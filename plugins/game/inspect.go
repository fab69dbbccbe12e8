package game

import (
	"runtime/metrics"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
)

// inspect declares the calls and edits through which tools look into the game.
func (g *Game) inspect() {
	Serve(g, inspect.MethodWorld, "The world's tables, systems and resources.", g.dumpWorld)
	Serve(g, inspect.MethodEntity, "Every field of an entity.", g.dumpEntity)
	Serve(g, inspect.MethodGet, "The value at a path.", g.get)
	Serve(g, inspect.MethodPosition, "Where an entity is in the world.", g.position)
	Serve(g, inspect.MethodTunables, "An entity's tunable fields.", g.tunables)
	Serve(g, inspect.MethodQuery, "A page of entities.", g.query)
	Serve(g, inspect.MethodSchema, "What the game declares, as JSON Schema.", g.schema)
	Serve(g, inspect.MethodNames, "The game's events and commands.", g.names)
	Serve(g, inspect.MethodOutline, "The seed and the named entities.", g.outline)
	Serve(g, inspect.MethodFacts, "The game's facts.", g.currentFacts)
	Serve(g, inspect.MethodProviders, "The state that the game publishes.", g.provided)
	Serve(g, inspect.MethodTimings, "What each system took in the last tick.", g.timings)
	Serve(g, inspect.MethodHeap, "The Go heap of the game's process.", heap)
	g.declareToolEdits()
	if g.facts != nil {
		all := Module(g, newProviders)
		*all = slices.Insert(*all, 0, provider{factsProvider, Observable, g.facts})
	}
}

func (g *Game) names(t *Tick, _ struct{}) (inspect.Names, error) {
	names := inspect.Names{Events: world.Reflect(t).Schema().Names(world.RoleEvent)}
	for _, c := range g.commands {
		names.Commands = append(names.Commands, inspect.Usage{Name: c.name, Usage: c.usage, Doc: c.doc})
	}
	return names, nil
}

func (g *Game) outline(t *Tick, _ struct{}) (inspect.Outline, error) {
	outline := inspect.Outline{Seed: g.random.Read().Seed, Entities: []inspect.EntityRef{}}
	for _, name := range entityNames(t) {
		outline.Entities = append(outline.Entities, inspect.EntityRef{ID: name})
	}
	return outline, nil
}

func milliseconds(d time.Duration) float64 { return float64(d.Nanoseconds()) / 1e6 }

func (g *Game) timings(*Tick, struct{}) ([]inspect.Timing, error) {
	timings := []inspect.Timing{}
	for _, s := range g.systems {
		timings = append(timings, inspect.Timing{Name: s.name, Ms: milliseconds(s.last)})
	}
	return timings, nil
}

// heap reads the runtime's counters. The heap's address range never shrinks, so its parts add up to the peak.
func heap(*Tick, struct{}) (inspect.Heap, error) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/allocs:objects"}, {Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/unused:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	h := inspect.Heap{Allocations: samples[0].Value.Uint64(), Live: samples[1].Value.Uint64()}
	for _, part := range samples[1:] {
		h.Peak += part.Value.Uint64()
	}
	return h, nil
}
