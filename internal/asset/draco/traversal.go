package draco

import "slices"

// The walks that order an attribute's values.
const (
	depthFirst       = 0
	predictionDegree = 1
)

// traversal is the order in which a walk over a mesh reaches its vertices, which is the order of their values.
type traversal struct {
	*cornerTable
	corners []corner // by which each value's vertex was reached
	values  []int32  // of each vertex; -1 until it is reached

	faceSeen []bool
}

func traverse(table *cornerTable, method int) *traversal {
	t := &traversal{
		cornerTable: table,
		values:      slices.Repeat([]int32{-1}, len(table.first)),
		faceSeen:    make([]bool, len(table.adjacency)/3),
	}
	degrees := make([]int32, len(table.first))
	for face := range t.faceSeen {
		if t.faceSeen[face] {
			continue
		}
		start := corner(3 * face)
		t.reach(start.next())
		t.reach(start.prev())
		if method == predictionDegree {
			t.walkByDegree(start, degrees)
		} else {
			t.walkDepthFirst(start)
		}
	}
	return t
}

// valueAt is the index of the value at a corner.
func (t *traversal) valueAt(c corner) int { return int(t.values[t.vertex[c]]) }

// reach gives a corner's vertex the next value, and reports whether it had none.
func (t *traversal) reach(c corner) bool {
	if t.valueAt(c) >= 0 {
		return false
	}
	t.values[t.vertex[c]] = int32(len(t.corners))
	t.corners = append(t.corners, c)
	return true
}

// unseen reports whether a corner is of a face that the walk has yet to enter.
func (t *traversal) unseen(c corner) bool { return c != noCorner && !t.faceSeen[c.face()] }

// walkDepthFirst turns right where it can, and comes back for the faces on its left.
func (t *traversal) walkDepthFirst(start corner) {
	for stack := []corner{start}; len(stack) > 0; {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !t.unseen(c) {
			continue
		}
		t.faceSeen[c.face()] = true
		// Going right round a new inner vertex leads to the face on the left anyway.
		if circles := t.reach(c) && !t.open[t.vertex[c]]; !circles {
			stack = append(stack, t.adjacency[c.prev()])
		}
		stack = append(stack, t.adjacency[c.next()])
	}
}

// walkByDegree prefers faces that add no vertex, and then those whose vertex the most faces can predict.
func (t *traversal) walkByDegree(start corner, degrees []int32) {
	stacks := [3][]corner{{start}} // by priority; the first is the best
	best := 0
	for best < len(stacks) {
		last := len(stacks[best]) - 1
		if last < 0 {
			best++
			continue
		}
		c := stacks[best][last]
		stacks[best] = stacks[best][:last]
		if !t.unseen(c) {
			continue
		}
		t.faceSeen[c.face()] = true
		t.reach(c)
		left := t.adjacency[c.prev()]
		right := t.adjacency[c.next()]
		if t.unseen(left) {
			priority := t.priority(left, degrees)
			if !t.unseen(right) && priority <= best {
				stacks[best] = append(stacks[best], left) // it is next, and the best priority stays as it is
			} else {
				stacks[priority] = append(stacks[priority], left)
				best = min(best, priority)
			}
		}
		if t.unseen(right) {
			priority := max(t.priority(right, degrees), best)
			stacks[priority] = append(stacks[priority], right)
		}
	}
}

// priority counts one more face that can predict a corner's vertex, and ranks the corner.
func (t *traversal) priority(c corner, degrees []int32) int {
	if t.valueAt(c) >= 0 {
		return 0
	}
	degrees[t.vertex[c]]++
	if degrees[t.vertex[c]] > 1 {
		return 1
	}
	return 2
}
