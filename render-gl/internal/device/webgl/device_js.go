// Package webgl implements [device.Device] on WebGL 2. WebGL's objects live in JavaScript, and so does the code that
// keeps them, in the page's folder gl. This side numbers them, counts what is drawn, and passes each call on.
package webgl

import (
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/ogkernel/ogkernel/internal/browser"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// Device is the page's WebGL context.
type Device struct {
	gpu    js.Value
	caps   device.Caps
	lastID uint32

	textures   map[device.Texture]device.TextureDesc
	topologies map[device.Pipeline]device.Topology
	topology   device.Topology // of the pipeline that is set

	log device.PassLog
}

// Open takes the page's context. A strict device also asks WebGL for its errors, which waits for the GPU.
func Open(strict bool) (*Device, error) {
	d := &Device{
		gpu:        browser.Page.Get("gpu"),
		textures:   map[device.Texture]device.TextureDesc{},
		topologies: map[device.Pipeline]device.Topology{},
	}
	caps := d.gpu.Call("open", strict)
	if caps.IsNull() {
		return nil, fault.New("render-no-gl", "the browser has no WebGL 2").Fix("use a newer one")
	}
	return d, browser.Decode(caps, &d.caps)
}

// Caps implements [device.Device].
func (d *Device) Caps() device.Caps { return d.caps }

// Err implements [device.Device].
func (d *Device) Err() error {
	if check() {
		return nil
	}
	return errors.New(d.gpu.Call("takeError").String())
}

// add creates a resource of some kind, and returns its number, or 0 if it could not be made.
func (d *Device) add(kind string, description any) uint32 {
	encoded, _ := json.Marshal(description) // descriptions are numbers and strings
	d.lastID++
	if !create(d.lastID, kind, browser.Lend(encoded)) {
		return 0
	}
	return d.lastID
}

// CreateBuffer implements [device.Device].
func (d *Device) CreateBuffer(desc device.BufferDesc) device.Buffer {
	return device.Buffer(d.add("buffer", desc))
}

// CreateTexture implements [device.Device].
func (d *Device) CreateTexture(desc device.TextureDesc) device.Texture {
	t := device.Texture(d.add("texture", desc.Filled()))
	d.textures[t] = desc.Filled()
	return t
}

// CreateView implements [device.Device].
func (d *Device) CreateView(t device.Texture, desc device.ViewDesc) device.View {
	return device.View(d.add("view", struct {
		device.ViewDesc
		Texture device.Texture
	}{desc, t}))
}

// CreateSampler implements [device.Device].
func (d *Device) CreateSampler(desc device.SamplerDesc) device.Sampler {
	return device.Sampler(d.add("sampler", desc))
}

// CreateShader implements [device.Device].
func (d *Device) CreateShader(desc device.ShaderDesc) (device.Shader, error) {
	id, err := d.compile("shader", desc.Label, desc)
	return device.Shader(id), err
}

// CreateLayout implements [device.Device].
func (d *Device) CreateLayout(desc device.LayoutDesc) device.Layout {
	return device.Layout(d.add("layout", desc))
}

// CreateBindGroup implements [device.Device].
func (d *Device) CreateBindGroup(layout device.Layout, bindings ...device.Binding) device.BindGroup {
	return device.BindGroup(d.add("group", struct {
		Layout   device.Layout
		Bindings []device.Binding
	}{layout, bindings}))
}

// CreatePipeline implements [device.Device].
func (d *Device) CreatePipeline(desc device.PipelineDesc) (device.Pipeline, error) {
	id, err := d.compile("pipeline", desc.Label, desc)
	d.topologies[device.Pipeline(id)] = desc.Topology
	return device.Pipeline(id), err
}

// compile is add for what fails with the driver's log.
func (d *Device) compile(kind, label string, description any) (uint32, error) {
	id := d.add(kind, description)
	if id == 0 {
		return 0, device.NewCompileError(label, d.gpu.Call("takeLog").String())
	}
	return id, nil
}

// Destroy implements [device.Device].
func (d *Device) Destroy(resource device.Resource) {
	delete(d.textures, device.Texture(resource.ID()))
	delete(d.topologies, device.Pipeline(resource.ID()))
	destroy(resource.ID())
}

// WriteBuffer implements [device.Device].
func (*Device) WriteBuffer(b device.Buffer, offset int, data []byte) {
	if len(data) > 0 {
		writeBuffer(b, int32(offset), browser.Lend(data))
	}
}

// WriteTexture implements [device.Device].
func (d *Device) WriteTexture(t device.Texture, at device.Region, data []byte) {
	if at.Rect == (device.Rect{}) {
		at.Width, at.Height = d.textures[t].MipSize(at.Mip)
	}
	writeTexture(t, int32(at.Mip), int32(at.Layer), int32(at.X), int32(at.Y), int32(at.Width), int32(at.Height),
		browser.Lend(data))
}

// GenerateMips implements [device.Device].
func (*Device) GenerateMips(t device.Texture) { generateMips(t) }

// ReadBuffer refuses: only a tape would ask, and a page records none.
func (*Device) ReadBuffer(device.Buffer) ([]byte, error) { return nil, errors.ErrUnsupported }

// ReadTexture implements [device.Device], for pictures of 8-bit colour.
func (d *Device) ReadTexture(t device.Texture, mip, layer int) ([]byte, error) {
	desc := d.textures[t]
	if desc.Format != device.RGBA8 && desc.Format != device.RGBA8SRGB {
		return nil, fmt.Errorf("texture %q: WebGL cannot read back format %q", desc.Label, desc.Format)
	}
	width, height := desc.MipSize(mip)
	pixels := make([]byte, 4*width*height)
	readTexture(t, int32(mip), int32(layer), browser.Lend(pixels))
	return pixels, d.Err()
}

// Restored reports, once, that the context was lost and is back, with none of its resources.
func (d *Device) Restored() bool {
	if !d.gpu.Call("takeRestored").Bool() {
		return false
	}
	clear(d.textures)
	clear(d.topologies)
	return true
}

// Tier names what it draws with.
func (*Device) Tier() string { return "webgl2" }

// Passes returns the CPU's side of the last whole frame.
func (d *Device) Passes() []device.PassTime { return d.log.Passes() }

// TimeGPU does nothing: browsers keep a GPU's clock from pages.
func (*Device) TimeGPU(bool) {}

// AppendGPUPasses adds none.
func (*Device) AppendGPUPasses(passes []device.PassTime) []device.PassTime { return passes }

// Aside refuses: only a tape would ask.
func (*Device) Aside(func(device.Device) error) error { return errors.ErrUnsupported }

// Close leaves the context to the page, whose canvas goes on showing the last picture.
func (*Device) Close() {}
