package anim

import (
	"maps"

	"github.com/ogkernel/ogkernel/internal/asset/animgraph"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// sweepEvery is how many runs of the module's two systems a binding stays unused before it may go: ten seconds.
const sweepEvery = 1200

type bindingKey struct {
	graph File
	model asset.ID
}

// bindingCache keeps the bindings in use. One holds its model in memory, so the others are dropped.
type bindingCache struct {
	all  map[bindingKey]*binding
	runs uint64
}

// get returns a graph as it plays on a model, or nil if either cannot be loaded.
func (c *bindingCache) get(t *game.Tick, key bindingKey) *binding {
	graph := game.Load(t, animgraph.Graphs, key.graph)
	model := game.Load(t, gltf.Models, key.model)
	if graph == nil || model == nil {
		return nil
	}
	b := c.all[key]
	if b == nil || b.Graph != graph || b.model != model {
		b = newBinding(graph, model)
		c.all[key] = b
		t.Warn(b.err)
	}
	b.used = c.runs
	return b
}

// sweep ends a run of a system.
func (c *bindingCache) sweep() {
	c.runs++
	if c.runs%sweepEvery == 0 {
		maps.DeleteFunc(c.all, func(_ bindingKey, b *binding) bool { return c.runs-b.used > sweepEvery })
	}
}
