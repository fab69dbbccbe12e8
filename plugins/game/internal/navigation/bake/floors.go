package bake

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Floors is the places of a tile and its margin that have ground below and headroom above.
type Floors struct {
	walker Walker
	tile   image.Point
	side   int
	starts []int32 // by column: where its floors begin
	floors []floor
}

type floor struct {
	height, ceiling float32
	next            [4]int32 // the floor that a step leads to, by side, or none
	inland          uint8    // half cells to the nearest edge of the ground
}

const none = -1

// The sides of a cell, which the steps lead to.
const (
	west = iota
	north
	east
	south
)

var steps = [4]image.Point{west: {-1, 0}, north: {0, -1}, east: {1, 0}, south: {0, 1}}

// Floors ends a tile.
func (r *Raster) Floors() *Floors {
	f := &Floors{walker: r.walker, tile: r.tile, side: r.side, starts: make([]int32, 1, r.side*r.side+1)}
	f.floors = make([]floor, 0, r.side*r.side)
	sorted, ends := r.sortByColumn()
	start := int32(0)
	for _, end := range ends {
		f.addColumn(sorted[start:end])
		start = end
	}
	f.connect()
	f.measureInland()
	return f
}

// sortByColumn is a counting sort. It also returns where each column ends.
func (r *Raster) sortByColumn() (sorted []fragment, ends []int32) {
	count := len(r.fragments)
	r.fragments = slices.Grow(r.fragments, count)
	sorted, ends = r.fragments[count:2*count], make([]int32, r.side*r.side+1)
	for _, f := range r.fragments {
		ends[f.column+1]++
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	for _, f := range r.fragments {
		sorted[ends[f.column]] = f
		ends[f.column]++
	}
	return sorted, ends[:len(ends)-1]
}

// addColumn joins fragments that leave no headroom between them. Their top is a floor if it is walkable, or only a step
// above something that is.
func (f *Floors) addColumn(fragments []fragment) {
	slices.SortFunc(fragments, func(a, b fragment) int { return cmp.Compare(a.low, b.low) })
	for len(fragments) > 0 {
		top, walkable := fragments[0].high, float32(-math.MaxFloat32)
		for {
			top = max(top, fragments[0].high)
			if fragments[0].walkable {
				walkable = max(walkable, fragments[0].high)
			}
			fragments = fragments[1:]
			if len(fragments) == 0 || fragments[0].low >= top+f.walker.Height {
				break
			}
		}
		ceiling := float32(math.MaxFloat32)
		if len(fragments) > 0 {
			ceiling = fragments[0].low
		}
		if top-walkable <= f.walker.Step+0.01 {
			f.floors = append(f.floors, floor{height: top, ceiling: ceiling})
		}
	}
	f.starts = append(f.starts, int32(len(f.floors)))
}

// column is the range of the floors of a cell, counted from the corner of the margin.
func (f *Floors) column(cell image.Point) (first, end int32) {
	if uint(cell.X) >= uint(f.side) || uint(cell.Y) >= uint(f.side) {
		return 0, 0
	}
	i := cell.X + cell.Y*f.side
	return f.starts[i], f.starts[i+1]
}

// connect finds the steps between floors.
func (f *Floors) connect() {
	climb := f.walker.Climb()
	for column := range f.side * f.side {
		cell := image.Pt(column%f.side, column/f.side)
		for i := f.starts[column]; i < f.starts[column+1]; i++ {
			here := &f.floors[i]
			for side, step := range steps {
				here.next[side] = none
				for j, end := f.column(cell.Add(step)); j < end; j++ {
					there := &f.floors[j]
					room := min(here.ceiling, there.ceiling) - max(here.height, there.height)
					if room >= f.walker.Height && geom.Abs(here.height-there.height) <= climb {
						here.next[side] = j
					}
				}
			}
		}
	}
}

// measureInland is a chamfer distance transform, in which a straight step counts 2 and a diagonal one 3.
func (f *Floors) measureInland() {
	for i := range f.floors {
		if here := &f.floors[i]; !slices.Contains(here.next[:], none) {
			here.inland = math.MaxUint8 - 3
		}
	}
	spread := func(here *floor, side int) {
		if here.inland == 0 {
			return
		}
		next := &f.floors[here.next[side]]
		here.inland = min(here.inland, next.inland+2)
		if diagonal := next.next[(side+1)%4]; diagonal != none {
			here.inland = min(here.inland, f.floors[diagonal].inland+3)
		}
	}
	for i := range f.floors {
		spread(&f.floors[i], west)
		spread(&f.floors[i], north)
	}
	for i := len(f.floors) - 1; i >= 0; i-- {
		spread(&f.floors[i], east)
		spread(&f.floors[i], south)
	}
}

// cornerHeight is the height of the ground where a floor meets those on two of its sides.
func (f *Floors) cornerHeight(i int32, sideX, sideZ int) float32 {
	here := &f.floors[i]
	beside, ahead := &f.floors[here.next[sideX]], &f.floors[here.next[sideZ]]
	across := beside
	if j := beside.next[sideZ]; j != none {
		across = &f.floors[j]
	}
	return ((here.height + across.height) + (beside.height + ahead.height)) / 4
}
