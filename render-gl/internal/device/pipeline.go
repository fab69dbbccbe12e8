package device

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Stage is the step of a pipeline that a shader runs in.
type Stage string

// Shader stages.
const (
	VertexStage   Stage = "vertex"
	FragmentStage Stage = "fragment"
)

// ShaderDesc describes a shader. Source is GLSL 3.30 core without the #version line.
type ShaderDesc struct {
	Label  string
	Stage  Stage
	Source string
}

// CompileError is the driver's verdict on a shader. Its lines follow any #line directive.
type CompileError struct {
	Label   string
	Line    int    // of the first error; 0 when the driver gives none
	Message string // the first error, without its place
	Log     string // all that the driver said
}

func (e *CompileError) Error() string {
	return fmt.Sprintf("shader %s, line %d: %s", e.Label, e.Line, e.Message)
}

// errorLine matches Mesa's "0:12(3): error: text", NVIDIA's "0(12) : error C1008: text",
// and the "ERROR: 0:12: text" of Apple, AMD and Intel.
var errorLine = regexp.MustCompile(
	`(?m)^(?:\d+:(\d+)\(\d+\): (?:preprocessor )?error|\d+\((\d+)\) : error \w+|ERROR: \d+:(\d+)): *(.*)$`)

// NewCompileError finds the first error in a driver's log.
func NewCompileError(label, log string) *CompileError {
	e := &CompileError{Label: label, Log: log}
	if m := errorLine.FindStringSubmatch(log); m != nil {
		e.Line, _ = strconv.Atoi(m[1] + m[2] + m[3]) // one of them is digits, the others empty
		e.Message = strings.TrimSpace(m[4])
	} else {
		e.Message, _, _ = strings.Cut(log, "\n")
	}
	return e
}

// VertexFormat is the type of an attribute, by its WebGPU name.
type VertexFormat string

// Vertex formats. The Uint ones reach GLSL as integers, the rest as floats.
const (
	Float32x2 VertexFormat = "float32x2"
	Float32x3 VertexFormat = "float32x3"
	Float32x4 VertexFormat = "float32x4"
	Unorm8x4  VertexFormat = "unorm8x4"
	Unorm16x4 VertexFormat = "unorm16x4"
	Uint16x4  VertexFormat = "uint16x4"
)

// Attribute feeds one `layout(location = N) in` variable.
type Attribute struct {
	Location int
	Format   VertexFormat
	Offset   int
}

// VertexLayout describes the buffer in one slot.
type VertexLayout struct {
	Stride      int
	PerInstance bool
	Attributes  []Attribute
}

// IndexFormat is the type of an index.
type IndexFormat string

// Index formats.
const (
	Index16 IndexFormat = "uint16"
	Index32 IndexFormat = "uint32"
)

// Topology is what vertices form.
type Topology string

// Topologies.
const (
	Triangles     Topology = "triangle-list"
	TriangleStrip Topology = "triangle-strip"
	Lines         Topology = "line-list"
	Points        Topology = "point-list"
)

// Triangles is how many triangles some corners come to. A point is a square, so that a scene counts the same
// however it is drawn.
func (t Topology) Triangles(corners int) int {
	switch t {
	case Lines:
		return 0
	case Points:
		return 2 * corners
	case TriangleStrip:
		return max(corners-2, 0)
	}
	return corners / 3
}

// Cull is the side of a triangle that is not drawn.
type Cull string

// CullBack draws only front faces. The empty Cull draws both.
const CullBack Cull = "back"

// Compare is a depth test.
type Compare string

// Depth tests.
const (
	LessEqual Compare = "less-equal" // passes what is no deeper than what is there
	Always    Compare = "always"
)

// Factor weighs one side of a blend.
type Factor string

// Blend factors.
const (
	Zero             Factor = "zero"
	One              Factor = "one"
	OneMinusSrc      Factor = "one-minus-src"
	OneMinusSrcAlpha Factor = "one-minus-src-alpha"
	Dst              Factor = "dst"
)

// Blend adds the weighed source to the weighed target. The zero value replaces the target.
type Blend struct{ SrcColor, DstColor, SrcAlpha, DstAlpha Factor }

// Blends for colours with premultiplied alpha.
var (
	BlendOver     = Blend{One, OneMinusSrcAlpha, One, OneMinusSrcAlpha}
	BlendAdd      = Blend{One, One, Zero, One}
	BlendMultiply = Blend{Dst, OneMinusSrcAlpha, Zero, One}
)

// DepthState is how a pipeline uses the depth attachment. The zero value ignores it.
type DepthState struct {
	Compare   Compare
	Write     bool
	Bias      int     // in the smallest steps of depth
	SlopeBias float32 // times the triangle's depth slope
}

// PipelineDesc describes a pipeline, which draws to targets of any format and sample count.
type PipelineDesc struct {
	Label            string
	Vertex, Fragment Shader
	Layouts          []Layout // by bind group index; one without entries needs no group
	Buffers          []VertexLayout
	Topology         Topology // Triangles if empty
	Cull             Cull
	Clockwise        bool // front faces wind clockwise, as under a mirroring transform
	Depth            DepthState
	Blend            Blend
}

// ColorAttachment is a picture that a pass draws to.
type ColorAttachment struct {
	View  View
	Clear bool // otherwise the pass draws over what is there
	Color [4]float32
	// Covered promises that the pass will replace every sample, so that a device may
	// skip the clear. A tape keeps it, since a replay can stop part of the way.
	Covered bool
	Resolve View // receives a multisampled View when the pass ends
}

// DepthAttachment is a pass's depth buffer.
type DepthAttachment struct {
	View    View
	Clear   bool // to 1, the far plane
	Resolve View // receives one sample of a multisampled View when the pass ends
}

// PassDesc describes a pass. Its label names it in timings, traces, tapes and RenderDoc.
type PassDesc struct {
	Label  string
	Colors []ColorAttachment
	Depth  DepthAttachment
}
