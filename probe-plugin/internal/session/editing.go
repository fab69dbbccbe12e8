package session

import (
	"context"
	"slices"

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

// repeatable is the edits that come from a player or a tool. The others are the game's or the kernel's, which make
// them again by themselves.
var repeatable = []string{
	plugins.EditInput, inspect.EditAction, inspect.EditCommand, inspect.EditSet, inspect.EditPatch, inspect.EditSpawn,
	inspect.EditDespawn, inspect.EditTeleport, inspect.EditFrame, inspect.EditSeed,
}

// IsRepeatable reports whether an edit must be made again for a stretch of the journal to play as it did.
func IsRepeatable(edit string) bool { return slices.Contains(repeatable, edit) }

// noteSetup keeps the edits of tick 0.
func (e *Editing) noteSetup(ctx context.Context, k *plugins.Kernel) error {
	edits, err := k.Edits(ctx, 0)
	for _, edit := range edits {
		if edit.Tick == 0 && IsRepeatable(edit.Name) {
			e.Setup = append(e.Setup, inspect.Recorded(edit))
		}
	}
	return err
}
