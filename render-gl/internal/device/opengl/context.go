package opengl

import (
	"cmp"
	"image"
	"runtime"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
)

// Options says where a context draws.
type Options struct {
	Offscreen     bool // no window, and no need for a display
	Title         string
	Width, Height int
	WindowFlags   uint32 // sdl.WINDOW_RESIZABLE and the like
	VSync         bool
}

// Context is a device together with the SDL window that it belongs to.
type Context struct {
	*Device
	Window *sdl.Window

	gl        sdl.GLContext
	presented uintptr // a fence after the last frame that was presented, or 0
}

// Open starts SDL's video and makes an OpenGL 3.3 core context. It locks the
// calling goroutine to its thread until Close; macOS needs that to be the main one.
func Open(o Options) (*Context, error) {
	runtime.LockOSThread()
	c := &Context{}
	if err := c.open(o); err != nil {
		c.Close()
		return nil, fault.New("render-no-gl", "no OpenGL 3.3 context: %w", err).
			Fix("install a GPU driver or Mesa (libegl1 and libgl1-mesa-dri), or run with --no-render")
	}
	return c, nil
}

func (c *Context) open(o Options) (err error) {
	flags := o.WindowFlags | sdl.WINDOW_OPENGL
	driver := ""
	if o.Offscreen {
		flags |= sdl.WINDOW_HIDDEN
		if runtime.GOOS == "linux" { // elsewhere a hidden window needs no display server
			driver = "offscreen"
		}
	}
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	if err := startVideo(driver); err != nil {
		return err
	}
	for attribute, value := range map[sdl.GLattr]int{
		sdl.GL_CONTEXT_MAJOR_VERSION: 3,
		sdl.GL_CONTEXT_MINOR_VERSION: 3,
		sdl.GL_CONTEXT_PROFILE_MASK:  sdl.GL_CONTEXT_PROFILE_CORE,
		sdl.GL_CONTEXT_FLAGS:         sdl.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,
		sdl.GL_RED_SIZE:              8,
		sdl.GL_GREEN_SIZE:            8,
		sdl.GL_BLUE_SIZE:             8,
		sdl.GL_DEPTH_SIZE:            0,
	} {
		if err := sdl.GLSetAttribute(attribute, value); err != nil {
			return err
		}
	}
	width := int32(cmp.Or(o.Width, 16))
	height := int32(cmp.Or(o.Height, 16))
	c.Window, err = sdl.CreateWindow(o.Title, sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED, width, height, flags)
	if err != nil {
		return err
	}
	c.gl, err = c.Window.GLCreateContext()
	if err != nil {
		return err
	}
	if err := gl.InitWithProcAddrFunc(sdl.GLGetProcAddress); err != nil {
		return err
	}
	c.SetVSync(o.VSync)
	c.Device = newDevice()
	return nil
}

// startVideo starts the named video driver, or SDL's own choice for "".
func startVideo(driver string) error {
	if driver != "" {
		sdl.SetHintWithPriority("SDL_VIDEODRIVER", driver, sdl.HINT_OVERRIDE)
	}
	return sdl.InitSubSystem(sdl.INIT_VIDEO)
}

// Tier names what it draws with.
func (*Context) Tier() string { return "opengl" }

// SetVSync makes Present wait for the display, and reports whether the driver agreed.
func (c *Context) SetVSync(on bool) bool {
	interval := 0
	if on {
		interval = 1
	}
	return sdl.GLSetSwapInterval(interval) == nil
}

// Present shows a view in an area of the window, in drawable pixels, on black.
func (c *Context) Present(v device.View, area image.Rectangle, filter device.Filter) {
	source := c.attachable(v)
	if source == nil {
		return
	}
	windowWidth, windowHeight := c.Window.GLGetDrawableSize()
	width, height := source.size()
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, c.framebuffer(targets{colors: [device.MaxColorTargets]*view{source}}))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.FRAMEBUFFER_SRGB)
	if area != image.Rect(0, 0, int(windowWidth), int(windowHeight)) {
		gl.ClearColor(0, 0, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	gl.BlitFramebuffer(0, 0, int32(width), int32(height),
		int32(area.Min.X), windowHeight-int32(area.Min.Y), int32(area.Max.X), windowHeight-int32(area.Max.Y),
		gl.COLOR_BUFFER_BIT, filters[filter])
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	c.Window.GLSwap()
	c.awaitPreviousFrame()
}

// awaitPreviousFrame keeps the CPU at most one frame ahead of the GPU. Without vsync a driver may queue
// any number, and each delays the player's input.
func (c *Context) awaitPreviousFrame() {
	previous := c.presented
	c.presented = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	if previous != 0 {
		gl.ClientWaitSync(previous, 0, uint64(time.Second))
		gl.DeleteSync(previous)
	}
}

// Close frees the context with all its resources, and the window.
func (c *Context) Close() {
	if c.gl != nil {
		sdl.GLDeleteContext(c.gl)
	}
	if c.Window != nil {
		_ = c.Window.Destroy() // fails only for a window that is already gone
	}
	sdl.QuitSubSystem(sdl.INIT_VIDEO)
	runtime.UnlockOSThread()
}

// Aside runs f on a fresh context that shares nothing with c, then returns to c.
func (c *Context) Aside(f func(device.Device) error) (err error) {
	fresh, err := c.Window.GLCreateContext()
	if err != nil {
		return err
	}
	defer func() {
		err = cmp.Or(err, c.Window.GLMakeCurrent(c.gl))
		sdl.GLDeleteContext(fresh)
	}()
	return f(newDevice())
}
