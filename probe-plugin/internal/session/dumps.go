package session

import (
	"context"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

func (s *Session) state(ctx context.Context, _ none) (protocol.State, error) {
	state := protocol.State{Tick: s.status.Tick, Paused: s.status.Paused}
	outline, err := ask[inspect.Outline](ctx, s, inspect.MethodOutline, nil)
	if err != nil {
		return state, err
	}
	state.Seed, state.Entities = outline.Seed, outline.Entities
	if state.Facts, err = ask[json.RawMessage](ctx, s, inspect.MethodFacts, nil); err != nil {
		return state, err
	}
	state.Timings, err = s.timings(ctx)
	return state, err
}

func (s *Session) timings(ctx context.Context) (protocol.Timings, error) {
	systems, err := ask[[]inspect.Timing](ctx, s, inspect.MethodTimings, nil)
	if err != nil {
		return protocol.Timings{}, err
	}
	frame, err := s.renderStats(ctx)
	t := protocol.Timings{
		Systems: systems, Render: frame.Render, Triangles: frame.Triangles,
		Passes: append([]inspect.Timing{}, frame.Passes...), GPUPasses: append([]inspect.Timing{}, frame.GPUPasses...),
	}
	for _, system := range systems {
		t.Step += system.Ms
	}
	t.FrameMs = t.Step + t.Render
	return t, err
}

// ui returns the UI tree, which is empty in a game that has none.
func (s *Session) ui(ctx context.Context) (inspect.UIDump, error) {
	dump, err := askOptional[inspect.UIDump](ctx, s, inspect.MethodUI, nil)
	return inspect.UIDump{Kind: "ui", Tick: s.status.Tick, Elements: append([]inspect.UIElement{}, dump.Elements...)}, err
}

type dumpParams struct {
	What string `json:"what,omitempty"`
	ID   string `json:"id,omitempty"`
}

func (s *Session) dump(ctx context.Context, p dumpParams) (any, error) {
	switch p.What {
	case "", "world":
		return ask[json.RawMessage](ctx, s, inspect.MethodWorld, nil)
	case "entity":
		if p.ID == "" {
			return nil, invalidParams("the param id is missing")
		}
		return ask[json.RawMessage](ctx, s, inspect.MethodEntity, inspect.Target{ID: p.ID})
	case "ui":
		return s.ui(ctx)
	case "desync":
		return s.desync(ctx)
	}
	return nil, invalidParams("there is no dump of %q; ask for world, entity, ui or desync", p.What)
}

// desync returns net's report or, without net, one that says there was none.
func (s *Session) desync(ctx context.Context) (map[string]any, error) {
	dump := map[string]any{"kind": "desync", "desync": false, "tick": nil, "local": nil, "remote": nil, "diff": nil}
	report, err := askOptional[map[string]json.RawMessage](ctx, s, online.MethodDesync, nil)
	for key, value := range report {
		dump[key] = value
	}
	return dump, err
}

// tunables returns one aspect of each of an entity's tunable fields, by path.
func tunables[R any](aspect func(inspect.Tunable) R) func(*Session, context.Context, inspect.Target) (map[string]R, error) {
	return func(s *Session, ctx context.Context, entity inspect.Target) (map[string]R, error) {
		all, err := ask[[]inspect.Tunable](ctx, s, inspect.MethodTunables, entity)
		byPath := map[string]R{}
		for _, t := range all {
			byPath[t.Path] = aspect(t)
		}
		return byPath, err
	}
}

var (
	tunableValues = tunables(func(t inspect.Tunable) json.RawMessage { return t.Value })
	tunableRanges = tunables(func(t inspect.Tunable) inspect.Tunable { t.Value = nil; return t })
)
