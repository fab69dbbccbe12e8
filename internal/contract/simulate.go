package contract

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Simulator is the game: the one plugin that writes the world. Its methods, and
// those that it serves, never run at the same time. Between any two of them the
// kernel may have restored a snapshot, which the world's epoch shows.
type Simulator interface {
	// Attach is called after Start with the world's memory, which it must not write
	// yet: [EditBoot] or [EditAdopt] comes next.
	Attach(memory []byte, out Output) (Attached, error)
	// Step runs one tick. An error or a panic stops the game, and the kernel
	// rebuilds the last whole tick.
	Step(step Step) error
	// Apply carries out an edit between two ticks. An error refuses it, and must
	// leave the world as it was, unless its code is [CodeGameFailed].
	Apply(name string, data []byte) (Applied, error)
}

// The edits that the kernel makes. Others are agreed between the game and the
// plugins that send them.
const (
	// EditBoot makes a new world; its data is Attached.Boot, now or when recorded.
	EditBoot = "og.Boot"
	// EditAdopt takes over the world in memory, which other code may have made. It
	// answers the JSON {migrated, dropped, warnings}, and changes no hash when the
	// schemas agree.
	EditAdopt = "og.Adopt"
	// EditInput is an event from a device: the JSON of an input.Event.
	EditInput = "og.Input"
	// EditAssets says that assets changed; its data is a JSON array of paths. It may
	// answer the JSON {warnings}, which are shown on the screen.
	EditAssets = "og.Assets"
	// EditWait is a frame in which a room keeps the step waiting: the game runs its input and late phases,
	// and leaves the shared partition alone. It has data only when it comes from the journal.
	EditWait = "og.Wait"
	// EditRepublished says that a return to the past has changed published assets; its data is a
	// JSON array of paths. It is not journalled, so it must not change the world.
	EditRepublished = "og.Republished"
)

// CodeUnchanged is the code with which a game refuses an [EditAssets] that tells it nothing new. That is no error.
const CodeUnchanged = "unchanged"

// EffectCall has the kernel call a plugin for the game; its data is the JSON of a [GameCall].
const EffectCall = "og.Call"

// GameCall is a call that the game makes and, on its way back, the outcome.
type GameCall struct {
	Method  string          `json:"method"`
	Request json.RawMessage `json:"request"`
	Reply   string          `json:"reply"` // the edit that brings this back, with its answer or its error
	Answer  json.RawMessage `json:"answer,omitempty"`
	Error   *fault.Error    `json:"error,omitempty"`
}

// MethodIdentity is served by the game: a JSON object of strings, such as build,
// schema, assets and floats, that two runs must share to stay in step.
const MethodIdentity = "og.identity"

// Attached is what the kernel needs to know of a game.
type Attached struct {
	// Boot is all that a new world takes from outside: the seed, the surface, the
	// clock, the store. It is journalled.
	Boot []byte
	// Systems names the indices given to [Output.Enter].
	Systems []string
}

// Step is one granted tick.
type Step struct {
	// Turn is nil outside a room. It is valid during the call; its Tick is not set.
	Turn *Turn
	// StepOnly skips the input and late phases, for a rollback.
	StepOnly bool
	// Again says that the tick has run before: a rollback, a seek, a replay or a rebuild.
	Again bool
}

// Applied is the outcome of an edit.
type Applied struct {
	Result  []byte
	Shared  bool // it wrote the shared partition, so a rollback must apply it again
	Barrier bool // it depends on more than its data, so nothing may re-simulate across it
}

// Output takes what a tick or an edit sends out. It is used only inside Step and
// Apply, from one goroutine. It copies what it is given, and does not allocate.
type Output interface {
	// Enter says which system runs now, or -1 for none, so that the kernel can name
	// one that panics or never returns.
	Enter(system int)
	// Wants reports whether any plugin receives a kind of effect.
	Wants(kind string) bool
	// Emit sends an effect. The tick is the world's when the step or edit began.
	// Effects of the step phase are shared, and so may be cancelled by a rollback.
	Emit(tick uint64, kind string, data []byte, shared bool)
	// Record hands over the local player's input record, when the step has a turn.
	Record(record []byte)
	// Ask has the kernel journal an edit and apply it straight after this tick or edit:
	// the door for what the game itself fetches from outside, such as a save file. It
	// is ignored when the journal already holds what happened next.
	Ask(name string, data []byte)
	// Quit ends the run after this tick.
	Quit()
}
