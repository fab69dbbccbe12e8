package render_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// pictureFile is a PNG that is opaque wherever the rows have a '#'.
func pictureFile(rows ...string) *fstest.MapFile {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, c := range row {
			if c == '#' {
				img.Set(x, y, color.White)
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		panic(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

func sameJSON(t *testing.T, value any, want string) {
	t.Helper()
	var got, wanted any
	data, err := json.Marshal(value)
	if err != nil || json.Unmarshal(data, &got) != nil || json.Unmarshal([]byte(want), &wanted) != nil {
		t.Fatalf("not JSON: %v: %s", err, data)
	}
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Error(diff)
	}
}

// A wall 40 px square has its left half behind a door whose picture is half clear.
func TestDescribeAndPickHonourAlpha(t *testing.T) {
	w := flatWorld(1 << 20)
	w.Spawn(scene.At3(0, 0, 10), scene.Camera{})
	w.Spawn(w.Named("wall"), scene.At3(0, 0, 3), square(40))
	w.Spawn(w.Named("door"), scene.At(0, 0), scene.Sprite{
		Image: asset.Image(w.Asset("door.png")),
		Size:  geom.V2(60, 40),
		Layer: 1,
	})
	w.Spawn(w.Named("buried"), scene.At(0, 0), square(10))
	w.Spawn(w.Named("mist"), scene.At(0, 0), scene.Sprite{
		Size:  geom.V2(200, 100),
		Color: geom.White().WithAlpha(0.1),
		Layer: 2,
	})
	b := flatBuilder(fstest.MapFS{"door.png": pictureFile("#.")}, 200, 100)
	view := w.View()

	sameJSON(t, b.Describe(view), `{
		"tick": 0, "surface": {"width": 200, "height": 100, "dpr": 1}, "pass": {"width": 100, "height": 50},
			"views": [], "ui": [],
		"camera": {"position": [0,0,10], "target": [0,0,9], "up": [0,1,0], "projection": "orthographic", "fov": null,
			"height": 100, "near": -1000, "far": 1000},
		"entities": [
			{"id": "door", "name": "door", "order": 0, "archetype": ["og.Name", "og.Sprite", "og.Transform"],
				"labels": ["sprite"],
			 "box": {"x": 70, "y": 30, "width": 30, "height": 40}, "drawn": {"x": 70, "y": 30, "width": 30,
				"height": 40},
			 "point": {"x": 85, "y": 49}, "depth": 10, "coverage": 0.06, "occlusion": 0, "views": []},
			{"id": "wall", "name": "wall", "order": 1, "archetype": ["og.Name", "og.Sprite", "og.Transform"],
				"labels": ["sprite"],
			 "box": {"x": 100, "y": 30, "width": 20, "height": 40}, "drawn": {"x": 80, "y": 30, "width": 40,
				"height": 40},
			 "point": {"x": 109, "y": 49}, "depth": 7, "coverage": 0.04, "occlusion": 0.5, "views": []}
		]}`)
	sameJSON(t, b.Pick(view, 99, 40), `{"entity": "door", "world": [-1, 10], "source": "door.png"}`)
	sameJSON(t, b.Pick(view, 100, 40), `{"entity": "wall", "world": [0, 10], "source": null}`)
	for _, nothing := range []geom.Vec2{{X: 120, Y: 40}, {X: -1, Y: 40}, {X: float32(math.NaN())}} {
		sameJSON(t, b.Pick(view, nothing.X, nothing.Y), `null`)
	}
}

// The right half shows a far place through a camera of its own, and hides half of a wall.
func TestASplitScreenIsSeenThroughItsOwnCamera(t *testing.T) {
	w := flatWorld(1 << 20)
	w.Spawn(w.Named("wall"), scene.At(0, 0), square(40))
	w.Spawn(w.Named("far"), scene.At(1010, 0), square(20))
	w.Spawn(scene.At(1000, 0), scene.Camera{}, scene.CameraView{Viewport: geom.RectXYWH(0.5, 0, 0.5, 1)})
	b := flatBuilder(nil, 200, 100)
	view := w.View()
	sameJSON(t, b.Pick(view, 99, 50), `{"entity": "wall", "world": [-1, 0], "source": null}`)
	sameJSON(t, b.Pick(view, 110, 50), `null`)
	sameJSON(t, b.Pick(view, 165, 45), `{"entity": "far", "world": [1015, 5], "source": null}`)
	d := b.Describe(view)
	sameJSON(t, []any{d.Entities[0].Occlusion, d.Views[0].Viewport, d.Views[0].Entities[0].Box},
		`[0.5, {"x": 100, "y": 0, "width": 100, "height": 100}, {"x": 50, "y": 40, "width": 20, "height": 20}]`)
}

func TestPartsAreLabelledWithTheirPicture(t *testing.T) {
	w := world.New()
	scene.Register(w)
	world.Register[scene.Parts](w)
	if err := w.Format(make([]byte, 1<<20)); err != nil {
		t.Fatal(err)
	}
	parts := scene.Parts{Image: asset.Image(w.Asset("rig.png"))}
	parts.Items.Append(w, scene.Part{Place: geom.AffineTRS(geom.Vec2{}, 0, geom.V2(20, -20)), Color: geom.White()})
	w.Spawn(scene.At(0, 0), parts)
	b := flatBuilder(fstest.MapFS{"rig.png": pictureFile("#")}, 100, 100)
	view := w.View()
	sameJSON(t, []any{b.Describe(view).Entities[0].Labels, b.Pick(view, 60, 60).Source}, `[["parts"], "rig.png"]`)
}

func TestARingIsPickedOnItsRimOnly(t *testing.T) {
	w := flatWorld(1 << 20)
	w.Spawn(scene.At(0, 0), scene.Shape{Size: geom.V2(160, 160), Ellipse: true, Stroke: 20})
	b := flatBuilder(nil, 200, 200)
	view := w.View()
	ring := b.Describe(view).Entities[0]
	if want := math.Pi * (80*80 - 60*60) / (200 * 200); math.Abs(ring.Coverage/want-1) > 0.01 {
		t.Errorf("it covers %v, want %v", ring.Coverage, want)
	}
	if b.Pick(view, 100, 100) != nil || b.Pick(view, float32(ring.Point.X), float32(ring.Point.Y)) == nil {
		t.Errorf("want nothing in the hole, and the ring at %v", ring.Point)
	}
}

func TestSpritesFaceAPerspectiveCamera(t *testing.T) {
	w := flatWorld(1 << 20)
	eye := scene.At3(10, 0, 0)
	eye.LookAt(geom.Vec3{})
	w.Spawn(eye, scene.Camera{Fov: 90})
	w.Spawn(scene.At(0, 0), square(4))
	w.Spawn(scene.At(20, 0), square(4)) // behind the eye
	b := flatBuilder(nil, 200, 200)
	view := w.View()
	entities := b.Describe(view).Entities
	if len(entities) != 1 || entities[0].Box != (render.ScreenBox{X: 80, Y: 80, Width: 40, Height: 40}) ||
		entities[0].Depth != 10 {
		t.Errorf("got %+v", entities)
	}
	sameJSON(t, b.Pick(view, 110, 90).World, `[0, 1, -1]`)
}

// BenchmarkDescribe reports how many times longer 100,000 sprites take than 10,000.
func BenchmarkDescribe(b *testing.B) {
	builder := flatBuilder(nil, 1280, 720)
	few := crowd(10_000, 0, false).View()
	many := crowd(100_000, 0, false).View()
	builder.Describe(many)
	var forFew time.Duration
	for b.Loop() {
		began := time.Now()
		builder.Describe(few)
		forFew += time.Since(began)
		builder.Describe(many)
	}
	forMany := b.Elapsed() - forFew
	b.ReportMetric(forFew.Seconds()*1000/float64(b.N), "ms/10k")
	b.ReportMetric(forMany.Seconds()*1000/float64(b.N), "ms/100k")
	b.ReportMetric(float64(forMany)/float64(forFew), "x-for-10x")
}
