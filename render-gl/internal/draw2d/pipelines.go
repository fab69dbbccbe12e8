package draw2d

import (
	_ "embed"
	"fmt"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/custom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

var (
	//go:embed common.glsl
	commonSource string
	//go:embed quad.glsl
	varyingSource string
	//go:embed quad.vert
	quadVertexSource string
	//go:embed quad.frag
	quadFragmentSource string
	//go:embed light.vert
	lightVertexSource string
	//go:embed light.frag
	lightFragmentSource string
)

// pipelines compiles each variant of the shaders when it is first needed.
type pipelines struct {
	device  device.Device
	layouts []device.Layout
	plain   map[variant]device.Pipeline
	customs *custom.Pipelines[variant]
	sectors map[bool]device.Pipeline // by whether there are normal maps
}

// variant is all that a pipeline for quads depends on.
type variant struct {
	flags                  frame.Flags
	blend                  scene.Blend
	depth, linear, mipmaps bool
	lit, normals, glow     bool
}

func newPipelines(d device.Device, shaders *custom.Library, layouts ...device.Layout) *pipelines {
	p := &pipelines{
		device:  d,
		layouts: layouts,
		plain:   map[variant]device.Pipeline{},
		sectors: map[bool]device.Pipeline{},
	}
	p.customs = custom.NewPipelines(shaders, "surface", p.compile)
	return p
}

// quads returns the pipeline of a variant. With an effect, it binds that effect's parameters.
func (p *pipelines) quads(v variant, effect *frame.Effect) (pipeline device.Pipeline, err error) {
	if effect != nil {
		pipeline = p.customs.Bind(effect, v)
	}
	if pipeline == 0 {
		pipeline = p.plain[v]
	}
	if pipeline == 0 {
		pipeline, err = p.compile(v, nil)
		p.plain[v] = pipeline
	}
	return pipeline, err
}

var blends = map[scene.Blend]device.Blend{
	scene.BlendAlpha:    device.BlendOver,
	scene.BlendMultiply: device.BlendMultiply,
	scene.BlendScreen: {
		SrcColor: device.One, DstColor: device.OneMinusSrc, SrcAlpha: device.Zero, DstAlpha: device.One,
	},
}

var quadLayout = device.VertexLayout{
	Stride:      int(unsafe.Sizeof(frame.Quad{})),
	PerInstance: true,
	Attributes: []device.Attribute{
		{Location: 0, Format: device.Float32x3, Offset: int(unsafe.Offsetof(frame.Quad{}.Origin))},
		{Location: 1, Format: device.Float32x4, Offset: int(unsafe.Offsetof(frame.Quad{}.Across))},
		{Location: 2, Format: device.Uint16x4, Offset: int(unsafe.Offsetof(frame.Quad{}.Source))},
		{Location: 3, Format: device.Unorm8x4, Offset: int(unsafe.Offsetof(frame.Quad{}.Color))},
		{Location: 4, Format: device.Uint16x4, Offset: int(unsafe.Offsetof(frame.Quad{}.Picture))},
	},
}

var sectorLayout = device.VertexLayout{
	Stride:      int(unsafe.Sizeof(frame.Sector{})),
	PerInstance: true,
	Attributes: []device.Attribute{
		{Location: 0, Format: device.Float32x4, Offset: int(unsafe.Offsetof(frame.Sector{}.Center))},
		{Location: 1, Format: device.Float32x4, Offset: int(unsafe.Offsetof(frame.Sector{}.Left))},
		{Location: 2, Format: device.Float32x4, Offset: int(unsafe.Offsetof(frame.Sector{}.Color))},
		{Location: 3, Format: device.Float32x4, Offset: int(unsafe.Offsetof(frame.Sector{}.Outer))},
		{Location: 4, Format: device.Float32x2, Offset: int(unsafe.Offsetof(frame.Sector{}.FirstEdge))},
	},
}

func define(name string, on bool) string {
	if !on {
		return ""
	}
	return "#define " + name + "\n"
}

func (v variant) defines() string {
	return fmt.Sprintf("#define OG_FLAGS %d\n", v.flags) +
		define("OG_LINEAR", v.linear) +
		define("OG_MIPMAPS", v.mipmaps) +
		define("OG_LIT", v.lit) +
		define("OG_NORMALS", v.normals) +
		define("OG_GLOW", v.glow)
}

func (p *pipelines) compile(v variant, code *custom.Code) (device.Pipeline, error) {
	desc := device.PipelineDesc{
		Label:    "Quads",
		Layouts:  p.layouts,
		Buffers:  []device.VertexLayout{quadLayout},
		Topology: device.TriangleStrip,
		Blend:    blends[v.blend],
	}
	if v.depth {
		desc.Depth.Compare = device.LessEqual
	}
	start := v.defines() + define("OG_CUSTOM", code != nil) + commonSource
	vertex := start + "#define OG_VARYING out\n" + varyingSource + quadVertexSource
	fragment := code.Fragment() + start + "#define OG_VARYING in\n" + varyingSource + quadFragmentSource
	return code.NewPipeline(p.device, vertex, fragment, desc)
}

// lights returns the pipeline that adds sectors to a light map.
func (p *pipelines) lights(normals bool) (pipeline device.Pipeline, err error) {
	pipeline = p.sectors[normals]
	if pipeline == 0 {
		start := define("OG_NORMALS", normals) + commonSource
		pipeline, err = device.NewPipeline(p.device, start+lightVertexSource, start+lightFragmentSource,
			device.PipelineDesc{
				Label: "Lights", Layouts: p.layouts, Buffers: []device.VertexLayout{sectorLayout},
				Blend: device.BlendAdd,
			})
		p.sectors[normals] = pipeline
	}
	return pipeline, err
}
