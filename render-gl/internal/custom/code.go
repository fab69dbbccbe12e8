package custom

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/shader"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// engineLines is where the lines of our own code are counted from, past any of a user's.
const engineLines = 1_000_000

var signatures = map[string]string{"surface": "void surface(inout Surface s)", "post": "vec4 post(vec2 uv)"}

const types = `struct Surface { vec4 color; vec3 emissive, normal; float metallic, roughness; vec2 uv; vec3 position; };
struct Vertex { vec3 position; vec3 normal; vec2 uv; vec3 local; };
`

// Code is one version of a user's file. A nil Code is no file at all, so that a
// renderer compiles its own shader and a custom one in the same way.
type Code struct {
	library *Library
	source  *shader.Source
}

// Fragment is the start of a fragment shader. With a file it defines CUSTOM, and the
// rest must define picture and call surface or post.
func (c *Code) Fragment() string {
	if c == nil {
		return types
	}
	code := c.source.Without("vertex")
	if !c.source.Defines("surface") {
		code += "\nvoid surface(inout Surface s) {}"
	}
	return c.wrap("vec4 picture(vec2 uv);\n", code)
}

// Vertex is the start of a vertex shader. If it defines CUSTOM, the rest must call vertex.
func (c *Code) Vertex() string {
	if c == nil || !c.source.Defines("vertex") {
		return ""
	}
	return c.wrap("vec4 picture(vec2 uv) { return vec4(1.0); }\n", c.source.Without("surface"))
}

// words finds names, each with the dot before it if it is a member.
var words = regexp.MustCompile(`\.\s*\w+|\w+`)

func textureName(index int) string { return fmt.Sprint("ogTexture", index) }

// wrap declares the parameters before some code. They are renamed, so that they
// can have any name, even one that our own shaders use.
func (c *Code) wrap(declarations, code string) string {
	var block strings.Builder
	renamed := map[string]string{}
	for i, t := range c.source.Textures {
		renamed[t.Name] = textureName(i)
		declarations += "uniform sampler2D " + textureName(i) + ";\n"
	}
	for i, p := range c.source.Params {
		renamed[p.Name] = "param_" + p.Name
		fmt.Fprintf(&block, "%s param_%s; ", []string{"float", "vec2", "vec3", "vec4"}[p.Width-1], p.Name)
		for pad := p.Width; pad < 4; pad++ {
			fmt.Fprintf(&block, "float ogPad%d%d; ", i, pad)
		}
	}
	code = words.ReplaceAllStringFunc(code, func(word string) string { return cmp.Or(renamed[word], word) })
	return fmt.Sprintf("#define CUSTOM\n%slayout(std140) uniform Params { vec2 ogResolution; float ogTime; "+
		"float ogPad; %s};\n%s#line 1\n%s\n#line %d\n",
		types, &block, declarations, code, engineLines)
}

// NewPipeline is [device.NewPipeline], with the parameters' layout added to at most two others.
func (c *Code) NewPipeline(
	d device.Device, vertex, fragment string, desc device.PipelineDesc,
) (device.Pipeline, error) {
	if c != nil {
		layouts := [paramsGroup + 1]device.Layout{c.library.empty, c.library.empty, c.library.layout}
		copy(layouts[:paramsGroup], desc.Layouts)
		desc.Label = c.source.Path
		desc.Layouts = layouts[:]
	}
	return device.NewPipeline(d, vertex, fragment, desc)
}
