package mesh

import (
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/frontier"
)

// search is A* over portals. A node is costed by the taut string that leads to it, and not by the middles of the
// portals on its way, so that large and thin polygons do not mislead it.
type search struct {
	nodes    []node
	queue    frontier.Queue
	visit    uint32
	goal     Vec
	target   *polygon
	start    portal
	corridor []*portal
}

type node struct {
	cone
	through *portal
	parent  int32
}

// cone is what can be seen of a portal from the last corner of the string.
type cone struct {
	apex, left, right Vec
	walked            float64 // to the apex
}

func coneAt(p Vec, walked float64) cone { return cone{p, p, p, walked} }

// advance moves the cone on from one portal of a polygon to another.
func (c *cone) advance(from, to *portal) {
	for range 2 { // round the corner that bounds the cone, and then that of the portal
		left, right := c.left.sub(c.apex), c.right.sub(c.apex)
		var corner Vec
		switch {
		case left.cross(to.right.sub(c.apex)) > 0:
			corner = c.left
		case right.cross(to.left.sub(c.apex)) < 0:
			corner = c.right
		default:
			if left.cross(to.left.sub(c.apex)) <= 0 {
				c.left = to.left
			}
			if right.cross(to.right.sub(c.apex)) >= 0 {
				c.right = to.right
			}
			return
		}
		*c = cone{corner, from.left, from.right, c.walked + c.apex.dist(corner)}
	}
	c.left, c.right = to.left, to.right
}

// estimate is the least that a way can be long, if it goes through the cone's portal to a goal.
func (c *cone) estimate(through *portal, goal Vec) float64 {
	edge := through.left.sub(through.right)
	if behind := edge.cross(goal.sub(through.right)); behind > 0 { // the way must come back, as from a mirror
		goal = goal.plus(edge.left(), -2*behind/edge.dot(edge))
	}
	left, right, way := c.left.sub(c.apex), c.right.sub(c.apex), goal.sub(c.apex)
	switch {
	case left.cross(way) > 0:
		return c.walked + through.wayFrom(c.left, goal) + left.len()
	case right.cross(way) < 0:
		return c.walked + through.wayFrom(c.right, goal) + right.len()
	}
	return c.walked + way.len()
}

// wayFrom is the length of the shortest way from a point before the portal to a goal beyond it.
func (p *portal) wayFrom(start, goal Vec) float64 {
	way := goal.sub(start)
	switch {
	case start == p.left || start == p.right:
	case p.left.sub(start).cross(way) > 0:
		return start.dist(p.left) + p.left.dist(goal)
	case p.right.sub(start).cross(way) < 0:
		return start.dist(p.right) + p.right.dist(goal)
	}
	return way.len()
}

// find returns the node at which a way enters the target, or -1.
func (s *search) find(from *polygon, start Vec, target *polygon, goal Vec) int32 {
	s.visit += 2
	s.goal, s.target, s.start = goal, target, portal{left: start, right: start, to: from, visit: s.visit}
	s.nodes = append(s.nodes[:0], node{coneAt(start, 0), &s.start, -1})
	s.queue.Clear()
	s.queue.Push(0, 0)
	for s.queue.Len() > 0 {
		index := s.queue.Pop().Node
		through := s.nodes[index].through
		if through.to == target {
			return index
		}
		if through.visit == s.visit {
			through.visit++
			s.expand(index)
		}
	}
	return -1
}

func (s *search) expand(index int32) {
	n := &s.nodes[index] // which stays true, even if the nodes move
	var behind *polygon
	if n.parent >= 0 && n.through.jump == nil {
		behind = s.nodes[n.parent].through.to
	}
	exits := n.through.to.portals
	for i := range exits {
		exit := &exits[i]
		if exit.visit == s.visit+1 || exit.to == behind && exit.jump == nil {
			continue
		}
		if deadEnd := len(exit.to.portals) == 1 && exit.jump == nil; deadEnd && exit.to != s.target {
			exit.visit = s.visit + 1
			s.nodes = append(s.nodes, node{through: exit, parent: index}) // for [search.nearest]
			continue
		}
		next := n.cone
		next.advance(n.through, exit)
		if exit.jump != nil {
			next = coneAt(exit.jump.end, next.walked+next.apex.dist(exit.left)+exit.jump.cost)
		}
		estimate := next.estimate(exit, s.goal)
		if exit.visit == s.visit && exit.estimate <= estimate {
			continue
		}
		exit.visit, exit.estimate = s.visit, estimate
		s.nodes = append(s.nodes, node{next, exit, index})
		s.queue.Push(int32(len(s.nodes)-1), estimate)
	}
}

// nearest is the node whose polygon comes nearest to a point, after a search that has failed.
func (s *search) nearest(p Point) (index int32, at Point) {
	best := candidate{distSq: math.MaxFloat64}
	for i := range s.nodes {
		if best.try(s.nodes[i].through.to, p) {
			index = int32(i)
		}
	}
	return index, best.at
}

// retrace lists the portals from the start to a node.
func (s *search) retrace(index int32) []*portal {
	s.corridor = s.corridor[:0]
	for ; index >= 0; index = s.nodes[index].parent {
		s.corridor = append(s.corridor, s.nodes[index].through)
	}
	slices.Reverse(s.corridor)
	return s.corridor
}
