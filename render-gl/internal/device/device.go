// Package device is the renderer's only way to the GPU: a small interface shaped
// like the events of a frame tape, so that recording a frame is a wrapper and
// replaying one is a loop. It has no cgo; package opengl implements it.
//
// Pictures run from the top down everywhere: row 0 of an upload, a target and a
// readback is the top one, texture coordinate v = 0 samples it, and viewports,
// scissors and gl_FragCoord count from it. Clip space has +Y up and Z in -1..1,
// and front faces wind anticlockwise.
package device

// Limits of every device.
const (
	MaxGroups        = 4  // bind groups of a pipeline
	MaxBindings      = 8  // entries of a bind group
	MaxVertexBuffers = 4  // vertex buffers of a pipeline
	MaxAttributes    = 16 // vertex attribute locations
	MaxColorTargets  = 4  // colour attachments of a pass

	MaxResourceBytes = 1 << 30 // one buffer or texture
	UniformAlignment = 256     // offsets into uniform buffers are multiples of this
)

// Handles name resources. One counter numbers them all, none is reused, and zero means none.
type (
	// Buffer holds vertices, indices or uniforms.
	Buffer uint32
	// Texture holds texels.
	Texture uint32
	// View is the part of a texture that is sampled or drawn to. It dies with its texture.
	View uint32
	// Sampler says how a view is filtered.
	Sampler uint32
	// Shader is one compiled stage.
	Shader uint32
	// Layout names the GLSL uniform blocks and samplers that a bind group fills.
	Layout uint32
	// BindGroup is the resources for one layout.
	BindGroup uint32
	// Pipeline is two shaders and all the fixed state of a draw.
	Pipeline uint32
)

// Resource is any of the handles.
type Resource interface {
	// ID is the handle's number, unique across kinds.
	ID() uint32
}

// ID implements [Resource].
func (h Buffer) ID() uint32 { return uint32(h) }

// ID implements [Resource].
func (h Texture) ID() uint32 { return uint32(h) }

// ID implements [Resource].
func (h View) ID() uint32 { return uint32(h) }

// ID implements [Resource].
func (h Sampler) ID() uint32 { return uint32(h) }

// ID implements [Resource].
func (h Shader) ID() uint32 { return uint32(h) }

// ID implements [Resource].
func (h Layout) ID() uint32 { return uint32(h) }

// ID implements [Resource].
func (h BindGroup) ID() uint32 { return uint32(h) }

// ID implements [Resource].
func (h Pipeline) ID() uint32 { return uint32(h) }

// Device draws. Calls take effect in the order made, and all come from the
// goroutine that opened it. It keeps no slice that it is passed.
//
// A call without an error result that is misused does nothing, or returns the
// zero handle, and is reported by Err.
type Device interface {
	Caps() Caps
	// Err returns the first misuse since the last call of Err, and forgets it.
	Err() error

	CreateBuffer(BufferDesc) Buffer
	CreateTexture(TextureDesc) Texture
	CreateView(Texture, ViewDesc) View
	CreateSampler(SamplerDesc) Sampler
	// CreateShader returns a [*CompileError] for source that does not compile.
	CreateShader(ShaderDesc) (Shader, error)
	CreateLayout(LayoutDesc) Layout
	// CreateBindGroup takes one binding for each entry of the layout, in its order.
	CreateBindGroup(Layout, ...Binding) BindGroup
	CreatePipeline(PipelineDesc) (Pipeline, error)
	// Destroy frees a resource. It ignores the zero handle.
	Destroy(Resource)

	WriteBuffer(b Buffer, offset int, data []byte)
	// WriteTexture takes tightly packed rows. It and GenerateMips are called between passes.
	WriteTexture(t Texture, at Region, data []byte)
	// GenerateMips fills the smaller levels from level 0.
	GenerateMips(Texture)
	// ReadBuffer waits for the GPU and returns a whole buffer.
	ReadBuffer(Buffer) ([]byte, error)
	// ReadTexture waits for the GPU and returns one image in the texture's own format.
	ReadTexture(t Texture, mip, layer int) ([]byte, error)

	// BeginPass starts with nothing bound, and the whole target as viewport and scissor.
	BeginPass(PassDesc)
	SetPipeline(Pipeline)
	// SetBindGroup adds offset to the group's [DynamicUniforms] entry, if it has one.
	SetBindGroup(index int, g BindGroup, offset int)
	SetVertexBuffer(slot int, b Buffer, offset int)
	SetIndexBuffer(b Buffer, format IndexFormat, offset int)
	SetViewport(Rect)
	SetScissor(Rect)
	Draw(vertices, instances, firstVertex, firstInstance int)
	DrawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int)
	EndPass()

	// EndFrame marks the end of a frame's passes.
	EndFrame()
}

// Caps is what a device is and can do.
type Caps struct {
	Renderer       string `json:"renderer"`
	Version        string `json:"version"`
	Software       bool   `json:"software"` // drawn by the CPU, as with llvmpipe
	MaxTextureSize int    `json:"maxTextureSize"`
	MaxLayers      int    `json:"maxTextureLayers"`
	MaxSamples     int    `json:"maxSamples"`
	MaxAnisotropy  int    `json:"maxAnisotropy"`
	Timestamps     bool   `json:"gpuTimestamps"`
	DebugLabels    bool   `json:"debugLabels"`
}
