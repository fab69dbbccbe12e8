package presenter

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// A sprite moves at 144 px/s in ticks of 60 Hz, whose views arrive up to 3 ms late,
// and jumps once. On a display of any rate it must move equally in every frame, and
// never show on its way through the jump.
func TestMotionIsEvenAtAnyDisplayRate(t *testing.T) {
	const speed, jumpTick, jump, tick = 144, 30, 300, time.Second / 60
	w := world.New()
	transforms := world.Register[scene.Transform](w)
	world.Register[scene.Sprite](w)
	if err := w.Format(make([]byte, 1<<20)); err != nil {
		t.Fatal(err)
	}
	e := w.Spawn(scene.At(0, 0), scene.Sprite{Size: geom.V2(2, 2)})
	random := rand.New(rand.NewPCG(1, 2))
	var views []plugins.View
	var arrivals []span.Time
	for n := range uint64(61) {
		at := transforms.Get(e)
		at.Move(geom.V2(speed/60.0, 0))
		if n == jumpTick {
			at.Teleport(at.Position.Add(geom.V3(jump, 0, 0)))
		}
		w.SetTick(n)
		due := span.Time(time.Hour).Add(time.Duration(n) * tick)
		views = append(views, plugins.View{View: w.View(), Version: n + 1, Due: due})
		arrivals = append(arrivals, due.Add(time.Duration(random.Int64N(int64(3*time.Millisecond)))))
	}

	builder := render.NewBuilder(render.Options{Assets: asset.NewStore(fstest.MapFS{}), Surface: image.Pt(1280, 720)})
	for _, rate := range []float64{59.94, 60, 144, 240} {
		line := timeline{tick: tick}
		fetched := 0
		var last float32
		var lastTick uint64
		for frame := 0; fetched < len(views); frame++ {
			now := arrivals[0].Add(time.Duration(float64(frame) / rate * float64(time.Second)))
			for line.next.View == nil && fetched < len(views) && arrivals[fetched] <= now {
				line.next = views[fetched]
				fetched++
			}
			line.advance(now)
			f := builder.Build(line.at(now))
			x := f.Main.Canvas.Quads[0].Origin.X
			switch moved := float64(x - last); {
			case f.Tick == jumpTick:
				if want := positionIn(views[jumpTick], e) - 1; x != want {
					t.Errorf("%v Hz: during the jump the sprite is at %v, not %v", rate, x, want)
				}
			case lastTick > 1 && lastTick != jumpTick && math.Abs(moved-speed/rate) > 0.01:
				t.Errorf("%v Hz: frame %d moved %.3f px, want %.3f", rate, frame, moved, speed/rate)
			}
			last = x
			lastTick = f.Tick
		}
	}
}

func positionIn(v plugins.View, e world.Entity) float32 {
	return world.Reader[scene.Transform](v.View).Get(e).Position.X
}
