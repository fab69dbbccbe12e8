package remote

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Launched is what is known of a process once it has described itself.
type Launched struct {
	Description contract.Description
	Path        string
	PID         int
	Protocol    int
}

// Plugin is the [contract.Endpoint] of a process beside the page's server.
type Plugin struct {
	Launched Launched
	peer     *peer
}

var errHungUp = errors.New("the kernel hung up")

// Dial has the server at the other end of a socket launch one of a slot's programs. Log gets the lines that it prints.
func Dial(ctx context.Context, socket Socket, slot, command string, log func(hclog.Level, string)) (*Plugin, error) {
	p := newPeer(socket)
	p.handle(handlers{
		"Log": func(_ context.Context, level hclog.Level, line string) error {
			log(level, line)
			return nil
		},
		"Ended": func(_ context.Context, cause *failure) error {
			p.end(cause.error())
			return nil
		},
	})
	go p.listen()
	launched, err := call[Launched](ctx, p, "Launch", slot, command)
	if err == nil && launched.Description.Plays(contract.Simulate, contract.Pace) {
		err = fault.New("plugin-unlinkable", "a plugin that simulates or paces must be in the page's own program").
			Fix(`give the slot link = "IMPORT/PATH"`)
	}
	if err != nil {
		p.end(err)
		return nil, err
	}
	launched.Description.SharedMemory = false
	return &Plugin{launched, p}, nil
}

// Description implements [contract.Endpoint].
func (p *Plugin) Description() contract.Description { return p.Launched.Description }

// Start implements [contract.Endpoint].
func (p *Plugin) Start(ctx context.Context, start contract.Start, link contract.Link) (contract.Started, error) {
	p.peer.handle(linkHandlers(link))
	return call[contract.Started](ctx, p.peer, "Start", start)
}

// Stop implements [contract.Endpoint].
func (p *Plugin) Stop(ctx context.Context) (contract.Report, error) {
	report, err := call[struct {
		contract.Report
		Summary json.RawMessage
	}](ctx, p.peer, "Stop")
	report.Report.Summary = report.Summary
	return report.Report, err
}

// Serve implements [contract.Endpoint].
func (p *Plugin) Serve(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	return call[[]byte](ctx, p.peer, "Serve", method, []byte(params))
}

// Present implements [contract.Endpoint].
func (p *Plugin) Present(ctx context.Context, batch contract.Batch) error {
	return do(ctx, p.peer, "Present", batch)
}

// Observe implements [contract.Endpoint].
func (p *Plugin) Observe(ctx context.Context, batch contract.Spans) error {
	records := bytesOf(batch.Records)
	batch.Records = nil
	return do(ctx, p.peer, "Observe", batch, records)
}

// Pace is never called, since [Dial] refuses a pacer.
func (*Plugin) Pace(context.Context, contract.Progress) (contract.Plan, error) {
	return contract.Plan{}, errors.ErrUnsupported
}

// Game is never called, since [Dial] refuses a game.
func (*Plugin) Game() contract.Game { return nil }

// Ping asks nothing: a busy page could not hear the answer in time. Every call still has its deadline.
func (*Plugin) Ping(context.Context) error { return nil }

// Done is closed when the process has ended.
func (p *Plugin) Done() <-chan struct{} { return p.peer.life.Done() }

// Err says how it ended.
func (p *Plugin) Err() error { return context.Cause(p.peer.life) }

// Close has the process end, and reports whether it went by itself.
func (p *Plugin) Close() bool {
	defer p.Kill()
	exited, _ := call[bool](context.Background(), p.peer, "Close") // it is gone either way
	return exited
}

// Kill hangs up, at which the server ends the process.
func (p *Plugin) Kill() { p.peer.end(errHungUp) }
