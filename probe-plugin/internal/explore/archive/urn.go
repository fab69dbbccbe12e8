package archive

import (
	"math/bits"
	"math/rand/v2"
)

// urn draws indices in proportion to weights that keep changing. It is a Fenwick tree.
type urn struct {
	sums  []int64 // item i has the sum of the weights from i&(i+1) to i
	total int64
}

// push adds an index with a weight.
func (u *urn) push(weight int64) {
	index := len(u.sums)
	u.total += weight
	for below := index - 1; below >= index&(index+1); below = below&(below+1) - 1 {
		weight += u.sums[below]
	}
	u.sums = append(u.sums, weight)
}

// add changes the weight of an index.
func (u *urn) add(index int, change int64) {
	u.total += change
	for ; index < len(u.sums); index |= index + 1 {
		u.sums[index] += change
	}
}

func (u *urn) draw(r *rand.Rand) int { return u.find(r.Int64N(u.total)) }

// find returns the first index at which the weights add up to more than a number.
func (u *urn) find(number int64) (index int) {
	for step := 1 << bits.Len(uint(len(u.sums))); step > 0; step >>= 1 {
		if next := index + step; next <= len(u.sums) && u.sums[next-1] <= number {
			index, number = next, number-u.sums[next-1]
		}
	}
	return index
}
