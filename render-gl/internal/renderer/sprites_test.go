package renderer_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func TestSpritePlacement(t *testing.T) {
	e := newEasel(t, 4, 2)
	turned := scene.At(0, 0)
	turned.SetAngle(geom.Pi / 2)
	for _, c := range []struct {
		name   string
		at     scene.Transform
		sprite scene.Sprite
		want   string
	}{
		{"centred", scene.At(0, 0), scene.Sprite{}, ".RG./.BY."},
		{"Y is up", scene.At(1, 1), scene.Sprite{}, "..BY/...."},
		{"flipped across", scene.At(0, 0), scene.Sprite{FlipX: true}, ".GR./.YB."},
		{"flipped over", scene.At(0, 0), scene.Sprite{FlipY: true}, ".BY./.RG."},
		{"turned anticlockwise", turned, scene.Sprite{}, ".GY./.RB."},
		{"part of an atlas, stretched", scene.At(0,
			0), scene.Sprite{Source: scene.Region{Y: 1, W: 2, H: 1}, Size: geom.V2(4, 2)}, "BBYY/BBYY"},
		{"pivot at the bottom left", scene.At(0, -1), scene.Sprite{Pivot: geom.V2(-0.5, -0.5)}, "..RG/..BY"},
		{"flipped about that pivot", scene.At(0,
			-1), scene.Sprite{Pivot: geom.V2(-0.5, -0.5), FlipX: true}, "GR../YB.."},
		{"tinted", scene.At(0, 0), scene.Sprite{Color: geom.RGB(0, 1, 1)}, "..G./.BG."},
		{"hidden", scene.At(0, 0), scene.Sprite{Hidden: true}, "..../...."},
	} {
		e.empty(1 << 20)
		c.sprite.Image = e.picture("four.png", "RG", "BY")
		e.Spawn(c.at, c.sprite)
		e.expect(c.name, strings.Split(c.want, "/")...)
	}
}

func TestBlendModes(t *testing.T) {
	e := newEasel(t, 2, 2)
	const under, over, alpha = 0.5, 0.8, 0.5
	for blend, want := range map[scene.Blend]float64{
		scene.BlendAlpha:    over*alpha + under*(1-alpha),
		scene.BlendAdd:      over*alpha + under,
		scene.BlendMultiply: under * (over*alpha + 1 - alpha),
		scene.BlendScreen:   1 - (1-under)*(1-over*alpha),
	} {
		e.empty(1 << 20)
		e.window.Get().Background = geom.RGB(under, 0, 0)
		e.Spawn(scene.At(0, 0), scene.Sprite{Size: geom.V2(2, 2), Color: geom.Color{R: over, A: alpha}, Blend: blend})
		if got := e.draw().RGBAAt(0, 0); math.Abs(float64(got.R)-255*want) > 2 || got.A != 255 {
			t.Errorf("blend %d gives %v, want a red of %.0f", blend, got, 255*want)
		}
	}
}

func TestShapesCoverTheirAreas(t *testing.T) {
	e := newEasel(t, 128, 128)
	for name, c := range map[string]struct {
		shape scene.Shape
		area  float64
	}{
		"box":     {scene.Shape{Size: geom.V2(61, 30.5)}, 61 * 30.5},
		"circle":  {scene.Circle(40, geom.White()), math.Pi * 40 * 40},
		"ellipse": {scene.Shape{Size: geom.V2(100, 40), Ellipse: true}, math.Pi * 50 * 20},
		"ring":    {scene.Shape{Size: geom.V2(80, 80), Ellipse: true, Stroke: 5}, math.Pi * (40*40 - 35*35)},
		"capsule": {scene.Shape{Size: geom.V2(100, 40), Corner: 20}, 60*40 + math.Pi*20*20},
	} {
		e.empty(1 << 20)
		at := scene.At(0.3, 0.1)
		at.SetAngle(0.4)
		e.Spawn(at, c.shape)
		var covered float64
		for i, value := range e.draw().Pix {
			if i%4 == 0 {
				covered += float64(value) / 255
			}
		}
		if math.Abs(covered/c.area-1) > 0.005 {
			t.Errorf("%s covers %.1f px, want %.1f", name, covered, c.area)
		}
	}
}

