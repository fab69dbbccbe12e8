package devicetape

import (
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/tape"
)

// call is the fields of one event that we record and replay. They are WebGPU's,
// with a few of our own where OpenGL needs more; docs/tapes.md lists those.
type call interface {
	kind() tape.Kind
	play(*player)
}

// calls makes an empty call of each kind.
var calls = map[tape.Kind]func() call{}

func register[T any, P interface {
	*T
	call
}]() {
	calls[P(new(T)).kind()] = func() call { return P(new(T)) }
}

func init() {
	register[createBuffer]()
	register[createTexture]()
	register[createView]()
	register[createSampler]()
	register[createShader]()
	register[createLayout]()
	register[createBindGroup]()
	register[createPipelineLayout]()
	register[createPipeline]()
	register[destroyBuffer]()
	register[destroyTexture]()
	register[writeBuffer]()
	register[writeTexture]()
	register[beginPass]()
	register[setPipeline]()
	register[setBindGroup]()
	register[setVertexBuffer]()
	register[setIndexBuffer]()
	register[setViewport]()
	register[setScissor]()
	register[draw]()
	register[drawIndexed]()
	register[endPass]()
	for _, kind := range []tape.Kind{
		"frameMark", "createCommandEncoder", "pushDebugGroup", "popDebugGroup", "finish", "submit",
	} {
		calls[kind] = func() call { return &note{of: kind} }
	}
}

// note is an event that gives a tape its structure, and asks nothing of a device.
type note struct {
	of       tape.Kind
	Frame    *int     `json:"frameIdx,omitempty"`
	Encoder  string   `json:"cmdHandleId,omitempty"`
	Encoders []string `json:"cmdHandleIds,omitempty"`
	Label    string   `json:"groupLabel,omitempty"`
}

func (c *note) kind() tape.Kind { return c.of }
func (c *note) play(*player)    {}

type handle struct {
	ID string `json:"handleId"`
}

type destroyBuffer struct{ handle }

func (*destroyBuffer) kind() tape.Kind  { return "destroyBuffer" }
func (c *destroyBuffer) play(p *player) { destroy[device.Buffer](p, c.ID) }

type destroyTexture struct{ handle }

func (*destroyTexture) kind() tape.Kind  { return "destroyTexture" }
func (c *destroyTexture) play(p *player) { destroy[device.Texture](p, c.ID) }

type writeBuffer struct {
	handle
	Offset int    `json:"bufferOffset"`
	Hash   string `json:"dataHash"`
	Size   int    `json:"size"`
}

func (*writeBuffer) kind() tape.Kind { return "writeBuffer" }
func (c *writeBuffer) play(p *player) {
	p.WriteBuffer(lookup[device.Buffer](p, c.ID), c.Offset, p.slice(tape.Slice{Hash: c.Hash, Length: c.Size}))
}

type writeTexture struct {
	To struct {
		Texture string `json:"textureHandleId"`
		Mip     int    `json:"mipLevel"`
		Origin  [3]int `json:"origin"`
	} `json:"destination"`
	Hash   string `json:"dataHash"`
	Layout struct {
		RowBytes int `json:"bytesPerRow"`
	} `json:"dataLayout"`
	Size tape.Extent `json:"size"`
}

func (*writeTexture) kind() tape.Kind { return "writeTexture" }
func (c *writeTexture) play(p *player) {
	at := device.Region{
		Rect:  device.Rect{X: c.To.Origin[0], Y: c.To.Origin[1], Width: c.Size[0], Height: c.Size[1]},
		Mip:   c.To.Mip,
		Layer: c.To.Origin[2],
	}
	p.WriteTexture(lookup[device.Texture](p, c.To.Texture), at, p.slice(tape.Slice{
		Hash:   c.Hash,
		Length: c.Layout.RowBytes * c.Size[1],
	}))
}
