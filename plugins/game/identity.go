package game

import (
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// floatProbe holds operands that the compiler cannot fold. Unfused, a*a+c is 0; fused, it is 2^-24.
var floatProbe = struct{ a, c, huge float32 }{1 + 1.0/(1<<12), -(1 + 1.0/(1<<11)), 1e30}

// floatFingerprint digests the results that differ between CPUs when the deterministic flags are missing.
func floatFingerprint() uint64 {
	f := &floatProbe
	results := []uint64{uint64(math.Float32bits(f.a*f.a + f.c)), uint64(int32(f.huge)), uint64(int64(-f.huge)), uint64(uint32(f.huge))}
	for x := float64(f.a) / 7; x < 100; x *= 1.37 {
		for _, y := range [...]float64{math.Sin(x), math.Cos(x), math.Atan2(x, 3), math.Hypot(x, 3), geom.Exp(x), geom.Log(x), geom.Pow(x, 1.7)} {
			results = append(results, math.Float64bits(y))
		}
	}
	return digest(results)
}

func digest(words []uint64) uint64 {
	encoded, _ := binary.Append(nil, binary.LittleEndian, words)
	return xxh3.Hash(encoded)
}

func (g *Game) identity(*Tick, struct{}) (map[string]string, error) {
	declared := xxh3.New()
	fmt.Fprintln(declared, g.world.Schema().ID(), g.time.Read().Rate)
	for _, a := range g.input.actions {
		fmt.Fprintln(declared, a.name, a.kind)
	}
	build, err := buildID()
	if err != nil {
		return nil, err
	}
	return map[string]string{
		"build":  build,
		"schema": fmt.Sprintf("%016x", declared.Sum64()),
		"assets": fmt.Sprintf("%016x", hashFiles(g.host.Assets)),
		"floats": fmt.Sprintf("%016x", digest(append([]uint64{floatFingerprint()}, g.ownFloats...))),
	}, nil
}

// buildID identifies the game's sources or, when the kernel did not build it, its program.
func buildID() (string, error) {
	if id := plugins.BuildID(); id != "" {
		return id, nil
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(path)
	return fmt.Sprintf("%016x", xxh3.Hash(program)), err
}

// hashFiles digests the names and contents of the assets. It leaves out hidden files, which systems and
// editors scatter, and what cannot be read, which the game cannot use either.
func hashFiles(fsys fs.FS) uint64 {
	sum := xxh3.New()
	_ = fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := err != nil || path != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry != nil && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() {
			return nil
		}
		if file, err := fsys.Open(path); err == nil {
			defer file.Close()
			n, _ := io.Copy(sum, file)
			fmt.Fprintln(sum, path, n)
		}
		return nil
	})
	return sum.Sum64()
}
