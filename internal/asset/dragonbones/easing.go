package dragonbones

import "github.com/ogkernel/ogkernel/plugins/geom"

const easeSteps = 32

var linear = []float32{0, 1}

// easing tabulates a key's tween: a chain of cubic Béziers from (0, 0) to (1, 1),
// or else an amount, which eases in below 0, out up to 1, and both ways up to 2.
func easing(curve []float32, amount number) []float32 {
	if len(curve)%6 == 4 {
		return tabulate(func(x float32) float32 { return bezier(curve, x) })
	}
	switch {
	case !amount.set:
		return nil
	case amount.value == 0:
		return linear
	case amount.value < 0:
		return tabulate(func(x float32) float32 { return geom.Lerp(x, x*x, -amount.value) })
	case amount.value <= 1:
		return tabulate(func(x float32) float32 { return geom.Lerp(x, x*(2-x), amount.value) })
	}
	return tabulate(func(x float32) float32 { return geom.Lerp(x, (1-geom.Cos(x*geom.Pi))/2, amount.value-1) })
}

func tabulate(f func(float32) float32) []float32 {
	table := make([]float32, easeSteps+1)
	for i := range table {
		table[i] = f(float32(i) / easeSteps)
	}
	return table
}

// bezier is the height of a chain at x. The numbers are two handles, and then a point and two handles for each
// further piece.
func bezier(curve []float32, x float32) float32 {
	from := geom.Vec2{}
	to := geom.V2(1, 1)
	for ; len(curve) > 4 && curve[4] < x; curve = curve[6:] {
		from = geom.V2(curve[4], curve[5])
	}
	if len(curve) > 4 {
		to = geom.V2(curve[4], curve[5])
	}
	p := geom.V2(curve[0], curve[1])
	q := geom.V2(curve[2], curve[3])
	var at geom.Vec2
	for lo, hi := float32(0), float32(1); hi-lo > 1e-6; {
		t := (lo + hi) / 2
		middle := p.Lerp(q, t)
		at = from.Lerp(p, t).Lerp(middle, t).Lerp(middle.Lerp(q.Lerp(to, t), t), t)
		if at.X < x {
			lo = t
		} else {
			hi = t
		}
	}
	return at.Y
}
