package supervisor

import (
	"context"
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Time without a sign of life is counted in checks, so that time for
// which the kernel itself was stopped is not held against a plugin.
const checkEvery = 250 * time.Millisecond

const slowAdvice = "raise plugins.game.timeout if it is only slow, or set plugins.game.debug = true under a debugger"

// ping fails a plugin that stops answering.
func (s *Slot) ping(i *Instance) {
	for limit := s.Deadlines.Silence; limit > 0; {
		select {
		case <-i.Done():
			return
		case <-time.After(checkEvery):
		}
		answer := make(chan error, 1)
		go func() { answer <- i.Ping(context.Background()) }()
		for silent := time.Duration(0); len(answer) == 0; silent += checkEvery {
			if silent >= limit {
				i.Fail(fault.New("plugin-hung", "it has not answered for %v", limit).
					Fix("under a debugger, set plugins.%s.debug = true", s.Name))
				return
			}
			time.Sleep(checkEvery)
		}
	}
}

// Guard watches a game that has started, until it ends. It names a system that takes long, and ends one that
// passes its deadline. Once ending is closed nobody wants the tick, so it ends any that takes long.
func (s *Slot) Guard(i *Instance, ending <-chan struct{}) {
	var seen contract.Activity
	var stuck time.Duration
	for d := s.Deadlines; d.Slow > 0; {
		select {
		case <-i.Done():
			return
		case <-time.After(checkEvery):
		}
		if now := i.Game().Activity(); now != seen || !now.Busy {
			seen, stuck = now, 0
			continue
		}
		stuck += checkEvery
		limit := d.System
		if seen.Editing {
			limit = d.Edit
		}
		switch {
		case limit > 0 && stuck >= limit:
			i.Game().Abort(fmt.Errorf("it did not return in %v (%s)", limit, slowAdvice))
			return
		case stuck >= d.Slow && isClosed(ending):
			i.Game().Abort(fmt.Errorf("it did not return in %v, and the run was told to end", stuck))
			return
		case stuck == d.Slow && limit > 0:
			s.log.Warnf("%s has run for %v without returning; it will be ended at %v",
				contract.Culprit(seen.System), stuck, limit)
		}
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
