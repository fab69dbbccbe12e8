package solid

import (
	"cmp"
	"slices"
)

// tree is a balanced hierarchy of boxes over numbered items, stored depth first.
type tree struct {
	nodes []node
	items []item // scratch for build
}

type node struct {
	bounds
	second int32 // the second child; the first is the next node. 0 in a leaf
	item   int32
}

type item struct {
	centre [3]float64
	index  int32
}

// build makes the tree anew over count items.
func (t *tree) build(count int, boundsOf func(int) bounds) {
	t.nodes, t.items = t.nodes[:0], t.items[:0]
	for i := range count {
		c := boundsOf(i).centre()
		t.items = append(t.items, item{[3]float64{c.X, c.Y, c.Z}, int32(i)})
	}
	if count > 0 {
		t.split(t.items)
	}
	t.refit(boundsOf)
}

// split halves the items across the axis along which they are most spread.
func (t *tree) split(items []item) {
	at := len(t.nodes)
	t.nodes = append(t.nodes, node{item: items[0].index})
	if len(items) == 1 {
		return
	}
	axis, widest := 0, 0.0
	for a := range 3 {
		low, high := items[0].centre[a], items[0].centre[a]
		for i := range items {
			low, high = min(low, items[i].centre[a]), max(high, items[i].centre[a])
		}
		if high-low > widest {
			axis, widest = a, high-low
		}
	}
	slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.centre[axis], b.centre[axis]) })
	t.split(items[:len(items)/2])
	t.nodes[at].second = int32(len(t.nodes))
	t.split(items[len(items)/2:])
}

// refit updates the boxes, and returns their total size: how dear a query is.
func (t *tree) refit(boundsOf func(int) bounds) (cost float64) {
	for i := len(t.nodes) - 1; i >= 0; i-- {
		n := &t.nodes[i]
		if n.second == 0 {
			n.bounds = boundsOf(int(n.item))
			continue
		}
		n.bounds = t.nodes[i+1].union(t.nodes[n.second].bounds)
		cost += n.half().dot(Vec{1, 1, 1})
	}
	return cost
}

// visit calls found with each item that s touches, roughly nearest first. found
// returns the sweep's new limit.
func (t *tree) visit(s sweep, found func(item int) float64) {
	type entry struct {
		node  int32
		enter float64
	}
	var room [40]entry
	stack := room[:0]
	push := func(n int32) {
		if enter, ok := s.enters(&t.nodes[n].bounds); ok {
			stack = append(stack, entry{n, enter})
		}
	}
	if len(t.nodes) > 0 {
		push(0)
	}
	for len(stack) > 0 {
		top := len(stack) - 1
		e := stack[top]
		stack = stack[:top]
		switch n := &t.nodes[e.node]; {
		case e.enter > s.limit:
		case n.second == 0:
			s.limit = found(int(n.item))
		default:
			push(n.second)
			push(e.node + 1)
			if len(stack) == top+2 && stack[top].enter < stack[top+1].enter {
				stack[top], stack[top+1] = stack[top+1], stack[top]
			}
		}
	}
}
