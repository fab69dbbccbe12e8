package contract

import (
	"context"
	"time"
)

// Pacer is a plugin that says which ticks may run, with whose inputs.
type Pacer interface {
	// Pace is called when a tick is due, straight after a tick that it planned, and
	// often while the run is held. The loop waits for it, though it answers the
	// plugin's own calls meanwhile; with nothing to do, it should wait up to 5 ms
	// for news. Holds and the run's end wait until their tick is confirmed.
	Pace(ctx context.Context, progress Progress) (Plan, error)
}

// RollbackWindow is how many recent ticks can be run again, or be asked of
// SharedSnapshot.
const RollbackWindow = 68

// Progress tells a pacer what has happened since it was last asked.
type Progress struct {
	Tick   uint64
	MayRun bool // a new tick is wanted; when false, Plan.Turn and Plan.Free are ignored
	// Awaited says that a hold, or the run's end, waits for Tick to be confirmed.
	Awaited bool
	// Waited says that the last plan's frame of waiting ran.
	Waited bool
	// Ran says that the last plan's tick ran, and Record is the local player's input from it.
	Ran    bool
	Record []byte
	// Hashes are of the shared partition, each taken just before the step from its
	// tick, and so after that tick's edits. A rollback reports its ticks again.
	Hashes []TickHash
	// Refused is why the last plan's Load was refused; the rest of that plan was skipped.
	Refused error
}

// TickHash is the shared hash at a tick.
type TickHash struct{ Tick, Hash uint64 }

// Plan is what a pacer asks for, carried out in the order of its fields. The zero
// Plan waits.
type Plan struct {
	// Load is a shared snapshot to continue from, which the kernel validates.
	Load []byte
	// Rollback runs past steps again: consecutive turns, the last for the step that
	// led to the present tick.
	Rollback []Turn
	// Turn runs one tick; its Tick is the present one. Free instead runs one with
	// the local player alone, outside any room.
	Turn *Turn
	Free bool
	// Wait, when a tick is wanted or awaited and there is none to run, runs the input and late phases
	// without the step. A paced run does so only at its tick rate.
	Wait bool
	// Confirmed says that no turn before this tick will change.
	Confirmed uint64
	// Paced keeps to the tick rate even in an unpaced run. Hurry ignores the clock,
	// to catch up. Slip puts the clock back, for peers that are behind.
	Paced, Hurry bool
	Slip         time.Duration
	// End ends the run, with status 1.
	End error
}

// Turn is everyone's input for the step that starts at Tick.
type Turn struct {
	Tick  uint64
	Seats []Seat
	Local int // this process's seat; -1 for a spectator
}

// Seat is one player's part of a turn.
type Seat struct {
	State  SeatState
	Record []byte // for SeatActual; empty means no input
}

// SeatState says where a seat's input comes from.
type SeatState int32

// The states of a seat.
const (
	SeatAbsent    SeatState = iota // nobody plays it
	SeatActual                     // Record
	SeatPredicted                  // the player's last record, without its one-shots
	SeatOwn                        // the record that this tick's input phase makes
	SeatAway                       // held for a player who has dropped out; it has no input
)
