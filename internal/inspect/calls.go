package inspect

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/plugins"
)

type none = struct{}

func call[Request, Answer any](name, doc string) plugins.Call[Request, Answer] {
	return plugins.NewCall[Request, Answer]("og.inspect."+name, doc)
}

// The calls that a game serves. None changes the world.
var (
	CallWorld      = call[none, WorldDump]("world", "The world's tables, systems and resources.")
	CallEntity     = call[Target, EntityDump]("entity", "Every field of an entity.")
	CallGet        = call[Path, json.RawMessage]("get", "The value at Resource[.field] or entity[.Component[.field]].")
	CallPosition   = call[Target, [3]float32]("position", "Where an entity is in the world.")
	CallTunables   = call[Target, []Tunable]("tunables", "An entity's tunable fields.")
	CallQuery      = call[Query, Page]("query", "A page of the entities that have some components.")
	CallSchema     = call[none, Schema]("schema", "All that the game declares, as JSON Schema.")
	CallNames      = call[none, Names]("names", "The game's events and commands.")
	CallControls   = call[none, []Controls]("controls", "The input actions of each local player, with their keys.")
	CallOutline    = call[none, Outline]("outline", "The seed and the named entities.")
	CallFacts      = call[none, json.RawMessage]("facts", "The game's facts, or null.")
	CallTimings    = call[none, []Timing]("timings", "What each system took in the last tick.")
	CallProviders  = call[none, []Provider]("providers", "The state that the game publishes, with its tiers.")
	CallWatch      = call[Watch, History]("watch", "Watch a value, or none, and answer the history of the last.")
	CallSaveScene  = call[SaveScene, SavedScene]("saveScene", "The scenes' texts, tuned, for the caller to write.")
	CallCheckScene = call[Path, SceneCheck]("checkScene", "Check a scene file.")
	CallHeap       = call[none, Heap]("heap", "The Go heap of the game's process.")
	CallUI         = call[none, UIDump]("ui", "The UI tree, in draw order. Only a game with a UI serves it.")
)
