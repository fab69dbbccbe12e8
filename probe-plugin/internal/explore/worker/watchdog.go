package worker

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/patience"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

const (
	watchPeriod = 20 * time.Millisecond
	// knownHangLimit is how long a system gets that has looped for ever before.
	knownHangLimit = 60 * time.Millisecond
)

// watchdog notices a game that does not return.
type watchdog struct {
	mu    sync.Mutex
	armed bool
	jobs  uint64
	hangs []string
}

// progress changes whenever the game gets anywhere.
type progress struct {
	contract.Activity
	jobs, calls uint64
}

// watch starts a watchdog, which calls giveUp when one system has run for the limit.
func watch(p *player, limit time.Duration, giveUp func(*job.Fault)) *watchdog {
	d := new(watchdog)
	go func() {
		var last progress
		var still time.Duration // counted in periods, so that time for which the process was stopped is left out
		for range time.Tick(watchPeriod) {
			d.mu.Lock()
			now := progress{p.session.Activity(), d.jobs, p.calls.Load()}
			still += watchPeriod
			if now != last || !d.armed {
				last, still = now, 0
			}
			known := slices.Contains(d.hangs, now.System) && still >= knownHangLimit*patience.Factor
			if known || limit > 0 && still >= limit {
				giveUp(hang(now.System, limit))
			}
			d.mu.Unlock()
		}
	}()
	return d
}

func hang(system string, limit time.Duration) *job.Fault {
	who := "the game"
	if system != "" {
		who = fmt.Sprintf("system %q", system)
	}
	message := fmt.Sprintf("%s did not return in %s", who, cmp.Or(limit, knownHangLimit))
	return &job.Fault{Kind: job.Hang, Cause: system, Message: message, Waited: limit}
}

func (d *watchdog) arm(hangs []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.armed, d.hangs = true, hangs
	d.jobs++
}

func (d *watchdog) disarm() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.armed = false
}
