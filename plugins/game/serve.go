package game

import (
	"context"
	"slices"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
)

// Serve answers a named call from other plugins, between ticks, with its params and result in JSON. The
// probe exposes it as a member unless the name starts with "og.". Any change that it makes to the world is
// undone: that takes an [Edit].
func Serve[Params, Result any](g *Game, name, doc string, answer func(t *Tick, params Params) (Result, error)) {
	g.declaring("call " + name)
	if slices.ContainsFunc(g.methods, func(m plugins.Method) bool { return m.Name == name }) {
		g.duplicate("call", name)
	}
	handle := func(_ context.Context, params Params) (result Result, err error) {
		defer blame.Recover(&err)
		if g.memory == nil || g.world.Epoch() == 0 {
			return result, fault.New(plugins.CodeNotServed, "the game has no world yet").
				Fix("call %s once the run has started", name)
		}
		if err := (engine{g}).catchUp(); err != nil {
			return result, err
		}
		err = g.run.call(name, func() (err error) {
			result, err = answer(&g.tick, params)
			return err
		})
		return result, err
	}
	g.methods = append(g.methods, plugins.NewMethod(name, doc, handle))
}

func (e engine) Methods() []plugins.Method { return e.methods }
