package opengl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// The text put round a shader's source. See the package comment for why Y is negated.
const (
	shaderStart = "#version 330 core\n"
	vertexStart = "#define main ogVertexMain\n"
	vertexEnd   = "\n#undef main\nvoid main() { ogVertexMain(); gl_Position.y = -gl_Position.y; }\n"
)

// CreateShader implements [device.Device].
func (d *Device) CreateShader(desc device.ShaderDesc) (device.Shader, error) {
	stage, ok := stages[desc.Stage]
	if !ok {
		return 0, fmt.Errorf("shader %q: stage %q is unknown", desc.Label, desc.Stage)
	}
	source := "#line 1\n" + desc.Source
	if desc.Stage == device.VertexStage {
		source = vertexStart + source + vertexEnd
	}
	name := gl.CreateShader(stage)
	text, free := gl.Strs(shaderStart + source + "\x00")
	gl.ShaderSource(name, 1, text, nil)
	free()
	gl.CompileShader(name)
	if log, failed := verdict(name, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); failed {
		gl.DeleteShader(name)
		return 0, device.NewCompileError(desc.Label, log)
	}
	return add(d, d.shaders, name), nil
}

// verdict returns the log of a shader or program whose status is false.
func verdict(
	name, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8),
) (log string, failed bool) {
	var ok, length int32
	get(name, status, &ok)
	if ok == gl.TRUE {
		return "", false
	}
	text := make([]byte, 4096)
	getLog(name, int32(len(text)), &length, &text[0])
	return strings.TrimSpace(string(text[:length])), true
}

// program is a linked pair of shaders, shared by the pipelines that differ only in fixed state.
type program struct {
	key   programKey
	name  uint32
	users int
}

type programKey struct {
	vertex, fragment device.Shader
	layouts          [device.MaxGroups]device.Layout
}

func (d *Device) link(desc device.PipelineDesc) (*program, error) {
	key := programKey{vertex: desc.Vertex, fragment: desc.Fragment}
	copy(key.layouts[:], desc.Layouts)
	if p := d.programs[key]; p != nil {
		p.users++
		return p, nil
	}
	vertex := d.shaders[desc.Vertex]
	fragment := d.shaders[desc.Fragment]
	if vertex == 0 || fragment == 0 {
		return nil, fmt.Errorf("pipeline %q lacks a shader", desc.Label)
	}
	name := gl.CreateProgram()
	gl.AttachShader(name, vertex)
	gl.AttachShader(name, fragment)
	gl.LinkProgram(name)
	if log, failed := verdict(name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); failed {
		gl.DeleteProgram(name)
		return nil, device.NewCompileError(desc.Label, log)
	}
	d.label(gl.PROGRAM, name, desc.Label)
	d.assignSlots(name, desc.Layouts)
	d.programs[key] = &program{key, name, 1}
	return d.programs[key], nil
}

// assignSlots points each named block and sampler at its slot, which GLSL 3.30 cannot do itself.
func (d *Device) assignSlots(program uint32, layouts []device.Layout) {
	gl.UseProgram(program)
	for group, layout := range layouts {
		for binding, entry := range find(d, d.layouts, layout) {
			name := gl.Str(entry.Name + "\x00")
			if entry.Kind == device.SampledTexture {
				gl.Uniform1i(gl.GetUniformLocation(program, name), int32(slot(group, binding)))
			} else if block := gl.GetUniformBlockIndex(program, name); block != gl.INVALID_INDEX {
				gl.UniformBlockBinding(program, block, slot(group, binding))
			}
		}
	}
	if bound := d.pass.pipeline; bound != nil {
		gl.UseProgram(bound.program.name)
	}
}

func (d *Device) release(p *program) {
	p.users--
	if p.users == 0 {
		delete(d.programs, p.key)
		gl.DeleteProgram(p.name)
	}
}

type pipeline struct {
	device.PipelineDesc
	program    *program
	mode       uint32
	slots      []vertexSlot
	attributes uint32 // bit set of the locations fed
}

type vertexSlot struct {
	stride     int
	extent     int // bytes that one element's attributes reach
	divisor    uint32
	attributes []attribute
}

type attribute struct {
	vertexFormat
	location uint32
	offset   int
}

// maxStride is the widest vertex that every driver takes.
const maxStride = 2048

// CreatePipeline implements [device.Device].
func (d *Device) CreatePipeline(desc device.PipelineDesc) (device.Pipeline, error) {
	mode, ok := topologies[desc.Topology]
	if !ok || len(desc.Layouts) > device.MaxGroups || len(desc.Buffers) > device.MaxVertexBuffers {
		return 0, fmt.Errorf("pipeline %q: topology %q, %d groups or %d buffers is past the limits",
			desc.Label, desc.Topology, len(desc.Layouts), len(desc.Buffers))
	}
	p := &pipeline{PipelineDesc: desc, mode: mode}
	p.Layouts = slices.Clone(desc.Layouts)
	p.Buffers = nil
	for _, layout := range desc.Buffers {
		s := vertexSlot{stride: layout.Stride}
		if layout.PerInstance {
			s.divisor = 1
		}
		for _, a := range layout.Attributes {
			format, ok := vertexFormats[a.Format]
			if !ok || !within(a.Location, 1, device.MaxAttributes) || !within(a.Offset, format.bytes, layout.Stride) ||
				layout.Stride > maxStride {
				return 0, fmt.Errorf("pipeline %q: attribute %+v does not fit a stride of %d",
					desc.Label, a, layout.Stride)
			}
			s.attributes = append(s.attributes, attribute{format, uint32(a.Location), a.Offset})
			s.extent = max(s.extent, a.Offset+format.bytes)
			p.attributes |= 1 << a.Location
		}
		p.slots = append(p.slots, s)
	}
	var err error
	p.program, err = d.link(desc)
	if err != nil {
		return 0, err
	}
	return add(d, d.pipelines, p), nil
}

// apply sets all the GL state that the pipeline stands for, but its vertex attributes.
func (p *pipeline) apply() {
	gl.UseProgram(p.program.name)
	enable(gl.CULL_FACE, p.Cull != "")
	if p.Cull != "" {
		gl.CullFace(culls[p.Cull])
	}
	if p.Clockwise { // negating Y turned the winding round
		gl.FrontFace(gl.CCW)
	} else {
		gl.FrontFace(gl.CW)
	}
	enable(gl.DEPTH_TEST, p.Depth.Compare != "")
	if p.Depth.Compare != "" {
		gl.DepthFunc(compares[p.Depth.Compare])
		gl.DepthMask(p.Depth.Write)
	}
	biased := p.Depth.Bias != 0 || p.Depth.SlopeBias != 0
	enable(gl.POLYGON_OFFSET_FILL, biased)
	if biased {
		gl.PolygonOffset(p.Depth.SlopeBias, float32(p.Depth.Bias))
	}
	b := p.Blend
	enable(gl.BLEND, b != device.Blend{})
	if b != (device.Blend{}) {
		gl.BlendFuncSeparate(factors[b.SrcColor], factors[b.DstColor], factors[b.SrcAlpha], factors[b.DstAlpha])
	}
}
