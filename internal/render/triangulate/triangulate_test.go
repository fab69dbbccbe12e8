package triangulate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/render/triangulate"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// star is an outline round the origin whose corners are at random distances from it.
func star(corners int, random *rand.Rand) []geom.Vec2 {
	points := make([]geom.Vec2, corners)
	for i := range points {
		points[i] = geom.Direction(geom.Tau * float32(i) / float32(corners)).Scale(50 + 50*random.Float32())
	}
	return points
}

// comb has whole-numbered corners, many of them in line, and one of them twice.
func comb(teeth int) []geom.Vec2 {
	points := []geom.Vec2{{X: float32(2 * teeth), Y: -1}, {Y: -1}, {Y: -1}}
	for i := range teeth {
		x := float32(2 * i)
		points = append(points, geom.V2(x, 0), geom.V2(x, 9), geom.V2(x+1, 9), geom.V2(x+1, 0))
	}
	return append(points, geom.V2(float32(2*teeth), 0))
}

// Triangles that overlapped, or strayed outside, would add up to more than the outline's area.
func TestTrianglesCoverTheOutlineOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	outlines := [][]geom.Vec2{comb(1), comb(7), comb(500), star(5000, random)}
	for corners := 3; corners < 200; corners++ {
		outlines = append(outlines, star(corners, random))
	}
	var clipper triangulate.Clipper
	for _, points := range outlines {
		for range 2 {
			slices.Reverse(points)
			var sum float64
			for corners := range slices.Chunk(clipper.Append(nil, points), 3) {
				triangle := []geom.Vec2{points[corners[0]], points[corners[1]], points[corners[2]]}
				sum += math.Abs(float64(triangulate.Area(triangle)))
			}
			if want := math.Abs(float64(triangulate.Area(points))); math.Abs(sum/want-1) > 1e-4 {
				t.Errorf("%d corners: the triangles cover %g, want %g", len(points), sum, want)
			}
		}
	}
}

func TestAnOutlineThatIsNoPolygonStillEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	tangle := star(300, random)
	random.Shuffle(len(tangle), reflect.Swapper(tangle))
	nan := float32(math.NaN())
	for _, points := range [][]geom.Vec2{tangle, make([]geom.Vec2, 9), {{}, {X: nan}, {Y: 1}, {X: 1}}} {
		if got := len(new(triangulate.Clipper).Append(nil, points)); got != 3*(len(points)-2) {
			t.Errorf("%d corners give %d indices", len(points), got)
		}
	}
}

func BenchmarkWavyOutline(b *testing.B) {
	for _, corners := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(corners), func(b *testing.B) {
			points := make([]geom.Vec2, corners)
			for i := range points {
				radius := float32(corners) + 9*geom.Sin(float32(i))
				points[i] = geom.Direction(geom.Tau * float32(i) / float32(corners)).Scale(radius)
			}
			var clipper triangulate.Clipper
			for b.Loop() {
				clipper.Append(nil, points)
			}
		})
	}
}
