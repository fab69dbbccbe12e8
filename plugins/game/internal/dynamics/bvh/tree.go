// Package bvh is a bounding volume hierarchy over numbered boxes.
//
// The order in which it finds things depends on its history, so a simulation must sort them, or break ties itself.
package bvh

import "github.com/ogkernel/ogkernel/plugins/geom"

// Tree finds the items whose boxes touch a box or a sweep. Between changes, many goroutines may search it.
type Tree struct {
	nodes   []node  // depth first: each is followed by its two subtrees
	parents []int32 // by node
	loose   []node  // items that have come since the last build
	places  []int32 // by item: its node plus one, minus its loose index minus one, or zero
	wear    int     // how much the items have moved since the last build
}

type node struct {
	box  Box
	item int32 // none in a branch, and in the leaf of a removed item
	skip int32 // the first node after this subtree
}

const (
	none     = -1
	maxLoose = 16
	// maxSpatialDepth is where a build stops halving space, which can go on and on, and halves counts.
	maxSpatialDepth = 40
	maxDepth        = maxSpatialDepth + 32
)

// Set adds an item, or gives it another box, which must be finite.
func (t *Tree) Set(item int32, box Box) {
	for int(item) >= len(t.places) {
		t.places = append(t.places, 0)
	}
	switch place := t.places[item]; {
	case place == 0:
		t.loose = append(t.loose, node{box: box, item: item})
		t.places[item] = -int32(len(t.loose))
	case place < 0:
		t.loose[-place-1].box = box
	default:
		t.refit(place-1, box)
	}
}

func (t *Tree) refit(leaf int32, box Box) {
	t.wear++
	if !box.Overlaps(&t.nodes[leaf].box) {
		t.wear += 4
	}
	t.nodes[leaf].box = box
	for at := t.parents[leaf]; at != none && !t.nodes[at].box.Contains(&box); at = t.parents[at] {
		t.nodes[at].box.Include(&box)
	}
}

// Remove forgets an item, if it is there.
func (t *Tree) Remove(item int32) {
	if int(item) >= len(t.places) {
		return
	}
	switch place := t.places[item]; {
	case place > 0:
		t.nodes[place-1].item = none
		t.wear += 4
	case place < 0:
		last := t.loose[len(t.loose)-1]
		t.loose[-place-1] = last
		t.places[last.item] = place
		t.loose = t.loose[:len(t.loose)-1]
	}
	t.places[item] = 0
}

// Tidy builds the tree again if changes have made it slow to search.
func (t *Tree) Tidy() {
	if len(t.loose) > maxLoose || t.wear > len(t.nodes) {
		t.Build()
	}
}

// Build makes the tree anew.
func (t *Tree) Build() {
	leaves := t.loose
	for _, n := range t.nodes {
		if n.item != none {
			leaves = append(leaves, n)
		}
	}
	t.nodes, t.parents, t.loose, t.wear = t.nodes[:0], t.parents[:0], leaves[:0], 0
	if len(leaves) > 0 {
		t.split(leaves, none, 0)
	}
}

// Freeze builds the tree, and frees what only changing it would need.
func (t *Tree) Freeze() {
	t.Build()
	t.parents, t.loose, t.places = nil, nil, nil
}

// Bounds is the box round all that a newly built tree holds.
func (t *Tree) Bounds() Box { return t.nodes[0].box }

// split adds the subtree of some leaves.
func (t *Tree) split(leaves []node, parent int32, depth int) {
	at := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{leaves[0].box, leaves[0].item, at + 1})
	t.parents = append(t.parents, parent)
	if len(leaves) == 1 {
		t.places[leaves[0].item] = at + 1
		return
	}
	middle := 0
	if len(leaves) > 2 && depth < maxSpatialDepth {
		middle = partition(leaves)
	}
	if middle == 0 || middle == len(leaves) {
		middle = len(leaves) / 2
	}
	t.split(leaves[:middle], at, depth+1)
	second := len(t.nodes)
	t.split(leaves[middle:], at, depth+1)
	t.nodes[at] = node{t.nodes[at+1].box, none, int32(len(t.nodes))}
	t.nodes[at].box.Include(&t.nodes[second].box)
}

// partition parts leaves at their mean, across the axis along which they are most spread.
func partition(leaves []node) (middle int) {
	origin := leaves[0].box.Min.Add(leaves[0].box.Max)
	var sum, squares geom.Vec3
	for i := range leaves {
		at := leaves[i].box.Min.Add(leaves[i].box.Max).Sub(origin)
		sum, squares = sum.Add(at), squares.Add(at.Mul(at))
	}
	mean := sum.Scale(1 / float32(len(leaves)))
	spread := squares.Sub(mean.Mul(sum))
	axis := geom.Vec3{Z: 1}
	if spread.X >= max(spread.Y, spread.Z) {
		axis = geom.Vec3{X: 1}
	} else if spread.Y >= spread.Z {
		axis = geom.Vec3{Y: 1}
	}
	pivot := origin.Add(mean).Dot(axis)
	for i := range leaves {
		if leaves[i].box.Min.Add(leaves[i].box.Max).Dot(axis) < pivot {
			leaves[i], leaves[middle] = leaves[middle], leaves[i]
			middle++
		}
	}
	return middle
}

// Query appends the items whose boxes touch area.
func (t *Tree) Query(items []int32, area *Box) []int32 {
	for i := range t.loose {
		if t.loose[i].box.Overlaps(area) {
			items = append(items, t.loose[i].item)
		}
	}
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		if !n.box.Overlaps(area) {
			i = int(n.skip)
			continue
		}
		if n.item != none {
			items = append(items, n.item)
		}
		i++
	}
	return items
}

// Sweep calls visit with each item that a moving box touches, roughly nearest first. The move ends at limit
// times motion; visit returns a new limit, and Sweep the last.
func (t *Tree) Sweep(box *Box, motion geom.Vec3, limit float32, visit func(item int32) float32) float32 {
	for i := range t.loose {
		if _, ok := box.Enters(&t.loose[i].box, motion, limit); ok {
			limit = visit(t.loose[i].item)
		}
	}
	var stack [maxDepth + 1]int32 // it starts with the root
	for top := min(len(t.nodes), 1); top > 0; {
		top--
		at := stack[top]
		n := &t.nodes[at]
		if _, ok := box.Enters(&n.box, motion, limit); !ok {
			continue
		}
		if n.skip > at+1 {
			near, far := at+1, t.nodes[at+1].skip
			if t.nodes[far].box.Min.Sub(t.nodes[near].box.Min).Dot(motion) < 0 {
				near, far = far, near
			}
			stack[top], stack[top+1] = far, near
			top += 2
		} else if n.item != none {
			limit = visit(n.item)
		}
	}
	return limit
}
