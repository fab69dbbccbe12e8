package session

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// ask calls a method that another plugin serves.
func ask[R any](ctx context.Context, s *Session, method string, params any) (result R, err error) {
	err = s.kernel.Call(ctx, method, params, &result)
	return result, err
}

// askOptional is ask, except that it returns the zero R when nobody serves the method.
func askOptional[R any](ctx context.Context, s *Session, method string, params any) (R, error) {
	result, err := ask[R](ctx, s, method, params)
	if unserved(err) {
		err = nil
	}
	return result, err
}

func unserved(err error) bool { return fault.Code(err) == plugins.CodeNotServed }

// edit has the game apply an edit, and returns its answer.
func (s *Session) edit(ctx context.Context, name string, data any) (json.RawMessage, error) {
	encoded, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	if made, err := s.madeBefore(ctx, name, encoded); made || err != nil {
		return nil, err
	}
	return s.kernel.Edit(ctx, name, encoded)
}

// apply is edit where the answer does not matter.
func (s *Session) apply(ctx context.Context, name string, data any) error {
	_, err := s.edit(ctx, name, data)
	if err == nil && name == input.EditName {
		s.Accepted++
	}
	return err
}

func (s *Session) inject(ctx context.Context, event input.Event) error {
	if err := event.Validate(); err != nil {
		return err
	}
	return s.apply(ctx, input.EditName, event)
}

func (s *Session) state(ctx context.Context, _ none) (protocol.State, error) {
	state := protocol.State{Tick: s.status.Tick, Paused: s.status.Paused}
	outline, err := ask[inspect.Outline](ctx, s, inspect.CallOutline, nil)
	if err != nil {
		return state, err
	}
	state.Seed, state.Entities = outline.Seed, outline.Entities
	if state.Facts, err = ask[json.RawMessage](ctx, s, inspect.CallFacts, nil); err != nil {
		return state, err
	}
	state.Timings, err = s.timings(ctx)
	return state, err
}

func (s *Session) timings(ctx context.Context) (protocol.Timings, error) {
	systems, err := ask[[]inspect.Timing](ctx, s, inspect.CallTimings, nil)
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
	dump, err := askOptional[inspect.UIDump](ctx, s, inspect.CallUI, nil)
	return inspect.UIDump{Kind: "ui", Tick: s.status.Tick, Elements: append([]inspect.UIElement{}, dump.Elements...)}, err
}

type dumpParams struct {
	What string `json:"what,omitempty"`
	ID   string `json:"id,omitempty"`
}

func (s *Session) dump(ctx context.Context, p dumpParams) (any, error) {
	switch p.What {
	case "", "world":
		return ask[json.RawMessage](ctx, s, inspect.CallWorld, nil)
	case "entity":
		return ask[json.RawMessage](ctx, s, inspect.CallEntity, inspect.Target{ID: p.ID})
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
	report, err := askOptional[map[string]json.RawMessage](ctx, s, "og.desync", nil)
	for key, value := range report {
		dump[key] = value
	}
	return dump, err
}

// tunables returns one aspect of each of an entity's tunable fields, by path.
func tunables[R any](aspect func(inspect.Tunable) R) func(*Session, context.Context, inspect.Target) (map[string]R, error) {
	return func(s *Session, ctx context.Context, entity inspect.Target) (map[string]R, error) {
		all, err := ask[[]inspect.Tunable](ctx, s, inspect.CallTunables, entity)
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

func (s *Session) liveness(ctx context.Context) protocol.Liveness {
	if s.over() || s.status.Failure != nil {
		return protocol.Stopped
	}
	if !s.kernel.Settings.Headless {
		if window, _ := s.renderStats(ctx); window.Hidden { // a renderer that cannot say is not hiding
			return protocol.HiddenPaused
		}
	}
	return protocol.Running
}

func (s *Session) look(ctx context.Context, _ none) (protocol.Status, error) {
	providers, err := ask[[]inspect.Provider](ctx, s, inspect.CallProviders, nil)
	status := protocol.Status{
		Game: s.kernel.Settings.Game, Tick: s.status.Tick, Paused: s.status.Paused, Liveness: s.liveness(ctx), First: s.status.First, Last: s.status.Last,
		EventSeq: s.events.tally().Seq, Providers: providers,
	}
	status.Due, _ = s.nextStep()
	for _, r := range s.Scripts {
		status.Pending += len(r.steps) - r.Next
	}
	return status, err
}

// evidence gathers the game's part of a failure block. Whatever cannot be had is
// noted among its errors, since a broken game is when it is needed most.
func (s *Session) evidence(ctx context.Context) *protocol.Failure {
	f := &protocol.Failure{Tick: s.status.Tick, Assisted: []string{}, Errors: []string{}, Restarts: []string{}}
	note := func(err error) {
		if err != nil {
			f.Errors = append(f.Errors, err.Error())
		}
	}
	status, err := s.look(ctx, none{})
	note(err)
	f.Liveness, f.State = status.Liveness, excerpt(status.Providers)
	f.Events = s.events.telling(protocol.MaxFailureEvents)
	lines, err := s.kernel.Logs(ctx, 0)
	note(err)
	for _, line := range lines {
		if line.Level == "error" {
			f.Errors = append(f.Errors, line.Slot+": "+line.Message)
		}
	}
	slots, err := s.kernel.Plugins(ctx)
	note(err)
	for _, slot := range slots {
		if slot.Restarts > 0 {
			f.Restarts = append(f.Restarts, fmt.Sprintf("%s (%s) restarted %d times", slot.Slot, slot.Name, slot.Restarts))
		}
	}
	if picture, err := s.capture(ctx, frameSize{}); err == nil {
		path, err := s.write(fmt.Sprintf("failure-%06d.png", f.Tick), picture.PNG)
		if note(err); err == nil {
			f.Screenshot = &path
		}
	}
	return f
}

// excerpt writes providers as one object whose keys carry their tiers, cut to size.
func excerpt(providers []inspect.Provider) protocol.Excerpt {
	var members []string
	for _, p := range providers {
		members = append(members, fmt.Sprintf("%q:%s", fmt.Sprintf("%s[%s]", p.Name, p.Tier), p.Value))
	}
	text := "{" + strings.Join(members, ",") + "}"
	if len(text) <= protocol.MaxFailureState {
		return protocol.Excerpt{Text: text}
	}
	return protocol.Excerpt{Text: strings.ToValidUTF8(text[:protocol.MaxFailureState], ""), Truncated: true}
}
