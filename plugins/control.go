package plugins

import (
	"context"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/wire"
)

// The calls in this file need the Control role, except where they say otherwise.

// CodeRefused is the code of a call that cannot be done now, such as a seek in a
// room or a restore of an unknown snapshot. Nothing has changed.
const CodeRefused = "refused"

// Hold keeps the loop from going past a tick, replacing the plugin's earlier hold;
// a tick already passed, such as 0, holds it where it is. A run does not end at its
// last tick while held there. The hold and a non-nil cursor outlive the plugin.
func (k *Kernel) Hold(ctx context.Context, tick uint64, cursor []byte) (Status, error) {
	return statusOf(k.client.Hold(ctx, &wire.HoldRequest{Tick: &tick, Cursor: cursor}))
}

// Release lifts the plugin's hold, and keeps a non-nil cursor.
func (k *Kernel) Release(ctx context.Context, cursor []byte) error {
	_, err := k.client.Hold(ctx, &wire.HoldRequest{Cursor: cursor})
	return err
}

// Await waits until the plugin's hold, as it stands then, is reached and confirmed,
// or the run has ended.
func (k *Kernel) Await(ctx context.Context) (Status, error) {
	return statusOf(k.client.Await(ctx, &wire.Empty{}))
}

// Pause stops or restarts the clock. While paused, only Advance and Seek move time.
// A plugin with the [Input] role may call it too, as when its window is hidden.
func (k *Kernel) Pause(ctx context.Context, paused bool) (Status, error) {
	return statusOf(k.client.Pause(ctx, &wire.Switch{On: paused}))
}

// Advance runs ticks at once, in spite of a pause and of the plugin's own hold,
// and fewer if the run ends first. Quiet drops their effects. If the game fails,
// the error's code is [CodeGameFailed].
func (k *Kernel) Advance(ctx context.Context, ticks uint64, quiet bool) (Status, error) {
	return statusOf(k.client.Advance(ctx, &wire.AdvanceRequest{Ticks: ticks, Quiet: quiet}))
}

// Edit journals an edit and has the game apply it, returning the game's answer or
// its refusal. A [Pacer] may call it too.
func (k *Kernel) Edit(ctx context.Context, name string, data []byte) ([]byte, error) {
	result, err := k.client.Edit(ctx, &wire.NamedBytes{Name: name, Data: data})
	return result.GetData(), err
}

// SnapshotInfo describes a snapshot.
type SnapshotInfo struct {
	Tick, Hash uint64
	Bytes      int
}

// Snapshot keeps the world under a name, replacing any snapshot of that name.
func (k *Kernel) Snapshot(ctx context.Context, name string) (SnapshotInfo, error) {
	s, err := k.client.Snapshot(ctx, &wire.Name{Name: name})
	return SnapshotInfo{s.GetTick(), s.GetHash(), int(s.GetBytes())}, err
}

// Restore returns the world and its journal to a named snapshot.
func (k *Kernel) Restore(ctx context.Context, name string) (Status, error) {
	return statusOf(k.client.Restore(ctx, &wire.Name{Name: name}))
}

// Forget drops a named snapshot.
func (k *Kernel) Forget(ctx context.Context, name string) error {
	_, err := k.client.Forget(ctx, &wire.Name{Name: name})
	return err
}

// Seek goes to a tick between Status.First and Status.Last, after that tick's edits.
// The journal's future stays until an edit or a restore branches. With everyTick,
// a seek forward runs each tick on the way instead of skipping to a checkpoint.
func (k *Kernel) Seek(ctx context.Context, tick uint64, everyTick bool) (Status, error) {
	return statusOf(k.client.Seek(ctx, &wire.SeekRequest{Tick: tick, EveryTick: everyTick}))
}

// Reload rebuilds the game and swaps it in, keeping the world, and returns the JSON
// {tick, ms, migrated, dropped, warnings}. After an error the old code runs on.
func (k *Kernel) Reload(ctx context.Context) (json.RawMessage, error) {
	report, err := k.client.Reload(ctx, &wire.Empty{})
	return report.GetData(), err
}

// Swap replaces the program in another slot. After an error the old one runs on.
func (k *Kernel) Swap(ctx context.Context, slot, command string, args ...string) error {
	_, err := k.client.Swap(ctx, &wire.SwapRequest{Slot: slot, Command: command, Args: args})
	return err
}

// Replay returns the run so far as the contents of a replay file. A [Pacer] may call it too.
func (k *Kernel) Replay(ctx context.Context) ([]byte, error) {
	file, err := k.client.Replay(ctx, &wire.Empty{})
	return file.GetData(), err
}

// JournalEdit is an edit as the journal holds it.
type JournalEdit struct {
	Tick uint64
	Name string
	Data []byte
}

// Edits returns the journal's edits from a tick on, those in its future included.
func (k *Kernel) Edits(ctx context.Context, from uint64) ([]JournalEdit, error) {
	list, err := k.client.Edits(ctx, &wire.Count{Value: from})
	var edits []JournalEdit
	for _, e := range list.GetEdits() {
		edits = append(edits, JournalEdit{e.Tick, e.Name, e.Data})
	}
	return edits, err
}

// SharedSnapshot returns the shared partition as it was hashed at one of the last
// [RollbackWindow] ticks of a room, or as it is at the present tick. Only a
// [Pacer] may call it.
func (k *Kernel) SharedSnapshot(ctx context.Context, tick uint64) ([]byte, error) {
	snapshot, err := k.client.SharedSnapshot(ctx, &wire.Count{Value: tick})
	return snapshot.GetData(), err
}
