package session

import (
	"context"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

// Clock knows where the run stands, and moves it in time.
type Clock struct {
	// Status is as of the last call that held or moved the world.
	Status plugins.Status `json:"-"`
	// Quit is set once the probe has ended the run, and says whether a quit step did.
	Quit *bool
	// Snapshots counts those that clients have taken, and so is the latest one's id.
	Snapshots int
	// ReplayEnd is the last tick of the replay that is being played, if the kernel ends the run there.
	ReplayEnd *uint64

	kernel   *plugins.Kernel
	jumped   func(by int64)
	timeline *observe.Timeline
}

// now is signed, since a restore can put the start of a script before tick 0.
func (c *Clock) now() int64 { return int64(c.Status.Tick) }

// Over reports whether no further tick will run.
func (c *Clock) Over() bool { return c.Status.Ended || c.Quit != nil }

// take keeps the status that a call of the kernel answered.
func (c *Clock) take(status plugins.Status, err error) error {
	if err == nil {
		c.Status = status
	}
	return err
}

// Hold stops the world where it is.
func (c *Clock) Hold(ctx context.Context) error { return c.take(c.kernel.Hold(ctx, 0, nil)) }

// await returns once the held tick is confirmed, and its effects have been presented.
func (c *Clock) await(ctx context.Context) error { return c.take(c.kernel.Await(ctx)) }

// Pause stops or restarts the clock.
func (c *Clock) Pause(ctx context.Context, paused bool) error {
	return c.take(c.kernel.Pause(ctx, paused))
}

// Restore returns to a snapshot. Steps keep their delays.
func (c *Clock) Restore(ctx context.Context, name string) error {
	err := c.jump(c.kernel.Restore(ctx, name))
	if err == nil {
		c.timeline.Forget()
	}
	return err
}

// Restarted follows an edit that has made a new world, and pauses there. Steps keep their delays.
func (c *Clock) Restarted(ctx context.Context) error {
	c.timeline.Forget()
	return c.jump(c.kernel.Pause(ctx, true))
}

// Seek goes to a tick of the journal. Steps keep their delays.
func (c *Clock) Seek(ctx context.Context, tick uint64) error {
	return c.jump(c.kernel.Seek(ctx, tick, false))
}

func (c *Clock) jump(status plugins.Status, err error) error {
	if err != nil {
		return err
	}
	by := int64(status.Tick) - c.now()
	c.Status = status
	c.jumped(by)
	return nil
}

func (c *Clock) quit(ctx context.Context, byStep bool) error {
	c.Quit = &byStep
	return c.kernel.Quit(ctx)
}
