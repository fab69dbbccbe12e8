package draw3d

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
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

	common = fmt.Sprintf("#define MAX_LIGHTS %d\n#define MAX_SHADOW_MAPS %d\n#define DATA_WIDTH %du\n#define CASCADES %d\n",
		frame.MaxLights, frame.MaxShadowMaps, dataWidth, frame.Cascades) + blocksSource
)

// variant is all that sets one of the solids' pipelines apart.
type variant struct {
	uvSets   [model3d.TextureSlots]uint8 // 1 + the set that each texture reads; 0 for no texture
	alpha    model3d.AlphaMode
	topology model3d.Topology

	normals, tangents, colors   bool
	skinned, morphed            bool
	unlit, mirror, drawnTexture bool
	shadows, depthOnly          bool
	doubleSided, mirrored       bool
}

// forShadow drops what a shadow map has no use for, so that few pipelines draw them all.
// A custom shader may move vertices along their normals, or cut holes by any texture.
func (v variant) forShadow(customized bool) variant {
	if !customized {
		bare := variant{alpha: v.alpha, topology: v.topology, skinned: v.skinned, morphed: v.morphed, doubleSided: v.doubleSided, mirrored: v.mirrored}
		if v.alpha == gltf.Mask {
			bare.uvSets[gltf.ColorTexture], bare.colors = v.uvSets[gltf.ColorTexture], v.colors
		}
		v = bare
	}
	v.depthOnly = true
	return v
}

func (v variant) defines() string {
	var b strings.Builder
	for _, flag := range []struct {
		name string
		on   bool
	}{
		{"NORMALS", v.normals}, {"TANGENTS", v.tangents}, {"COLORS", v.colors}, {"SKINNED", v.skinned}, {"MORPHED", v.morphed},
		{"UNLIT", v.unlit}, {"MIRROR", v.mirror}, {"DRAWN_TEXTURE", v.drawnTexture}, {"SHADOWS", v.shadows},
		{"DEPTH_ONLY", v.depthOnly}, {"MASK", v.alpha == gltf.Mask}, {"BLEND", v.alpha == gltf.Blend},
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

var topologies = [...]device.Topology{model3d.Triangles: device.Triangles, model3d.Lines: device.Lines, model3d.Points: device.Points}

func (p *Painter) compile(v variant, code *custom.Code) (device.Pipeline, error) {
	desc := device.PipelineDesc{
		Label: "Solids", Layouts: []device.Layout{p.shotLayout, p.materialLayout}, Buffers: vertexLayouts[:skinSlot],
		Topology: topologies[v.topology], Clockwise: v.mirrored,
		Depth: device.DepthState{Compare: device.LessEqual, Write: v.alpha != gltf.Blend},
	}
	if v.skinned {
		desc.Buffers = vertexLayouts
	}
	if !v.doubleSided {
		desc.Cull = device.CullBack
	}
	if v.alpha == gltf.Blend {
		desc.Blend = device.BlendOver
	}
	start := v.defines() + common + materialSource
	fragment := code.Fragment() + start + lightingSource + fragmentSource
	if v.depthOnly {
		desc.Label, desc.Depth.Bias, desc.Depth.SlopeBias = "Shadows", 4, 1.5
		if code == nil && v.alpha == gltf.Opaque {
			fragment = "void main() {}"
		}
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
