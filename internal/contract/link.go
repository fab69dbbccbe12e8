package contract

import (
	"context"
	"encoding/json"
	"math"

	"github.com/ogkernel/ogkernel/internal/span"
)

// Never is a tick that no run reaches.
const Never = math.MaxUint64

// Link is all the calls from one plugin to the kernel. The kernel implements it, a host carries it, and
// [Kernel] puts an author's face on it.
type Link interface {
	Reporting
	Reaching
	Steering

	// Hashed returns the status, with the hashes of that very moment.
	Hashed(ctx context.Context) (Hashed, error)
	// Agreements lists the slots.
	Agreements(ctx context.Context) ([]Agreement, error)
	// Image copies the components that the plugin described.
	Image(ctx context.Context, request ImageRequest) (Image, error)
	// Asset returns the bytes of a published asset, or of a file in the assets folder.
	Asset(ctx context.Context, path string) ([]byte, error)
	// Route takes a call to the plugin that serves it.
	Route(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)
	// MoveHold moves the plugin's one hold to a tick, which may be [Never].
	MoveHold(ctx context.Context, tick uint64, cursor []byte) (Status, error)
	// Record adds the spans of a plugin that has no ring for them.
	Record(ctx context.Context, records []span.Record) error
}

// Reporting is the calls that say how the run goes. Any plugin may make them.
type Reporting interface {
	// Status returns where the run stands.
	Status(ctx context.Context) (Status, error)
	// Logs returns those of the last 500 lines that came after a sequence number.
	Logs(ctx context.Context, after uint64) ([]LogLine, error)
	// Print writes a line on the kernel's standard output.
	Print(ctx context.Context, line string) error
}

// Reaching is the calls that bring something into the run from outside.
type Reaching interface {
	// Publish stores a generated asset, such as a texture made from pixels, under a path that starts
	// with "@". Changing one sends [EffectAssets]. The game may call this during a tick, and what it
	// publishes goes back and forth in time with the world.
	Publish(ctx context.Context, path string, data []byte) error
	// Offer queues an event from a real device, as the data of [EditInput]. It applies before the first
	// tick due after its time, and is ignored unless Settings.Live. It needs the [Input] role.
	Offer(ctx context.Context, at span.Time, event []byte) error
	// Edit journals an edit and has the game apply it, returning the game's answer or
	// its refusal. It needs the [Control] role, or a [Pacer].
	Edit(ctx context.Context, name string, data []byte) ([]byte, error)
	// Post queues an edit for before the next new tick, and does not wait for it. Only the game may call
	// it. Unless the run is live, what it posts from Present applies at the tick after the effect, every time.
	Post(ctx context.Context, name string, data []byte) error
	// Quit ends the run at the present tick; Stop follows.
	Quit(ctx context.Context) error
}

// Steering is the calls that move the run in time. They need the [Control] role, except where they say otherwise.
type Steering interface {
	// Await waits until the plugin's hold, as it stands then, is reached and confirmed,
	// or the run has ended.
	Await(ctx context.Context) (Status, error)
	// Pause stops or restarts the clock. While paused, only Advance and Seek move time.
	// A plugin with the [Input] role may call it too, as when its window is hidden.
	Pause(ctx context.Context, paused bool) (Status, error)
	// Advance runs ticks at once, in spite of a pause and of the plugin's own hold,
	// and fewer if the run ends first. Quiet drops their effects. If the game fails,
	// the error's code is [CodeGameFailed].
	Advance(ctx context.Context, ticks uint64, quiet bool) (Status, error)
	// Frame is Advance by one tick or, while a room keeps the step waiting, by one frame of waiting.
	// It does not wait for the tick to be confirmed.
	Frame(ctx context.Context) (Status, error)
	// Snapshot keeps the world under a name, replacing any snapshot of that name.
	Snapshot(ctx context.Context, name string) (SnapshotInfo, error)
	// Restore returns the world and its journal to a named snapshot.
	Restore(ctx context.Context, name string) (Status, error)
	// Forget drops a named snapshot.
	Forget(ctx context.Context, name string) error
	// Seek goes to a tick between Status.First and Status.Last, after that tick's edits.
	// The journal's future stays until an edit or a restore branches. With everyTick,
	// a seek forward runs each tick on the way instead of skipping to a checkpoint.
	Seek(ctx context.Context, tick uint64, everyTick bool) (Status, error)
	// Reload rebuilds the game and swaps it in, keeping the world, and returns the JSON
	// {tick, ms, migrated, dropped, warnings}. After an error the old code runs on.
	Reload(ctx context.Context) (json.RawMessage, error)
	// Swap replaces the program in another slot. After an error the old one runs on.
	Swap(ctx context.Context, slot, command string, args ...string) error
	// Replay returns the run so far as the contents of a replay file. A [Pacer] may call it too.
	Replay(ctx context.Context) ([]byte, error)
	// Edits returns the journal's edits from a tick on, those in its future included.
	Edits(ctx context.Context, from uint64) ([]JournalEdit, error)
	// SharedSnapshot returns the shared partition as it was hashed at one of the last
	// [RollbackWindow] ticks of a room, or as it is at the present tick. Only a [Pacer] may call it.
	SharedSnapshot(ctx context.Context, tick uint64) ([]byte, error)
}

// Status is where the run stands.
type Status struct {
	Tick        uint64
	Paused      bool
	Entities    int
	First, Last uint64 // the ticks that Seek can reach
	InRoom      bool
	Ended       bool  // no further tick will run
	Failure     error // why the game is stopped, if it is
}

// Hashed is a status, with the hashes of the whole world and of its shared partition.
type Hashed struct {
	Status
	Hash, NetHash uint64
}

// SnapshotInfo describes a snapshot.
type SnapshotInfo struct {
	Tick, Hash uint64
	Bytes      int
}

// JournalEdit is an edit as the journal holds it.
type JournalEdit struct {
	Tick uint64
	Name string
	Data []byte
}

// LogLine is one line of the run's log.
type LogLine struct {
	Seq     uint64 `json:"seq"` // from 1
	Slot    string `json:"slot"`
	Level   string `json:"level"` // "info", "warn" or "error"
	Message string `json:"message"`
}

// Agreement is what the kernel has agreed with the latest plugin in a slot.
type Agreement struct {
	Slot     string
	Command  string
	State    string // as in [Slot]
	PID      int
	Restarts int
	Protocol int
	Description
}
