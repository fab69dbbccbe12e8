package frame_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// BenchmarkCrowd draws 100,000 tinted sprites of 4x4 pixels, and reads them back.
func BenchmarkCrowd(b *testing.B) {
	e := newEasel(b, 1280, 720)
	e.empty(64 << 20)
	dot, random := e.picture("dot.png", " WW ", "WWWW", "WWWW", " WW "), rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		e.Spawn(scene.At(random.Float32()*1276-638, random.Float32()*716-358), scene.Sprite{Image: dot, Color: geom.HSV(random.Float32(), 0.6, 1)})
	}
	r := scene.Request{View: e.View()}
	e.drawRequest(r)
	for b.Loop() {
		e.drawRequest(r)
	}
}
