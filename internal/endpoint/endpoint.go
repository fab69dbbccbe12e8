// Package endpoint turns a plugin, as its author wrote it, into the calls that the kernel makes. Both
// hosts use it, so a plugin behaves the same in a process of its own as when it is linked.
package endpoint

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Options is what a host gives a plugin.
type Options struct {
	Log   hclog.Logger
	Files fs.FS // the assets; nil for the folder that the settings name
}

// Endpoint is the [contract.Endpoint] of a plugin in this process.
type Endpoint struct {
	plugin  contract.Plugin
	info    contract.Info
	options Options

	assets  fs.FS
	life    context.Context
	end     context.CancelFunc
	methods atomic.Pointer[map[string]contract.Method]

	simulation *Simulation
	simulating sync.Mutex // keeps a game's ticks, edits, served calls and Stop apart
}

// New returns the endpoint of a plugin that has not been started.
func New(plugin contract.Plugin, options Options) *Endpoint {
	e := &Endpoint{plugin: plugin, info: plugin.Info(), options: options}
	e.life, e.end = context.WithCancel(context.Background())
	e.methods.Store(new(map[string]contract.Method))
	return e
}

// Description implements [contract.Endpoint]. How the plugin reaches memory is for its host to add.
func (e *Endpoint) Description() contract.Description {
	return contract.Description{
		Name:       e.info.Name,
		Version:    e.info.Version,
		Roles:      e.roles(),
		Config:     configKeys(e.info.Config),
		Components: e.info.Components,
		Effects:    e.info.Effects,
		Methods:    e.listMethods(),
	}
}

func (e *Endpoint) roles() (roles []contract.Role) {
	plays := [...]bool{
		contract.Simulate: is[contract.Simulator](e.plugin),
		contract.Present:  is[contract.Presenter](e.plugin),
		contract.Input:    slices.Contains(e.info.Roles, contract.Input),
		contract.Control:  slices.Contains(e.info.Roles, contract.Control),
		contract.Pace:     is[contract.Pacer](e.plugin),
		contract.Observe:  is[contract.Observer](e.plugin),
		contract.Serve:    is[contract.Server](e.plugin),
	}
	for role, played := range plays {
		if played {
			roles = append(roles, contract.Role(role))
		}
	}
	return roles
}

func is[Role any](plugin contract.Plugin) bool {
	_, ok := plugin.(Role)
	return ok
}

// listMethods asks the plugin for its methods afresh, keeps their handlers, and returns the rest.
func (e *Endpoint) listMethods() (list []contract.Method) {
	server, ok := e.plugin.(contract.Server)
	if !ok {
		return nil
	}
	byName := map[string]contract.Method{}
	for _, method := range server.Methods() {
		byName[method.Name] = method
		method.Handle = nil
		list = append(list, method)
	}
	e.methods.Store(&byName)
	return list
}

// Start implements [contract.Endpoint].
func (e *Endpoint) Start(_ context.Context, start contract.Start, link contract.Link) (contract.Started, error) {
	if e.info.Config != nil && len(start.Config) > 0 {
		if err := json.Unmarshal(start.Config, e.info.Config); err != nil {
			return contract.Started{}, fault.New("manifest-config", "plugins.%s.config: %w", start.Slot, err)
		}
	}
	files := e.options.Files
	if files == nil {
		files = folder.Open(start.Settings.Assets)
	}
	e.assets = assets{files, link}
	around := contract.Surroundings{Log: e.options.Log, Assets: e.assets, Exact: new(atomic.Bool)}
	if err := e.plugin.Start(e.life, contract.NewKernel(start, link, around)); err != nil {
		return contract.Started{}, err
	}
	started := contract.Started{Exact: around.Exact.Load()}
	if game, ok := e.plugin.(contract.Simulator); ok {
		e.simulation = newSimulation(game, &e.simulating, start, e.info)
		attached, err := game.Attach(start.World.Bytes, &e.simulation.out)
		if err != nil {
			return contract.Started{}, err
		}
		e.simulation.systems = attached.Systems
		started.Attached, started.Layout = attached, world.Layout
	}
	started.Methods = e.listMethods()
	return started, nil
}

// Simulation returns what runs the ticks of a game that has started, or nil for any other plugin.
func (e *Endpoint) Simulation() *Simulation { return e.simulation }

// Assets returns the files that the plugin sees, once it has started.
func (e *Endpoint) Assets() fs.FS { return e.assets }

// Abandon ends the context that the plugin was started with, without asking it for a report.
func (e *Endpoint) Abandon() { e.end() }

// Stop implements [contract.Endpoint].
func (e *Endpoint) Stop(ctx context.Context) (contract.Report, error) {
	e.end()
	e.simulating.Lock()
	defer e.simulating.Unlock()
	report, err := e.plugin.Stop(ctx)
	summary, encodeErr := json.Marshal(report.Summary)
	report.Summary = json.RawMessage(summary)
	return report, errors.Join(err, encodeErr)
}

// Present implements [contract.Endpoint].
func (e *Endpoint) Present(ctx context.Context, batch contract.Batch) error {
	return e.plugin.(contract.Presenter).Present(ctx, batch)
}

// Pace implements [contract.Endpoint].
func (e *Endpoint) Pace(ctx context.Context, progress contract.Progress) (contract.Plan, error) {
	return e.plugin.(contract.Pacer).Pace(ctx, progress)
}

// Observe implements [contract.Endpoint].
func (e *Endpoint) Observe(ctx context.Context, batch contract.Spans) error {
	return e.plugin.(contract.Observer).Observe(ctx, batch)
}

// Serve implements [contract.Endpoint].
func (e *Endpoint) Serve(ctx context.Context, name string, params json.RawMessage) (json.RawMessage, error) {
	method, ok := (*e.methods.Load())[name]
	if !ok {
		return nil, fault.New(contract.CodeNotServed, "%s does not serve %s", e.info.Name, name)
	}
	if is[contract.Simulator](e.plugin) {
		e.simulating.Lock()
		defer e.simulating.Unlock()
	}
	return method.Handle(ctx, params)
}
