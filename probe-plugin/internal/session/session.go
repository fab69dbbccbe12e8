// Package session plays command scripts against a kernel, and keeps the verdicts of their checks.
//
// One goroutine owns a session's parts. It sleeps while the game runs towards the next tick at which
// a script has something to do, and wakes there, or for a client's call, to take a turn with the
// world held. What the parts must not forget is saved with the kernel, for the probe's next process.
package session

import (
	"context"
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Options says what a session plays, and how it judges.
type Options struct {
	Script   *string // nil when the run has none
	Setup    []string
	Goal     string // an expectation that must hold at some tick; may be empty
	Served   bool   // clients may drive the run
	Playtest bool   // keep the evidence of the first failure; a replay is only the world to start in
	Strict   bool   // an unchecked check fails
	Update   bool   // write reference frames instead of comparing with them
	// Watched reports whether a person is looking at the run through the inspector.
	Watched func() bool
}

// Address is where the probe is served, which a restart does not change.
type Address struct {
	Port  int
	Token string // the inspector's
}

// Session is the parts of a probe that hold and drive the run. Only Game and Turns may be used
// outside a turn.
type Session struct {
	Address Address
	Game    *observe.Game
	Turns   *Turns
	Clock   *Clock
	Editor  *Editor
	Files   *Files
	Checks  *Checks
	Agenda  *Agenda
	Actions *Actions
	Player  *Player
	Editing *Editing

	cursor *cursor
	ending *ending
}

// New returns a session that starts the run or, after a restart, takes it up where it was.
func New(k *plugins.Kernel, options Options) (*Session, error) {
	agenda, err := newAgenda(k.Settings.TickRate, options)
	if err != nil {
		return nil, err
	}
	s := &Session{Game: observe.New(k), Agenda: agenda, Editing: new(Editing)}
	s.Clock = &Clock{kernel: k, jumped: s.shift, timeline: &s.Game.Timeline}
	s.Editor = &Editor{kernel: k, clock: s.Clock}
	s.Files = newFiles(k.Settings.Out, s.Clock)
	s.Checks = newChecks(s.Game, s.Clock, s.Files, options)
	s.Actions = newActions(s)
	s.cursor = newCursor(s)
	s.ending = &ending{settings: k.Settings, options: options, clock: s.Clock, agenda: agenda, log: k.Log.Warn}
	s.Player = newPlayer(s)
	s.Turns = newTurns(s)
	if len(k.Cursor) == 0 {
		return s, nil
	}
	s.Editor.mayRepeat = true
	return s, s.cursor.load(k.Cursor)
}

// shift keeps the delays of all that is under way when the world jumps by some ticks.
func (s *Session) shift(by int64) {
	s.Agenda.shift(by)
	s.Checks.skipTo(s.Clock.Status.Tick)
}

// Present takes the effect stream, on any goroutine.
func (s *Session) Present(batch plugins.Batch) {
	s.Game.Present(batch)
	if batch.Jumped { // perhaps by a reload
		s.Actions.catalogue.stale.Store(true)
	}
}

// Run is the session's goroutine. It runs the setup, calls ready, and takes turns until stopped closes
// or one fails. The end of the run does not cut a turn short: the kernel goes on answering, and a
// client is told what ended it.
func (s *Session) Run(ctx context.Context, stopped <-chan struct{}, ready func() error) error {
	defer close(s.Turns.done)
	err := s.begin(ctx)
	if err == nil {
		err = ready()
	}
	for err == nil {
		err = s.Turns.sleep(ctx, stopped)
	}
	return err
}

// begin waits for the run to start, and takes the first turn.
func (s *Session) begin(ctx context.Context) error {
	k, options := s.Game.Kernel, s.ending.options
	if err := s.Clock.await(ctx); err != nil {
		return err
	}
	if k.Restarts > 0 {
		if err := s.recountEvents(ctx); err != nil {
			return err
		}
	}
	s.ending.begin()
	slots, err := k.Plugins(ctx)
	if err != nil {
		return err
	}
	online := slices.ContainsFunc(slots, func(slot plugins.Slot) bool { return slot.Slot == "net" })
	s.Player.alone = !k.Settings.Paced && !options.Served && !online
	if err := s.Turns.take(ctx, nil); err != nil || !options.Served || k.Restarts > 0 {
		return err
	}
	return s.Editing.noteSetup(ctx, k)
}

// recountEvents runs the ticks again whose events the last process took with it, if a check may need
// them. Where it cannot, no count across those ticks is believed.
func (s *Session) recountEvents(ctx context.Context) error {
	k, now, counted := s.Game.Kernel, s.Clock.Status, s.cursor.Events.Tick
	if counted >= now.Tick {
		return nil
	}
	needed := s.Agenda.countsEvents() || s.Checks.countsEvents()
	if !needed || now.InRoom || now.Failure != nil || counted < now.First {
		s.Game.Events.NoteGap()
		s.Checks.Fence = s.Game.Events.Tally()
		return nil
	}
	if _, err := k.Seek(ctx, counted, false); err != nil {
		return err
	}
	return s.Clock.take(k.Advance(ctx, now.Tick-counted, false))
}

// summary is the probe's part of the run's summary.
type summary struct {
	Quit         *bool                 `json:"quit,omitempty"`
	Outputs      []string              `json:"outputs"`
	Unchecked    []string              `json:"unchecked"`
	Expectations protocol.ExpectReport `json:"expectations"`
	Evidence     *protocol.Evidence    `json:"evidence,omitempty"`
}

// End accounts for whatever is still under way, once the turns have ended.
func (s *Session) End(ctx context.Context) plugins.Report {
	_ = s.Clock.take(s.Game.Kernel.Status(ctx)) // else the last status known will do
	s.Checks.settle(ctx)
	s.Player.settle(ctx)
	checked := s.Checks.Report
	report := plugins.Report{
		Summary: summary{s.Clock.Quit, s.Files.Written, s.Files.Unchecked, checked, s.Checks.FirstEvidence},
		Failed:  checked.Failed > 0 || s.Checks.RunFailed,
	}
	if len(checked.Results) > 0 {
		report.Lines = []string{fmt.Sprintf("expectations: %d passed, %d failed, %d unchecked",
			checked.Passed, checked.Failed, checked.Unchecked)}
	}
	return report
}

// Abandon ends the run as a failure, because the session cannot go on.
func (s *Session) Abandon(ctx context.Context, why error) {
	s.Game.Kernel.Log.Error("the probe cannot go on: " + why.Error())
	s.Checks.RunFailed = true
	_ = s.Game.Kernel.Quit(ctx) // nothing is left to try if this fails too
}
