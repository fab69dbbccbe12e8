package game

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/game/internal/identity"
)

// identify answers with what two runs must share to stay in step.
func identify(t *Tick, _ struct{}) (map[string]string, error) {
	g := t.game
	build, err := identity.Build()
	if err != nil {
		return nil, err
	}
	declared := fmt.Appendln(nil, g.world.Schema().ID(), t.Rate())
	for _, a := range g.input.actions.Declared {
		declared = fmt.Appendln(declared, a.Name, a.Kind)
	}
	return map[string]string{
		"build":  build,
		"schema": fmt.Sprintf("%016x", xxh3.Hash(declared)),
		"assets": fmt.Sprintf("%016x", folder.Digest(g.host.Assets)),
		"floats": fmt.Sprintf("%016x", identity.Floats(g.ownFloats)),
	}, nil
}
