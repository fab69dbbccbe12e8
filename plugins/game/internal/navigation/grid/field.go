package grid

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/frontier"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	maxFields = 16 // that a grid keeps
	unreached = math.MaxFloat32
)

// field is a flow field: the cost from each place to one goal. It is Dijkstra's search, which goes only as far from the
// goal as it has been asked about.
type field struct {
	*clearance // nil once the cells have changed
	goal       image.Point
	costs      []float32 // by place
	queue      frontier.Queue
}

// fieldCache is the fields that were used last, the latest first.
type fieldCache []*field

func (cache fieldCache) forget() {
	for _, f := range cache {
		f.clearance = nil
	}
}

// fieldTo returns the field of a goal.
func (c *clearance) fieldTo(goal image.Point) *field {
	i := 0
	for i < len(c.fields) && c.fields[i].clearance != nil && (c.fields[i].clearance != c || c.fields[i].goal != goal) {
		i++
	}
	i = min(i, maxFields-1)
	if i == len(c.fields) {
		c.fields = append(c.fields, &field{costs: make([]float32, len(c.cells))})
	}
	f := c.fields[i]
	copy(c.fields[1:], c.fields[:i])
	c.fields[0] = f
	if f.clearance != c || f.goal != goal {
		f.restart(c, goal)
	}
	return f
}

func (f *field) restart(c *clearance, goal image.Point) {
	f.clearance, f.goal = c, goal
	for i := range f.costs {
		f.costs[i] = unreached
	}
	f.costs[f.index(goal)] = 0
	f.queue.Clear()
	f.queue.Push(f.index(goal), 0)
}

// costFrom is the cost of the cheapest way from an open place. Afterwards that of every cheaper place is known too.
func (f *field) costFrom(place image.Point) float32 {
	wanted := &f.costs[f.index(place)]
	for f.queue.Len() > 0 && f.queue.Least() < float64(*wanted) {
		entry := f.queue.Pop()
		if entry.Cost > float64(f.costs[entry.Node]) {
			continue
		}
		at := f.point(entry.Node)
		for _, move := range moves {
			if !f.allows(at, move) {
				continue
			}
			next, cost := f.index(at.Add(move)), float32(entry.Cost+f.stepCost(at, move))
			if cost < f.costs[next] {
				f.costs[next] = cost
				f.queue.Push(next, float64(cost))
			}
		}
	}
	return *wanted
}

// downhill is the next place on the cheapest way from one whose cost is known. Of equals, it is the nearest to the
// goal.
func (f *field) downhill(at image.Point) image.Point {
	const tieBreak = 1e-3
	next, least, here := at, math.MaxFloat64, f.costs[f.index(at)]
	toGoal := Center(f.goal).Sub(Center(at)).Normalize()
	for _, move := range moves {
		if !f.allows(at, move) || f.costs[f.index(at.Add(move))] >= here {
			continue
		}
		aim := geom.V2(float32(move.X), float32(move.Y)).Normalize().Dot(toGoal)
		cost := float64(f.costs[f.index(at.Add(move))]) + f.stepCost(at, move) - tieBreak*float64(aim)
		if cost < least {
			next, least = at.Add(move), cost
		}
	}
	return next
}

// Flow is like [Floor.Route], but reads the flow field that all walkers with this goal share, and follows it for
// at most so many steps. It returns the cost of the rest, and false if there is no way.
func (f Floor) Flow(route []geom.Vec2, from, to geom.Vec2, steps int) (_ []geom.Vec2, rest float32, ok bool) {
	start, ok := f.stand(from.Sub(f.shift), 0)
	end, _ := f.stand(to.Sub(f.shift), 0)
	if !ok || !f.reaches(end, to) {
		return route, 0, false
	}
	field, at := f.fieldTo(CellOf(end)), CellOf(start)
	if field.costFrom(at) == unreached {
		return route, 0, false
	}
	turns := append(f.search.turns[:0], at)
	for ; steps > 0 && at != field.goal; steps-- {
		at = field.downhill(at)
		turns = appendTurn(turns, at)
	}
	f.search.turns = turns
	if at != field.goal {
		end = Center(at)
	}
	return f.smooth(route, start, turns, end), field.costFrom(at), true
}
