package server

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/hashicorp/go-hclog"
)

const (
	// A room whose keeper fails maxFailures times within failureSpan is shut for as long.
	maxFailures = 3
	failureSpan = time.Minute

	// A keeper that is to go is told so every dismissEvery, since it may not have come in yet, and killed after
	// stopGrace.
	dismissEvery = 100 * time.Millisecond
	stopGrace    = 10 * time.Second
)

// warden keeps one room's keeper running, for as long as the room has people in it and a while after.
type warden struct {
	server   *Server
	room     string
	log      hclog.Logger
	occupied bool // under the server's lock
	changed  chan struct{}
	failures []time.Time
}

func (w *warden) run() {
	for wanted := true; wanted; wanted = w.stillWanted() {
		if err := w.keep(); err != nil {
			w.failed(err)
		}
	}
}

// stillWanted reports whether the room needs another keeper. If not, the server forgets the warden.
func (w *warden) stillWanted() bool {
	s := w.server
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-s.stopping:
	default:
		if w.occupied && !time.Now().Before(s.broken[w.room]) {
			return true
		}
	}
	s.state.tidy(w.room)
	delete(s.wardens, w.room)
	return false
}

func (w *warden) isOccupied() bool {
	w.server.mu.Lock()
	defer w.server.mu.Unlock()
	return w.occupied
}

// keep runs one keeper until it fails, or is no longer needed.
func (w *warden) keep() error {
	ctx, kill := context.WithCancel(context.Background())
	defer kill()
	ended := make(chan error, 1)
	go func() { ended <- w.server.runKeeper(ctx, w.room, w.log) }()
	for {
		var idle <-chan time.Time
		if !w.isOccupied() {
			idle = time.After(w.server.options.Idle)
		}
		select {
		case err := <-ended:
			return err
		case <-w.changed:
			continue
		case <-idle:
		case <-w.server.stopping:
		}
		defer time.AfterFunc(stopGrace, kill).Stop()
		return w.dismiss(ended)
	}
}

// dismiss hangs up on the keeper, which then stores its room and ends.
func (w *warden) dismiss(ended <-chan error) error {
	for {
		w.server.relay.Dismiss(w.room, "the room is put away", false)
		select {
		case err := <-ended:
			return err
		case <-time.After(dismissEvery):
		}
	}
}

func (w *warden) failed(err error) {
	s, now := w.server, time.Now()
	s.counts.failures.Add(1)
	w.failures = slices.DeleteFunc(w.failures, func(at time.Time) bool { return now.Sub(at) > failureSpan })
	w.failures = append(w.failures, now)
	if len(w.failures) < maxFailures {
		w.log.Error("the room's game has failed, and goes back to its stored world", "error", err)
		return
	}
	w.log.Error("the room's game keeps failing, and the room is shut", "error", err, "for", failureSpan)
	s.mu.Lock()
	maps.DeleteFunc(s.broken, func(_ string, until time.Time) bool { return now.After(until) })
	s.broken[w.room] = now.Add(failureSpan)
	s.mu.Unlock()
	s.relay.Dismiss(w.room, "the room's game keeps failing", true)
}
