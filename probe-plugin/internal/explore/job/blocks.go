package job

import (
	"iter"
	"math/bits"
)

// Block is a run of statements in the game's own code.
type Block struct {
	File        string
	First, Last int // lines
}

// BlockSet holds indices into a [Survey]'s blocks, as bits.
type BlockSet []byte

// NewBlockSet returns an empty set, with room for so many blocks.
func NewBlockSet(blocks int) BlockSet { return make(BlockSet, (blocks+7)/8) }

// Add puts a block into the set.
func (s BlockSet) Add(index int) { s[index/8] |= 1 << (index % 8) }

// All yields the blocks in the set, in order.
func (s BlockSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, rest := range s {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(8*i + bits.TrailingZeros8(rest)) {
					return
				}
			}
		}
	}
}
