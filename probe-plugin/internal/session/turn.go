package session

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// saveDelay is how stale the cursor's event counts may get.
const saveDelay = 100 * time.Millisecond

// sleep waits for the hold to be reached or for a client, and takes one turn.
func (s *Session) sleep(ctx context.Context, stopped <-chan struct{}) error {
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	reached := make(chan error, 1)
	if _, held := s.nextStop(); held && !s.over() {
		go func() {
			_, err := s.kernel.Await(waiting)
			reached <- err
		}()
	}
	var save <-chan time.Time
	for arrived := s.events.arrived; ; {
		select {
		case <-stopped:
			return errEnded
		case err := <-reached:
			return errors.Join(err, s.turn(ctx, nil))
		case j := <-s.jobs:
			return s.turn(ctx, &j)
		case <-arrived:
			arrived, save = nil, time.After(saveDelay)
		case <-save:
			return s.rearm(ctx)
		}
	}
}

// turn holds the world, does what is due and the job if there is one, and lets
// the game run on. The job is answered last, so that its client's next call finds
// everything that it set going done.
func (s *Session) turn(ctx context.Context, j *job) (err error) {
	outcome := errEnded
	if j != nil {
		defer func() { j.result <- outcome }()
	}
	if s.status, err = s.kernel.Hold(ctx, 0, nil); err != nil {
		return err
	}
	if err := s.catchUp(ctx); err != nil {
		return err
	}
	if s.unsure = false; j != nil {
		outcome = j.work(ctx)
		if err := s.catchUp(ctx); err != nil {
			return err
		}
	}
	if err := s.conclude(ctx); err != nil {
		return err
	}
	return s.rearm(ctx)
}

// catchUp does what is due. The game's failure is no error here: the kernel
// reports it, and clients may still look at the last whole tick.
func (s *Session) catchUp(ctx context.Context) error {
	if err := s.advance(ctx, 0, nil); fault.Code(err) != plugins.CodeGameFailed {
		return err
	}
	return nil
}

var errEnded = errors.New("the run has ended")

// held runs work on the session's goroutine, with the world held. The work is
// not cancelled with its caller, so that it never stops half done.
func (s *Session) held(ctx context.Context, work func(context.Context) error) error {
	result := make(chan error, 1)
	select {
	case s.jobs <- job{work, result}:
		return <-result
	case <-s.done:
		return errEnded
	case <-ctx.Done():
		return ctx.Err()
	}
}

// rearm moves the hold to the next tick with something to do, and saves the cursor.
func (s *Session) rearm(ctx context.Context) (err error) {
	tick, held := s.nextStop()
	if s.Quit != nil {
		return nil
	}
	if !held || s.status.Ended { // a hold at the last tick would keep the run from ending
		return s.kernel.Release(ctx, s.cursor())
	}
	_, err = s.kernel.Hold(ctx, tick, s.cursor())
	return err
}

// over reports whether no further tick will run.
func (s *Session) over() bool { return s.status.Ended || s.Quit != nil }

// conclude ends a run that nobody else can drive, once its script is done or time
// can never move again.
func (s *Session) conclude(ctx context.Context) error {
	settings := s.kernel.Settings
	scripted := s.config.Commands != nil || len(s.main) > 0
	if s.over() || !scripted && !settings.Headless || s.server != nil || settings.Watch {
		return nil
	}
	switch {
	case scripted && len(s.Scripts) == 0 && settings.Ticks == nil:
	case s.status.Paused:
		s.warn(fmt.Errorf("the run ends paused at tick %d, since nothing can move time; use resume or advance", s.status.Tick))
	default:
		return nil
	}
	return s.quit(ctx, false)
}

func (s *Session) quit(ctx context.Context, asked bool) error {
	s.Quit = &asked
	return s.kernel.Quit(ctx)
}
