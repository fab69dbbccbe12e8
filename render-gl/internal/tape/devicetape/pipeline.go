package devicetape

import (
	"cmp"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

type createPipelineLayout struct {
	handle
	Layouts []string `json:"bglHandleIds"`
}

// pipelineLayout is a resource of tapes that the device has no need of.
type pipelineLayout []device.Layout

func (pipelineLayout) ID() uint32 { return 0 }

func (*createPipelineLayout) kind() tape.Kind { return "createPipelineLayout" }
func (c *createPipelineLayout) play(p *player) {
	var layouts pipelineLayout
	for _, id := range c.Layouts {
		layouts = append(layouts, lookup[device.Layout](p, id))
	}
	p.live[c.ID] = layouts
}

type createPipeline struct {
	handle
	Layout   string       `json:"layoutHandleId"`
	Vertex   string       `json:"vertexShaderModuleHandleId"`
	Fragment string       `json:"fragmentShaderModuleHandleId"`
	Desc     pipelineDesc `json:"desc"`
}

type pipelineDesc struct {
	Label  string `json:"label,omitempty"`
	Vertex struct {
		EntryPoint string         `json:"entryPoint"`
		Buffers    []vertexLayout `json:"buffers,omitempty"`
	} `json:"vertex"`
	Fragment struct {
		EntryPoint string `json:"entryPoint"`
		Targets    [1]struct {
			Blend struct {
				Color blendPart `json:"color"`
				Alpha blendPart `json:"alpha"`
			} `json:"blend,omitzero"`
		} `json:"targets"`
	} `json:"fragment"`
	Primitive struct {
		Topology  device.Topology `json:"topology,omitempty"`
		Cull      device.Cull     `json:"cullMode,omitempty"`
		FrontFace string          `json:"frontFace,omitempty"`
	} `json:"primitive"`
	Depth depthState `json:"depthStencil,omitzero"`
}

type vertexLayout struct {
	Stride     int         `json:"arrayStride"`
	StepMode   string      `json:"stepMode,omitempty"`
	Attributes []attribute `json:"attributes"`
}

type attribute struct {
	Location int                 `json:"shaderLocation"`
	Format   device.VertexFormat `json:"format"`
	Offset   int                 `json:"offset"`
}

type blendPart struct {
	Src device.Factor `json:"srcFactor"`
	Dst device.Factor `json:"dstFactor"`
}

type depthState struct {
	Compare   device.Compare `json:"depthCompare"`
	Write     bool           `json:"depthWriteEnabled"`
	Bias      int            `json:"depthBias,omitempty"`
	SlopeBias float32        `json:"depthBiasSlopeScale,omitempty"`
}

func newPipelineDesc(d device.PipelineDesc) pipelineDesc {
	w := pipelineDesc{Label: d.Label, Depth: depthState(d.Depth)}
	w.Vertex.EntryPoint, w.Fragment.EntryPoint = "main", "main"
	for _, b := range d.Buffers {
		layout := vertexLayout{Stride: b.Stride}
		if b.PerInstance {
			layout.StepMode = "instance"
		}
		for _, a := range b.Attributes {
			layout.Attributes = append(layout.Attributes, attribute(a))
		}
		w.Vertex.Buffers = append(w.Vertex.Buffers, layout)
	}
	blend := &w.Fragment.Targets[0].Blend
	blend.Color = blendPart{d.Blend.SrcColor, d.Blend.DstColor}
	blend.Alpha = blendPart{d.Blend.SrcAlpha, d.Blend.DstAlpha}
	w.Primitive.Topology, w.Primitive.Cull = d.Topology, d.Cull
	if d.Clockwise {
		w.Primitive.FrontFace = "cw"
	}
	return w
}

func (*createPipeline) kind() tape.Kind { return "createRenderPipeline" }
func (c *createPipeline) play(p *player) {
	w := c.Desc
	blend := c.Desc.Fragment.Targets[0].Blend
	d := device.PipelineDesc{
		Label: w.Label, Layouts: lookup[pipelineLayout](p, c.Layout),
		Vertex: lookup[device.Shader](p, c.Vertex), Fragment: lookup[device.Shader](p, c.Fragment),
		Topology: w.Primitive.Topology, Cull: w.Primitive.Cull, Clockwise: w.Primitive.FrontFace == "cw",
		Depth: device.DepthState(w.Depth),
		Blend: device.Blend{
			SrcColor: blend.Color.Src,
			DstColor: blend.Color.Dst,
			SrcAlpha: blend.Alpha.Src,
			DstAlpha: blend.Alpha.Dst,
		},
	}
	for _, b := range w.Vertex.Buffers {
		layout := device.VertexLayout{Stride: b.Stride, PerInstance: b.StepMode == "instance"}
		for _, a := range b.Attributes {
			layout.Attributes = append(layout.Attributes, device.Attribute(a))
		}
		d.Buffers = append(d.Buffers, layout)
	}
	pipeline, err := p.CreatePipeline(d)
	p.live[c.ID] = pipeline
	p.err = cmp.Or(p.err, err)
}
