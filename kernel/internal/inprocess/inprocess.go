// Package inprocess calls a plugin that is in the kernel's own process.
package inprocess

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/endpoint"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
)

var errHungUp = errors.New("the kernel hung up")

// Plugin is the [host.Plugin] of a plugin in this process. A panic in one of the kernel's calls is its death.
type Plugin struct {
	endpoint    *endpoint.Endpoint
	description contract.Description
	life        context.Context
	die         context.CancelCauseFunc

	calls endpoint.Calls
	stuck func(system string, reason error)
}

// New launches a plugin. Stuck is called for a game's system that is to be ended, which nothing can do to a goroutine.
func New(p contract.Plugin, options endpoint.Options, stuck func(system string, reason error)) *Plugin {
	linked := &Plugin{endpoint: endpoint.New(p, options), stuck: stuck}
	linked.description = linked.endpoint.Description()
	linked.description.Linked = true
	linked.life, linked.die = context.WithCancelCause(context.Background())
	context.AfterFunc(linked.life, linked.endpoint.Abandon)
	return linked
}

// call gives up on a plugin that dies or runs out of time, as a call to another process would.
func call[Answer any](ctx context.Context, p *Plugin, work func() (Answer, error)) (Answer, error) {
	var answer, none Answer
	var err error
	returned := make(chan struct{})
	go func() {
		defer func() {
			if r := recover(); r != nil {
				p.die(fmt.Errorf("panic: %v\n\n%s", r, debug.Stack()))
			}
		}()
		if p.life.Err() == nil {
			answer, err = work()
			close(returned)
		}
	}()
	select {
	case <-returned:
		return answer, err
	case <-ctx.Done():
		return none, fmt.Errorf("%w: %w", contract.ErrNoAnswer, ctx.Err())
	case <-p.life.Done():
		return none, fmt.Errorf("%w: %w", contract.ErrNoAnswer, p.Err())
	}
}

// Direct returns the plugin's endpoint, whose calls run on the caller's goroutine and do not recover.
func (p *Plugin) Direct() *endpoint.Endpoint { return p.endpoint }

// Description implements [host.Plugin].
func (p *Plugin) Description() contract.Description { return p.description }

// Start implements [host.Plugin].
func (p *Plugin) Start(ctx context.Context, start contract.Start, link contract.Link) (contract.Started, error) {
	return call(ctx, p, func() (contract.Started, error) { return p.endpoint.Start(ctx, start, link) })
}

// Stop implements [host.Plugin].
func (p *Plugin) Stop(ctx context.Context) (contract.Report, error) {
	return call(ctx, p, func() (contract.Report, error) { return p.endpoint.Stop(ctx) })
}

// Serve implements [host.Plugin].
func (p *Plugin) Serve(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	return call(ctx, p, func() (json.RawMessage, error) { return p.endpoint.Serve(ctx, method, params) })
}

// Present implements [host.Plugin].
func (p *Plugin) Present(ctx context.Context, batch contract.Batch) error {
	_, err := call(ctx, p, func() (struct{}, error) { return struct{}{}, p.endpoint.Present(ctx, batch) })
	return err
}

// Pace implements [host.Plugin].
func (p *Plugin) Pace(ctx context.Context, progress contract.Progress) (contract.Plan, error) {
	return call(ctx, p, func() (contract.Plan, error) { return p.endpoint.Pace(ctx, progress) })
}

// Observe implements [host.Plugin].
func (p *Plugin) Observe(ctx context.Context, batch contract.Spans) error {
	batch.Records = slices.Clone(batch.Records) // it may keep them
	_, err := call(ctx, p, func() (struct{}, error) { return struct{}{}, p.endpoint.Observe(ctx, batch) })
	return err
}

// Game implements [host.Plugin].
func (p *Plugin) Game() contract.Game { return game{p, p.endpoint.Simulation()} }

// Origin implements [host.Plugin].
func (p *Plugin) Origin() host.Origin {
	return host.Origin{Command: "linked", PID: max(os.Getpid(), 1)}
}

// Ping implements [host.Plugin].
func (p *Plugin) Ping(context.Context) error { return nil }

// Done implements [host.Plugin].
func (p *Plugin) Done() <-chan struct{} { return p.life.Done() }

// Err implements [host.Plugin].
func (p *Plugin) Err() error { return context.Cause(p.life) }

// Kill implements [host.Plugin].
func (p *Plugin) Kill() { p.die(errHungUp) }

// Close implements [host.Plugin].
func (p *Plugin) Close() bool {
	p.Kill()
	return true
}

// game is the [contract.Game] of a game in this process, whose ticks run on the loop's own goroutine.
type game struct {
	plugin     *Plugin
	simulation *endpoint.Simulation
}

func (g game) Step(grant contract.Grant) contract.Outcome {
	g.plugin.calls.Begin(false)
	defer g.plugin.calls.End()
	return g.simulation.Step(grant)
}

func (g game) Edit(name string, data []byte) contract.Outcome {
	g.plugin.calls.Begin(true)
	defer g.plugin.calls.End()
	return g.simulation.Edit(name, data)
}

func (g game) Gone() error {
	select {
	case <-g.plugin.Done():
		return g.plugin.Err()
	default:
		return nil
	}
}

func (g game) Activity() contract.Activity { return g.simulation.Activity(&g.plugin.calls) }

func (g game) Abort(reason error) { g.plugin.stuck(g.Activity().System, reason) }