func lit(c color.RGBA) bool { return max(c.R, c.G, c.B) > 127 }

func TestTextIsAlignedAndScaledWithTheTarget(t *testing.T) {
	e := newEasel(t, 200, 100)
	inkOf := func(at scene.Transform, text scene.Caption, pixels image.Point) image.Rectangle {
		e.empty(1 << 20)
		text.Text = e.Text("HEH")
		e.Spawn(at, text)
		return boxOf(e.drawRequest(render.Request{View: e.View(), Pixels: pixels}), lit)
	}
	near := func(what string, got, want int) {
		if got < want-3 || got > want+3 {
			t.Errorf("%s is %d, want about %d", what, got, want)
		}
	}
	centred := inkOf(scene.At(0, 0), scene.Caption{}, image.Point{})
	near("the middle", (centred.Min.X+centred.Max.X)/2, 100)
	near("the middle down", (centred.Min.Y+centred.Max.Y)/2, 50)
	near("the height of a capital", centred.Dy(), 17)
	near("the left edge", inkOf(scene.At(0, 0), scene.Caption{Align: scene.AlignLeft}, image.Point{}).Min.X, 100)
	near("the right edge", inkOf(scene.At(0, 0), scene.Caption{Align: scene.AlignRight}, image.Point{}).Max.X, 100)
	near("the width at double density", inkOf(scene.At(0, 0), scene.Caption{}, image.Pt(400, 200)).Dx(), 2*centred.Dx())
	fixed := inkOf(scene.At(40, 20), scene.Caption{Screen: true}, image.Point{})
	if fixed != centred.Sub(image.Pt(60, 30)) {
		t.Errorf("on the surface at 40,20 the text covers %v; centred it covers %v", fixed, centred)
	}
}

func TestDebugLinesAndNoticeAreDrawnOverTheWorld(t *testing.T) {
	e := newEasel(t, 200, 100)
	e.Spawn(scene.At(0, 0), scene.Sprite{Size: geom.V2(200, 100), Color: geom.RGB(0, 0, 0), Layer: 100})
	e.debug.Get().Line(e.World, geom.V2(-50, -30), geom.V2(50, -30), geom.RGB(0, 1, 0))
	img := e.drawRequest(render.Request{View: e.View(), Notice: "main.go:3: oops"})
	line := boxOf(img, func(c color.RGBA) bool { return c.G > 127 && c.R == 0 })
	if line != image.Rect(50, 79, 150, 81) {
		t.Errorf("the line covers %v", line)
	}
	if words := boxOf(img, func(c color.RGBA) bool { return c.B > 200 }); words.Dx() < 100 || words.Max.Y > 40 {
		t.Errorf("the notice's text covers %v", words)
	}
}

func TestBrokenPictureThenMendedThenBrokenAgain(t *testing.T) {
	e := newEasel(t, 2, 1)
	id := e.picture("hero.png", "GG")
	e.Spawn(scene.At(0, 0), scene.Sprite{Image: id, Size: geom.V2(2, 1)})
	good := e.files["hero.png"].Data
	save := func(data []byte) {
		e.files["hero.png"].Data = data
		e.builder.Invalidate("hero.png")
	}
	save([]byte("not a picture"))
	for range 2 {
		img := e.drawRequest(render.Request{View: e.View(), Pixels: image.Pt(8, 4)})
		if img.RGBAAt(0, 0) != color.RGBA(inks['M']) {
			t.Errorf("the stand-in starts with %v, want magenta", img.RGBAAt(0, 0))
		}
	}
	save(good)
	e.expect("mended", "GG")
	save(good[:len(good)/2])
	e.expect("half written", "GG")
	if len(e.warnings) != 2 || !strings.Contains(e.warnings[0].Error(), "hero.png") || e.renderer.Textures() != 1 {
		t.Errorf("want two warnings that name the file and one texture, got %v and %d",
			e.warnings, e.renderer.Textures())
	}
}

