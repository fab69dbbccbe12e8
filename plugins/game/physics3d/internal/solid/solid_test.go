package solid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

var all = Filter{Layers: math.MaxUint32}

func at(x, y, z float64) Frame { return Frame{axes, Vec{x, y, z}} }

// turned is a frame rotated about Z.
func turned(origin Vec, degrees float64) Frame {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Frame{[3]Vec{{cos, sin, 0}, {-sin, cos, 0}, {Z: 1}}, origin}
}

func sceneOf(bodies ...Body) *Scene {
	s := &Scene{Broad: &dynamics.Scene{Meter: 1}}
	s.fill(bodies)
	return s
}

// Body is an entity of one piece.
type Body struct {
	Convex Convex
	Mesh   *Mesh
	Field  Field
	Frame  Frame
}

func (s *Scene) fill(bodies []Body) {
	s.Broad.BeginMirror()
	for i, b := range bodies {
		slot, _ := s.Broad.Mirror(world.Entity(i+1), 0)
		piece := Piece{Convex: b.Convex, Mesh: b.Mesh, Field: b.Field}
		if !piece.IsConvex() {
			piece.Frame = b.Frame
		}
		own := piece.Frame
		piece.Place(&own, &Frame{Axes: axes})
		s.Pieces = dynamics.Resize(s.Pieces, len(s.Broad.Objects))
		s.Pieces[slot] = []Piece{piece}
		if piece.Valid() {
			s.Broad.Define(slot, dynamics.Traits{Filter: dynamics.Filter{Layers: 1}}, piece.Box())
		} else {
			s.Broad.Reject(slot)
		}
	}
	s.Broad.EndMirror()
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func scatter(r *rand.Rand, size float64) Vec {
	return Vec{r.Float64() - 0.5, r.Float64() - 0.5, r.Float64() - 0.5}.scale(2 * size)
}

func anyFrame(r *rand.Rand, size float64) Frame {
	x := scatter(r, 1).unit()
	y := x.cross(scatter(r, 1)).unit()
	return Frame{[3]Vec{x, y, x.cross(y)}, scatter(r, size)}
}

func anyConvex(r *rand.Rand, size float64) Convex {
	switch centre := scatter(r, size); r.IntN(4) {
	case 0:
		return Sphere(centre, r.Float64())
	case 1:
		return Capsule(centre, scatter(r, 1), r.Float64())
	case 2:
		return Triangle(centre, centre.add(scatter(r, 2)), centre.add(scatter(r, 2)))
	}
	return Box(anyFrame(r, size), scatter(r, 1).abs())
}

func TestSeparationByFormula(t *testing.T) {
	cube, s2 := Box(at(0, 0, 0), Vec{1, 1, 1}), math.Sqrt2
	for name, c := range map[string]struct {
		a, b     Convex
		distance float64
		normal   Vec
	}{
		"spheres":             {Sphere(Vec{3, 4, 0}, 1), Sphere(Vec{}, 2), 2, Vec{0.6, 0.8, 0}},
		"spheres, one centre": {Sphere(Vec{}, 1), Sphere(Vec{}, 2), -3, up},
		"sphere over a face":  {Sphere(Vec{0.3, 3, -0.2}, 0.5), cube, 1.5, up},
		"sphere by a corner":  {Sphere(Vec{2, 3, 3}, 1), cube, 2, Vec{1, 2, 2}.unit()},
		"sphere inside":       {Sphere(Vec{0.1, 0.2, -0.7}, 0.1), cube, -0.4, Vec{Z: -1}},
		"crossed capsules":    {Capsule(Vec{Y: 2}, Vec{X: 5}, 0.5), Capsule(Vec{}, Vec{Z: 5}, 0.25), 1.25, up},
		"parallel capsules":   {Capsule(Vec{2, 1, 0}, Vec{Y: 5}, 0.5), Capsule(Vec{}, Vec{Y: 5}, 0.5), 1, Vec{X: 1}},
		"box on its edge":     {Box(turned(Vec{Y: 3}, 45), Vec{1, 1, 1}), cube, 2 - s2, up},
		"box sunk edge first": {Box(turned(Vec{Y: 2.2}, 45), Vec{1, 1, 1}), cube, 1.2 - s2, up},
		"under a triangle":    {Sphere(Vec{0.2, -2, 0.2}, 1), Triangle(Vec{}, Vec{X: 1}, Vec{Z: 1}), 1, Vec{Y: -1}},
		"by its long edge": {
			Sphere(Vec{1, 0, 1}, 0), Triangle(Vec{}, Vec{X: 1}, Vec{Z: 1}), s2 / 2, Vec{1, 0, 1}.unit(),
		},
		"on a vast floor": {
			Capsule(Vec{700, 1.001, -300}, Vec{Y: 0.5}, 0.5), Box(at(0, -1, 0), Vec{1000, 1, 1000}), 0.001, up,
		},
	} {
		got := Separation(&c.a, &c.b)
		near(t, name+": the distance", got.Distance, c.distance, 1e-9)
		near(t, name+": the normal's error", got.Normal.sub(c.normal).len(), 0, 1e-9)
	}
}

// Along the normal, two shapes are exactly Distance apart, and along no direction more.
func TestSeparationIsTheBestAxis(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 5000 {
		a, b := anyConvex(r, 1.2), anyConvex(r, 1.2)
		apart := func(n Vec) float64 { return a.support(n.scale(-1)).sub(b.support(n)).dot(n) - a.radius - b.radius }
		got := Separation(&a, &b)
		near(t, "the gap along the normal", apart(got.Normal), got.Distance, 1e-6)
		for range 40 {
			if n := scatter(r, 1).unit(); apart(n) > got.Distance+1e-6 {
				t.Fatalf("pair %d: %v apart along %v, but Separation says %v", i, apart(n), n, got.Distance)
			}
		}
	}
}

func TestRayMeetsSphereAtTheRootOfItsQuadratic(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	s, hits := sceneOf(Body{Convex: Sphere(Vec{}, 2)}), 0
	for range 2000 {
		from := scatter(r, 1).unit().scale(5)
		d := scatter(r, 3).sub(from).unit()
		b := from.dot(d)
		discriminant := b*b - from.dot(from) + 4
		hit, ok := s.Cast(Sphere(from, 0), d.scale(20), 0, all)
		if math.Abs(discriminant) < 0.01 {
			continue
		}
		if ok != (discriminant > 0 && b < 0) {
			t.Fatalf("from %v along %v: hit is %v", from, d, ok)
		}
		if ok {
			hits++
			near(t, "the distance", hit.Fraction*20, -b-math.Sqrt(discriminant), 1e-4)
			near(t, "the normal's error", hit.Normal.scale(2).sub(hit.Point).len(), 0, 1e-9)
		}
	}
	if hits < 200 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestCastsByFormula(t *testing.T) {
	s := sceneOf(Body{Convex: Box(at(0, 0, 0), Vec{1, 1, 1})})
	for name, c := range map[string]struct {
		shape    Convex
		distance float64 // or -1 for a miss
	}{
		"ray":                {Sphere(Vec{-5, 0.5, 0.5}, 0), 4},
		"sphere on an edge":  {Sphere(Vec{-5, 1.6, 0}, 1), 3.2},
		"capsule":            {Capsule(Vec{-5, 2, 0}, Vec{Y: 1.5}, 0.5), 3.5},
		"box, edge first":    {Box(turned(Vec{X: -5}, 45), Vec{1, 1, 1}), 4 - math.Sqrt2},
		"passing above":      {Sphere(Vec{-5, 2.001, 0}, 1), -1},
		"out of reach":       {Sphere(Vec{-12, 0, 0}, 0.5), -1},
		"already in, deeper": {Sphere(Vec{-1.2, 0, 0}, 0.5), 0},
		"already in, out":    {Sphere(Vec{1.2, 0, 0}, 0.5), -1},
	} {
		hit, ok := s.Cast(c.shape, Vec{X: 10}, 0, all)
		if ok != (c.distance >= 0) {
			t.Errorf("%s: hit is %v", name, ok)
		} else if ok {
			near(t, name, hit.Fraction*10, c.distance, 1e-5)
		}
	}
}

func hills(n int) Field {
	f := Field{Columns: n, Rows: n + 3}
	for i := range f.Columns * f.Rows {
		f.Heights = append(f.Heights, float32(math.Sin(float64(i%n)/3)+math.Cos(float64(i/n)/4)))
	}
	return f
}

func meshOf(f Field) *Mesh {
	var triangles [][3]geom.Vec3
	for i := range 2 * f.Columns * (f.Rows - 1) {
		if i/2%f.Columns < f.Columns-1 {
			a, b, c := f.corners(i)
			triangles = append(triangles, [3]geom.Vec3{a.Narrow(), b.Narrow(), c.Narrow()})
		}
	}
	return NewMesh(triangles)
}

// A field, a mesh of its triangles, and those triangles one by one give the same
// casts, under a frame that turns, stretches and mirrors.
func TestSurfacesAgreeWithTheirTriangles(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	field, frame := hills(12), turned(Vec{-8, 0, 4}, 20)
	frame.Axes[0], frame.Axes[2] = frame.Axes[0].scale(1.5), frame.Axes[2].scale(-0.5)
	mesh, hits := meshOf(field), 0
	scenes := []*Scene{sceneOf(Body{Field: field, Frame: frame}), sceneOf(Body{Mesh: mesh, Frame: frame})}
	for range 300 {
		shape, motion := anyConvex(r, 6), scatter(r, 12)
		want := 1.0
		for i := range mesh.triangles {
			a, b, c := mesh.corners(i)
			triangle := Triangle(frame.Point(a), frame.Point(b), frame.Point(c))
			if fraction, _, ok := cast(shape, motion, &triangle, 0, 1); ok {
				want = min(want, fraction)
			}
		}
		for _, s := range scenes {
			got, ok := s.Cast(shape, motion, 0, all)
			near(t, "the fraction", got.Fraction, want, 0)
			if ok {
				hits++
			}
		}
	}
	if hits < 100 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestFieldHeightsSeamsAndHoles(t *testing.T) {
	field := Field{3, 3, []float32{0, 2, 4, 1, 3, 5, 2, 4, float32(math.NaN())}} // y = 2x + z
	s := sceneOf(Body{Field: field, Frame: at(0, 0, 0)})
	for _, p := range []Vec{{0.25, 0, 0.5}, {1, 0, 1}, {0.5, 0, 0.5}, {0, 0, 2}, {1.2, 0, 1.2}} {
		hit, _ := s.Cast(Sphere(p.plus(up, 10), 0), up.scale(-20), 0, all)
		near(t, "the height", hit.Point.Y, 2*p.X+p.Z, 1e-5)
	}
	for _, p := range []Vec{{1.8, 10, 1.8}, {-0.1, 10, 1}, {1, 10, 2.1}} {
		if _, ok := s.Cast(Sphere(p, 0), up.scale(-20), 0, all); ok {
			t.Errorf("there is ground under %v", p)
		}
	}
}

// After a rollback the tree is not what it was, and the answers must be.
func TestAnswersDoNotDependOnTheTree(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	var first, second []Body
	for i := range 200 {
		first = append(first, Body{Convex: anyConvex(r, 8)})
		// full of ties
		second = append(second, Body{Convex: Box(at(float64(i%10), 0, float64(i/20)), Vec{0.5, 0.5, 0.5})})
	}
	fresh, worn := sceneOf(second...), sceneOf(first...)
	for i := range second { // one at a time, so that the tree is mostly refitted
		first[i] = second[i]
		worn.fill(first)
	}
	for range 300 {
		shape, motion := anyConvex(r, 6), scatter(r, 10)
		a, _ := fresh.Cast(shape, motion, 0, all)
		b, _ := worn.Cast(shape, motion, 0, all)
		c, _ := fresh.Deepest(shape, 0, all)
		d, _ := worn.Deepest(shape, 0, all)
		if a != b || c != d || !slices.Equal(fresh.Overlaps(nil, shape, all), worn.Overlaps(nil, shape, all)) {
			t.Fatalf("%+v against %+v; %+v against %+v", a, b, c, d)
		}
	}
}

func TestWhatIsNotFiniteMeetsNothing(t *testing.T) {
	nan := math.NaN()
	s := sceneOf(Body{Convex: Sphere(Vec{X: nan}, 1)}, Body{Field: hills(4)}, Body{Convex: Sphere(Vec{X: 5}, 1)})
	if hit, _ := s.Cast(Sphere(Vec{X: -5}, 1), Vec{X: 20}, 0, all); hit.ID != 3 {
		t.Errorf("hit %+v", hit)
	}
	if _, ok := s.Cast(Sphere(Vec{}, 1), Vec{X: nan}, 0, all); ok {
		t.Error("a motion that is not a number hit something")
	}
}

func BenchmarkRayOnMesh(b *testing.B) {
	r := rand.New(rand.NewPCG(5, 5))
	s := sceneOf(Body{Mesh: meshOf(hills(224)), Frame: at(-112, 0, -112)}) // 100,000 triangles
	b.ReportAllocs()
	for b.Loop() {
		s.Cast(Sphere(scatter(r, 100).level().plus(up, 5), 0), scatter(r, 20).level().plus(up, -10), 0, all)
	}
}
