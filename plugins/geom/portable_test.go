package geom_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// portable pairs each function with the standard library's, and a range to try.
var portable = []struct {
	name         string
	ours, theirs func(float64) float64
	lo, hi       float64
}{
	{"Exp", geom.Exp[float64], math.Exp, -700, 700},
	{"Exp2", geom.Exp2[float64], math.Exp2, -1000, 1000},
	{"Log", geom.Log[float64], math.Log, 0, 4},
	{"Log2", geom.Log2[float64], math.Log2, 0, 1e9},
	{"Log10", geom.Log10[float64], math.Log10, 0, 1e9},
	{"Sinh", geom.Sinh[float64], math.Sinh, -30, 30},
	{"Cosh", geom.Cosh[float64], math.Cosh, -30, 30},
	{"Tanh", geom.Tanh[float64], math.Tanh, -5, 5},
	{"Erf", geom.Erf[float64], math.Erf, -5, 5},
	{"Erfc", geom.Erfc[float64], math.Erfc, -5, 20},
	{"Gamma", geom.Gamma[float64], math.Gamma, -30, 100},
}

var specials = []float64{
	0, math.Copysign(0, -1), 1, -1, 2, -2, 3, -3, 0.5, -0.5, 1e-20, 1e5, -1e5, math.Inf(1), math.Inf(-1), math.NaN(),
}

func agree(got, want float64) bool {
	return got == want || math.IsNaN(got) && math.IsNaN(want) ||
		!math.IsInf(want, 0) && math.Abs(got-want) <= 1e-12*math.Abs(want)
}

func TestPortableFunctionsAreAccurate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range portable {
		inputs := append([]float64(nil), specials...)
		for range 5000 {
			inputs = append(inputs, geom.Lerp(f.lo, f.hi, random.Float64()))
		}
		for _, x := range inputs {
			if got, want := f.ours(x), f.theirs(x); !agree(got, want) {
				t.Errorf("%s(%v) = %v, want %v", f.name, x, got, want)
				break
			}
		}
	}
	for _, x := range append(specials, 7.25, 1234.5) {
		for _, y := range append(specials, 2.4, -7.5, 65) {
			if got, want := geom.Pow(x, y), math.Pow(x, y); !agree(got, want) {
				t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, want)
			}
		}
	}
	if got := geom.Log(math.SmallestNonzeroFloat64); !agree(got, -1074*math.Ln2) {
		t.Errorf("the logarithm of the least subnormal is %v", got)
	}
	if geom.Pow(10.0, 3) != 1000 || geom.Exp2(-3.0) != 0.125 || geom.Log2(1024.0) != 10 || geom.Gamma(6.0) != 120 {
		t.Error("whole cases are not exact")
	}
}

// The test above shows these results right; this one pins their bits for every CPU.
func TestPortableFunctionsHaveOneHash(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	hash := fnv.New64a()
	var bytes []byte
	for range 100_000 {
		u, v := random.Float64(), random.Float32()
		bytes = bytes[:0]
		for _, f := range portable {
			bytes = binary.LittleEndian.AppendUint64(bytes, math.Float64bits(f.ours(geom.Lerp(f.lo, f.hi, u))))
		}
		x := float32(200*u - 100)
		for _, r := range []float32{geom.Sin(x), geom.Cos(x), geom.Atan2(x, v-0.5), geom.Pow(v, x/8)} {
			bytes = binary.LittleEndian.AppendUint32(bytes, math.Float32bits(r))
		}
		hash.Write(bytes)
	}
	if got, want := hash.Sum64(), uint64(0x385610441a7a261); got != want {
		t.Errorf("the hash is %#x, want %#x; is this built with the deterministic flags?", got, want)
	}
}

// Variables, so that the compiler cannot do the sum.
var fusedA, fusedC float32 = 1 + 0x1p-12, -(1 + 0x1p-11)

func TestProductsAreRoundedBeforeSums(t *testing.T) {
	a := fusedA
	c := fusedC
	for i, got := range []float32{
		a*a + c, geom.V2(a, c).Dot(geom.V2(a, 1)), geom.V3(c, 0, 0).AddScaled(geom.V3(a, 0, 0), a).X,
	} {
		if got != 0 {
			t.Errorf("form %d gives %g: it was fused", i, got)
		}
	}
}

func TestIntIsDefinedEverywhere(t *testing.T) {
	for _, c := range []struct {
		x                         float64
		trunc, floor, ceil, round int
	}{
		{math.NaN(), 0, 0, 0, 0},
		{-2.5, -2, -3, -2, -3},
		{1.25, 1, 1, 2, 1},
		{1e30, math.MaxInt32, math.MaxInt32, math.MaxInt32, math.MaxInt32},
		{math.Inf(1), math.MaxInt32, math.MaxInt32, math.MaxInt32, math.MaxInt32},
		{math.Inf(-1), math.MinInt32, math.MinInt32, math.MinInt32, math.MinInt32},
	} {
		x := float32(c.x)
		got := [4]int{geom.Int(x), geom.FloorInt(x), geom.CeilInt(x), geom.RoundInt(x)}
		if got != [4]int{c.trunc, c.floor, c.ceil, c.round} {
			t.Errorf("%v gives %v", x, got)
		}
	}
}
