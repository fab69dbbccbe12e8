package shader_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/shader"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func load(file string) (*shader.Source, error) {
	return shader.Load(fstest.MapFS{"a.glsl": {Data: []byte(file)}}, "a.glsl")
}

const example = "\ufeff#version 330\r\n/* uniform float no;\r\n é */ uniform float speed = 2.5f; // uniform\r\n" +
	"uniform vec3\r\n tint = vec3(1, .5, -2);uniform vec2 both = vec2(3); uniform vec4 none;\r\n" +
	"void surface(inout Surface s) { if (true) { discard; }\r\n}\r\nvoid vertex(inout Vertex v) {}"

func TestParametersAndFunctions(t *testing.T) {
	s, err := load(example)
	if err != nil {
		t.Fatal(err)
	}
	want := []shader.Param{
		{Name: "speed", Width: 1, Default: geom.Vec4{X: 2.5}},
		{Name: "tint", Width: 3, Default: geom.V4(1, 0.5, -2, 0)},
		{Name: "both", Width: 2, Default: geom.V4(3, 3, 0, 0)}, {Name: "none", Width: 4},
	}
	if !slices.Equal(s.Params, want) {
		t.Errorf("got %v", s.Params)
	}
	lines := strings.Split(s.Without("surface"), "\n")
	if len(lines) != 8 || strings.TrimSpace(strings.Join(lines[:7], "")) != "" || !s.Defines("vertex") ||
		s.Defines("post") {
		t.Errorf("the vertex stage gets %q", lines)
	}
	for _, bad := range []string{
		"uniform mat4 m;", "uniform vec3 v = vec3(1, 2);", "uniform float f = 1 + 2;",
		"uniform float f; uniform float f;",
	} {
		if _, err := load("\n" + bad); err == nil || !strings.HasPrefix(err.Error(), "a.glsl:2: shader-param") {
			t.Errorf("%s gives %v", bad, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(example)
	f.Fuzz(func(t *testing.T, file string) {
		if s, err := load(file); err == nil && strings.Count(s.Without("surface"), "\n") != strings.Count(file, "\n") {
			t.Error("lines have moved")
		}
	})
}
