package contract

import (
	"fmt"
	"time"
)

// MaxExchange is the most bytes that one edit, or the effects of one grant, may have. One tick is sure of half.
const MaxExchange = 16 << 20

// Game is a started [Simulator] as the loop drives it. One goroutine at a time calls Step and Edit, and
// the slices of an outcome are valid until its next call.
type Game interface {
	// Step runs granted ticks. It may run fewer, but at least one unless it fails.
	Step(grant Grant) Outcome
	// Edit applies an edit.
	Edit(name string, data []byte) Outcome
	// Gone says why the game can take no more calls, or is nil while it can.
	Gone() error
	// Activity says what the game is doing. Any goroutine may ask.
	Activity() Activity
	// Abort ends a game that is stuck, for a reason that becomes its failure. Any goroutine may call it.
	Abort(reason error)
}

// Grant asks for ticks; with a turn, for one.
type Grant struct {
	Step
	Ticks uint32
	Hurry bool // the next grant will follow at once, so it may pay not to sleep
}

// Outcome is what came of a grant or an edit.
type Outcome struct {
	Ticks   uint32 // whole ticks done
	Work    time.Duration
	Effects []Emitted
	Asks    []Ask
	Quit    bool
	// Applied is an edit's; for a tick with a turn, its Result is the local player's record.
	Applied

	// Err is an edit's refusal or, with Failed, why the game broke: then the world
	// may be torn, and System is the one that was running, if any.
	Err    error
	Failed bool
	System string
}

// Emitted is an effect as the game made it.
type Emitted struct {
	Tick   uint64
	Kind   string
	Data   []byte
	Shared bool // a rollback may take it back
}

// Ask is an edit that the game wants journalled.
type Ask struct {
	Name string
	Data []byte
}

// Activity is what a game is doing. While two are equal and busy, one system or edit has not returned.
type Activity struct {
	Busy    bool
	Editing bool
	Call    uint32 // counts grants and edits
	Ticks   uint32 // of this grant, done
	System  string // empty outside any
}

// Culprit names, for a message, the system that was running, or else the game.
func Culprit(system string) string {
	if system == "" {
		return "the game"
	}
	return fmt.Sprintf("system %q", system)
}
