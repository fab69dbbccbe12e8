package solid

// tree is a hierarchy of boxes over numbered items, stored depth first.
type tree struct {
	nodes  []node
	leaves []int32 // by item
	items  []item  // scratch for build
	cost   float64 // the total size of the boxes: how dear a query is
}

type node struct {
	bounds
	parent int32
	second int32 // the second child; the first is the next node. 0 in a leaf
	item   int32
}

type item struct {
	centre Vec
	index  int32
}

// maxSpatialDepth is where build stops halving space, which can go on and on, and halves counts.
const maxSpatialDepth = 40

// build makes the tree anew over count items.
func (t *tree) build(count int, boundsOf func(int) bounds) {
	t.nodes, t.items, t.leaves, t.cost = t.nodes[:0], t.items[:0], t.leaves[:0], 0
	for i := range count {
		t.items, t.leaves = append(t.items, item{boundsOf(i).centre(), int32(i)}), append(t.leaves, 0)
	}
	if count > 0 {
		t.split(t.items, 0, 0, boundsOf)
	}
}

// split adds a subtree, parting its items across the axis along which they are most spread.
func (t *tree) split(items []item, parent int32, depth int, boundsOf func(int) bounds) {
	at := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{parent: parent, item: items[0].index})
	if len(items) == 1 {
		t.nodes[at].bounds, t.leaves[items[0].index] = boundsOf(int(items[0].index)), at
		return
	}
	spread := bounds{items[0].centre, items[0].centre}
	for _, it := range items {
		spread = spread.union(bounds{it.centre, it.centre})
	}
	axis := axes[0]
	for _, other := range axes[1:] {
		if spread.half().dot(other) > spread.half().dot(axis) {
			axis = other
		}
	}
	below, middle := 0, spread.centre().dot(axis)
	for i := range items {
		if items[i].centre.dot(axis) < middle {
			items[i], items[below] = items[below], items[i]
			below++
		}
	}
	if below == 0 || below == len(items) || depth > maxSpatialDepth {
		below = len(items) / 2
	}
	t.split(items[:below], at, depth+1, boundsOf)
	t.nodes[at].second = int32(len(t.nodes))
	t.split(items[below:], at, depth+1, boundsOf)
	t.refit(at)
}

// refit makes a node's box hold its children's, and reports whether that changed it.
func (t *tree) refit(at int32) bool {
	n := &t.nodes[at]
	old := n.bounds
	n.bounds = t.nodes[at+1].union(t.nodes[n.second].bounds)
	t.cost += n.half().level().len() - old.half().level().len()
	return n.bounds != old
}

// move gives an item another box.
func (t *tree) move(item int, box bounds) {
	at := t.leaves[item]
	t.nodes[at].bounds = box
	for at != 0 && t.refit(t.nodes[at].parent) {
		at = t.nodes[at].parent
	}
}

// visit calls found with each item that s touches, roughly nearest first. found
// returns the sweep's new limit.
func (t *tree) visit(s sweep, found func(item int) float64) {
	type entry struct {
		node  int32
		enter float64
	}
	var room [64]entry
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
