// Package frontier is the priority queue of a best-first search.
package frontier

// Entry is a node that waits to be expanded.
type Entry struct {
	Cost float64
	Node int32
}

// Queue is a binary heap that yields the cheapest entry first. A search that finds a better way to a node pushes it
// again, and skips the older entry when that comes up.
type Queue struct{ entries []Entry }

// Clear empties the queue, and keeps its memory.
func (q *Queue) Clear() { q.entries = q.entries[:0] }

// Len is how many entries wait.
func (q *Queue) Len() int { return len(q.entries) }

// Least is the cost of the entry that is next.
func (q *Queue) Least() float64 { return q.entries[0].Cost }

// Push adds an entry.
func (q *Queue) Push(node int32, cost float64) {
	q.entries = append(q.entries, Entry{})
	q.rise(len(q.entries)-1, Entry{cost, node})
}

// rise puts an entry into a hole, or above it. Of equal entries the newer comes first, which takes a search deep.
func (q *Queue) rise(hole int, entry Entry) {
	entries := q.entries
	for hole > 0 {
		parent := (hole - 1) / 2
		if entries[parent].Cost < entry.Cost {
			break
		}
		entries[hole] = entries[parent]
		hole = parent
	}
	entries[hole] = entry
}

// Pop removes the cheapest entry.
func (q *Queue) Pop() Entry {
	entries, last := q.entries, len(q.entries)-1
	first, hole := entries[0], 0
	for child := 1; child < last; child = 2*hole + 1 {
		if entries[child+1].Cost < entries[child].Cost {
			child++
		}
		entries[hole] = entries[child]
		hole = child
	}
	if hole != last {
		q.rise(hole, entries[last])
	}
	q.entries = entries[:last]
	return first
}
