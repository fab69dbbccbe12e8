package draw3d

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/render-gl/internal/custom"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

var (
	//go:embed blocks.glsl
	blocksSource string
	//go:embed material.glsl
	materialSource string
	//go:embed lighting.glsl
	lightingSource string
	//go:embed solid.vert
	vertexSource string
	//go:embed solid.frag
	fragmentSource string

	common = fmt.Sprintf(
		"#define MAX_LIGHTS %d\n#define MAX_SHADOW_MAPS %d\n#define DATA_WIDTH %du\n#define CASCADES %d\n",
		frame.MaxLights, frame.MaxShadowMaps, dataWidth, frame.Cascades) + blocksSource
)

// pass is what a pipeline leaves of a solid.
type pass uint8

const (
	colorPass  = pass(frame.ColorPass)
	depthPass  = pass(frame.DepthPass)
	tintPass   = pass(frame.TintPass)
	shadowPass = tintPass + 1
	wipePass   = tintPass + 2 // puts the depth back to the far plane
)

func (p pass) depthOnly() bool { return p != colorPass && p != tintPass }

// variant is all that sets one of the solids' pipelines apart.
type variant struct {
	uvSets   [model3d.TextureSlots]uint8 // 1 + the set that each texture reads; 0 for no texture
	alpha    model3d.AlphaMode
	topology model3d.Topology
	pass     pass

	normals, tangents, colors   bool
	skinned, morphed            bool
	unlit, mirror, drawnTexture bool
	glossy, glass, exactColor   bool
	shadows, faded              bool
	doubleSided, mirrored       bool
}

// variantOf is a solid's variant, but for what depends on its textures and on the pass.
func variantOf(s *frame.Solid) variant {
	g := s.Geometry
	m := &s.Material
	return variant{
		alpha:        m.Alpha,
		topology:     g.Topology,
		normals:      g.Normals != nil,
		colors:       g.Colors != nil,
		skinned:      s.Skinned,
		morphed:      len(g.Targets) > 0,
		unlit:        m.Unlit || g.Topology != model3d.Triangles && g.Normals == nil,
		drawnTexture: s.Texture != nil && s.Texture.Pixels == nil,
		glossy:       m.Glossy,
		glass:        m.Transmission > 0,
		exactColor:   s.ExactColor && !s.Blended(),
		faded:        s.Faded,
		doubleSided:  m.DoubleSided,
		mirrored:     s.Mirrored,
	}
}

// forDepth drops what a pass of depth has no use for, so that few pipelines draw them all.
func (v variant) forDepth() variant {
	bare := variant{
		alpha:       v.alpha,
		topology:    v.topology,
		pass:        v.pass,
		skinned:     v.skinned,
		morphed:     v.morphed,
		doubleSided: v.doubleSided,
		mirrored:    v.mirrored,
	}
	if v.alpha == model3d.Mask {
		bare.uvSets[model3d.ColorTexture] = v.uvSets[model3d.ColorTexture]
		bare.colors = v.colors
		bare.faded = v.faded
	}
	return bare
}

func (v variant) defines() string {
	var b strings.Builder
	for _, flag := range []struct {
		name string
		on   bool
	}{
		{"NORMALS", v.normals}, {"TANGENTS", v.tangents}, {"COLORS", v.colors},
		{"SKINNED", v.skinned}, {"MORPHED", v.morphed}, {"POINTS", v.topology == model3d.Points},
		{"UNLIT", v.unlit}, {"MIRROR", v.mirror}, {"DRAWN_TEXTURE", v.drawnTexture}, {"SHADOWS", v.shadows},
		{"GLOSSY", v.glossy}, {"GLASS", v.glass}, {"EXACT_COLOR", v.exactColor}, {"FADED", v.faded},
		{"MASK", v.alpha == model3d.Mask}, {"BLEND", v.alpha == model3d.Blend},
		{"DEPTH_ONLY", v.pass.depthOnly()}, {"TINT", v.pass == tintPass}, {"WIPE", v.pass == wipePass},
	} {
		if flag.on {
			fmt.Fprintf(&b, "#define %s\n", flag.name)
		}
	}
	for slot, set := range v.uvSets {
		if set > 0 {
			fmt.Fprintf(&b, "#define UV%d %s\n", slot, []string{"vUV01.xy", "vUV01.zw", "vUV23.xy", "vUV23.zw"}[set-1])
		}
	}
	return b.String()
}

var topologies = [...]device.Topology{
	model3d.Triangles: device.Triangles,
	model3d.Lines:     device.Lines,
	model3d.Points:    device.Points,
}

// state is how the variant's pipeline culls, tests and blends.
func (v variant) state() device.PipelineDesc {
	desc := device.PipelineDesc{
		Label:     "Solids",
		Buffers:   vertexLayouts[:skinSlot],
		Topology:  topologies[v.topology],
		Clockwise: v.mirrored,
		Depth:     device.DepthState{Compare: device.LessEqual, Write: true},
	}
	if v.skinned {
		desc.Buffers = vertexLayouts
	}
	if !v.doubleSided {
		desc.Cull = device.CullBack
	}
	switch {
	case v.pass == shadowPass:
		desc.Label = "Shadows"
		desc.Depth.Bias = 4
		desc.Depth.SlopeBias = 1.5
	case v.pass == depthPass:
		desc.Blend = device.BlendAdd // of nothing
	case v.pass == wipePass:
		desc.Blend = device.BlendAdd
		desc.Depth.Compare = device.Always
	case v.pass == tintPass:
		desc.Blend = device.BlendMultiply
		desc.Depth.Write = false
	case v.alpha == model3d.Blend || v.glass || v.faded:
		desc.Blend = device.BlendOver
		desc.Depth.Write = false
	}
	return desc
}

func (p *Painter) compile(v variant, code *custom.Code) (device.Pipeline, error) {
	desc := v.state()
	desc.Layouts = []device.Layout{p.shotLayout, p.materialLayout}
	start := v.defines() + common + materialSource
	fragment := code.Fragment() + start + lightingSource + fragmentSource
	if v.pass.depthOnly() && code == nil && v.alpha == model3d.Opaque {
		fragment = "out vec4 result;\nvoid main() { result = vec4(0.0); }"
	}
	return code.NewPipeline(p.device, code.Vertex()+start+vertexSource, fragment, desc)
}

// pipeline compiles each variant when it is first needed. With an effect, it also binds that.
func (p *Painter) pipeline(v variant, effect *frame.Effect) (device.Pipeline, error) {
	if effect != nil {
		if pipeline := p.customs.Bind(effect, v); pipeline != 0 {
			return pipeline, nil
		}
	}
	if pipeline, ok := p.pipelines[v]; ok {
		return pipeline, nil
	}
	pipeline, err := p.compile(v, nil)
	if err == nil {
		p.pipelines[v] = pipeline
	}
	return pipeline, err
}
