package renderer_test

import (
	"os"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// The file in testdata is what users have stored, so it is never to be changed.
func TestFormat1GLSL(t *testing.T) {
	e := newStudio(t, 16, 1)
	code, err := os.ReadFile("testdata/format1.glsl")
	e.must(err)
	shader := scene.Shader{Source: e.save("format1.glsl", code)}
	e.Spawn(scene.At(0, 0), scene.Mesh{Size: geom.V3(2, 2, 2)}, flat(geom.White()), shader)
	e.Spawn(scene.At(-4, 0), scene.Sprite{Size: geom.V2(2, 2)}, shader)
	e.expect("surfaces", "...GG......GG...")
	e.Spawn(scene.PostPass{Shader: shader})
	e.expect("a post pass", "...RR......RR...")
	if len(e.warnings) > 0 {
		t.Error(e.warnings)
	}
}
