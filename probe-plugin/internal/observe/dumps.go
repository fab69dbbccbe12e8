package observe

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Dump returns the "world", an "entity", the "ui" or the first "desync", for encoding as JSON.
func (g *Game) Dump(ctx context.Context, what, id string) (any, error) {
	switch what {
	case "", "world":
		return inspect.CallWorld.Call(ctx, g.Kernel, struct{}{})
	case "entity":
		if id == "" {
			return nil, fault.New(plugins.CodeInvalidParams, "the entity's id is missing")
		}
		return inspect.CallEntity.Call(ctx, g.Kernel, inspect.Target{ID: id})
	case "ui":
		return g.dumpUI(ctx)
	case "desync":
		return g.dumpDesync(ctx)
	}
	return nil, fault.New(plugins.CodeInvalidParams, "there is no dump of %q", what).
		Fix("ask for world, entity, ui or desync")
}

func (g *Game) dumpUI(ctx context.Context) (inspect.UIDump, error) {
	status, err := g.Kernel.Status(ctx)
	if err != nil {
		return inspect.UIDump{}, err
	}
	elements, err := g.UI(ctx)
	return inspect.UIDump{Kind: "ui", Tick: status.Tick, Elements: elements}, err
}

// dumpDesync returns net's report or, without net, one that says there was none.
func (g *Game) dumpDesync(ctx context.Context) (desyncDump, error) {
	report, err := Optional(online.CallDesync.Call(ctx, g.Kernel, struct{}{}))
	return desyncDump{"desync", report}, err
}

type desyncDump struct {
	Kind string `json:"kind"`
	online.Desync
}
