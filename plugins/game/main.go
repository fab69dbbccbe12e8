package game

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game/internal/host"
	"github.com/ogkernel/ogkernel/plugins/game/internal/identity"
)

// Main runs the game that setup declares, as a plugin of ogkernel. It does not return.
func Main[Setup ~func(*Game)](setup Setup) {
	// Main is generic so that it is compiled as part of the game's own package, with that package's
	// flags. These expressions then show whether those flags fuse or saturate differently from ours.
	f := &identity.Operands
	own := [...]uint64{uint64(int64((f.A*f.A + f.C) * (1 << 30))), uint64(int64(f.Huge)), uint64(int64(-f.Huge))}

	g := newGame(setup)
	g.ownFloats = own[:]
	plugins.Serve(newPlugin(g, func(out contract.Output) contract.Output { return out }))
}

func init() {
	host.Open = func(setup any, wrap func(contract.Output) contract.Output) host.Game {
		return newPlugin(newGame(setup.(func(*Game))), wrap)
	}
}

// plugin adapts a game to the contract.
type plugin struct {
	engine
	wrap func(contract.Output) contract.Output
}

func newPlugin(g *Game, wrap func(contract.Output) contract.Output) host.Game {
	p := plugin{engine{g}, wrap}
	if len(g.listeners) > 0 {
		return listeningPlugin{p}
	}
	return p
}

func (p plugin) Info() plugins.Info {
	info := plugins.Info{Name: strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), Version: plugins.Version}
	for _, l := range p.listeners {
		info.Effects = append(info.Effects, l.prefix)
	}
	return info
}

func (p plugin) Start(ctx context.Context, k *plugins.Kernel) error {
	if len(p.listeners) > 0 {
		k.Exact()
	}
	return p.engine.Start(host.Host{
		Settings: k.Settings, Assets: k.Assets(), Log: k.Log, Spans: k.Spans(),
		Publish: func(path string, data []byte) error { return k.Publish(ctx, path, data) },
		Post:    func(edit string, data []byte) error { return k.Post(ctx, edit, data) },
		Finished: func() bool {
			status, err := k.Status(context.WithoutCancel(ctx))
			return err == nil && status.Ended && status.Tick == status.Last
		},
	})
}

func (p plugin) Attach(memory []byte, out contract.Output) (contract.Attached, error) {
	return p.engine.Attach(memory, p.wrap(out))
}

func (p plugin) Stop(context.Context) (plugins.Report, error) { return p.engine.Stop(), nil }

// listeningPlugin is a game that follows its own effects.
type listeningPlugin struct{ plugin }

func (p listeningPlugin) Present(_ context.Context, batch plugins.Batch) error {
	var errs []error
	for _, effect := range batch.Effects {
		errs = append(errs, p.Deliver(effect))
	}
	p.writes.Flush(false)
	if err := errors.Join(errs...); err != nil {
		p.host.Log.Warn(err.Error())
	}
	return nil
}
