package opengl

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

type texelFormat struct{ internal, channels, scalar uint32 }

var texelFormats = map[device.Format]texelFormat{
	device.R8:        {gl.R8, gl.RED, gl.UNSIGNED_BYTE},
	device.RGBA8:     {gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE},
	device.RGBA8SRGB: {gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE},
	device.RGBA16F:   {gl.RGBA16F, gl.RGBA, gl.HALF_FLOAT},
	device.R32F:      {gl.R32F, gl.RED, gl.FLOAT},
	device.RGBA32F:   {gl.RGBA32F, gl.RGBA, gl.FLOAT},
	device.Depth24:   {gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT, gl.FLOAT},
}

var shapes = map[device.Shape]uint32{
	device.Flat: gl.TEXTURE_2D, device.Array: gl.TEXTURE_2D_ARRAY, device.Cube: gl.TEXTURE_CUBE_MAP,
}

var filters = map[device.Filter]uint32{"": gl.NEAREST, device.Nearest: gl.NEAREST, device.Linear: gl.LINEAR}

// mipFilters is by the filter within a level, then the one between levels.
var mipFilters = map[[2]uint32]uint32{
	{gl.NEAREST, gl.NEAREST}: gl.NEAREST_MIPMAP_NEAREST,
	{gl.NEAREST, gl.LINEAR}:  gl.NEAREST_MIPMAP_LINEAR,
	{gl.LINEAR, gl.NEAREST}:  gl.LINEAR_MIPMAP_NEAREST,
	{gl.LINEAR, gl.LINEAR}:   gl.LINEAR_MIPMAP_LINEAR,
}

var wraps = map[device.Wrap]int32{
	"": gl.CLAMP_TO_EDGE, device.Clamp: gl.CLAMP_TO_EDGE, device.Repeat: gl.REPEAT, device.Mirror: gl.MIRRORED_REPEAT,
}

var compares = map[device.Compare]uint32{
	device.LessEqual: gl.LEQUAL,
	device.Always:    gl.ALWAYS,
}

var factors = map[device.Factor]uint32{
	device.Zero: gl.ZERO, device.One: gl.ONE,
	device.OneMinusSrc:      gl.ONE_MINUS_SRC_COLOR,
	device.OneMinusSrcAlpha: gl.ONE_MINUS_SRC_ALPHA,
	device.Dst:              gl.DST_COLOR,
}

var topologies = map[device.Topology]uint32{
	"": gl.TRIANGLES, device.Triangles: gl.TRIANGLES, device.TriangleStrip: gl.TRIANGLE_STRIP,
	device.Lines: gl.LINES, device.Points: gl.POINTS,
}

var culls = map[device.Cull]uint32{device.CullBack: gl.BACK}

var stages = map[device.Stage]uint32{device.VertexStage: gl.VERTEX_SHADER, device.FragmentStage: gl.FRAGMENT_SHADER}

type vertexFormat struct {
	count   int32
	scalar  uint32
	bytes   int
	integer bool
}

var vertexFormats = map[device.VertexFormat]vertexFormat{
	device.Float32x2: {2, gl.FLOAT, 8, false},
	device.Float32x3: {3, gl.FLOAT, 12, false},
	device.Float32x4: {4, gl.FLOAT, 16, false},
	device.Unorm8x4:  {4, gl.UNSIGNED_BYTE, 4, false},
	device.Unorm16x4: {4, gl.UNSIGNED_SHORT, 8, false},
	device.Uint16x4:  {4, gl.UNSIGNED_SHORT, 8, true},
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}
