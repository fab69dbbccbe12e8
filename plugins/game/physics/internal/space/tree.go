package space

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// tree is a hierarchy of bounding boxes. It is built afresh for every step,
// which costs little and leaves it nothing to save, restore or hash.
type tree struct {
	leaves []node
	nodes  []node  // each followed by its two subtrees
	where  []int32 // the node of each body
}

type node struct {
	box    geom.Rect
	body   int32 // -1 unless a leaf
	skip   int32 // the first node after this subtree
	parent int32
}

func (t *tree) reset(bodies int) {
	t.leaves, t.nodes = t.leaves[:0], t.nodes[:0]
	t.where = slices.Grow(t.where[:0], bodies)[:bodies]
}

func (t *tree) add(body int32, box geom.Rect) {
	// A NaN would spread to the root and hide every other body.
	if !(box.Min.X <= box.Max.X && box.Min.Y <= box.Max.Y) {
		box = geom.Rect{}
	}
	t.leaves = append(t.leaves, node{box: box, body: body})
}

func (t *tree) build() {
	if len(t.leaves) > 0 {
		t.split(t.leaves, -1, 0)
	}
}

// split adds the subtree of some leaves, halving the longer side of the box round their centres.
func (t *tree) split(leaves []node, parent int32, depth int) geom.Rect {
	at := int32(len(t.nodes))
	if len(leaves) == 1 {
		t.where[leaves[0].body] = at
		t.nodes = append(t.nodes, node{leaves[0].box, leaves[0].body, at + 1, parent})
		return leaves[0].box
	}
	t.nodes = append(t.nodes, node{})
	middle := 1
	if len(leaves) > 2 {
		if middle = partition(leaves); middle == 0 || middle == len(leaves) || depth > 48 {
			middle = len(leaves) / 2
		}
	}
	box := union(t.split(leaves[:middle], at, depth+1), t.split(leaves[middle:], at, depth+1))
	t.nodes[at] = node{box, -1, int32(len(t.nodes)), parent}
	return box
}

func partition(leaves []node) (middle int) {
	twice := func(n *node) geom.Vec2 { return n.box.Min.Add(n.box.Max) }
	centres := geom.Rect{Min: twice(&leaves[0]), Max: twice(&leaves[0])}
	for i := range leaves {
		c := twice(&leaves[i])
		centres = union(centres, geom.Rect{Min: c, Max: c})
	}
	axis := geom.Vec2{X: 1}
	if centres.Height() > centres.Width() {
		axis = geom.Vec2{Y: 1}
	}
	pivot := centres.Center().Dot(axis)
	for i := range leaves {
		if twice(&leaves[i]).Dot(axis) < pivot {
			leaves[i], leaves[middle] = leaves[middle], leaves[i]
			middle++
		}
	}
	return middle
}

// union ignores a NaN in b.
func union(a, b geom.Rect) geom.Rect {
	if b.Min.X < a.Min.X {
		a.Min.X = b.Min.X
	}
	if b.Min.Y < a.Min.Y {
		a.Min.Y = b.Min.Y
	}
	if b.Max.X > a.Max.X {
		a.Max.X = b.Max.X
	}
	if b.Max.Y > a.Max.Y {
		a.Max.Y = b.Max.Y
	}
	return a
}

// box is the space allowed for a body.
func (t *tree) box(body int32) geom.Rect { return t.nodes[t.where[body]].box }

// grow makes a body's box reach round another too.
func (t *tree) grow(body int32, box geom.Rect) {
	for i := t.where[body]; i >= 0; i = t.nodes[i].parent {
		grown := union(t.nodes[i].box, box)
		if grown == t.nodes[i].box {
			return
		}
		t.nodes[i].box = grown
	}
}

// query appends the bodies whose boxes touch area.
func (t *tree) query(bodies []int32, area geom.Rect) []int32 {
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		if !(n.box.Min.X <= area.Max.X && area.Min.X <= n.box.Max.X && n.box.Min.Y <= area.Max.Y && area.Min.Y <= n.box.Max.Y) {
			i = int(n.skip)
			continue
		}
		if n.body >= 0 {
			bodies = append(bodies, n.body)
		}
		i++
	}
	return bodies
}
