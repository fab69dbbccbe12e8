package bitstream

import (
	"cmp"
	"errors"
	"slices"
)

const (
	// MaxWord is the length of the longest word of a code.
	MaxWord   = 32
	quickBits = 9
)

// Code is a prefix code.
type Code struct {
	quick [1 << quickBits]word // by the next bits
	long  []word               // the words that those do not settle, in order
}

type word struct {
	bits   uint32 // from the top
	symbol int32
	length uint8
}

// NewCode gives each symbol in turn the lowest word of its length that is still free. A length of 0 leaves it out.
func NewCode(lengths []uint8) (*Code, error) {
	c := &Code{}
	// Words are taken from the left, so the tree has at most one free branch at each depth.
	var branch [MaxWord + 1]uint32
	free := [MaxWord + 1]bool{0: true}
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		depth := int(length)
		for depth >= 0 && !free[depth] {
			depth--
		}
		if depth < 0 {
			return nil, errors.New("a Huffman code has too many words")
		}
		taken := branch[depth]
		free[depth] = false
		for below := depth + 1; below <= int(length); below++ {
			branch[below] = taken | 1<<(MaxWord-below)
			free[below] = true
		}
		c.add(word{taken, int32(symbol), length})
	}
	slices.SortFunc(c.long, func(a, b word) int { return cmp.Compare(a.bits, b.bits) })
	return c, nil
}

func (c *Code) add(w word) {
	if w.length > quickBits {
		c.long = append(c.long, w)
		return
	}
	first := w.bits >> (MaxWord - quickBits)
	for i := range uint32(1) << (quickBits - w.length) {
		c.quick[first+i] = w
	}
}

// Symbol reads one word. Bits that are no word give symbol 0, and count as an overrun.
func (r *Reader) Symbol(c *Code) int {
	next := uint32(r.peek() >> MaxWord)
	w := c.quick[next>>(MaxWord-quickBits)]
	if w.length == 0 {
		i, found := slices.BinarySearchFunc(c.long, next, func(w word, next uint32) int {
			return cmp.Compare(w.bits>>(MaxWord-w.length), next>>(MaxWord-w.length))
		})
		if !found {
			r.At = 8*len(r.Data) + 1
			return 0
		}
		w = c.long[i]
	}
	r.At += int(w.length)
	return int(w.symbol)
}