// Each entity of a random scene has a colour of its own, so that the picture says
// which entity GL put at each pixel.
func TestDescribeAndPickAgreeWithThePicture(t *testing.T) {
	e := newEasel(t, 320, 240)
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		between := func(low, high float32) float32 { return geom.Lerp(low, high, random.Float32()) }
		e.empty(1 << 20)
		eye := scene.At(between(-20, 20), between(-20, 20))
		camera := scene.Camera{Height: between(200, 300)}
		eye.SetAngle(between(-1, 1))
		if seed%3 == 0 {
			eye = scene.At3(between(-99, 99), between(-99, 99), 260)
			camera = scene.Camera{Fov: 60}
			eye.LookAt(geom.Vec3{})
		}
		e.Spawn(eye, camera)
		holed := e.picture("holed.png", "WWW ", "W WW", "WWWW", " WW ")
		reds := map[string]uint8{}
		for i := range 12 {
			at := scene.At3(between(-150, 150), between(-110, 110), between(-20, 20))
			at.SetAngle(between(0, geom.Tau))
			red := uint8(20 * (i + 1))
			sprite := scene.Sprite{
				Size: geom.V2(between(30, 90), between(30, 90)), Color: geom.RGBA8(red, 0, 0, 255),
				Layer: int16(random.IntN(3) - 1), FlipX: random.IntN(2) == 0, Image: holed * asset.Image(i%2),
			}
			reds[e.ID(e.Spawn(at, sprite))] = red
		}

		img, view := e.draw(), e.View()
		for _, d := range e.builder.Describe(view).Entities {
			red := reds[d.ID]
			delete(reds, d.ID)
			pick := e.builder.Pick(view, float32(d.Point.X), float32(d.Point.Y))
			if pick == nil || pick.Entity != d.ID {
				t.Errorf("seed %d: at the point of %s, pick gives %+v", seed, d.ID, pick)
			}
			// A sliver under two pixels thick can pass between the samples, so the box is
			// held between that of the thick parts and that of everything.
			box := image.Rect(int(d.Box.X), int(d.Box.Y), int(d.Box.X+d.Box.Width), int(d.Box.Y+d.Box.Height))
			all := boxOf(img, func(c color.RGBA) bool { return c.R == red })
			if thick := thickBox(img, red); !box.In(all.Inset(-2)) || !thick.In(box.Inset(-2)) {
				t.Errorf("seed %d: %s is described at %v and drawn at %v, thickly at %v", seed, d.ID, box, all, thick)
			}
		}
		for id, red := range reds {
			if box := thickBox(img, red); !box.Empty() {
				t.Errorf("seed %d: %s is drawn at %v but not described", seed, id, box)
			}
		}
	}
}

// thickBox is the box round the squares of 2x2 pixels that are all of one red.
func thickBox(img *image.RGBA, red uint8) (box image.Rectangle) {
	is := func(x, y int) bool { return img.RGBAAt(x, y).R == red }
	for y := range img.Rect.Dy() - 1 {
		for x := range img.Rect.Dx() - 1 {
			if is(x, y) && is(x+1, y) && is(x, y+1) && is(x+1, y+1) {
				box = box.Union(image.Rect(x, y, x+2, y+2))
			}
		}
	}
	return box
}

func TestAShrunkenPictureIsAveraged(t *testing.T) {
	e := newEasel(t, 2, 2)
	stripes := e.picture("stripes.png", slices.Repeat([]string{"W...W...W...W..."}, 16)...)
	e.Spawn(scene.At(0, 0), scene.Sprite{Image: stripes, Size: geom.V2(2, 2), Filter: scene.FilterLinear})
	if got := e.draw().RGBAAt(0, 0); got.R < 62 || got.R > 66 {
		t.Errorf("a picture that is a quarter white shows as %v", got)
	}
}
