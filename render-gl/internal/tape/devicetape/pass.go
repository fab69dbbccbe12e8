package devicetape

import (
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// inPass is the part of a call that ties it to its pass.
type inPass struct {
	Pass string `json:"passHandleId"`
}

func (c inPass) pass() string { return c.Pass }

type beginPass struct {
	ID      string `json:"passHandleId"`
	Encoder string `json:"cmdHandleId"`
	Desc    struct {
		Label  string     `json:"label,omitempty"`
		Colors []colorOps `json:"colorAttachments"`
		Depth  depthOps   `json:"depthStencilAttachment,omitzero"`
	} `json:"desc"`
	Colors       []string  `json:"colorAttachmentViewHandleIds"`
	Resolves     []*string `json:"colorAttachmentResolveTargetHandleIds"`
	Depth        string    `json:"depthStencilViewHandleId,omitempty"`
	DepthResolve string    `json:"depthStencilResolveTargetHandleId,omitempty"`
}

type colorOps struct {
	Load  string     `json:"loadOp"`
	Store string     `json:"storeOp"`
	Color [4]float32 `json:"clearValue"`
}

type depthOps struct {
	Load  string  `json:"depthLoadOp"`
	Store string  `json:"depthStoreOp"`
	Depth float32 `json:"depthClearValue"`
}

var loadOps = map[bool]string{false: "load", true: "clear"}

func (*beginPass) kind() tape.Kind { return "beginRenderPass" }
func (c *beginPass) play(p *player) {
	if p.pass != nil || len(c.Colors) != len(c.Desc.Colors) || len(c.Colors) != len(c.Resolves) {
		p.fail("%s begins inside another pass, or its attachment lists differ in length", c.ID)
		return
	}
	p.pass = c
	p.state = nil
	p.BeginPass(c.desc(p, true))
}

// desc describes the pass as it begins, or else as it carries on after a readback.
func (c *beginPass) desc(p *player, beginning bool) device.PassDesc {
	optional := func(id string) device.View {
		if id == "" {
			return 0
		}
		return lookup[device.View](p, id)
	}
	d := device.PassDesc{Label: c.Desc.Label}
	d.Depth = device.DepthAttachment{
		View:    optional(c.Depth),
		Resolve: optional(c.DepthResolve),
		Clear:   beginning && c.Desc.Depth.Load == "clear",
	}
	for i, ops := range c.Desc.Colors {
		color := device.ColorAttachment{
			View:  lookup[device.View](p, c.Colors[i]),
			Clear: beginning && ops.Load == "clear",
			Color: ops.Color,
		}
		if c.Resolves[i] != nil {
			color.Resolve = lookup[device.View](p, *c.Resolves[i])
		}
		d.Colors = append(d.Colors, color)
	}
	return d
}

type endPass struct{ inPass }

func (*endPass) kind() tape.Kind { return "endRenderPass" }
func (*endPass) play(p *player) {
	p.pass = nil
	p.EndPass()
}

type setPipeline struct {
	inPass
	Pipeline string `json:"pipelineHandleId"`
}

func (*setPipeline) kind() tape.Kind  { return "setPipeline" }
func (c *setPipeline) play(p *player) { p.SetPipeline(lookup[device.Pipeline](p, c.Pipeline)) }

type setBindGroup struct {
	inPass
	Index   int    `json:"index"`
	Group   string `json:"bindGroupHandleId"`
	Offsets [1]int `json:"dynamicOffsets,omitzero"`
}

func (*setBindGroup) kind() tape.Kind { return "setBindGroup" }
func (c *setBindGroup) play(p *player) {
	p.SetBindGroup(c.Index, lookup[device.BindGroup](p, c.Group), c.Offsets[0])
}

type setVertexBuffer struct {
	inPass
	Slot   int    `json:"slot"`
	Buffer string `json:"bufferHandleId"`
	Offset int    `json:"offset"`
}

func (*setVertexBuffer) kind() tape.Kind { return "setVertexBuffer" }
func (c *setVertexBuffer) play(p *player) {
	p.SetVertexBuffer(c.Slot, lookup[device.Buffer](p, c.Buffer), c.Offset)
}

type setIndexBuffer struct {
	inPass
	Buffer string             `json:"bufferHandleId"`
	Format device.IndexFormat `json:"format"`
	Offset int                `json:"offset"`
}

func (*setIndexBuffer) kind() tape.Kind { return "setIndexBuffer" }
func (c *setIndexBuffer) play(p *player) {
	p.SetIndexBuffer(lookup[device.Buffer](p, c.Buffer), c.Format, c.Offset)
}

type rect struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"w"`
	Height int `json:"h"`
}

type setViewport struct {
	inPass
	rect
	MinDepth int `json:"minDepth"`
	MaxDepth int `json:"maxDepth"`
}

func (*setViewport) kind() tape.Kind  { return "setViewport" }
func (c *setViewport) play(p *player) { p.SetViewport(device.Rect(c.rect)) }

type setScissor struct {
	inPass
	rect
}

func (*setScissor) kind() tape.Kind  { return "setScissorRect" }
func (c *setScissor) play(p *player) { p.SetScissor(device.Rect(c.rect)) }

type draw struct {
	inPass
	Vertices      int `json:"vertexCount"`
	Instances     int `json:"instanceCount"`
	FirstVertex   int `json:"firstVertex"`
	FirstInstance int `json:"firstInstance"`
}

func (*draw) kind() tape.Kind  { return "draw" }
func (c *draw) play(p *player) { p.Draw(c.Vertices, c.Instances, c.FirstVertex, c.FirstInstance) }

type drawIndexed struct {
	inPass
	Indices       int `json:"indexCount"`
	Instances     int `json:"instanceCount"`
	FirstIndex    int `json:"firstIndex"`
	BaseVertex    int `json:"baseVertex"`
	FirstInstance int `json:"firstInstance"`
}

func (*drawIndexed) kind() tape.Kind { return "drawIndexed" }
func (c *drawIndexed) play(p *player) {
	p.DrawIndexed(c.Indices, c.Instances, c.FirstIndex, c.BaseVertex, c.FirstInstance)
}
