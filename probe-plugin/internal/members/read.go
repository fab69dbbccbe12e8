package members

import (
	"context"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// readMembers read the world.
type readMembers struct {
	game   *observe.Game
	clock  *session.Clock
	agenda *session.Agenda
}

func (m readMembers) table() table {
	k := m.game.Kernel
	return table{
		"state":     define(published, "The tick, timings, named entities and facts.", m.state),
		"status":    define(0, "The tick, whether it moves, and every provider's value.", m.status),
		"events":    define(concurrent, "The game's recent events, after a sequence number.", m.events),
		"entity":    define(refuses|published, "An entity's tunable fields.", m.entity),
		"bounds":    define(refuses, "The ranges of an entity's tunable fields.", m.bounds),
		"dump":      define(refuses, "The world, an entity, the ui or the first desync.", m.dump),
		"providers": relay(0, k, inspect.CallProviders),
		"get":       relay(refuses, k, inspect.CallGet),
		"query":     relay(refuses, k, inspect.CallQuery),
		"schema":    relay(0, k, inspect.CallSchema),
	}
}

func (m readMembers) state(ctx context.Context, _ none) (protocol.State, error) {
	state := protocol.State{Tick: m.clock.Status.Tick, Paused: m.clock.Status.Paused}
	outline, err := inspect.CallOutline.Call(ctx, m.game.Kernel, none{})
	if err != nil {
		return state, err
	}
	state.Seed, state.Entities = outline.Seed, outline.Entities
	state.Facts, err = inspect.CallFacts.Call(ctx, m.game.Kernel, none{})
	if err != nil {
		return state, err
	}
	state.Timings, err = m.game.Timings(ctx)
	return state, err
}

func (m readMembers) status(ctx context.Context, _ none) (answers.Status, error) {
	providers, err := inspect.CallProviders.Call(ctx, m.game.Kernel, none{})
	due, _ := m.agenda.NextDue()
	return answers.Status{
		Game:      m.game.Kernel.Settings.Game,
		Tick:      m.clock.Status.Tick,
		Paused:    m.clock.Status.Paused,
		Liveness:  session.Liveness(ctx, m.game, m.clock),
		First:     m.clock.Status.First,
		Last:      m.clock.Status.Last,
		Pending:   m.agenda.Pending(),
		Due:       due,
		EventSeq:  m.game.Events.Tally().Seq,
		Providers: providers,
	}, err
}

type sinceParams struct {
	SinceSeq uint64 `json:"sinceSeq,omitempty"`
}

func (m readMembers) events(_ context.Context, p sinceParams) ([]protocol.Event, error) {
	return m.game.Events.Since(p.SinceSeq), nil
}

func (m readMembers) entity(ctx context.Context, p inspect.Target) (map[string]json.RawMessage, error) {
	tunables, err := inspect.CallTunables.Call(ctx, m.game.Kernel, p)
	values := map[string]json.RawMessage{}
	for _, tunable := range tunables {
		values[tunable.Path] = tunable.Value
	}
	return values, err
}

func (m readMembers) bounds(ctx context.Context, p inspect.Target) (map[string]inspect.Tunable, error) {
	tunables, err := inspect.CallTunables.Call(ctx, m.game.Kernel, p)
	ranges := map[string]inspect.Tunable{}
	for _, tunable := range tunables {
		tunable.Value = nil
		ranges[tunable.Path] = tunable
	}
	return ranges, err
}

type dumpParams struct {
	What string `json:"what,omitempty" doc:"One of world, entity, ui and desync."`
	ID   string `json:"id,omitempty" doc:"Of the entity."`
}

func (m readMembers) dump(ctx context.Context, p dumpParams) (any, error) {
	return m.game.Dump(ctx, p.What, p.ID)
}
