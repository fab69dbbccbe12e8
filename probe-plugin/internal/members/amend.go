package members

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
)

// future returns the inputs and edits that the journal has after the present tick.
func (m pastMembers) future(ctx context.Context) (edits []inspect.Recorded, err error) {
	journalled, err := m.game.Kernel.Edits(ctx, m.clock.Status.Tick+1)
	for _, edit := range journalled {
		edits = append(edits, inspect.Recorded(edit))
	}
	return edits, err
}

// replay runs from one tick to another, making recorded edits at their ticks, and sends no effects of those ticks. An
// edit that is now refused is passed over.
func replay(ctx context.Context, k *plugins.Kernel, edits []inspect.Recorded, from, to uint64) error {
	for _, edit := range edits {
		if edit.Tick > to || edit.Tick < from || !inspect.IsRepeatable(edit.Name) {
			continue
		}
		status, err := k.Advance(ctx, edit.Tick-from, true)
		if err != nil || status.Tick != edit.Tick {
			return err
		}
		from = edit.Tick
		if _, err := k.Edit(ctx, edit.Name, edit.Data); fault.Code(err) == plugins.CodeGameFailed {
			return err
		}
	}
	_, err := k.Advance(ctx, to-from, true)
	return err
}

// trace returns the route that an entity takes while some ticks run. Without an entity it only runs them.
func (m pastMembers) trace(ctx context.Context, id string, run func() error) (answers.Route, error) {
	if id == "" {
		return answers.Route{}, run()
	}
	k := m.game.Kernel
	if _, err := inspect.CallWatch.Call(ctx, k, inspect.Watch{PlaceOf: id}); err != nil {
		return nil, err
	}
	failure := run()
	history, err := inspect.CallWatch.Call(ctx, k, inspect.Watch{})
	route := answers.Route{}
	for _, change := range append([]inspect.Change{{Tick: history.From, Value: history.Initial}}, history.Changes...) {
		var position *[3]float32
		if json.Unmarshal(change.Value, &position) != nil || position == nil { // it is not there, or not finite
			continue
		}
		if last := len(route) - 1; last > 0 && route[last].Tick == change.Tick {
			route = route[:last]
		}
		route = append(route, answers.Waypoint{Tick: change.Tick, Position: *position})
	}
	return route, errors.Join(failure, err)
}

type amendParams struct {
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
	Trace string          `json:"trace,omitempty" doc:"An entity whose routes are wanted."`
}

type amended struct {
	From    uint64        `json:"from"`
	To      uint64        `json:"to" doc:"The last tick of the new future."`
	Before  answers.Route `json:"before"`
	After   answers.Route `json:"after"`
	Failure *fault.Error  `json:"failure,omitempty" doc:"Why the new future is shorter than the old."`
}

// amend sets a field and, in the past, plays the recorded inputs again from there. It ends at the tick where it began.
func (m pastMembers) amend(ctx context.Context, p amendParams) (a amended, err error) {
	k, now, last := m.game.Kernel, m.clock.Status.Tick, m.clock.Status.Last
	a = amended{From: now, To: now, Before: answers.Route{}, After: answers.Route{}}
	set := inspect.Assignment{Path: p.Path, Value: string(p.Value)}
	if now == last || m.clock.Status.InRoom {
		return a, m.editor.Apply(ctx, inspect.EditSet, set)
	}
	edits, err := m.future(ctx)
	if err != nil {
		return a, err
	}
	defer m.goAway()()
	goTo := func(tick uint64) error {
		_, err := k.Seek(ctx, tick, true)
		return err
	}
	traced := min(last, now+answers.MaxAdvance)
	if p.Trace != "" {
		a.Before, err = m.trace(ctx, p.Trace, func() error { return goTo(traced) })
		err = errors.Join(err, goTo(now))
	}
	if err == nil {
		err = m.editor.Apply(ctx, inspect.EditSet, set)
	}
	if err != nil {
		return a, err
	}
	a.After, err = m.trace(ctx, p.Trace, func() error { return replay(ctx, k, edits, now, traced) })
	if err == nil {
		err = replay(ctx, k, editsAfter(edits, traced), traced, last)
	}
	if fault.Code(err) == plugins.CodeGameFailed {
		a.Failure, err = fault.List(err)[0], nil
	}
	m.game.Timeline.Known(0, now)
	err = errors.Join(err, m.clock.Seek(ctx, now))
	a.To = m.clock.Status.Last
	return a, err
}

func editsAfter(edits []inspect.Recorded, tick uint64) []inspect.Recorded {
	for len(edits) > 0 && edits[0].Tick <= tick {
		edits = edits[1:]
	}
	return edits
}
