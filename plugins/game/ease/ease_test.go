package ease_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func TestCurvesRunFromZeroToOneWithoutAJump(t *testing.T) {
	for i, name := range ease.Linear.EnumNames() {
		c := ease.Curve(i)
		if c.At(-1) != 0 || c.At(2) != 1 {
			t.Errorf("%s runs from %v to %v", name, c.At(-1), c.At(2))
		}
		for step := float32(0); step < 2000 && c != ease.Hold; step++ {
			if jump := c.At((step+1)/2000) - c.At(step/2000); geom.Abs(jump) > 0.01 {
				t.Fatalf("%s jumps by %v at %v", name, jump, step/2000)
			}
		}
	}
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		curve   ease.Curve
		t, want float32
	}{
		{ease.Hold, 0.99, 0}, {ease.InQuad, 0.5, 0.25}, {ease.OutCubic, 0.5, 0.875}, {ease.InOutQuad, 0.75, 0.875},
		{ease.InOutSine, 1.0 / 3, 0.25}, {ease.OutBack, 0.58, 1.1}, {ease.OutBounce, 1 / 2.75, 1},
		{ease.OutBounce, 1.5 / 2.75, 0.75},
	} {
		if got := c.curve.At(c.t); geom.Abs(got-c.want) > 1e-4 {
			t.Errorf("curve %d at %v is %v, want %v", c.curve, c.t, got, c.want)
		}
	}
}
