package game

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game/internal/host"
)

// Main runs the game that setup declares, as a plugin of ogkernel. It does not return.
func Main[Setup ~func(*Game)](setup Setup) {
	// Main is generic so that it is compiled as part of the game's own package, with that package's
	// flags. These expressions then show whether those flags fuse or saturate differently from ours.
	f := &floatProbe
	own := [...]uint64{uint64(int64((f.a*f.a + f.c) * (1 << 30))), uint64(int32(f.huge)), uint64(int64(-f.huge))}

	g := newGame(setup)
	g.ownFloats = own[:]
	if p := (plugin{engine{g}}); len(g.listeners) > 0 {
		plugins.Serve(listeningPlugin{p})
	} else {
		plugins.Serve(p)
	}
}

func init() {
	host.Open = func(setup any) host.Game { return engine{newGame(setup.(func(*Game)))} }
}

// plugin adapts a game to the contract.
type plugin struct{ engine }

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
	})
}

func (p plugin) Attach(memory []byte, out *plugins.Output) (plugins.Attached, error) {
	return p.engine.Attach(memory, out)
}

func (p plugin) Stop(context.Context) (plugins.Report, error) { return p.engine.Stop(), nil }

// listeningPlugin is a game that follows its own effects.
type listeningPlugin struct{ plugin }

func (p listeningPlugin) Present(_ context.Context, batch plugins.Batch) error {
	var errs []error
	for _, effect := range batch.Effects {
		errs = append(errs, p.Deliver(effect))
	}
	if err := errors.Join(errs...); err != nil {
		p.host.Log.Warn(err.Error())
	}
	return nil
}
