// Package plugins is the contract between ogkernel and its plugins.
//
// A plugin is a program that passes a [Plugin] to [Serve]. It plays any mix of roles: it takes one on by
// implementing [Presenter], [Pacer], [Observer] or [Server], or by naming [Input] or [Control] in its
// [Info]. It reaches the run through the [Kernel] that it is started with.
//
//	type clock struct{}
//
//	func (clock) Info() plugins.Info { return plugins.Info{Name: "clock", Version: "1.0.0"} }
//	func (clock) Start(context.Context, *plugins.Kernel) error { return nil }
//	func (clock) Stop(context.Context) (plugins.Report, error) { return plugins.Report{}, nil }
//	func (clock) Present(_ context.Context, b plugins.Batch) error {
//		fmt.Println("tick", b.Tick)
//		return nil
//	}
//
//	func main() { plugins.Serve(clock{}) }
//
// Methods are called on any goroutine, and methods of different roles may run at the same time. Whatever a
// plugin prints goes to the kernel's log. Games use package game, which is built on this one.
//
// The types are declared in a package that has no transport, so that the kernel's loop and a linked game need
// none. Their fields and methods are documented there:
//
//	go doc -all github.com/ogkernel/ogkernel/internal/contract
package plugins

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// Version is the engine's version, which its own plugins share.
const Version = contract.Version

type (
	// Plugin is what every plugin implements: Info, Start and Stop.
	Plugin = contract.Plugin
	// Info is a plugin's side of the negotiation.
	Info = contract.Info
	// Role is a part that a plugin plays.
	Role = contract.Role
	// Report is a plugin's share of the run's result.
	Report = contract.Report
	// Settings describes the run; all plugins get the same.
	Settings = contract.Settings
)

// The roles that [Info] can name.
const (
	Input   = contract.Input   // may offer the events of real devices
	Control = contract.Control // may hold, edit and rewind the run
)

type (
	// Kernel is a plugin's handle on the run.
	Kernel = contract.Kernel
	// Status is where the run stands.
	Status = contract.Status
	// View is a read-only copy of the components that a plugin's Info names.
	View = contract.View
	// Slot is one plugin of the run.
	Slot = contract.Slot
	// LogLine is one line of the run's log.
	LogLine = contract.LogLine
	// SnapshotInfo describes a named snapshot.
	SnapshotInfo = contract.SnapshotInfo
	// JournalEdit is an edit as the journal holds it.
	JournalEdit = contract.JournalEdit
)

// EditInput is the edit that brings an event from a device: the JSON of an input.Event.
const EditInput = contract.EditInput

type (
	// Presenter is a plugin that follows the effect stream.
	Presenter = contract.Presenter
	// Batch is a stretch of the effect stream.
	Batch = contract.Batch
	// Effect is something that the game did for the outside: an event, a sound, a save.
	Effect = contract.Effect
	// EffectState says how sure an effect is.
	EffectState = contract.EffectState
)

// The states of an effect. Outside rollback, all are confirmed at once.
const (
	Confirmed = contract.Confirmed
	Predicted = contract.Predicted
	Cancelled = contract.Cancelled
)

// Effects that the kernel makes.
const (
	EffectAssets = contract.EffectAssets // assets changed; its data is a JSON array of paths
	EffectNotice = contract.EffectNotice // text for the screen, such as a compile error; empty clears it
)

type (
	// Observer is a plugin that drains the spans of every process.
	Observer = contract.Observer
	// Spans is a batch of records.
	Spans = contract.Spans
)

type (
	// Pacer is a plugin that says which ticks may run, with whose inputs.
	Pacer = contract.Pacer
	// Progress tells a pacer what has happened since it was last asked.
	Progress = contract.Progress
	// TickHash is the shared hash at a tick.
	TickHash = contract.TickHash
	// Plan is what a pacer asks for.
	Plan = contract.Plan
	// Turn is everyone's input for one step.
	Turn = contract.Turn
	// Seat is one player's part of a turn.
	Seat = contract.Seat
	// SeatState says where a seat's input comes from.
	SeatState = contract.SeatState
	// Step is one granted tick.
	Step = contract.Step
)

// The states of a seat.
const (
	SeatAbsent    = contract.SeatAbsent    // nobody plays it
	SeatActual    = contract.SeatActual    // its record
	SeatPredicted = contract.SeatPredicted // the player's last record, without its one-shots
	SeatOwn       = contract.SeatOwn       // the record that this tick's input phase makes
	SeatAway      = contract.SeatAway      // held for a player who has dropped out; it has no input
)

// RollbackWindow is how many recent ticks a pacer can have run again.
const RollbackWindow = contract.RollbackWindow

type (
	// Server is a plugin that answers named calls.
	Server = contract.Server
	// Method is one named call, as a server offers it.
	Method = contract.Method
	// Call describes a named call once, for both of its sides and for the probe's help.
	Call[Request, Answer any] = contract.Call[Request, Answer]
	// Artifact is a file that a script's action made.
	Artifact = contract.Artifact
)

// Codes of the faults that a call can end in, besides the method's own.
const (
	CodeNotServed     = contract.CodeNotServed     // no running plugin has the method
	CodeInvalidParams = contract.CodeInvalidParams // the caller's mistake
	CodeGameFailed    = contract.CodeGameFailed    // a system panicked or hung, or the game died
	CodeRefused       = contract.CodeRefused       // it cannot be done now, and nothing has changed
)

// NewCall describes a call. Its Method serves it, its Call makes it from a plugin, and game.Caller makes it
// from a game. A `doc:"..."` tag on a field of the request or the answer shows in the probe's help.
func NewCall[Request, Answer any](name, doc string) Call[Request, Answer] {
	return Call[Request, Answer]{Name: name, Doc: doc}
}

// NewMethod returns the method of a call that only scripts and the probe's clients make.
func NewMethod[Request, Answer any](name, doc string, handle func(context.Context, Request) (Answer, error)) Method {
	return NewCall[Request, Answer](name, doc).Method(handle)
}

// NewAction returns the method for a command-script action. It runs with the world held.
func NewAction(name, usage, doc string, run func(ctx context.Context, args []string) (Artifact, error)) Method {
	method := NewMethod(contract.ActionPrefix+name, doc, run)
	method.Usage = usage
	return method
}
