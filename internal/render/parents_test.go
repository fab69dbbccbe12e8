package render_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Each sprite is where the product of its ancestors' matrices puts it, by whichever way that is worked out.
func TestChildrenAreDrawnWhereTheirAncestorsPutThem(t *testing.T) {
	b := flatBuilder(nil, 100, 100)
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		between := func(low, high float32) float32 { return geom.Lerp(low, high, random.Float32()) }
		w := flatWorld(1 << 20)
		w.Spawn(scene.At(0, 0), scene.Camera{Height: 1e6})
		var entities []world.Entity
		var want []geom.Mat4
		for i := range 40 {
			at := scene.At3(between(-9, 9), between(-9, 9), between(-1, 1))
			at.SetAngle(between(-3, 3))
			at.Scale = geom.V3(between(0.8, 1.2), between(-1.2, -0.8), between(0.5, 2))
			if random.IntN(15) == 0 {
				at.LookAt(geom.V3(3, 4, -50))
			}
			place := at.Matrix()
			parent := world.Entity(0)
			if i > 0 {
				j := max(i-1-random.IntN(3), 0)
				place = want[j].Mul(place)
				parent = entities[j]
			}
			sprite := square(2)
			sprite.Layer = int16(i)
			entities = append(entities, w.Spawn(at, sprite, world.Parent{Entity: parent}))
			want = append(want, place)
		}
		for i, q := range b.Build(render.Request{View: w.View()}).Main.Canvas.Quads {
			centre := centreOf(q).Vec3(q.Origin.Z)
			across := want[i].Vector(geom.V3(2, 0, 0)).XY()
			if centre.Dist(want[i].Translation()) > 0.01 || q.Across.Dist(across) > 0.01 {
				t.Fatalf("seed %d: sprite %d is at %v along %v, want %v along %v",
					seed, i, centre, q.Across, want[i].Translation(), across)
			}
		}
	}
}

func chain(links int) *world.View {
	w := flatWorld(1<<20 + 1000*links)
	w.Spawn(scene.At(0, 0), scene.Camera{Height: 1e6})
	var last world.Entity
	for range links {
		last = w.Spawn(scene.At(1, 0), square(1), world.Parent{Entity: last})
	}
	return w.View()
}

func TestAChainOfParentsHasNoLimit(t *testing.T) {
	quads := flatBuilder(nil, 100, 100).Build(render.Request{View: chain(3000)}).Main.Canvas.Quads
	if end := centreOf(quads[len(quads)-1]); end != geom.V2(3000, 0) {
		t.Errorf("the last of 3000 links is at %v", end)
	}
}

// A sprite whose origin is out of view may still reach into it, by its size, its pivot or its scale.
func TestNothingThatReachesIntoViewIsCulled(t *testing.T) {
	b := flatBuilder(nil, 100, 100)
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float32) float32 { return geom.Lerp(low, high, random.Float32()) }
	w := flatWorld(4 << 20)
	want := 0
	for range 3000 {
		at := scene.At(between(-300, 300), between(-300, 300))
		at.SetAngle(between(-3, 3))
		at.Scale = geom.V3(between(-4, 4), between(-4, 4), 1)
		sprite := scene.Sprite{
			Size:  geom.V2(between(1, 40), between(1, 40)),
			Pivot: geom.V2(between(-2, 2), between(-2, 2)),
		}
		w.Spawn(at, sprite)
		own := geom.RectAround(sprite.Pivot.Mul(sprite.Size).Neg(), sprite.Size)
		if at.Matrix().Affine().Rect(own).Overlaps(geom.RectXYWH(-50, -50, 100, 100)) {
			want++
		}
	}
	if got := len(b.Build(render.Request{View: w.View()}).Main.Canvas.Quads); got != want {
		t.Errorf("%d sprites are drawn, and the boxes of %d are in view", got, want)
	}
}

func BenchmarkChain(b *testing.B) {
	for _, links := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(links), func(b *testing.B) {
			builder := flatBuilder(nil, 100, 100)
			r := render.Request{View: chain(links)}
			for b.Loop() {
				builder.Build(r)
			}
		})
	}
}
