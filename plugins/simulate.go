package plugins

import (
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/ogkernel/ogkernel/internal/mailbox"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// Simulator is the game: the one plugin that writes the world. Its methods, and
// those that it serves, never run at the same time. Between any two of them the
// kernel may have restored a snapshot, which the world's epoch shows.
type Simulator interface {
	// Attach is called after Start with the world's memory, which it must not write
	// yet: [EditBoot] or [EditAdopt] comes next.
	Attach(memory []byte, out *Output) (Attached, error)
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
)

// MethodIdentity is served by the game: a JSON object of strings, such as build,
// schema, assets and floats, that two runs must share to stay in step.
const MethodIdentity = "og.identity"

// buildID is set by the kernel when it builds a game.
var buildID string

// BuildID returns a hash of the game's sources, the same on every platform, or ""
// if the kernel did not build this program.
func BuildID() string { return buildID }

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
	// Again says that the tick has run before: a rollback, a seek or a rebuild.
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
type Output struct {
	box      mailbox.Box
	wanted   []string
	overflow bool
	yield    bool
}

// Enter says which system runs now, or -1 for none, so that the kernel can name
// one that panics or never returns.
func (o *Output) Enter(system int) { o.box.Progress.System = int32(system) }

// Wants reports whether any plugin receives a kind of effect.
func (o *Output) Wants(kind string) bool {
	return slices.ContainsFunc(o.wanted, func(prefix string) bool { return strings.HasPrefix(kind, prefix) })
}

// Emit sends an effect. The tick is the world's when the step or edit began.
// Effects of the step phase are shared, and so may be cancelled by a rollback.
func (o *Output) Emit(tick uint64, kind string, data []byte, shared bool) {
	if !o.Wants(kind) {
		return
	}
	if shared {
		o.put(mailbox.ItemEffect, tick, kind, data)
	} else {
		o.put(mailbox.ItemLocalEffect, tick, kind, data)
	}
}

// Record hands over the local player's input record, when the step has a turn.
func (o *Output) Record(record []byte) { o.put(mailbox.ItemResult, 0, "", record) }

// Ask has the kernel journal an edit and apply it straight after this tick or edit:
// the door for what the game itself fetches from outside, such as a save file. It
// is ignored when the journal already holds what happened next.
func (o *Output) Ask(name string, data []byte) {
	o.put(mailbox.ItemAsk, 0, name, data)
	o.yield = true
}

// Quit ends the run after this tick.
func (o *Output) Quit() {
	o.box.Reply.Flags |= mailbox.Quit
	o.yield = true
}

func (o *Output) put(kind uint8, tick uint64, name string, data []byte) {
	if !o.box.Reply.Put(kind, tick, name, data) {
		o.overflow = true
	}
}

// simulation answers the kernel's requests on behalf of a Simulator.
type simulation struct {
	game Simulator
	busy *sync.Mutex // shared with served calls
	out  Output
	turn Turn
}

func (s *simulation) run() {
	box := s.out.box
	for seen := uint32(0); ; {
		if !box.Requested.Sleep(seen, time.Minute) {
			continue
		}
		for again := true; again; {
			seen = box.Requested.Value()
			eager := box.Request.Flags&mailbox.Eager != 0
			s.busy.Lock()
			s.answer(&box.Request, &box.Reply)
			s.busy.Unlock()
			box.Replied.Ring(seen)
			again = eager && box.Requested.Spin(seen, mailbox.Spin)
		}
	}
}

func (s *simulation) answer(request, reply *mailbox.Half) {
	reply.Flags, reply.Length, reply.Ticks, reply.Work = 0, 0, 0, 0
	s.out.box.Progress = mailbox.Progress{System: -1}
	s.out.overflow, s.out.yield = false, false
	defer func() {
		if r := recover(); r != nil {
			s.fail(fault.New(CodeGameFailed, "panic: %v\n\n%s", r, debug.Stack()), mailbox.Failed)
		}
	}()
	if request.Flags&mailbox.Edit != 0 {
		s.apply(request, reply)
	} else {
		s.step(request, reply)
	}
}

func (s *simulation) step(request, reply *mailbox.Half) {
	step := Step{StepOnly: request.Flags&mailbox.StepOnly != 0, Again: request.Flags&mailbox.Again != 0}
	if request.Flags&mailbox.HasTurn != 0 {
		s.turn = Turn{Seats: s.turn.Seats[:0], Local: int(request.Local)}
		for seat := range request.Items {
			s.turn.Seats = append(s.turn.Seats, Seat{SeatState(seat.Kind), seat.Data})
		}
		step.Turn = &s.turn
	}
	// Stopping at half the capacity leaves every tick the other half for its effects.
	for start := span.Now(); reply.Ticks < request.Ticks && !s.out.yield && reply.Work < mailbox.Slice && reply.Length < mailbox.Capacity/2; {
		whole := reply.Length
		err := s.game.Step(step)
		if err == nil && s.out.overflow {
			err = errOverflow()
		}
		if err != nil {
			reply.Length = whole
			s.fail(err, mailbox.Failed)
			return
		}
		reply.Ticks++
		reply.Work = span.Now().Sub(start)
		s.out.box.Progress.Done = reply.Ticks
	}
}

func (s *simulation) apply(request, reply *mailbox.Half) {
	for edit := range request.Items {
		applied, err := s.game.Apply(string(edit.Name), edit.Data)
		if s.out.Record(applied.Result); err == nil && s.out.overflow {
			err = errOverflow()
		}
		switch {
		case fault.Code(err) == CodeGameFailed:
			s.fail(err, mailbox.Failed)
		case err != nil:
			reply.Length = 0
			s.fail(err, 0)
		}
		if applied.Shared {
			reply.Flags |= mailbox.Shared
		}
		if applied.Barrier {
			reply.Flags |= mailbox.Barrier
		}
	}
}

func (s *simulation) fail(err error, flags mailbox.Flags) {
	reply := &s.out.box.Reply
	faults, _ := proto.Marshal(&wire.Faults{Faults: wire.FaultsOf(err)})
	if reply.Flags = flags; !reply.Put(mailbox.ItemFaults, 0, "", faults) {
		reply.Length = 0
		reply.Put(mailbox.ItemFaults, 0, "", faults)
	}
}

func errOverflow() error {
	return fault.New(CodeGameFailed, "one tick or edit sent more than %d MiB of effects", mailbox.Capacity>>21).
		Fix("send fewer, or spread them over several ticks")
}
