package game

import (
	"context"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Serve answers a named call from other plugins, between ticks, with its params and result in JSON. The
// probe exposes it as a member unless the name starts with "og.". It must not change the world: that
// takes an [Edit].
func Serve[Params, Result any](g *Game, name, doc string, answer func(t *Tick, params Params) (Result, error)) {
	g.declaring("call " + name)
	if slices.ContainsFunc(g.methods, func(m plugins.Method) bool { return m.Name == name }) {
		g.duplicate("call", name)
	}
	g.methods = append(g.methods, plugins.NewMethod(name, doc, func(_ context.Context, params Params) (result Result, err error) {
		defer blame(&err)
		if g.memory == nil || g.world.Epoch() == 0 {
			return result, fault.New(plugins.CodeNotServed, "the game has no world yet").Fix("call %s once the run has started", name)
		}
		if err := g.catchUp(); err != nil {
			return result, err
		}
		g.run.rehearsal = true // there is no output outside a tick or an edit
		defer func() { g.run.rehearsal = false }()
		err = g.between(Local, new(world.Scope), func(t *Tick) (err error) {
			result, err = answer(t, params)
			return err
		})
		return result, err
	}))
}

func (e engine) Methods() []plugins.Method { return e.methods }
