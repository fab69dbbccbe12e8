package session

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// members is the protocol. It is filled in by init, since some members list it.
var members map[string]member

func init() {
	members = map[string]member{
		"hello":   define(loose|published, "Who is speaking, and the members that work in this run.", (*Session).hello),
		"version": define(loose|published, "The protocol's revision.", constant(protocol.Version)),
		"help":    define(loose, "Every member and script action, with its usage.", (*Session).help),
		"why":     define(loose, "Why this connection's last call was refused, or null.", constant[any](nil)), // connect answers it

		"tick":     define(published, "Ticks since the start.", (*Session).tick),
		"advance":  define(0, "Run ticks at once, even when paused, with the script steps due in them.", (*Session).advanceBy),
		"until":    define(0, "Advance until an expectation holds or a budget of ticks is spent.", (*Session).until),
		"pause":    define(refuses, "Stop the clock.", pausing(true)),
		"resume":   define(refuses, "Start the clock.", pausing(false)),
		"snapshot": define(0, "Keep the world; the last 16 are kept.", (*Session).snapshot),
		"restore":  define(refuses, "Return to a snapshot.", (*Session).restore),
		"seek":     define(refuses, "Go to any tick between status.first and status.last.", (*Session).seek),
		"history":  define(refuses, "At which ticks, and by which system, a field changed.", (*Session).history),
		"journal":  define(loose, "The inputs and edits of the run, from a tick on.", (*Session).journal),
		"run":      define(0, "Run up to 256 operations in one call.", (*Session).program),
		"commands": define(refuses, "Schedule a command script from now.", (*Session).commands),

		"input":    define(refuses|published, "Send an event, as a device would.", (*Session).input),
		"accepted": define(0, "How many input events the probe has sent.", (*Session).accepted),
		"action":   editing[inspect.Action]("Set a named input action to a bool, a number or [x, y].", inspect.EditAction),
		"command":  editing[inspect.Command]("Run one of the game's commands.", inspect.EditCommand),

		"state":     define(published, "The tick, timings, named entities and facts.", (*Session).state),
		"status":    define(0, "The tick, whether it moves, and every provider's value.", (*Session).look),
		"providers": relay[none](0, "The state that the game publishes, with its tiers.", inspect.MethodProviders),
		"events":    define(loose, "The game's recent events, after a sequence number.", (*Session).recentEvents),
		"entity":    define(refuses|published, "An entity's tunable fields.", tunableValues),
		"bounds":    define(refuses, "The ranges of an entity's tunable fields.", tunableRanges),
		"dump":      define(refuses, "The world, an entity, the ui or the first desync.", (*Session).dump),
		"get":       relay[inspect.Path](refuses, "The value at Resource[.field] or entity[.Component[.field]].", inspect.MethodGet),
		"query":     relay[inspect.Query](refuses, "A page of the entities that have some components.", inspect.MethodQuery),
		"schema":    relay[none](0, "Every component, resource, event, action and command, as JSON Schema.", inspect.MethodSchema),

		"patch":     editing[inspect.Patch]("Set a tunable field, within its range.", inspect.EditPatch),
		"set":       define(refuses, "Set any field, within its range.", (*Session).set),
		"spawn":     define(refuses, "Make an entity, and answer its id.", (*Session).spawn),
		"saveScene": define(refuses, "Write tuned values back into the scenes' TOML.", (*Session).saveScene),
		"despawn":   editing[inspect.Target]("Remove an entity and its children.", inspect.EditDespawn),

		"capture":  define(refuses|published|loose, "A PNG of this tick.", (*Session).capture),
		"sweep":    define(refuses, "A PNG for each value of a tunable, some ticks on.", (*Session).sweep),
		"describe": define(0, "What the frame shows, as data.", (*Session).describe),
		"pick":     define(published, "The entity at a point of the surface.", (*Session).pick),

		"expect":       define(0, "Check an expectation now.", (*Session).expect),
		"expectations": define(0, "The expectations checked since the last call.", (*Session).expectations),
		"evidence":     define(0, "The state, events, screenshot and errors that explain a failure.", (*Session).giveEvidence),

		"reload":  define(refuses|loose, "Rebuild the game and swap it in, keeping the world.", (*Session).reload),
		"plugins": define(loose, "The run's plugins, with their restarts.", (*Session).slots),
		"swap":    define(refuses|loose, "Replace the program in a slot with one that the manifest lists as swappable.", (*Session).swap),
		"log":     define(loose, "The run's recent log, after a sequence number.", (*Session).log),
		"memory":  define(0, "What the run's processes use.", (*Session).memory),
	}
}

func constant[R any](value R) func(*Session, context.Context, none) (R, error) {
	return func(*Session, context.Context, none) (R, error) { return value, nil }
}

func (s *Session) hello(ctx context.Context, _ none) (protocol.Hello, error) {
	frame, _ := s.renderStats(ctx) // this also waits for the plugins to start; one that cannot answer gives no tier
	settings := s.kernel.Settings
	hello := protocol.Hello{
		Protocol: protocol.Version, Wire: protocol.WireVersion, Substrate: "ogkernel", Engine: "ogkernel " + settings.EngineVersion,
		TicksPerSecond: settings.TickRate, Tier: cmp.Or(frame.Tier, "none"), Build: settings.Build,
	}
	all, err := s.offered(ctx)
	if err != nil {
		return hello, err
	}
	hello.Members = slices.Sorted(maps.Keys(all))
	slots, err := s.kernel.Plugins(ctx)
	for _, slot := range slots {
		if slot.State != "stopped" {
			hello.Modules = append(hello.Modules, slot.Slot)
		}
	}
	return hello, err
}

func (s *Session) help(ctx context.Context, _ none) (help protocol.Help, err error) {
	all, err := s.offered(ctx)
	if err != nil {
		return help, err
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		help.Members = append(help.Members, inspect.Usage{Name: name, Usage: name + all[name].usage, Doc: all[name].doc})
	}
	help.Actions, err = s.usages(ctx)
	return help, err
}

func (s *Session) input(ctx context.Context, p struct {
	Event json.RawMessage `json:"event"`
}) (bool, error) {
	var event input.Event
	if err := event.UnmarshalJSON(p.Event); err != nil {
		return false, err
	}
	return true, s.inject(ctx, event)
}

func (s *Session) accepted(context.Context, none) (int, error) { return s.Accepted, nil }

type sinceParams struct {
	SinceSeq uint64 `json:"sinceSeq,omitempty"`
}

func (s *Session) recentEvents(_ context.Context, p sinceParams) ([]protocol.Event, error) {
	return s.events.since(p.SinceSeq), nil
}

func (s *Session) set(ctx context.Context, p struct {
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
}) (bool, error) {
	return true, s.apply(ctx, inspect.EditSet, inspect.Assignment{Path: p.Path, Value: string(p.Value)})
}

func (s *Session) spawn(ctx context.Context, p inspect.Spawn) (json.RawMessage, error) {
	return s.edit(ctx, inspect.EditSpawn, p)
}
