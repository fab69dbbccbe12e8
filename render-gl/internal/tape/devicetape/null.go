package devicetape

import "github.com/ogkernel/ogkernel/render-gl/internal/device"

// null is a device that does nothing. Playing a tape on it checks the tape without a GPU.
type null struct{}

func (null) Caps() device.Caps                                                 { return device.Caps{} }
func (null) Err() error                                                        { return nil }
func (null) CreateBuffer(device.BufferDesc) device.Buffer                      { return 0 }
func (null) CreateTexture(device.TextureDesc) device.Texture                   { return 0 }
func (null) CreateView(device.Texture, device.ViewDesc) device.View            { return 0 }
func (null) CreateSampler(device.SamplerDesc) device.Sampler                   { return 0 }
func (null) CreateShader(device.ShaderDesc) (device.Shader, error)             { return 0, nil }
func (null) CreateLayout(device.LayoutDesc) device.Layout                      { return 0 }
func (null) CreateBindGroup(device.Layout, ...device.Binding) device.BindGroup { return 0 }
func (null) CreatePipeline(device.PipelineDesc) (device.Pipeline, error)       { return 0, nil }
func (null) Destroy(device.Resource)                                           {}
func (null) WriteBuffer(device.Buffer, int, []byte)                            {}
func (null) WriteTexture(device.Texture, device.Region, []byte)                {}
func (null) GenerateMips(device.Texture)                                       {}
func (null) ReadBuffer(device.Buffer) ([]byte, error)                          { return nil, nil }
func (null) ReadTexture(device.Texture, int, int) ([]byte, error)              { return nil, nil }
func (null) BeginPass(device.PassDesc)                                         {}
func (null) SetPipeline(device.Pipeline)                                       {}
func (null) SetBindGroup(int, device.BindGroup, int)                           {}
func (null) SetVertexBuffer(int, device.Buffer, int)                           {}
func (null) SetIndexBuffer(device.Buffer, device.IndexFormat, int)             {}
func (null) SetViewport(device.Rect)                                           {}
func (null) SetScissor(device.Rect)                                            {}
func (null) Draw(int, int, int, int)                                           {}
func (null) DrawIndexed(int, int, int, int, int)                               {}
func (null) EndPass()                                                          {}
func (null) EndFrame()                                                         {}
