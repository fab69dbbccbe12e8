package search

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
)

// maxPassages is how many a search remembers.
const maxPassages = 100_000

// passage is a stride between two cells, and how many like it there have been.
type passage struct {
	from, to *archive.State
	count    int
}

// passages is all the ways that have been found from one cell to another.
type passages struct {
	all        []passage
	index      map[[2]uint64]int
	likenesses archive.Likenesses
}

func (p *passages) add(from, to *archive.State) {
	likeness := p.likenesses.Strict
	if len(p.all) > maxPassages/2 {
		likeness = p.likenesses.Loose
	}
	key := [2]uint64{likeness(from), likeness(to)}
	if to.Won {
		key[1] = 0
	}
	if i, known := p.index[key]; known {
		p.all[i].count++
	} else if len(p.all) < maxPassages || to.Won {
		p.index[key] = len(p.all)
		p.all = append(p.all, passage{from, to, 1})
	}
}

// graph is the passages between the cells of one likeness.
type graph struct {
	likeness archive.Likeness
	byKey    map[uint64]*vertex
	vertices []*vertex // in the order found
}

type vertex struct {
	state   *archive.State // the earliest that play has left from
	sources []*vertex
	exits   int
	// safe is set if there is a chain of passages from here to the goal. That is no proof that there is a way,
	// since each may begin elsewhere in a cell than the last one ended.
	safe bool
}

func newGraph(all []passage, likeness archive.Likeness) *graph {
	g := &graph{likeness: likeness, byKey: map[uint64]*vertex{}}
	var queue []*vertex
	for _, p := range all {
		from := g.vertex(p.from)
		from.exits += p.count
		if p.from.Ticks < from.state.Ticks {
			from.state = p.from
		}
		if p.to.Won {
			queue = append(queue, from)
		} else {
			to := g.vertex(p.to)
			to.sources = append(to.sources, from)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if v := queue[0]; !v.safe {
			v.safe = true
			queue = append(queue, v.sources...)
		}
	}
	return g
}

func (g *graph) vertex(state *archive.State) *vertex {
	key := g.likeness(state)
	if g.byKey[key] == nil {
		g.byKey[key] = &vertex{state: state}
		g.vertices = append(g.vertices, g.byKey[key])
	}
	return g.byKey[key]
}

func (g *graph) isSafe(key uint64) bool { return g.byKey[key] != nil && g.byKey[key].safe }

// suspects returns the vertices from which the goal has not been reached, those that were tried most often first.
func (g *graph) suspects() (suspects []*vertex) {
	const leastExits = 4
	for _, v := range g.vertices {
		if !v.safe && v.exits >= leastExits {
			suspects = append(suspects, v)
		}
	}
	slices.SortStableFunc(suspects, func(a, b *vertex) int { return cmp.Compare(b.exits, a.exits) })
	return suspects
}
