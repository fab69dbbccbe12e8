package archive

import (
	"container/list"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// Node is a point in the tree of all that has been played.
type Node struct {
	parent *Node
	moves  route.Route // from the parent
	Ticks  int         // from the start
	Hash   uint64      // of the world, when it was first reached
	Won    bool        // the goal has held, here or before
	Spoilt bool        // the world holds a NaN, which has been reported

	checkpoint *job.Checkpoint
	used       *list.Element // its place among the nodes that have one
}

// Route returns the moves from the start to the node.
func (n *Node) Route() route.Route { return n.routeFrom(nil) }

func (n *Node) routeFrom(ancestor *Node) route.Route {
	var parts []route.Route
	for ; n != ancestor; n = n.parent {
		parts = append(parts, n.moves)
	}
	slices.Reverse(parts)
	return slices.Concat(parts...)
}

// Leaves returns those of some states that none of the others was reached through.
func Leaves(states []*State) []*State {
	passed := map[*Node]bool{}
	for _, state := range states {
		for n := state.parent; n != nil && !passed[n]; n = n.parent {
			passed[n] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(states), func(s *State) bool { return passed[s.Node] })
}

// Checkpoints keeps those of the nodes that were used last. Any other node is reached by playing from one of them.
type Checkpoints struct {
	Budget int // bytes
	size   int
	used   list.List // of *Node, the latest first
}

// Keep gives a node its checkpoint.
func (c *Checkpoints) Keep(n *Node, checkpoint *job.Checkpoint) {
	if n.checkpoint != nil {
		return
	}
	n.checkpoint, n.used = checkpoint, c.used.PushFront(n)
	c.size += checkpoint.Size()
	for c.size > c.Budget {
		oldest := c.used.Remove(c.used.Back()).(*Node)
		c.size -= oldest.checkpoint.Size()
		oldest.checkpoint, oldest.used = nil, nil
	}
}

// JobAt returns a job that goes to a node.
func (c *Checkpoints) JobAt(n *Node) job.Job {
	from := n
	for from != nil && from.checkpoint == nil {
		from = from.parent
	}
	if from == nil {
		return job.Job{Lead: n.Route()}
	}
	c.used.MoveToFront(from.used)
	return job.Job{From: from.checkpoint, Lead: n.routeFrom(from)}
}
