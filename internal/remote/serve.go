package remote

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// Process is a plugin that a server has launched.
type Process interface {
	contract.Endpoint
	Done() <-chan struct{}
	Err() error
	Close() (exited bool)
	Kill()
}

// Launcher starts one of a slot's programs. Log takes the lines that it prints.
type Launcher func(ctx context.Context, slot, command string, log func(hclog.Level, string)) (Process, Launched, error)

// Serve launches the plugin that a page asks for, and carries calls between the two. It returns once the page has
// hung up and the process has ended.
func Serve(socket Socket, launch Launcher) {
	p := newPeer(socket)
	var running sync.WaitGroup
	log := func(level hclog.Level, line string) { p.request(0, "Log", level, line) }
	p.handle(handlers{"Launch": func(ctx context.Context, slot, command string) (Launched, error) {
		process, launched, err := launch(ctx, slot, command, log)
		if err != nil {
			return launched, err
		}
		s := &served{peer: p, process: process}
		p.handle(s.handlers())
		running.Go(s.watch)
		return launched, nil
	}})
	p.listen()
	running.Wait()
}

// served is a process at the service of a page.
type served struct {
	peer    *peer
	process Process
	closing atomic.Bool
}

func (s *served) handlers() handlers {
	return handlers{
		"Present": s.process.Present,
		"Stop":    s.process.Stop,
		"Start": func(ctx context.Context, start contract.Start) (contract.Started, error) {
			return s.process.Start(ctx, start, link{s.peer})
		},
		"Serve": func(ctx context.Context, method string, params []byte) ([]byte, error) {
			return s.process.Serve(ctx, method, params)
		},
		"Observe": func(ctx context.Context, batch contract.Spans, records []byte) error {
			batch.Records = recordsOf(records)
			return s.process.Observe(ctx, batch)
		},
		"Close": func(context.Context) (bool, error) {
			s.closing.Store(true)
			return s.process.Close(), nil
		},
	}
}

// watch tells the page of the process's death, or ends the process when the page has gone.
func (s *served) watch() {
	select {
	case <-s.peer.life.Done():
		s.process.Kill()
	case <-s.process.Done():
		if !s.closing.Load() {
			s.peer.request(0, "Ended", failureOf(s.process.Err()))
		}
	}
}
