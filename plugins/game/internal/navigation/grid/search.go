package grid

import (
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/frontier"
)

// search is the scratch memory of A*.
type search struct {
	nodes  []node // by place
	visit  uint32 // marks the nodes of this search; one more marks those that it has closed
	queue  frontier.Queue
	goal   image.Point
	weight float64 // of the heuristic
	turns  []image.Point
	stack  []image.Point
	bends  []bend
}

type node struct {
	cost   float64
	parent int32
	visit  uint32
}

// cheapest finds the cheapest way between two open places, as its ends and the places at which it turns. The slice
// lasts until the next search.
func (c *clearance) cheapest(from, to image.Point) (turns []image.Point, cost float64, ok bool) {
	if len(c.islands) > 0 && c.island(from) != c.island(to) {
		return nil, 0, false
	}
	// Jumping is far quicker, but blind to costs. Its way is the best if no ground is cheaper than what it crosses.
	if c.leastCost() == 1 {
		turns, cost, ok = c.find(from, to, (*clearance).expandJumps)
		if !ok || c.plain(turns) {
			return turns, cost, ok
		}
	}
	return c.find(from, to, (*clearance).expandSteps)
}

// plain reports whether a way keeps to ground that costs 1.
func (c *clearance) plain(turns []image.Point) bool {
	if c.uneven == 0 {
		return true
	}
	c.search.stack = appendSteps(c.search.stack[:0], turns)
	return !slices.ContainsFunc(c.search.stack, func(place image.Point) bool { return c.cost(place) != 1 })
}

// find is A*, with a function that offers the successors of a node.
func (c *clearance) find(from, to image.Point, expand func(*clearance, int32)) ([]image.Point, float64, bool) {
	s := &c.search
	s.visit += 2
	if s.nodes == nil || s.visit == 0 {
		s.nodes, s.visit = make([]node, len(c.cells)), 2
	}
	s.goal, s.weight = to, float64(c.leastCost())
	s.queue.Clear()
	c.offer(from, c.index(from), 0)
	for goal := c.index(to); s.queue.Len() > 0; {
		at := s.queue.Pop().Node
		if at == goal {
			return c.retrace(goal), s.nodes[goal].cost, true
		}
		if s.nodes[at].visit == s.visit {
			s.nodes[at].visit++
			expand(c, at)
		}
	}
	return nil, 0, false
}

// offer notes a way to a place, unless one as good is known.
func (c *clearance) offer(place image.Point, parent int32, cost float64) {
	s, index := &c.search, c.index(place)
	n := &s.nodes[index]
	if n.visit < s.visit || n.visit == s.visit && cost < n.cost {
		*n = node{cost, parent, s.visit}
		s.queue.Push(index, cost+s.weight*octile(place, s.goal))
	}
}

// expandSteps offers a node's neighbours.
func (c *clearance) expandSteps(index int32) {
	at, cost := c.point(index), c.search.nodes[index].cost
	for _, move := range moves {
		if c.allows(at, move) {
			c.offer(at.Add(move), index, cost+c.stepCost(at, move))
		}
	}
}

// retrace follows parents back from the goal. From a parent, the way runs diagonally and then straight.
func (c *clearance) retrace(index int32) []image.Point {
	s := &c.search
	s.turns = append(s.turns[:0], c.point(index))
	for ; s.nodes[index].parent != index; index = s.nodes[index].parent {
		parent := c.point(s.nodes[index].parent)
		way := c.point(index).Sub(parent)
		diagonal := direction(way).Mul(min(abs(way.X), abs(way.Y)))
		s.turns = appendTurn(appendTurn(s.turns, parent.Add(diagonal)), parent)
	}
	slices.Reverse(s.turns)
	return s.turns
}

func direction(way image.Point) image.Point { return image.Pt(sign(way.X), sign(way.Y)) }

// appendTurn extends a way to a place, and keeps only its ends and turns.
func appendTurn(turns []image.Point, place image.Point) []image.Point {
	last := len(turns) - 1
	switch {
	case place == turns[last]:
		return turns
	case last > 0 && direction(turns[last].Sub(turns[last-1])) == direction(place.Sub(turns[last])):
		turns[last] = place
		return turns
	}
	return append(turns, place)
}

// appendSteps adds every place of a way.
func appendSteps(steps, turns []image.Point) []image.Point {
	at := turns[0]
	for _, turn := range turns[1:] {
		for move := direction(turn.Sub(at)); at != turn; at = at.Add(move) {
			steps = append(steps, at)
		}
	}
	return append(steps, at)
}

// Steps appends every place of the cheapest way for a walker that is span cells wide, and returns its cost.
func (g *Grid) Steps(steps []image.Point, from, to image.Point, span int) ([]image.Point, float64, bool) {
	c := g.clearance(min(max(span, 1), MaxSpan))
	if !c.fits(from) || !c.fits(to) {
		return steps, 0, false
	}
	turns, cost, ok := c.cheapest(from, to)
	if !ok {
		return steps, 0, false
	}
	return appendSteps(steps, turns), cost, true
}
