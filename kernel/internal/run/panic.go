package run

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// panicPatience is how long the game has to give its identity for the replay of a panic.
const panicPatience = 2 * time.Second

// catchPanic is deferred. It makes a panic on the loop's goroutine the run's error, and leaves a replay up to there.
func (r *Run) catchPanic(err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	*err = fault.New(host.CodeKernelFailed, "the engine failed: panic: %v\n\n%s", cause, debug.Stack())
	defer func() {
		if again := recover(); again != nil { // the journal itself may be what is broken, or not have begun
			r.log.Errorf("no replay could be made: %v", again)
		}
	}()
	ctx, cancel := context.WithTimeout(context.Background(), panicPatience)
	defer cancel()
	r.recorder.saveCrash(ctx, r.loop.Journal())
}
