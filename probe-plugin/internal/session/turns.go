package session

import (
	"context"
	"errors"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

var errEnded = errors.New("the run has ended")

// Turns is the session's goroutine: it holds the world for the scripts and for clients' calls, one
// at a time, and lets it run in between.
type Turns struct {
	kernel *plugins.Kernel
	clock  *Clock
	player *Player
	editor *Editor
	ending *ending
	cursor *cursor
	jobs   chan job
	done   chan struct{}
}

// job is a client's call that needs the world to stand still.
type job struct {
	work   func(ctx context.Context) error
	result chan<- error
}

func newTurns(s *Session) *Turns {
	return &Turns{
		kernel: s.Game.Kernel, clock: s.Clock, player: s.Player, editor: s.Editor, ending: s.ending, cursor: s.cursor,
		jobs: make(chan job), done: make(chan struct{}),
	}
}

// Do runs work in a turn of its own, from any goroutine. The work is not cancelled with its caller,
// so that it never stops half done.
func (t *Turns) Do(ctx context.Context, work func(context.Context) error) error {
	result := make(chan error, 1)
	select {
	case t.jobs <- job{work, result}:
		return <-result
	case <-t.done:
		return errEnded
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Done is closed once no further turn will be taken.
func (t *Turns) Done() <-chan struct{} { return t.done }

// sleep waits for the hold to be reached or for a client, and takes one turn.
func (t *Turns) sleep(ctx context.Context, stopped <-chan struct{}) error {
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	reached := make(chan error, 1)
	if _, held := t.player.nextStop(); held && !t.clock.Over() {
		go func() {
			_, err := t.kernel.Await(waiting)
			reached <- err
		}()
	}
	newEvents := t.cursor.log.Grew
	var timeToSave <-chan time.Time
	for {
		select {
		case <-stopped:
			return errEnded
		case err := <-reached:
			return errors.Join(err, t.take(ctx, nil))
		case j := <-t.jobs:
			return t.serve(ctx, j)
		case <-newEvents:
			newEvents, timeToSave = nil, time.After(saveDelay)
		case <-timeToSave:
			return t.rearm(ctx)
		}
	}
}

// serve takes a job's turn. The job is answered last, so that its client's next call finds
// everything that it set going done.
func (t *Turns) serve(ctx context.Context, j job) error {
	outcome := errEnded
	err := t.take(ctx, func() { outcome = j.work(ctx) })
	j.result <- outcome
	return err
}

// take holds the world, does what is due and the work if there is any, and lets the game run on.
func (t *Turns) take(ctx context.Context, work func()) error {
	if err := t.clock.Hold(ctx); err != nil {
		return err
	}
	if status := t.clock.Status; work != nil && !status.InRoom && t.cursor.log.Tally().Tick != status.Tick {
		if err := t.clock.await(ctx); err != nil { // for the events that are on their way
			return err
		}
	}
	if err := t.catchUp(ctx); err != nil {
		return err
	}
	t.editor.mayRepeat = false
	if work != nil {
		work()
		if err := t.catchUp(ctx); err != nil {
			return err
		}
	}
	if err := t.ending.conclude(ctx); err != nil {
		return err
	}
	return t.rearm(ctx)
}

// catchUp does what is due. The game's failure is no error here: the kernel
// reports it, and clients may still look at the last whole tick.
func (t *Turns) catchUp(ctx context.Context) error {
	if err := t.player.Advance(ctx, 0, nil); fault.Code(err) != plugins.CodeGameFailed {
		return err
	}
	return nil
}

// rearm moves the hold to the next tick with something to do, and saves the cursor.
func (t *Turns) rearm(ctx context.Context) error {
	if t.clock.Quit != nil {
		return nil
	}
	tick, held := t.player.nextStop()
	if !held || t.clock.Status.Ended { // a hold at the last tick would keep the run from ending
		return t.kernel.Release(ctx, t.cursor.encode())
	}
	_, err := t.kernel.Hold(ctx, tick, t.cursor.encode())
	return err
}
