package render

import (
	"image"
	"math"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// uiInk draws one shape at a density, and returns the area that it covers, in
// surface pixels, and the box round its quads.
func uiInk(t *testing.T, density int, shape func(w world.Driver) drawn.UIShape) (area float64, bounds geom.Rect) {
	t.Helper()
	w := world.New()
	shown := world.RegisterResource[drawn.UI](w, world.Local)
	if err := w.Format(make([]byte, 1<<20)); err != nil {
		t.Fatal(err)
	}
	shown.Get().Shapes.Append(w, shape(w))
	surface := image.Pt(400, 300)
	builder := NewBuilder(Options{Assets: asset.NewStore(fstest.MapFS{}), Surface: surface})
	frame := builder.Build(Request{View: w.View(), Pixels: surface.Mul(density)})
	for i, q := range frame.Overlay.Quads {
		var sum float64
		for y := range q.Source.H {
			for x := range q.Source.W {
				sum += float64(frame.Glyphs.Image().AlphaAt(int(q.Source.X+x), int(q.Source.Y+y)).A) / 255
			}
		}
		area += sum / float64(q.Source.W) / float64(q.Source.H) * float64(q.Across.X*q.Down.Y)
		box := geom.RectXYWH(q.Origin.X, q.Origin.Y, q.Across.X, q.Down.Y)
		if i == 0 {
			bounds = box
		}
		bounds = bounds.Union(box)
	}
	return area, bounds
}

func TestUIShapesCoverTheirAreas(t *testing.T) {
	rounded := func(w, h, r float64) float64 { return w*h - (4-math.Pi)*r*r }
	box := geom.RectXYWH(50, 50, 200, 100)
	all := geom.RectXYWH(0, 0, 400, 300)
	for name, c := range map[string]struct {
		shape drawn.UIShape
		area  float64
	}{
		"rounded":   {drawn.UIShape{Box: box, Clip: all, Radius: 20}, rounded(200, 100, 20)},
		"a capsule": {drawn.UIShape{Box: box, Clip: all, Radius: 999}, rounded(200, 100, 50)},
		"outlined": {drawn.UIShape{Box: box, Clip: all, Radius: 20, Stroke: 4}, rounded(200, 100,
			20) - rounded(192, 92, 16)},
		"blurred": {drawn.UIShape{Box: box, Clip: all, Radius: 20, Blur: 8}, rounded(200, 100, 20)},
		"cut in half": {drawn.UIShape{Box: box, Clip: geom.RectXYWH(0, 0, 400, 100), Radius: 20}, rounded(200, 100,
			20) / 2},
	} {
		for _, density := range []int{1, 2, 3, 6} {
			area, _ := uiInk(t, density, func(world.Driver) drawn.UIShape { return c.shape })
			if math.Abs(area-c.area) > c.area/200 {
				t.Errorf("%s at density %d covers %.0f, want %.0f", name, density, area, c.area)
			}
		}
	}
}

func TestUITextAndIconsStayInTheirClip(t *testing.T) {
	clip := geom.RectXYWH(20, 20, 24, 18)
	shapes := map[string]drawn.UIShapeKind{"Wide words": drawn.UIText}
	for _, name := range drawn.UIIcons() {
		shapes[name] = drawn.UIIcon
	}
	for text, kind := range shapes {
		area, bounds := uiInk(t, 2, func(w world.Driver) drawn.UIShape {
			return drawn.UIShape{
				Kind: kind,
				Text: w.Text(text),
				To:   int32(len(text)),
				Size: 30,
				Box:  geom.RectXYWH(10, 10, 48, 48),
				Clip: clip,
			}
		})
		if area < 10 || bounds.Intersect(clip) != bounds {
			t.Errorf("%q covers %.0f pixels within %v; want some, within %v", text, area, bounds, clip)
		}
	}
}

func TestTheUICanBeLeftOut(t *testing.T) {
	w := world.New()
	shown := world.RegisterResource[drawn.UI](w, world.Local)
	if err := w.Format(make([]byte, 1<<20)); err != nil {
		t.Fatal(err)
	}
	box := geom.RectXYWH(0, 0, 40, 30)
	shown.Get().Shapes.Append(w, drawn.UIShape{Box: box, Clip: box, Radius: 4})
	builder := NewBuilder(Options{Assets: asset.NewStore(fstest.MapFS{}), Surface: image.Pt(40, 30)})
	for _, noUI := range []bool{false, true} {
		if quads := builder.Build(Request{View: w.View(), NoUI: noUI}).Overlay.Quads; (len(quads) == 0) != noUI {
			t.Errorf("with NoUI %v there are %d quads", noUI, len(quads))
		}
	}
}
