package convex

import (
	"math/rand/v2"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

func randomHull(random *rand.Rand) Hull {
	points := make([]geom.Vec2, 1+random.IntN(MaxPoints))
	for i := range points {
		points[i] = geom.V2(random.Float32()-0.5, random.Float32()-0.5).Scale(2)
	}
	var radius float32
	if len(points) < 3 || random.IntN(2) == 0 {
		radius = 0.1 + random.Float32()/2
	}
	h := Wrap(points, radius)
	h.Move(geom.V2(random.Float32(), random.Float32()).Scale(3))
	return h
}

// slowGap is the definition: the widest gap between the shadows of two hulls on any line.
func slowGap(a, b *Hull) float32 {
	best := float32(-far)
	for i := range 4000 {
		n := geom.Direction(geom.Tau * float32(i) / 4000)
		lo, hi := float32(far), float32(-far)
		for _, p := range a.Points[:a.N] {
			lo = min(lo, p.Dot(n))
		}
		for _, p := range b.Points[:b.N] {
			hi = max(hi, p.Dot(n))
		}
		best = max(best, lo-hi)
	}
	return best - a.Radius - b.Radius
}

func TestGapsMatchTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 1500 {
		a, b := randomHull(random), randomHull(random)
		want := slowGap(&a, &b)
		if got := Nearest(&a, &b).Gap; geom.Abs(got-want) > 0.003 {
			t.Fatalf("pair %d: Nearest gives %v, want %v", i, got, want)
		}
		m := Collide(&a, &b, 0.02, 0.005)
		if want < -0.003 && (m.N == 0 || m.Gap() > 0.02) || want > 0.03 && m.N > 0 {
			t.Fatalf("pair %d: the gap is %v, but Collide gives %+v", i, want, m)
		}
	}
}

func TestCastStopsAtFirstTouch(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	hits := 0
	for i := range 1500 {
		a, b := randomHull(random), randomHull(random)
		a.Move(geom.V2(-8, 0))
		motion := geom.V2(16, random.Float32())
		fraction, at, hit := Cast(&a, motion, &b, 0, 1e-4)
		if hit {
			hits++
		} else {
			fraction = 1
		}
		for range 50 {
			a.Move(motion.Scale(fraction / 50))
			if gap := Nearest(&a, &b).Gap; gap < -1e-3 {
				t.Fatalf("pair %d: overlaps by %v on the way", i, -gap)
			}
		}
		if point := Circle(at.Point, 0); hit && (Nearest(&point, &a).Gap > 1e-3 || Nearest(&point, &b).Gap > 1e-3) {
			t.Fatalf("pair %d: %v is not on both hulls", i, at.Point)
		}
	}
	if hits < 500 || hits > 1400 {
		t.Errorf("%d hits do not test both outcomes", hits)
	}
}

func TestCapsulesEndToEnd(t *testing.T) {
	a, b := Capsule(geom.V2(2.9, 0), geom.V2(4, 0), 0.5), Capsule(geom.V2(0, 0), geom.V2(2, 0), 0.5)
	if m := Collide(&a, &b, 0, 0.005); m.N != 1 || m.Normal != geom.V2(1, 0) || geom.Abs(m.Gap()+0.1) > 1e-6 {
		t.Errorf("got %+v", m)
	}
}

func TestMassMatchesSampling(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 12 {
		h := randomHull(random)
		m, box := h.Mass(), h.Bounds()
		const side = 300
		var count, second float32
		var first geom.Vec2
		for k := range side * side {
			p := box.Min.Add(box.Size().Mul(geom.V2(float32(k%side)+0.5, float32(k/side)+0.5)).Scale(1.0 / side))
			if h.Contains(p) {
				count, first, second = count+1, first.Add(p.Sub(m.Center)), second+p.Sub(m.Center).LenSq()
			}
		}
		area := count * box.Width() * box.Height() / side / side
		if geom.Abs(area/m.Area-1) > 0.03 || first.Len()/count > 0.01 || geom.Abs(second/count/m.Gyration-1) > 0.02 {
			t.Errorf("hull %d: got %+v; sampling gives area %v and gyration %v", i, m, area, second/count)
		}
	}
}

func TestSplitKeepsTheAreaOfAStar(t *testing.T) {
	var star []geom.Vec2
	for i := range 14 {
		star = append(star, geom.Direction(-geom.Tau*float32(i)/14).Scale(float32(1+i%2*2)))
	}
	var area float32
	for _, h := range Split(star) {
		area += h.Mass().Area
	}
	if want := 14 * 1.5 * geom.Sin(geom.Tau/14); geom.Abs(area-want) > 1e-4 {
		t.Errorf("the pieces cover %v, want %v", area, want)
	}
}
