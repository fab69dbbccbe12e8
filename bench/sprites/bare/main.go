// Command bare draws the swarm with the least that OpenGL allows: one thread, one
// radix sort, one atlas, one buffer and one instanced draw call.
package main

import (
	"log"
	"runtime"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/bench/sprites/swarm"
)

var shaders = map[uint32]string{
	gl.VERTEX_SHADER: `#version 330 core
		layout(location = 0) in vec4 place; // x, y, sine, cosine
		layout(location = 1) in vec4 color;
		layout(location = 2) in vec2 cell;
		uniform vec3 sheet; // the side of a sprite, and the atlas's columns and rows
		out vec2 uv;
		flat out vec4 tint;
		void main() {
			vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
			vec2 at = place.xy + mat2(place.w, place.z, -place.z, place.w) * (corner - 0.5) * sheet.x;
			uv = (cell + corner) / sheet.yz;
			tint = color;
			gl_Position = vec4(at / vec2(640, -360) + vec2(-1, 1), 0, 1);
		}`,
	gl.FRAGMENT_SHADER: `#version 330 core
		uniform sampler2D atlas;
		in vec2 uv;
		flat in vec4 tint;
		out vec4 result;
		void main() { result = texture(atlas, uv) * tint; }`,
}

func init() { runtime.LockOSThread() }

func main() {
	all := swarm.New()
	window := open()
	prepare(all)
	var fence uintptr
	for clock := (swarm.Clock{}); ; clock.Frame() {
		sdl.PumpEvents()
		sprites := all.Step()
		gl.BufferData(gl.ARRAY_BUFFER, len(sprites)*int(unsafe.Sizeof(sprites[0])), gl.Ptr(sprites), gl.STREAM_DRAW)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(sprites)))
		window.GLSwap()
		fence = awaitPrevious(fence)
	}
}

// awaitPrevious waits for the last frame's fence, and returns this one's. An offscreen swap waits for nothing,
// so frames would otherwise be counted that the GPU has yet to draw.
func awaitPrevious(previous uintptr) uintptr {
	fence := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	if previous != 0 {
		gl.ClientWaitSync(previous, 0, uint64(time.Minute))
		gl.DeleteSync(previous)
	}
	return fence
}

func open() *sdl.Window {
	check(sdl.Init(sdl.INIT_VIDEO))
	check(sdl.GLSetAttribute(sdl.GL_CONTEXT_MAJOR_VERSION, 3))
	check(sdl.GLSetAttribute(sdl.GL_CONTEXT_MINOR_VERSION, 3))
	check(sdl.GLSetAttribute(sdl.GL_CONTEXT_PROFILE_MASK, sdl.GL_CONTEXT_PROFILE_CORE))
	window, err := sdl.CreateWindow("bare", 0, 0, swarm.Width, swarm.Height, sdl.WINDOW_OPENGL)
	check(err)
	_, err = window.GLCreateContext()
	check(err)
	check(gl.InitWithProcAddrFunc(sdl.GLGetProcAddress))
	_ = sdl.GLSetSwapInterval(0) // some drivers have none to turn off
	log.Print("drawing with ", gl.GoStr(gl.GetString(gl.RENDERER)))
	return window
}

func prepare(all *swarm.Swarm) {
	program := gl.CreateProgram()
	for stage, source := range shaders {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	gl.UseProgram(program)

	var array, buffer uint32
	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	gl.GenBuffers(1, &buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	var s swarm.Sprite
	const stride = int32(unsafe.Sizeof(s))
	gl.VertexAttribPointerWithOffset(0, 4, gl.FLOAT, false, stride, unsafe.Offsetof(s.X))
	gl.VertexAttribPointerWithOffset(1, 4, gl.UNSIGNED_BYTE, true, stride, unsafe.Offsetof(s.Color))
	gl.VertexAttribPointerWithOffset(2, 2, gl.UNSIGNED_SHORT, false, stride, unsafe.Offsetof(s.Frame))
	for location := range uint32(3) {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribDivisor(location, 1)
	}

	sheet := gl.GetUniformLocation(program, gl.Str("sheet\x00"))
	gl.Uniform3f(sheet, float32(all.Side), float32(all.Frames), float32(len(all.Pictures)))
	atlas := all.Atlas()
	width := int32(atlas.Rect.Dx())
	height := int32(atlas.Rect.Dy())
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(atlas.Pix))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	if code := gl.GetError(); code != gl.NO_ERROR {
		log.Fatalf("OpenGL error %#x", code)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
