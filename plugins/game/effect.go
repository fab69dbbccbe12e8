package game

import (
	"errors"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
)

// Wants reports whether any plugin receives a kind of effect, so that the work of encoding one can be skipped.
func (t *Tick) Wants(kind string) bool { return !t.game.run.dryRun && t.game.out.Wants(kind) }

// Emit sends an effect, such as a sound or a rumble, to the plugins that follow its kind. The data is
// copied. A rollback neither doubles nor loses an effect, and cancels one that no longer happens.
func (t *Tick) Emit(kind string, data []byte) {
	t.game.world.MustBeAlone("emit an effect")
	if g := t.game; !g.run.dryRun {
		g.out.Emit(g.run.began, kind, data, t.side == Shared)
	}
}

type listener struct {
	prefix string
	handle func(plugins.Effect) error
}

// OnConfirmed calls handle with each of the game's effects whose kind has a prefix, once no rollback can
// undo it, and never for a replay or a seek. It is the place for what outlasts the run, such as writing a
// file. It runs on another goroutine and must not touch the world. Its error is logged as a warning.
func (g *Game) OnConfirmed(prefix string, handle func(effect plugins.Effect) error) {
	g.declaring("a handler of " + prefix)
	g.listeners = append(g.listeners, listener{prefix, handle})
}

func (e engine) Deliver(effect plugins.Effect) (err error) {
	for _, l := range e.listeners {
		if effect.State == plugins.Confirmed && !effect.Replayed && strings.HasPrefix(effect.Kind, l.prefix) {
			err = errors.Join(err, l.handle(effect))
		}
	}
	return err
}
