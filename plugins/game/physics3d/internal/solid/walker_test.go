package solid

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

const dt = 1.0 / 60

var floor = Body{Convex: Box(at(0, -1, 0), Vec{100, 1, 100})}

// block stands on the floor, from x to x+length.
func block(x, length, height float64) Body {
	return Body{Convex: Box(at(x+length/2, height/2, 0), Vec{length / 2, height / 2, 50})}
}

// ramp rises from the origin towards +X.
func ramp(degrees float64) Body {
	f := turned(Vec{}, degrees)
	f.Origin = f.Point(Vec{20, -1, 0})
	return Body{Convex: Box(f, Vec{20, 1, 50})}
}

// hiker is a walker under gravity.
type hiker struct {
	Walker
	Stride
	scene    *Scene
	fall     float64
	airborne int // ticks
}

func newHiker(feet Vec, bodies ...Body) *hiker {
	h := &hiker{
		Walker: Walker{Radius: 0.4, Height: 1.8, Step: 0.3, Slope: math.Cos(45 * math.Pi / 180), Filter: all},
		scene:  sceneOf(bodies...),
	}
	h.Feet = feet
	h.walk(Vec{}, 60)
	h.airborne = 0
	return h
}

func (h *hiker) walk(velocity Vec, ticks int) {
	for range ticks {
		h.fall -= 20 * dt
		h.Stride = h.Move(h.scene, h.Feet, velocity.plus(up, h.fall).scale(dt), h.Ground.ID != 0)
		if h.Ground.ID != 0 || h.Ceiling {
			h.fall = 0
		}
		if h.Ground.ID == 0 {
			h.airborne++
		}
	}
}

func (h *hiker) expect(t *testing.T, want Vec, tolerance float64) {
	t.Helper()
	if h.Feet.sub(want).len() > tolerance || h.airborne > 0 {
		t.Errorf("feet at %.4f, want %.4f; %d ticks in the air", h.Feet, want, h.airborne)
	}
}

func TestWalksStraightOverSeams(t *testing.T) {
	flat := Field{40, 40, make([]float32, 1600)}
	for _, ground := range []Body{
		floor, {Field: flat, Frame: at(-5, 0, -5)}, {Mesh: meshOf(flat), Frame: at(-5, 0, -5)},
	} {
		h := newHiker(Vec{Y: 2}, ground)
		h.walk(Vec{4, 0, 3}, 120)
		h.expect(t, Vec{8, Skin, 6}, 1e-5)
	}
}

func TestSlidesAlongAWallAndRestsInACorner(t *testing.T) {
	side := Body{Convex: Box(at(0, 2, 11), Vec{50, 2, 1})}
	h := newHiker(Vec{}, floor, block(2, 1, 4), side)
	h.walk(Vec{4, 0, 3}, 120)
	h.expect(t, Vec{2 - 0.4 - Skin, Skin, 6}, 1e-4)
	near(t, "the wall's normal", h.Wall.Normal.X, -1, 1e-9)
	h.walk(Vec{4, 0, 3}, 120)
	rest := h.Feet
	h.expect(t, Vec{2 - 0.4 - Skin, Skin, 10 - 0.4 - Skin}, Skin)
	h.walk(Vec{4, 0, 3}, 1)
	h.expect(t, rest, 1e-5)
}

func TestClimbsStepsUpToItsLimit(t *testing.T) {
	for _, speed := range []float64{0.5, 4, 15} {
		for _, height := range []float64{0.05, 0.2, 0.3, 0.32, 0.5, 1} {
			t.Run(fmt.Sprint(speed, height), func(t *testing.T) {
				h := newHiker(Vec{}, floor, block(1, 50, height))
				h.walk(Vec{X: speed}, int(3/speed/dt))
				if height <= h.Step {
					h.expect(t, Vec{3, height + Skin, 0}, 0.05)
				} else if h.Feet.X > 0.7 || h.Feet.Y > 2*Skin {
					t.Errorf("got to %.3f", h.Feet)
				}
			})
		}
	}
}

func TestTakesStairsBothWaysWithoutLeavingTheGround(t *testing.T) {
	bodies := []Body{floor}
	for i := range 8 {
		bodies = append(bodies, block(1+0.3*float64(i), 20, 0.2*float64(i+1)))
	}
	h := newHiker(Vec{}, bodies...)
	h.walk(Vec{X: 3}, 100)
	h.expect(t, Vec{5, 1.6 + Skin, 0}, 0.1)
	h.walk(Vec{X: -3}, 100)
	h.expect(t, Vec{0, Skin, 0}, 0.1)
}

