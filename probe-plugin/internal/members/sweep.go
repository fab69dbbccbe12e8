package members

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
)

const maxSweepValues = 64

// The snapshots of a sweep.
const (
	sweepStart  = "sweep"
	sweepFuture = "sweep's future"
)

type sweepParams struct {
	ID        string            `json:"id" doc:"An entity or a resource."`
	Parameter string            `json:"parameter"`
	Values    []json.RawMessage `json:"values"`
	Steps     uint64            `json:"steps" range:"0,3600"`
	Width     int               `json:"width,omitempty" range:"0,4096"`
	Height    int               `json:"height,omitempty" range:"0,4096"`
	Trace     string            `json:"trace,omitempty" doc:"An entity whose route is wanted for each value."`
}

// sweep pictures the same ticks for each value of a tunable, with the inputs that the journal has for them, and
// leaves the world and its journal as they were.
func (m pastMembers) sweep(ctx context.Context, p sweepParams) (answers.Sweep, error) {
	if len(p.Values) == 0 || len(p.Values) > maxSweepValues {
		return answers.Sweep{}, rpc.InvalidParams("there are %d values; give 1 to %d", len(p.Values), maxSweepValues)
	}
	k, status := m.game.Kernel, m.clock.Status
	if status.InRoom {
		return answers.Sweep{}, fault.New(plugins.CodeRefused, "a sweep rewinds the world, which a room does not allow")
	}
	edits, err := m.future(ctx)
	if err != nil {
		return answers.Sweep{}, err
	}
	defer m.goAway()()
	if status.Last == status.Tick {
		return m.tryEach(ctx, p, nil)
	}
	// An edit drops the journal's future, and a snapshot of its last tick holds all of it.
	if _, err := k.Seek(ctx, status.Last, false); err != nil {
		return answers.Sweep{}, errors.Join(err, m.clock.Seek(ctx, status.Tick))
	}
	_, err = k.Snapshot(ctx, sweepFuture)
	err = errors.Join(err, m.clock.Seek(ctx, status.Tick))
	if err != nil {
		return answers.Sweep{}, err
	}
	sweep, err := m.tryEach(ctx, p, edits)
	_, lost := k.Restore(ctx, sweepFuture)
	return sweep, errors.Join(err, lost, m.clock.Seek(ctx, status.Tick), k.Forget(ctx, sweepFuture))
}

func (m pastMembers) tryEach(ctx context.Context, p sweepParams, edits []inspect.Recorded) (answers.Sweep, error) {
	var sweep answers.Sweep
	var err error
	k := m.game.Kernel
	if _, err := k.Snapshot(ctx, sweepStart); err != nil {
		return sweep, err
	}
	for _, value := range p.Values {
		frame, failure := m.try(ctx, p, value, edits)
		_, stranded := k.Restore(ctx, sweepStart)
		err = errors.Join(failure, stranded)
		if err != nil {
			break
		}
		sweep.Frames = append(sweep.Frames, frame)
	}
	return sweep, errors.Join(err, k.Forget(ctx, sweepStart))
}

func (m pastMembers) try(
	ctx context.Context, p sweepParams, value json.RawMessage, edits []inspect.Recorded,
) (answers.SweepFrame, error) {
	patch := inspect.Patch{ID: p.ID, Parameter: p.Parameter, Value: value}
	if err := m.editor.Apply(ctx, inspect.EditPatch, patch); err != nil {
		return answers.SweepFrame{}, err
	}
	now := m.clock.Status.Tick
	route, err := m.trace(ctx, p.Trace, func() error { return replay(ctx, m.game.Kernel, edits, now, now+p.Steps) })
	if err != nil {
		return answers.SweepFrame{}, err
	}
	picture, err := m.game.Capture(ctx, observe.Shot{Width: p.Width, Height: p.Height})
	return answers.SweepFrame{Value: value, Tick: picture.Tick, PNG: picture.PNG, Route: route}, err
}
