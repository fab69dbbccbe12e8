package renderer_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl/gltest"
	"github.com/ogkernel/ogkernel/render-gl/internal/renderer"
)

// easel is a world with files, drawn on a real context.
type easel struct {
	testing.TB
	world.Driver
	files    fstest.MapFS
	gl       *opengl.Context
	builder  *render.Builder
	renderer *renderer.Renderer
	window   world.Resource[scene.Window]
	debug    world.Resource[scene.Debug]
	warnings []error
}

func newEasel(t testing.TB, width, height int) *easel {
	e := &easel{TB: t, files: fstest.MapFS{}, gl: gltest.Open(t)}
	warn := func(err error) { e.warnings = append(e.warnings, err) }
	e.builder = render.NewBuilder(render.Options{
		Assets:  asset.NewStore(e.files),
		Surface: image.Pt(width, height),
		Warn:    warn,
	})
	e.renderer = renderer.New(e.gl, warn)
	e.empty(1 << 20)
	return e
}

// empty starts a new world, on black.
func (e *easel) empty(bytes int) {
	e.Driver = world.New()
	scene.Register(e.World)
	world.Register[drawn.Particles](e.World)
	world.Register[foreignCollider](e.World)
	e.window = world.RegisterResource[scene.Window](e.World, world.Local)
	e.debug = world.RegisterResource[scene.Debug](e.World, world.Local)
	e.must(e.Format(make([]byte, bytes)))
	e.window.Get().Background = geom.RGB(0, 0, 0)
}

func (e *easel) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

var inks = map[byte]color.NRGBA{
	'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255}, 'Y': {255, 255, 0, 255},
	'M': {255, 0, 255, 255}, 'W': {255, 255, 255, 255}, '.': {0, 0, 0, 255}, ' ': {},
}

// picture saves a PNG with a letter of inks for each pixel.
func (e *easel) picture(path string, rows ...string) asset.Image {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range len(row) {
			img.SetNRGBA(x, y, inks[row[x]])
		}
	}
	var file bytes.Buffer
	e.must(png.Encode(&file, img))
	e.files[path] = &fstest.MapFile{Data: file.Bytes()}
	return asset.Image(e.Asset(path))
}

func (e *easel) tilemap(path, text string) asset.Map {
	e.files[path] = &fstest.MapFile{Data: []byte(text)}
	return asset.Map(e.Asset(path))
}

func (e *easel) draw() *image.RGBA { return e.drawRequest(render.Request{View: e.View()}) }

func (e *easel) drawRequest(r render.Request) *image.RGBA {
	e.Helper()
	_, err := e.renderer.Render(e.builder.Build(r))
	e.must(err)
	img, err := e.renderer.Read()
	e.must(err)
	return img
}

// expect draws, and compares every pixel with a letter of inks.
func (e *easel) expect(what string, rows ...string) {
	e.Helper()
	img := e.draw()
	for y, want := range rows {
		got := bytes.Repeat([]byte{'?'}, img.Rect.Dx())
		for x := range got {
			for letter, ink := range inks {
				if color.RGBA(ink) == img.RGBAAt(x, y) {
					got[x] = letter
				}
			}
		}
		if string(got) != want {
			e.Errorf("%s: row %d is %q, want %q", what, y, got, want)
		}
	}
}

// boxOf is the box round the pixels that pass a test.
func boxOf(img *image.RGBA, test func(color.RGBA) bool) (box image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if test(img.RGBAAt(x, y)) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}
