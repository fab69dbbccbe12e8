// Package stream loads the parts of a large world that are near the players, and
// unloads the rest, within a budget of memory.
//
//	streamer := stream.Use(g)
//	g.Start(func(t *game.Tick) {
//		t.Spawn(game.At3(0, 0, 0), stream.Grid{Scenes: t.Text("cells/{x}_{z}.toml"), Size: 64, Radius: 100})
//		t.Add(t.Find("player"), stream.Anchor{})
//		streamer.Settle(t)
//	})
//
// Everything is decided from the world and the files' contents, on fixed ticks.
// Files are read ahead of those ticks, so a slow disk can delay one but never
// change it. docs/streaming.md is the manual.
package stream

import (
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Memory is the resource og.Stream, in bytes.
type Memory struct {
	_      struct{} `og:"name=og.Stream"`
	Budget int64    `json:"budget" og:"tunable,min=0,default=268435456,unit=B"`
	Used   int64    `json:"used" og:"unit=B" doc:"By the assets of loading and loaded groups, each counted once."`
	Peak   int64    `json:"peak" og:"unit=B"`
}

// Anchor is the component og.StreamAnchor: the world loads round its entity.
type Anchor struct {
	_ struct{} `og:"name=og.StreamAnchor"`
}

// Group is the component og.StreamGroup: a scene file that is instantiated, as a
// child of its entity, while it is wanted and fits.
type Group struct {
	_        struct{} `og:"name=og.StreamGroup"`
	Scene    asset.ID
	Radius   float32   `og:"min=0" doc:"It is wanted while an anchor is this near; with zero, only while pinned."`
	Extent   game.Vec3 `og:"min=0" doc:"The size of the box, round the entity, from which that is measured."`
	Pinned   bool      `doc:"It is wanted wherever the anchors are, and before any that is not."`
	Priority int16     `doc:"When not all fit, the highest load, and of those the nearest."`

	State State
	Root  game.Entity `doc:"Of the instance, while it is loaded."`
	Bytes int64       `og:"unit=B" doc:"Of its assets, once they are measured."`

	since uint64 // the tick at which it came to this state
	needs game.List[need]
}

type need struct {
	Asset asset.ID
	Bytes int64
}

// State is how far a group has got.
type State uint8

// The states, in the order in which a group goes through them.
const (
	Unloaded  State = iota
	Measuring       // its files are being read, for their sizes
	Waiting         // for room in the budget
	Loading         // it has its room, and the renderer is decoding its assets
	Loaded
	Failed // its scene has a fault, of which the log has a warning
)

// EnumNames gives the states' names in dumps.
func (State) EnumNames() []string {
	return []string{"unloaded", "measuring", "waiting", "loading", "loaded", "failed"}
}

// Changed is the event og.Streaming: a group has loaded, or has unloaded.
type Changed struct {
	_      struct{} `og:"name=og.Streaming"`
	Group  game.Entity
	Root   game.Entity // of its new instance
	Loaded bool
}

// Module is the streaming of one game.
type Module struct {
	Changed game.Events[Changed]

	memory   world.Resource[Memory]
	streamed world.Resource[drawn.Streamed]
	anchors  *world.Query1[Anchor]
	groups   *world.Query1[Group]
	grids    *world.Query1[Grid]
	cells    *world.Query2[Cell, game.Parent]

	// Scratch, for one run of update.
	places  []game.Vec3
	entries []entry
	wanted  []cellKey
	present map[cellKey]bool
	counted map[asset.ID]bool
	ids     []asset.ID
}

// Use adds streaming to a game. It runs after the game's own step systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			Changed:  game.Event[Changed](g),
			memory:   game.Resource[Memory](g),
			streamed: game.Resource[drawn.Streamed](g),
			anchors:  game.Query1[Anchor](g, game.OnlyShared(), game.ReadOnly()),
			groups:   game.Query1[Group](g, game.OnlyShared()),
			grids:    game.Query1[Grid](g, game.OnlyShared(), game.ReadOnly()),
			cells:    game.Query2[Cell, game.Parent](g, game.OnlyShared(), game.ReadOnly()),
			present:  map[cellKey]bool{},
			counted:  map[asset.ID]bool{},
		}
		g.System("og.stream", func(t *game.Tick) { m.update(t, false) }, game.Last(), game.WhilePaused())
		game.Serve(g, "og.stream.memory", "The streaming budget, and how much of it is and has been used.",
			func(*game.Tick, struct{}) (Memory, error) { return m.Budget(), nil })
		return m
	})
}

// Budget returns the budget, and how much of it is and has been used.
func (m *Module) Budget() Memory { return *m.memory.Read() }

// SetBudget changes the budget. What no longer fits unloads when this step ends.
func (m *Module) SetBudget(bytes int64) { m.memory.Get().Budget = max(bytes, 0) }

// Load pins the group that is on the entity with a name.
func (m *Module) Load(t *game.Tick, name string) { m.pin(t, name, true) }

// Unload unpins it, so that it goes unless an anchor is near.
func (m *Module) Unload(t *game.Tick, name string) { m.pin(t, name, false) }

func (m *Module) pin(t *game.Tick, name string, pinned bool) {
	if group := game.Get[Group](t, t.Find(name)); group != nil {
		group.Pinned = pinned
		return
	}
	t.Warn(fault.New("stream-unknown-group", "no entity called %q is a group", name).Fix("give it an og.StreamGroup"))
}

// Settle loads now all that is wanted and fits, at the cost of a long tick: for
// the start of a game, and after a teleport. Call it outside any loop over a query.
func (m *Module) Settle(t *game.Tick) { m.update(t, true) }
