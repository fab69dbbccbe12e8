package geom

import "math"

// The standard library has assembly for some of these functions on some CPUs,
// and the rest call those. The versions here use only arithmetic that IEEE 754
// defines exactly. They work in float64 and are good to about 13 digits.

// ln 2 in two parts. The first has so few bits that its product with any
// exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp is e to the power x, the same on every CPU.
func Exp[F Float](x F) F { return F(exp(float64(x))) }

// Exp2 is 2 to the power x, the same on every CPU, and exact for whole x.
func Exp2[F Float](x F) F {
	f := Clamp(float64(x), -1100, 1100)
	k := math.Round(f)
	return F(math.Ldexp(1+expm1Small((f-k)*math.Ln2), Int(k)))
}

// Log is the natural logarithm, the same on every CPU.
func Log[F Float](x F) F { return F(log(float64(x))) }

// Log2 is the binary logarithm, the same on every CPU, and exact for powers of 2.
func Log2[F Float](x F) F {
	k, rest := logParts(float64(x))
	return F(k + rest*math.Log2E)
}

// Log10 is the decimal logarithm, the same on every CPU.
func Log10[F Float](x F) F { return F(log(float64(x)) * math.Log10E) }

// Pow is x to the power y, the same on every CPU, with the special cases of [math.Pow].
func Pow[F Float](x, y F) F { return F(pow(float64(x), float64(y))) }

// Sinh is the hyperbolic sine, the same on every CPU.
func Sinh[F Float](x F) F {
	f := float64(x)
	if math.Abs(f) > 20 {
		return F(math.Copysign(Cosh(f), f))
	}
	return F((expm1(f) - expm1(-f)) / 2)
}

// Cosh is the hyperbolic cosine, the same on every CPU.
func Cosh[F Float](x F) F {
	root := exp(math.Abs(float64(x)) / 2) // halved, so that only a result out of range overflows
	return F(root/2*root + 0.5/root/root)
}

// Tanh is the hyperbolic tangent, the same on every CPU.
func Tanh[F Float](x F) F {
	e := expm1(-2 * math.Abs(float64(x)))
	return F(math.Copysign(e/(e+2), float64(x)))
}

// Erf is the error function, the same on every CPU.
func Erf[F Float](x F) F {
	f := float64(x)
	if math.Abs(f) >= erfTail {
		return F(math.Copysign(1-erfcTail(math.Abs(f)), f))
	}
	// The series whose terms all have one sign, so that nothing cancels.
	sum := 1.0
	for n := 40.0; n > 0; n-- {
		sum = 1 + sum*2*f*f/(2*n+1)
	}
	return F(2 / math.SqrtPi * f * exp(-f*f) * sum)
}

// Erfc is 1 - Erf(x), accurate also where that is tiny, the same on every CPU.
func Erfc[F Float](x F) F {
	if x >= erfTail {
		return F(erfcTail(float64(x)))
	}
	return F(1 - Erf(float64(x)))
}

// Gamma is the gamma function, the same on every CPU, with the special cases of [math.Gamma].
func Gamma[F Float](x F) F { return F(gamma(float64(x))) }

// expm1Small is e^r - 1 for |r| <= ln(2)/2, by Taylor's series.
func expm1Small(r float64) float64 {
	sum := 0.0
	for _, c := range [...]float64{
		1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320,
		1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1,
	} {
		sum = (sum + c) * r
	}
	return sum
}

func expm1(x float64) float64 {
	if math.Abs(x) <= math.Ln2/2 {
		return expm1Small(x)
	}
	return exp(x) - 1
}

func exp(x float64) float64 {
	x = Clamp(x, -760, 760) // past these, Ldexp gives 0 and infinity
	k := math.Round(x * math.Log2E)
	return math.Ldexp(1+expm1Small(x-k*ln2High-k*ln2Low), Int(k))
}

// logParts splits ln x into k ln 2 + rest, with k whole and rest small.
func logParts(x float64) (k, rest float64) {
	switch {
	case x == 0:
		return 0, math.Inf(-1)
	case x < 0:
		return 0, math.NaN()
	case math.IsNaN(x), math.IsInf(x, 1):
		return 0, x
	}
	m, e := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m *= 2
		e--
	}
	// ln m = 2 atanh s.
	s := (m - 1) / (m + 1)
	sum := 0.0
	for _, c := range [...]float64{
		1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1,
	} {
		sum = sum*s*s + c
	}
	return float64(e), 2 * s * sum
}

func log(x float64) float64 {
	k, rest := logParts(x)
	return k*ln2High + (rest + k*ln2Low)
}

func pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case y == 0, x == 1, x == -1 && math.IsInf(y, 0):
		return 1
	case whole && y > 0 && y <= 64:
		return powWhole(x, int(y))
	case x < 0 && !whole && !math.IsInf(x, -1):
		return math.NaN()
	}
	r := exp(y * log(math.Abs(x)))
	if math.Signbit(x) && math.Abs(math.Mod(y, 2)) == 1 {
		return -r
	}
	return r
}

// powWhole multiplies, so that 10^3 is exactly 1000.
func powWhole(x float64, n int) float64 {
	r := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			r *= x
		}
		x *= x
	}
	return r
}

// erfTail is where the continued fraction takes over from the series.
const erfTail = 2

func erfcTail(x float64) float64 {
	d := x
	for n := 64.0; n > 0; n-- {
		d = x + n/2/d
	}
	return exp(-x*x) / math.SqrtPi / d
}

func gamma(x float64) float64 {
	whole := x == math.Trunc(x)
	switch {
	case x == 0:
		return 1 / x
	case math.IsNaN(x), x < 0 && whole:
		return math.NaN()
	case x > 172:
		return math.Inf(1)
	case x < 0: // Euler's reflection, with the angle reduced exactly
		n := math.Round(x)
		sin := math.Sin(math.Pi*(x-n)) * (1 + 2*math.Mod(n, 2))
		return math.Pi / (sin * gamma(1-x))
	case whole:
		r := 1.0
		for n := 2.0; n < x; n++ {
			r *= n
		}
		return r
	}
	// Climb to where Stirling's series has converged, and divide back down.
	climbed := 1.0
	for ; x < 16; x++ {
		climbed *= x
	}
	q := 1 / (x * x)
	series := (1.0/12 - q*(1.0/360-q*(1.0/1260-q*(1.0/1680-q/1188)))) / x
	return exp((x-0.5)*log(x)-x+series) * (math.Sqrt2 * math.SqrtPi) / climbed
}
