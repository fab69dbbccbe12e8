package navgrid_test

import (
	"container/heap"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/navgrid"
)

// plan is a grid's costs, row by row, with 0 for solid.
type plan struct {
	width, height int
	costs         []uint8
}

// drawn reads a plan in which a dot is plain, a digit is its cost, and anything else is solid.
func drawn(rows ...string) plan {
	p := plan{width: len(rows[0]), height: len(rows)}
	for _, c := range []byte(strings.Join(rows, "")) {
		switch {
		case c == '.':
			p.costs = append(p.costs, 1)
		case c >= '1' && c <= '9':
			p.costs = append(p.costs, c-'0')
		default:
			p.costs = append(p.costs, 0)
		}
	}
	return p
}

func (p plan) spawn(t *game.Tick) game.Entity {
	grid := navgrid.Grid{Columns: int32(p.width), Rows: int32(p.height), Costs: game.NewList(t, p.costs...)}
	return t.Spawn(t.Named("grid"), game.At(0, 0), grid)
}

// open gives a function the plan's map, in a game of its own.
func (p plan) open(tb testing.TB, visit func(navgrid.Map)) {
	var grids *navgrid.Module
	run := gametest.New(tb, func(g *game.Game) { grids = navgrid.Use(g) }, gametest.Options{})
	run.Do(func(t *game.Tick) { visit(grids.Open(t, p.spawn(t))) })
}

func (p plan) at(x, y int) float64 {
	if x < 0 || y < 0 || x >= p.width || y >= p.height {
		return 0
	}
	return float64(p.costs[x+y*p.width])
}

// widened is the plan for a square of span by span cells.
func (p plan) widened(span int) plan {
	wide := plan{p.width, p.height, make([]uint8, len(p.costs))}
	for i := range wide.costs {
		x, y := i%p.width, i/p.width
		wide.costs[i] = uint8(p.at(x+span/2, y+span/2))
		for j := range span * span {
			if p.at(x+j%span, y+j/span) == 0 {
				wide.costs[i] = 0
			}
		}
	}
	return wide
}

// stepCost is that of a step by the manual's rule, or 0 if it is not allowed.
func (p plan) stepCost(from, to image.Point) float64 {
	if p.at(to.X, to.Y) == 0 || p.at(from.X, to.Y) == 0 || p.at(to.X, from.Y) == 0 {
		return 0
	}
	cost := (p.at(from.X, from.Y) + p.at(to.X, to.Y)) / 2
	if from.X != to.X && from.Y != to.Y {
		cost *= math.Sqrt2
	}
	return cost
}

type entry struct {
	cell     image.Point
	estimate float64
}

type openList []entry

func (l openList) Len() int           { return len(l) }
func (l openList) Less(i, j int) bool { return l[i].estimate < l[j].estimate }
func (l openList) Swap(i, j int)      { l[i], l[j] = l[j], l[i] }
func (l *openList) Push(e any)        { *l = append(*l, e.(entry)) }

func (l *openList) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}

// textbook is A* with a binary heap, the octile distance, and arrays for its costs and its closed set.
// It returns -1 if there is no way.
func (p plan) textbook(from, to image.Point) float64 {
	index := func(cell image.Point) int { return cell.X + cell.Y*p.width }
	costs, closed := make([]float64, len(p.costs)), make([]bool, len(p.costs))
	for open := (&openList{{from, 0}}); open.Len() > 0 && p.at(from.X, from.Y) != 0; {
		at := heap.Pop(open).(entry).cell
		if at == to {
			return costs[index(to)]
		}
		if closed[index(at)] {
			continue
		}
		closed[index(at)] = true
		for i := range 9 {
			next := at.Add(image.Pt(i%3-1, i/3-1))
			step := p.stepCost(at, next)
			if step == 0 || closed[index(next)] {
				continue
			}
			if cost := costs[index(at)] + step; costs[index(next)] == 0 || cost < costs[index(next)] {
				costs[index(next)] = cost
				dx, dy := math.Abs(float64(to.X-next.X)), math.Abs(float64(to.Y-next.Y))
				heap.Push(open, entry{next, cost + max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)})
			}
		}
	}
	return -1
}