func TestSlopes(t *testing.T) {
	for _, degrees := range []float64{10, 30, 44} {
		h := newHiker(Vec{X: -2}, floor, ramp(degrees))
		h.walk(Vec{X: 4}, 120)
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		want := Vec{6, 6*sin/cos + (0.4+Skin)/cos - 0.4, 0} // a ball on a plane
		h.expect(t, want, 1e-4)
		near(t, "the ground's normal", h.Ground.Normal.Y, cos, 1e-9)
		h.walk(Vec{}, 300)
		h.expect(t, want, 1e-4)
		h.walk(Vec{X: -8}, 60)
		h.expect(t, Vec{-2, Skin, 0}, 1e-4)
	}
	for _, degrees := range []float64{47, 60, 80} {
		h := newHiker(Vec{X: -2}, floor, ramp(degrees))
		h.walk(Vec{X: 4}, 200)
		if h.Feet.Y > 2*Skin {
			t.Errorf("climbed %v degrees to %.3f", degrees, h.Feet)
		}
		h = newHiker(Vec{0.5, 6, 0}, floor, ramp(degrees))
		h.walk(Vec{}, 120)
		near(t, "the height after sliding off", h.Feet.Y, Skin, Skin)
	}
}

func TestJumpsFallsAndMeetsTheCeiling(t *testing.T) {
	h := newHiker(Vec{}, floor, Body{Convex: Box(at(10, 3.5, 0), Vec{2, 1, 2})})
	peak := func() (top float64) {
		for h.fall = 8; h.fall != 0 || h.Ground.ID == 0; h.walk(Vec{}, 1) {
			top = max(top, h.Feet.Y)
		}
		return top
	}
	near(t, "the jump", peak(), 8*8/(2*20.0), 8*dt)
	h.walk(Vec{X: 10}, 60)
	near(t, "the jump under a roof", peak(), 2.5-1.8, Skin)

	h = newHiker(Vec{Y: 2}, floor, block(-1, 2, 2))
	h.walk(Vec{X: 3}, 90)
	if h.airborne < 15 || h.Feet.Y > 2*Skin {
		t.Errorf("off a ledge: %d ticks in the air, to %.3f", h.airborne, h.Feet)
	}
}

func TestStandsInARavine(t *testing.T) {
	h := newHiker(Vec{0.3, 3, 0}, ramp(60),
		Body{Convex: Box(turned(Vec{-5, 0, 0}, 30), Vec{5 * math.Sqrt(3) / 2, 50, 50})})
	h.walk(Vec{}, 60)
	if h.airborne > 0 {
		t.Errorf("wedged at %.3f, and never grounded", h.Feet)
	}
}

func TestNeverEndsInsideOrThrough(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 6))
		bodies := []Body{{Field: hills(60), Frame: at(-30, -2, -30)}}
		for range 60 {
			bodies = append(bodies, Body{Convex: anyConvex(r, 1)})
			bodies[len(bodies)-1].Convex.Origin = scatter(r, 8).level().plus(up, -2)
		}
		h := newHiker(Vec{Y: 6}, bodies...)
		for range 40 {
			velocity := scatter(r, 12).sub(h.Feet).level()
			if h.Ground.ID != 0 && r.IntN(3) == 0 {
				h.fall = 7
			}
			for range 15 {
				h.walk(velocity, 1)
				if hit, inside := h.scene.Deepest(h.Shape(h.Feet), -Skin, all); inside || h.Feet.Y < -4.1 {
					t.Fatalf("seed %d: at %.3f, %+v", seed, h.Feet, hit)
				}
			}
		}
	}
}

func TestMovingAllocatesNothing(t *testing.T) {
	h := newHiker(Vec{Y: 3}, Body{Field: hills(60), Frame: at(-30, -2, -30)},
		Body{Mesh: meshOf(hills(8)), Frame: at(0, -2, 0)}, block(6, 1, 9))
	if n := testing.AllocsPerRun(100, func() { h.walk(Vec{X: 5}, 1) }); n != 0 {
		t.Errorf("%v allocations a move", n)
	}
}

func BenchmarkWalkOnField(b *testing.B) {
	h := newHiker(Vec{Y: 3}, Body{Field: hills(512), Frame: at(-256, 0, -256)})
	for i := 0.0; b.Loop(); i += dt {
		h.walk(Vec{5 * math.Cos(i/4), 0, 5 * math.Sin(i/4)}, 1)
	}
}
