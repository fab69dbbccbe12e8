package grid

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Route appends the corners of a smooth way, from the nearest point to from at which the walker can stand. If there is
// no way to the goal, it goes as near as it can, and reached is false.
func (f Floor) Route(route []geom.Vec2, from, to geom.Vec2) (_ []geom.Vec2, reached bool) {
	start, ok := f.stand(from.Sub(f.shift), 0)
	if !ok {
		return route, false
	}
	end, _ := f.stand(to.Sub(f.shift), 0)
	turns, _, ok := f.cheapest(CellOf(start), CellOf(end))
	if !ok {
		end, _ = f.stand(to.Sub(f.shift), f.island(CellOf(start)))
		turns, _, _ = f.cheapest(CellOf(start), CellOf(end))
	}
	return f.smooth(route, start, turns, end), f.reaches(end, to)
}

// reaches reports whether a walker that stands at an end is as near to a goal as its own size lets it be.
func (f Floor) reaches(end, goal geom.Vec2) bool {
	gap, size := goal.Sub(end.Add(f.shift)).Abs(), f.shift.X+f.margin+graze
	return f.At(CellOf(goal)).Cost != 0 && gap.X <= size && gap.Y <= size
}

// bend is a point that a smooth way may turn at, and the cheapest way to it.
type bend struct {
	at     geom.Vec2
	cost   float32
	parent int
}

// smooth leaves out the turns that a straight line can do without. As in Theta*, a point may be reached from the
// parent of one before it.
func (f Floor) smooth(route []geom.Vec2, start geom.Vec2, turns []image.Point, end geom.Vec2) []geom.Vec2 {
	bends := append(f.search.bends[:0], bend{at: start})
	for _, turn := range turns {
		bends = append(bends, bend{at: Center(turn)})
	}
	bends = append(bends, bend{at: end})
	f.search.bends = bends
	for i := 1; i < len(bends); i++ {
		b, before := &bends[i], max(i-2, 0)
		b.parent, b.cost = i-1, bends[i-1].cost+f.lineCost(bends[i-1].at, b.at)
		candidates := [...]int{bends[before].parent, bends[i-1].parent, before}
		for n, candidate := range candidates {
			from := bends[candidate]
			if candidate >= b.parent || slices.Contains(candidates[:n], candidate) {
				continue
			}
			cost := from.cost + f.lineCost(from.at, b.at)
			if cost <= b.cost+graze && f.sweep(from.at, b.at, f.margin-graze) {
				b.parent, b.cost = candidate, cost
			}
		}
	}
	first := len(route)
	for i := len(bends) - 1; i > 0; i = bends[i].parent {
		route = append(route, bends[i].at.Add(f.shift))
	}
	route = append(route, start.Add(f.shift))
	slices.Reverse(route[first:])
	return route
}

// lineCost is the cost of the ground along a line, on which anything solid counts as plain.
func (c *clearance) lineCost(from, to geom.Vec2) (cost float32) {
	if c.uneven == 0 {
		return from.Dist(to)
	}
	for place, share := range crossed(from, to) {
		if c.fits(place) {
			share *= c.cost(place)
		}
		cost += share
	}
	return cost * from.Dist(to)
}

// Shortcut reports whether the walker can go straight to a point, for no more than it costs by way of another.
func (f Floor) Shortcut(from, via, to geom.Vec2) bool {
	from, via, to = from.Sub(f.shift), via.Sub(f.shift), to.Sub(f.shift)
	return f.sweep(from, to, f.margin-graze) &&
		(f.uneven == 0 || f.lineCost(from, to) <= f.lineCost(from, via)+f.lineCost(via, to)+graze)
}

// crossing is when a line next passes from one cell to another, along one axis, as a share of its length.
type crossing struct{ next, period float32 }

func crossingOf(from, to float32) crossing {
	if from == to {
		return crossing{next: math.MaxFloat32}
	}
	gap := from - geom.Floor(from)
	if to > from {
		gap = 1 - gap
	}
	period := 1 / geom.Abs(to-from)
	return crossing{gap * period, period}
}

// crossed yields the cells that a line passes through, each with its share of the line.
func crossed(from, to geom.Vec2) iter.Seq2[image.Point, float32] {
	return func(yield func(image.Point, float32) bool) {
		cell, last := CellOf(from), CellOf(to)
		x, y := crossingOf(from.X, to.X), crossingOf(from.Y, to.Y)
		var gone float32
		for cell != last {
			axis, move := &y, image.Pt(0, sign(last.Y-cell.Y))
			if cell.Y == last.Y || cell.X != last.X && x.next < y.next {
				axis, move = &x, image.Pt(sign(last.X-cell.X), 0)
			}
			if !yield(cell, axis.next-gone) {
				return
			}
			cell, gone = cell.Add(move), axis.next
			axis.next += axis.period
		}
		yield(last, 1-gone)
	}
}

// Cost is that of the ground along a route.
func (f Floor) Cost(route []geom.Vec2) (cost float32) {
	for i := 1; i < len(route); i++ {
		cost += f.lineCost(route[i-1].Sub(f.shift), route[i].Sub(f.shift))
	}
	return cost
}
