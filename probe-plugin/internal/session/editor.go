package session

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// maxCounted keeps the cursor small when a client edits a paused game for long.
const maxCounted = 256

// Editor changes the world, and makes each edit once even if the probe dies in the middle of a step.
type Editor struct {
	// Accepted is how many input events the probe has sent.
	Accepted int
	// Made counts the probe's edits at MadeAt, by their hashes.
	Made   map[uint64]int
	MadeAt uint64

	kernel    *plugins.Kernel
	clock     *Clock
	mayRepeat bool // the step about to run may have been under way when the last process died
}

// Edit has the game apply an edit, and returns its answer.
func (e *Editor) Edit(ctx context.Context, name string, data any) (json.RawMessage, error) {
	encoded, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	made, err := e.madeBefore(ctx, name, encoded)
	if made || err != nil {
		return nil, err
	}
	return e.kernel.Edit(ctx, name, encoded)
}

// Apply is Edit where the answer does not matter.
func (e *Editor) Apply(ctx context.Context, name string, data any) error {
	_, err := e.Edit(ctx, name, data)
	if err == nil && name == plugins.EditInput {
		e.Accepted++
	}
	return err
}

// Inject sends an event, as a device would.
func (e *Editor) Inject(ctx context.Context, event input.Event) error {
	if err := event.Validate(); err != nil {
		return err
	}
	return e.Apply(ctx, plugins.EditInput, event)
}

// madeBefore counts an edit that is about to be made, and reports whether the last
// process made it already and died before it could save its cursor.
func (e *Editor) madeBefore(ctx context.Context, name string, data []byte) (bool, error) {
	tick := e.clock.Status.Tick
	if e.MadeAt != tick || e.Made == nil || len(e.Made) > maxCounted {
		e.Made, e.MadeAt = map[uint64]int{}, tick
	}
	key := xxh3.HashSeed(data, xxh3.HashString(name))
	e.Made[key]++
	if !e.mayRepeat {
		return false, nil
	}
	journal, err := e.kernel.Edits(ctx, tick)
	journalled := 0
	for _, edit := range journal {
		if edit.Tick == tick && edit.Name == name && bytes.Equal(edit.Data, data) {
			journalled++
		}
	}
	return journalled >= e.Made[key], err
}
