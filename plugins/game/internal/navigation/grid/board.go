package grid

import "math/bits"

// board is a bit for each cell, line by line, inside a border of clear bits.
type board struct {
	words  []uint64
	stride int
}

func newBoard(length, lines int) board {
	stride := (length + 2 + 63) / 64
	return board{make([]uint64, stride*(lines+2)), stride}
}

// has reads a cell, which may be in the border.
func (b *board) has(at, line int) bool {
	return b.words[(line+1)*b.stride+(at+1)>>6]>>((at+1)&63)&1 != 0
}

func (b *board) set(at, line int, value bool) {
	word, bit := &b.words[(line+1)*b.stride+(at+1)>>6], uint64(1)<<((at+1)&63)
	if value {
		*word |= bit
	} else {
		*word &^= bit
	}
}

// firstClear is the first clear cell of a line, from one cell on.
func (b *board) firstClear(from, line int) int {
	words, i := b.words[(line+1)*b.stride:], (from+1)>>6
	gaps := ^words[i] >> ((from + 1) & 63) << ((from + 1) & 63)
	for gaps == 0 {
		i++
		gaps = ^words[i]
	}
	return i<<6 + bits.TrailingZeros64(gaps) - 1
}

// scan goes along a line from a set cell, 64 cells at a time, in the direction of step. It returns the first cell that
// is clear, or where a wall on either side has just ended.
func (b *board) scan(from, line, step int) int {
	words, stride := b.words[line*b.stride:], b.stride
	i, bit := (from+1)>>6, (from+1)&63
	var leftCarry, rightCarry uint64
	if step > 0 {
		for ahead := ^uint64(1) << bit; ; i++ {
			left, right := words[i], words[i+2*stride]
			stops := (^words[i+stride] | left&^(left<<1|leftCarry) | right&^(right<<1|rightCarry)) & ahead
			if stops != 0 {
				return i<<6 + bits.TrailingZeros64(stops) - 1
			}
			ahead, leftCarry, rightCarry = ^uint64(0), left>>63, right>>63
		}
	}
	for ahead := uint64(1)<<bit - 1; ; i-- {
		left, right := words[i], words[i+2*stride]
		stops := (^words[i+stride] | left&^(left>>1|leftCarry) | right&^(right>>1|rightCarry)) & ahead
		if stops != 0 {
			return i<<6 + bits.Len64(stops) - 2
		}
		ahead, leftCarry, rightCarry = ^uint64(0), left<<63, right<<63
	}
}
