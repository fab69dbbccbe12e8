package session

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
)

// Editing is what a session remembers of the scene editor. The texts themselves are backed up on disk.
type Editing struct {
	Scene string // the one that is open
	On    bool   // the world shows it, and is not being played
	// Setup is the edits that the run began with, and that each restart repeats.
	Setup []inspect.Recorded
	// Settled is the tunings of this play that are not to be listed as changes, and Leftover the changes of earlier
	// ones that still are.
	Settled  []inspect.Tuning
	Leftover []answers.Change
}

// noteSetup keeps the edits of tick 0.
func (e *Editing) noteSetup(ctx context.Context, k *plugins.Kernel) error {
	edits, err := k.Edits(ctx, 0)
	for _, edit := range edits {
		if edit.Tick == 0 && inspect.IsRepeatable(edit.Name) {
			e.Setup = append(e.Setup, inspect.Recorded(edit))
		}
	}
	return err
}
