// Package ease has the curves that shape a change over time, for tweens,
// timelines and path followers.
package ease

import "github.com/ogkernel/ogkernel/plugins/geom"

// Curve takes progress from 0 to 1 to a share of the change. An In curve starts
// slowly, an Out curve ends slowly, and an InOut curve does both.
type Curve uint8

// The curves. Files spell them in lowerCamel: "outBack".
const (
	Linear Curve = iota
	Hold         // no change until the very end
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InSine
	OutSine
	InOutSine
	InExpo
	OutExpo
	InOutExpo
	InBack // overshoots by a tenth
	OutBack
	InOutBack
	InElastic
	OutElastic
	InOutElastic
	InBounce
	OutBounce
	InOutBounce
)

// families has the In form of each group of three; the other two are its mirror images.
var families = [...]struct {
	name string
	in   func(t float32) float32
}{
	{"Quad", func(t float32) float32 { return t * t }},
	{"Cubic", func(t float32) float32 { return t * t * t }},
	{"Sine", func(t float32) float32 { return 1 - geom.Cos(t*geom.Pi/2) }},
	{"Expo", expo},
	{"Back", func(t float32) float32 { return t * t * (t + 1.70158*(t-1)) }},
	{"Elastic", func(t float32) float32 { return expo(t) * geom.Cos((1-t)*geom.Tau/0.3) }},
	{"Bounce", bounce},
}

func expo(t float32) float32 { return (geom.Exp2(10*t) - 1) / 1023 }

// bounce is a ball that keeps half its speed at each bounce, played backwards.
func bounce(t float32) float32 {
	t *= 2.75
	half := float32(0.125) // of the time that this hop takes
	for t >= 2*half && half < 1 {
		t -= 2 * half
		half *= 2
	}
	return t * (2*half - t)
}

// At is the curve's value at t, which it clamps to between 0 and 1.
func (c Curve) At(t float32) float32 {
	switch {
	case t >= 1:
		return 1
	case t <= 0 || c == Hold:
		return 0
	case c == Linear || c > InOutBounce:
		return t
	}
	in := families[(c-InQuad)/3].in
	switch form := InQuad + (c-InQuad)%3; {
	case form == InQuad:
		return in(t)
	case form == OutQuad:
		return 1 - in(1-t)
	case t < 0.5:
		return in(2*t) / 2
	}
	return 1 - in(2-2*t)/2
}

// EnumNames spells the values for scenes and dumps.
func (Curve) EnumNames() []string {
	names := []string{"linear", "hold"}
	for _, f := range families {
		names = append(names, "in"+f.name, "out"+f.name, "inOut"+f.name)
	}
	return names
}
