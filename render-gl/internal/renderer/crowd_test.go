package renderer_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/renderer"
)

// disguised is a device that passes for software or hardware, and notes its last draw.
type disguised struct {
	device.Device
	software bool
	vertices int
}

func (d *disguised) Caps() device.Caps {
	caps := d.Device.Caps()
	caps.Software = d.software
	return caps
}

func (d *disguised) Draw(vertices, instances, firstVertex, firstInstance int) {
	d.vertices = vertices
	d.Device.Draw(vertices, instances, firstVertex, firstInstance)
}

// A software device draws a crowd of small sprites as points, which must change no
// more than the odd tie on an edge.
func TestSpecksLookLikeQuads(t *testing.T) {
	e := newEasel(t, 160, 120)
	atlas, random := e.picture("atlas.png", "MMMM", "MRGM", "MBYM", "MMMM"), rand.New(rand.NewPCG(1, 1))
	sprite := scene.Sprite{Image: atlas, Source: scene.Region{X: 1, Y: 1, W: 2, H: 2}}
	for i := range 600 {
		at := scene.At(random.Float32()*170-85, random.Float32()*130-65)
		at.SetAngle(float32(i%2) * random.Float32() * geom.Tau)
		sprite.Size, sprite.FlipX = geom.V2(3+random.Float32()*7, 3+random.Float32()*7), i%3 == 0
		e.Spawn(at, sprite)
	}
	drawAs := func(software bool) []byte {
		d := &disguised{Device: e.gl, software: software}
		e.renderer = renderer.New(d, nil)
		pixels := e.draw().Pix
		if asPoints := d.vertices > 4; asPoints != software {
			t.Fatalf("with software %v the crowd was drawn with %d vertices", software, d.vertices)
		}
		return pixels
	}
	specks, quads, differing := drawAs(true), drawAs(false), 0
	for i := 0; i < len(quads); i += 4 {
		if [4]byte(quads[i:]) != [4]byte(specks[i:]) {
			differing++
		}
	}
	if differing > 160*120/100 {
		t.Errorf("%d pixels differ", differing)
	}
}

// A software device leaves out the linear filter where it would change nothing, and only there.
func TestSoftwareFiltersAsHardwareDoes(t *testing.T) {
	e := newEasel(t, 16, 16)
	picture := e.picture("flag.png", "RGBY", "W.MR", "GBYW", "MR.G", "WWWW") // part of it has no mipmaps, whose choice varies by GPU
	for _, c := range []struct{ x, angle, width float32 }{{0, 0, 4}, {1, geom.Pi / 2, 4}, {0.25, 0, 4}, {0, 0, 8}, {0, 0.3, 4}} {
		at := scene.At(c.x, 0)
		at.SetAngle(c.angle)
		sprite := e.Spawn(at, scene.Sprite{Image: picture, Source: scene.Cell(0, 0, 4, 4), Size: geom.V2(c.width, 4), Filter: scene.FilterLinear})
		var pixels [2][]byte
		for i := range pixels {
			e.renderer = renderer.New(&disguised{Device: e.gl, software: i == 0}, nil)
			pixels[i] = e.draw().Pix
		}
		if !slices.EqualFunc(pixels[0], pixels[1], func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }) {
			t.Errorf("%+v: the pictures differ", c)
		}
		e.Despawn(sprite)
	}
}

// BenchmarkCrowd draws 100,000 tinted sprites of 4x4 pixels, and reads them back.
func BenchmarkCrowd(b *testing.B) {
	e := newEasel(b, 1280, 720)
	e.empty(64 << 20)
	dot, random := e.picture("dot.png", " WW ", "WWWW", "WWWW", " WW "), rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		e.Spawn(scene.At(random.Float32()*1276-638, random.Float32()*716-358), scene.Sprite{Image: dot, Color: geom.HSV(random.Float32(), 0.6, 1)})
	}
	r := render.Request{View: e.View()}
	e.drawRequest(r)
	for b.Loop() {
		e.drawRequest(r)
	}
}
