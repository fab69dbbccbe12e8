// Package identity digests what two runs must share to stay in step: the build and the float results.
package identity

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Operands are floats that the compiler cannot fold. Unfused, A*A+C is 0; fused, it is 2^-24. Huge fits no integer.
var Operands = struct{ A, C, Huge float32 }{1 + 1.0/(1<<12), -(1 + 1.0/(1<<11)), 1e30}

// Floats digests the results that differ between CPUs when the deterministic flags are missing, with those that
// the game's own package got. It converts only to 64 bits, as those conversions agree on WebAssembly too.
func Floats(own []uint64) uint64 {
	f := &Operands
	results := []uint64{uint64(math.Float32bits(f.A*f.A + f.C)), uint64(int64(f.Huge)), uint64(int64(-f.Huge))}
	for x := float64(f.A) / 7; x < 100; x *= 1.37 {
		for _, y := range [...]float64{
			math.Sin(x), math.Cos(x), math.Atan2(x, 3), math.Hypot(x, 3), geom.Exp(x), geom.Log(x), geom.Pow(x, 1.7),
		} {
			results = append(results, math.Float64bits(y))
		}
	}
	encoded, _ := binary.Append(nil, binary.LittleEndian, append(results, own...)) // words have a fixed size
	return xxh3.Hash(encoded)
}

// Build identifies the game's sources or, when the kernel did not build it, its program.
func Build() (string, error) {
	if id := contract.BuildID(); id != "" {
		return id, nil
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(path)
	return fmt.Sprintf("%016x", xxh3.Hash(program)), err
}
