// Package opengl implements [device.Device] on OpenGL 3.3 core, in a context made by SDL.
//
// OpenGL counts rows from the bottom. Rather than flip uploads, readbacks and
// rectangles, every vertex shader is made to negate Y, and only Present turns
// the picture over.
package opengl

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// Device is the OpenGL context that was current when it was made.
type Device struct {
	caps device.Caps
	err  error

	lastID       uint32
	buffers      map[device.Buffer]*buffer
	textures     map[device.Texture]*texture
	views        map[device.View]*view
	samplers     map[device.Sampler]uint32
	shaders      map[device.Shader]uint32
	layouts      map[device.Layout][]device.LayoutEntry
	groups       map[device.BindGroup]*bindGroup
	pipelines    map[device.Pipeline]*pipeline
	programs     map[programKey]*program
	framebuffers map[targets]uint32

	pass       pass
	attributes uint32 // bit set of the enabled vertex attributes
	timer      timer
}

var _ device.Device = (*Device)(nil)

// scratchUnit is the texture unit for uploads, which no bind group uses.
const scratchUnit = device.MaxGroups * device.MaxBindings

func newDevice() *Device {
	d := &Device{
		caps:         queryCaps(),
		buffers:      map[device.Buffer]*buffer{},
		textures:     map[device.Texture]*texture{},
		views:        map[device.View]*view{},
		samplers:     map[device.Sampler]uint32{},
		shaders:      map[device.Shader]uint32{},
		layouts:      map[device.Layout][]device.LayoutEntry{},
		groups:       map[device.BindGroup]*bindGroup{},
		pipelines:    map[device.Pipeline]*pipeline{},
		programs:     map[programKey]*program{},
		framebuffers: map[targets]uint32{},
	}
	var vertexArray uint32
	gl.GenVertexArrays(1, &vertexArray)
	gl.BindVertexArray(vertexArray)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.Disable(gl.DITHER)
	return d
}

func queryCaps() device.Caps {
	extensions := map[string]bool{}
	for i := range integer(gl.NUM_EXTENSIONS) {
		extensions[gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i)))] = true
	}
	var timerBits int32
	gl.GetQueryiv(gl.TIMESTAMP, gl.QUERY_COUNTER_BITS, &timerBits)
	caps := device.Caps{
		Renderer:       gl.GoStr(gl.GetString(gl.RENDERER)),
		Version:        gl.GoStr(gl.GetString(gl.VERSION)),
		MaxTextureSize: integer(gl.MAX_TEXTURE_SIZE),
		MaxLayers:      integer(gl.MAX_ARRAY_TEXTURE_LAYERS),
		MaxSamples:     min(integer(gl.MAX_COLOR_TEXTURE_SAMPLES), integer(gl.MAX_DEPTH_TEXTURE_SAMPLES)),
		MaxAnisotropy:  1,
		Timestamps:     timerBits > 0,
		DebugLabels:    extensions["GL_KHR_debug"],
	}
	for _, name := range []string{"llvmpipe", "softpipe", "SwiftShader", "Software"} {
		caps.Software = caps.Software || strings.Contains(caps.Renderer, name)
	}
	if extensions["GL_EXT_texture_filter_anisotropic"] {
		caps.MaxAnisotropy = integer(gl.MAX_TEXTURE_MAX_ANISOTROPY)
	}
	return caps
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

// Caps implements [device.Device].
func (d *Device) Caps() device.Caps { return d.caps }

// Err implements [device.Device].
func (d *Device) Err() error {
	if code := gl.GetError(); code != gl.NO_ERROR {
		d.fail("OpenGL error 0x%04x", code)
	}
	err := d.err
	d.err = nil
	return err
}

// Finish waits until the GPU has done all that it was asked.
func (d *Device) Finish() { gl.Finish() }

func (d *Device) fail(format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf(format, args...)
	}
}

// add stores a resource under a new handle.
func add[H ~uint32, R any](d *Device, table map[H]R, resource R) H {
	d.lastID++
	table[H(d.lastID)] = resource
	return H(d.lastID)
}

// find returns what a handle names, or fails the device and returns the zero value.
func find[H ~uint32, R any](d *Device, table map[H]R, handle H) R {
	resource, ok := table[handle]
	if !ok {
		d.fail("%T %d does not exist", handle, handle)
	}
	return resource
}

// take removes a handle, and returns what it named.
func take[H ~uint32, R any](table map[H]R, handle H) (R, bool) {
	resource, ok := table[handle]
	delete(table, handle)
	return resource, ok
}

// Destroy implements [device.Device].
func (d *Device) Destroy(resource device.Resource) {
	switch h := resource.(type) {
	case device.Buffer:
		if b, ok := take(d.buffers, h); ok {
			gl.DeleteBuffers(1, &b.name)
			*b = buffer{} // a pass that still has it bound finds it empty
		}
	case device.Texture:
		if t, ok := take(d.textures, h); ok {
			for _, v := range t.views {
				d.Destroy(v)
			}
			gl.DeleteTextures(1, &t.name)
		}
	case device.View:
		if v, ok := take(d.views, h); ok {
			d.forgetFramebuffers(v)
		}
	case device.Sampler:
		if name, ok := take(d.samplers, h); ok {
			gl.DeleteSamplers(1, &name)
		}
	case device.Shader:
		if name, ok := take(d.shaders, h); ok {
			gl.DeleteShader(name)
		}
	case device.Layout:
		delete(d.layouts, h)
	case device.BindGroup:
		delete(d.groups, h)
	case device.Pipeline:
		if p, ok := take(d.pipelines, h); ok {
			d.release(p.program)
		}
	}
}

// label names an object for debuggers such as RenderDoc.
func (d *Device) label(kind, name uint32, label string) {
	if d.caps.DebugLabels && label != "" {
		gl.ObjectLabel(kind, name, int32(min(len(label), maxLabel)), unsafe.StringData(label))
	}
}

// maxLabel is the longest label that every driver takes.
const maxLabel = 255

// within reports whether length items from offset lie inside size.
func within(offset, length, size int) bool {
	return offset >= 0 && length >= 0 && offset <= size && length <= size-offset
}
