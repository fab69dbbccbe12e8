package renderer_test

import (
	"bytes"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/renderer"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape/devicetape"
)

func isLit(c color.RGBA) bool { return c.R > 0 || c.G > 0 || c.B > 0 }

const paintLeftHalf = `uniform vec3 color = vec3(0, 1, 0);
void surface(inout Surface s) {
	if (s.uv.x > 0.5) discard;
	s.color.rgb *= color;
}
void vertex(inout Vertex v) { v.position.x += 1.0; }`

func TestCustomShadersReloadAndKeepTheLastGood(t *testing.T) {
	e := newStudio(t, 6, 1)
	e.Spawn(scene.At3(0, 0, 5), scene.Camera{})
	source := e.save("paint.glsl", []byte(paintLeftHalf))
	red := scene.Shader{Source: source}
	red.Set(e.World, "color", geom.V4(1, 0, 0, 0))
	e.Spawn(scene.At(-2, 0), scene.Sprite{Size: geom.V2(2, 1)}, scene.Shader{Source: source})
	e.Spawn(scene.At(1, 0), scene.Mesh{Form: scene.FormQuad, Size: geom.V3(2, 1, 1)}, flat(geom.White()), red)
	e.expect("a sprite with the default, and a moved mesh with its own", "G...R.")

	e.save("paint.glsl", []byte("uniform float first;\n"+strings.Replace(paintLeftHalf, "discard", "oops()", 1)))
	e.expect("broken", "G...R.")
	e.expect("still broken", "G...R.")
	if faults := e.renderer.ShaderErrors(); len(faults) != 1 || faults[0].File != "paint.glsl" ||
		faults[0].Line != 4 || !strings.Contains(faults[0].Message, "oops") || len(e.warnings) != 1 {
		t.Errorf("the errors are %v, and the warnings %v", faults, e.warnings)
	}
	e.save("paint.glsl", []byte(strings.Replace(paintLeftHalf, "> 0.5", "< 0.5", 1)))
	e.expect("mended", ".G...R")
	if faults := e.renderer.ShaderErrors(); len(faults) != 0 {
		t.Errorf("the errors are still %v", faults)
	}
}

func TestPostPassesRunInOrderUnderTheUI(t *testing.T) {
	e := newEasel(t, 2, 2)
	e.Spawn(scene.At(0, 0), scene.Sprite{Image: e.picture("p.png", "RG", "BW")})
	pass := func(order int32, path, code string) world.Entity {
		return e.Spawn(scene.PostPass{Shader: scene.Shader{Source: e.save(path, []byte(code))}, Order: order})
	}
	pass(2, "flip.glsl", "vec4 post(vec2 uv) { return picture(vec2(uv.x, 1.0 - uv.y)); }")
	pass(1, "top.glsl",
		"uniform float uv0 = 0.5; vec4 post(vec2 uv) { return uv.y * ogResolution.y < 2.0 * uv0 ? picture(uv) "+
			": vec4(0); }")
	pass(3, "empty.glsl", "// nothing")
	e.expect("the top half, then flipped", "..", "RG")
	faults := e.renderer.ShaderErrors()
	if len(faults) != 1 || !strings.Contains(faults[0].Message, "vec4 post(vec2 uv)") ||
		e.gl.Passes()[1].Label != "top" {
		t.Errorf("the errors are %v, and the passes %v", faults, e.gl.Passes())
	}
}

func colorsOf(img *image.RGBA) map[color.RGBA]int {
	counts := map[color.RGBA]int{}
	for i := range img.Rect.Dx() * img.Rect.Dy() {
		counts[img.RGBAAt(i%img.Rect.Dx(), i/img.Rect.Dx())]++
	}
	return counts
}

func TestLooks(t *testing.T) {
	e := newStudio(t, 64, 64)
	e.save("two.hex", []byte("000000\nffffff"))
	e.window.Get().Background = geom.RGB(0.25, 0.25, 0.25)
	e.environment().Look = e.save("look.toml", []byte("pixel = 4\npalette = 'two.hex'\ndither = 1"))
	img := e.draw()
	if counts := colorsOf(img); len(counts) != 2 || counts[color.RGBA{255, 255, 255, 255}] != 64*64/4 {
		t.Errorf("a quarter grey dithers to %v", counts)
	}
	for i := range 64 * 64 {
		if x, y := i%64, i/64; img.RGBAAt(x, y) != img.RGBAAt(x&^3, y&^3) {
			t.Fatalf("pixel %d,%d differs from its square of the grid", x, y)
		}
	}

	e.Spawn(scene.At3(0, 0, 3), scene.Camera{Fov: 30})
	e.Spawn(aimed(1, 1, 1, geom.Vec3{}), scene.Light{Intensity: 0.8})
	e.Spawn(scene.At3(0, 0, 0), scene.Mesh{Form: scene.FormSphere}, scene.Material{Roughness: 1})
	// slanting, so a plain depth test would outline it
	e.Spawn(aimed(0, 0, -3, geom.V3(1, 0, -4)), scene.Mesh{Form: scene.FormQuad, Size: geom.V3(20, 20, 1)}, flat(black))
	e.save("look.toml", nil)
	smooth := len(colorsOf(e.draw()))
	e.save("look.toml", []byte("toon = 3"))
	if banded := len(colorsOf(e.draw())); banded > 8 || smooth < 100 {
		t.Errorf("a sphere has %d shades, and %d in three bands", smooth, banded)
	}
	e.save("look.toml", []byte("outline = 2\noutlineColor = '#0f0'"))
	e.environment().AntiAlias = scene.AntiAliasMultisample
	img = e.draw()
	// The sphere's radius is 32*tan(asin(1/6))/tan(15°) = 20.2 pixels.
	ring := boxOf(img, func(c color.RGBA) bool { return c.G > c.R })
	if !ring.In(image.Rect(11, 11, 53, 53)) || ring.Dx() < 39 || img.RGBAAt(32, 32).R == 0 {
		t.Errorf("the outline covers %v", ring)
	}
}

func TestTapeOfEveryFeatureReplaysExactly(t *testing.T) {
	e := newStudio(t, 160, 120)
	recorder := devicetape.NewRecorder(e.gl)
	e.renderer = renderer.New(recorder, func(err error) { t.Error(err) })
	e.showcase()
	for _, when := range []string{"the first frame", "a later one"} {
		var img *image.RGBA
		recorded, err := recorder.Record(func() error { img = e.draw(); return nil })
		e.must(err)
		file, err := tape.Encode(recorded, tape.None)
		e.must(err)
		recorded, err = tape.Decode(file)
		e.must(err)
		replay, err := devicetape.Open(recorded)
		e.must(err)
		e.must(e.gl.Aside(func(fresh device.Device) error {
			got, err := replay.Picture(fresh, replay.Works()-1)
			if err == nil && (!bytes.Equal(got.Bytes, img.Pix) || len(colorsOf(img)) < 1000) {
				t.Errorf("%s, of %d colours, replays differently", when, len(colorsOf(img)))
			}
			return err
		}))
	}
}
