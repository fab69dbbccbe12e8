// Package wide runs a constraint solver's kernels on eight constraints at once.
//
// A kernel is an ordinary Go method of a row, which is a struct of 32-bit words that starts with the indexes of
// its two bodies. That method is the portable path. The command vectorize compiles it to AVX, operation for
// operation, so both give the same bits. The AVX version works on blocks of rows after [Transpose].
package wide

import "unsafe"

// Width is the number of rows in a block. A row's size is a multiple of as many words.
const Width = 8

// Enabled says that the vector kernels are in use. Only tests change it.
var Enabled = available()

// Min is the lesser of two numbers, or b if they are unordered or equal, as the vector instruction has it.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max is the greater of two numbers, or b if they are unordered or equal.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Kernel is a method of a row of type R, on two motions of type M, with parameters of type P.
type Kernel[R, M, P any] struct {
	// Rows runs the method on each row in turn.
	Rows func(rows []R, motions []M, p *P)
	// Blocks is its vector version.
	Blocks func(rows *R, blocks int, motions *M, p *P)
}

// Run applies the kernel to rows. Transposed ones share no body, and their capacity fills whole blocks.
func (k Kernel[R, M, P]) Run(rows []R, transposed bool, motions []M, p *P) {
	if transposed {
		k.Blocks(&rows[0], (len(rows)+Width-1)/Width, &motions[0], p)
	} else {
		k.Rows(rows, motions, p)
	}
}

// Transpose turns whole blocks of rows into the layout of the vector kernels, or back.
func Transpose[R any](rows []R) {
	for i := 0; i < len(rows); i += Width {
		block := rows[i : i+Width]
		transpose(unsafe.Pointer(&block[0]), unsafe.Sizeof(block[0]))
	}
}
