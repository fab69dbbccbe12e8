// Command bare draws the swarm with the least that OpenGL allows: one thread, one
// buffer and one instanced draw call.
package main

import (
	"log"
	"runtime"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/bench/sprites/swarm"
)

var shaders = map[uint32]string{
	gl.VERTEX_SHADER: `#version 330 core
		layout(location = 0) in vec2 at;
		layout(location = 1) in vec3 color;
		out vec2 uv;
		flat out vec3 tint;
		void main() {
			uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
			tint = color;
			gl_Position = vec4((at + 4.0 * uv) / vec2(640, -360) + vec2(-1, 1), 0, 1);
		}`,
	gl.FRAGMENT_SHADER: `#version 330 core
		uniform sampler2D picture;
		in vec2 uv;
		flat in vec3 tint;
		out vec4 result;
		void main() { result = texture(picture, uv) * vec4(tint, 1); }`,
}

func init() { runtime.LockOSThread() }

func main() {
	sprites := swarm.New()
	window := open()
	prepare()
	for clock := (swarm.Clock{}); ; clock.Frame() {
		sdl.PumpEvents()
		swarm.Step(sprites)
		gl.BufferData(gl.ARRAY_BUFFER, len(sprites)*int(unsafe.Sizeof(sprites[0])), gl.Ptr(sprites), gl.STREAM_DRAW)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(sprites)))
		window.GLSwap()
		gl.Flush() // an offscreen swap does not
	}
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

func prepare() {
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
	for location, offset := range []uintptr{unsafe.Offsetof(s.X), unsafe.Offsetof(s.R)} {
		gl.EnableVertexAttribArray(uint32(location))
		gl.VertexAttribPointerWithOffset(uint32(location), int32(2+location), gl.FLOAT, false, int32(unsafe.Sizeof(s)), offset)
		gl.VertexAttribDivisor(uint32(location), 1)
	}

	white := slices.Repeat([]byte{255}, 4*swarm.Side*swarm.Side)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, swarm.Side, swarm.Side, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(white))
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
