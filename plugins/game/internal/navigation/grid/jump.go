package grid

import (
	"image"
	"math"
)

// expandJumps is jump point search (Harabor and Grastien, 2011 and 2014). Of all the equally short ways it follows only
// those that take their diagonal steps first, so the only nodes are the places where a wall beside a straight run ends.
func (c *clearance) expandJumps(index int32) {
	at, n := c.point(index), c.search.nodes[index]
	if n.parent == index {
		for i := range 4 {
			c.jumpStraight(at, moves[i], index, n.cost)
			c.jumpDiagonally(at, moves[4+i], index, n.cost)
		}
		return
	}
	way := at.Sub(c.point(n.parent))
	ahead := image.Pt(sign(way.X), 0)
	if abs(way.Y) > abs(way.X) {
		ahead = image.Pt(0, sign(way.Y))
	}
	c.jumpStraight(at, ahead, index, n.cost)
	for _, side := range [...]image.Point{{ahead.Y, ahead.X}, {-ahead.Y, -ahead.X}} {
		if c.open(at.Add(side)) && !c.open(at.Add(side).Sub(ahead)) {
			c.jumpStraight(at, side, index, n.cost)
			c.jumpDiagonally(at, ahead.Add(side), index, n.cost)
		}
	}
}

// jumpStraight offers the goal or the next jump point along a row or a column, if one comes before a wall.
func (c *clearance) jumpStraight(from, move image.Point, parent int32, cost float64) {
	stop, goal := from, c.search.goal
	if move.Y == 0 {
		stop.X = c.rows.scan(from.X, from.Y, move.X)
		if goal.Y == from.Y && (goal.X-from.X)*(stop.X-goal.X) > 0 {
			stop = goal
		}
	} else {
		stop.Y = c.columns.scan(from.Y, from.X, move.Y)
		if goal.X == from.X && (goal.Y-from.Y)*(stop.Y-goal.Y) > 0 {
			stop = goal
		}
	}
	if c.open(stop) {
		c.offer(stop, parent, cost+float64(abs(stop.X-from.X+stop.Y-from.Y)))
	}
}

// jumpDiagonally jumps straight on from each place of a diagonal.
func (c *clearance) jumpDiagonally(at, move image.Point, parent int32, cost float64) {
	for c.allows(at, move) {
		at = at.Add(move)
		cost += math.Sqrt2
		if at == c.search.goal {
			c.offer(at, parent, cost)
			return
		}
		c.jumpStraight(at, image.Pt(move.X, 0), parent, cost)
		c.jumpStraight(at, image.Pt(0, move.Y), parent, cost)
	}
}
