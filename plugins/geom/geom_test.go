package geom_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

func near(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Dist(want) < 2e-4) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestZeroLengthsGiveNoNaN(t *testing.T) {
	p := geom.V3(1, 2, 3)
	near(t, "moving away from where it is", p.MoveToward(p, -1), p)
	near(t, "the same in the plane", p.XY().MoveToward(p.XY(), -1).Vec3(3), p)
	near(t, "a turn about nothing, then a half turn",
		geom.QuatZ(geom.Pi).Mul(geom.QuatAxisAngle(geom.Vec3{}, 2)).Rotate(p), geom.V3(-1, -2, 3))
}

func TestConventions(t *testing.T) {
	x := geom.V3(1, 0, 0)
	y := geom.V3(0, 1, 0)
	z := geom.V3(0, 0, 1)
	near(t, "right-handed", x.Cross(y), z)
	near(t, "counter-clockwise", geom.QuatZ(geom.Pi/2).Rotate(x), y)
	near(t, "counter-clockwise in 2D", x.XY().Rotate(geom.Pi/2).Vec3(0), y)
	near(t, "the zero rotation", geom.Quat{}.Mul(geom.Quat{}).Rotate(x), x)
	near(t, "pitch comes before yaw", geom.QuatEuler(geom.Pi/2, geom.Pi/2, 0).Rotate(y), x)
	near(t, "a third of a slerp", geom.Quat{}.Slerp(geom.QuatZ(geom.Pi/2), 1.0/3).Rotate(x),
		geom.V3(geom.Sqrt(0.75), 0.5, 0))
	near(t, "opposite directions", geom.QuatBetween(x, x.Neg()).Rotate(x), x.Neg())
	near(t, "looking straight up", geom.QuatLook(y, y).Rotate(z.Neg()), y)
	near(t, "the near corner", geom.Perspective(geom.Pi/2, 2, 1, 9).Project(geom.V3(2, 1, -1)), geom.V3(1, 1, -1))
	near(t, "the far corner", geom.Ortho(0, 4, 0, 2, 1, 9).Project(geom.V3(0, 2, -9)), geom.V3(-1, 1, 1))
	near(t, "the view", geom.LookAt(x, x.Scale(5), y).Point(geom.V3(3, 1, 0)), geom.V3(0, 1, -2))
	near(t, "scalars", geom.V3(geom.Wrap(-1, 5), geom.WrapAngle(4), geom.Damp(2, 4)), geom.V3(4, 4-geom.Tau, 0.75))
}

func TestTransformsAgreeAndInvert(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	vec := func() geom.Vec3 {
		return geom.V3(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5).Scale(6)
	}
	for range 2000 {
		at := vec()
		p := vec()
		angle := vec().X
		scale := vec().Abs().Add(geom.V3(0.5, 0.5, 0.5)).Mul(geom.V3(geom.Sign(angle), 1, 1))
		q := geom.QuatAxisAngle(vec(), angle)
		r := geom.QuatAxisAngle(vec(), vec().X)
		m := geom.Mat4TRS(at, q, scale)
		n := geom.Mat4TRS(p, r, geom.V3(1, 1, 1))
		near(t, "TRS", m.Point(p), q.Rotate(p.Mul(scale)).Add(at))
		near(t, "quaternion product", q.Mul(r).Rotate(p), q.Rotate(r.Rotate(p)))
		near(t, "matrix product", m.Mul(n).Point(p), m.Point(n.Point(p)))
		near(t, "inverse", m.Inverse().Point(m.Point(p)), p)
		near(t, "decompose", geom.Mat4TRS(m.Decompose()).Point(p), m.Point(p))
		lens := geom.Perspective(1, 1.5, 1, 20).Mul(n)
		near(t, "projective inverse", lens.Inverse().MulVec4(lens.MulVec4(p.Vec4(1))).XYZ(), p)
		near(t, "angle", geom.V3(geom.QuatZ(angle).AngleZ(), 0, 0), geom.V3(angle, 0, 0))

		a := geom.AffineTRS(at.XY(), angle, scale.XY())
		near(t, "affine", a.Mat4().Point(p),
			geom.Mat4TRS(at.XY().Vec3(0), geom.QuatZ(angle), scale.XY().Vec3(1)).Point(p))
		near(t, "affine inverse", a.Inverse().Mul(a).Point(p.XY()).Vec3(p.Z), p)
	}
}

func TestRects(t *testing.T) {
	a, b := geom.RectXYWH(0, 0, 2, 2), geom.RectXYWH(1, 1, 2, 2)
	if a.Intersect(b) != geom.RectXYWH(1, 1, 1, 1) || a.Union(b) != geom.RectXYWH(0, 0, 3, 3) ||
		(geom.Rect{}).Union(b) != b {
		t.Error("intersection or union is wrong")
	}
	if !a.Contains(a.Min) || a.Contains(a.Max) || a.Overlaps(a.Move(geom.V2(2, 0))) {
		t.Error("edges belong to the wrong side")
	}
	turned := geom.AffineTRS(geom.Vec2{}, geom.Pi/4, geom.V2(1, 1)).Rect(a)
	near(t, "a turned square's box", turned.Size().Vec3(0), geom.V3(geom.Sqrt(8), geom.Sqrt(8), 0))
}

func TestColors(t *testing.T) {
	for text, want := range map[string][4]uint8{"#f80": {255, 136, 0, 255}, "#12345678": {0x12, 0x34, 0x56, 0x78}} {
		if c, err := geom.ParseColor(text); err != nil || c.Bytes() != want {
			t.Errorf("%s: got %v, %v", text, c, err)
		}
	}
	if _, err := geom.ParseColor("#12345"); err == nil {
		t.Error("five digits were accepted")
	}
	grey := geom.RGB(0.5, 0.02, 1)
	near(t, "linear light", geom.Vec3{X: grey.Linear().R, Y: grey.Linear().G, Z: grey.Linear().SRGB().R},
		geom.V3(0.21404, 0.02/12.92, 0.5))
	if got := geom.HSV(1.0/6, 1, 1).Bytes(); got != [4]uint8{255, 255, 0, 255} {
		t.Errorf("yellow is %v", got)
	}
}
