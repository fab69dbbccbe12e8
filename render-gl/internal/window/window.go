// Package window is the SDL window: its GL context, how the surface is fitted
// into it, and the devices that it hears.
//
// Everything here must be called on the thread that called Open.
package window

import (
	"image"
	"os"
	"runtime"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
)

// Window is an open window whose OpenGL 3.3 core context is current.
type Window struct {
	platform.Geometry
	context *opengl.Context
	window  *sdl.Window

	settings   platform.Settings
	fullscreen bool // as it is now: the player may have overruled the settings
	damaged    bool

	mouse   input.Event // where it last was
	fingers [input.MaxPointers - 1]finger
	pads    pads

	layout    layout
	padLabels [4]string // as the game was last told them
}

// Open shows a window.
func Open(o platform.WindowOptions) (*Window, error) {
	runtime.LockOSThread() // for SDL's start; the context then keeps the thread
	defer runtime.UnlockOSThread()
	sdl.SetHint(sdl.HINT_NO_SIGNAL_HANDLERS, "1")
	sdl.SetHint(sdl.HINT_TOUCH_MOUSE_EVENTS, "0")
	sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1")
	sdl.SetHint("SDL_IME_SHOW_UI", "1")                      // or else an input method's candidates are hidden
	sdl.SetHint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0") // buttons go by their place, on Nintendo's pads too
	if err := sdl.InitSubSystem(sdl.INIT_VIDEO); err != nil {
		return nil, noDisplay(err.Error())
	}
	defer sdl.QuitSubSystem(sdl.INIT_VIDEO) // the context starts it too, and SDL counts
	driver, _ := sdl.GetCurrentVideoDriver()
	if (driver == "offscreen" || driver == "dummy") && os.Getenv("SDL_VIDEODRIVER") != driver {
		return nil, noDisplay("SDL found none")
	}
	if o.Size == (image.Point{}) {
		o.Size = o.Surface
		if desktop, err := sdl.GetDisplayUsableBounds(0); err == nil {
			o.Size = comfortableSize(o.Surface, image.Pt(int(desktop.W), int(desktop.H)))
		}
	}
	context, err := opengl.Open(opengl.Options{
		Title: o.Title, Width: o.Size.X, Height: o.Size.Y, VSync: o.VSync,
		WindowFlags: sdl.WINDOW_RESIZABLE | sdl.WINDOW_ALLOW_HIGHDPI,
	})
	if err != nil {
		return nil, err
	}
	_ = sdl.InitSubSystem(sdl.INIT_GAMECONTROLLER) // a machine without pads still has a keyboard
	teachDualSense()
	sdl.StopTextInput()
	w := &Window{
		context:  context,
		window:   context.Window,
		Geometry: platform.Geometry{Surface: o.Surface},
		settings: platform.Settings{Title: o.Title},
	}
	w.measure()
	return w, nil
}

func noDisplay(why string) error {
	return fault.New("render-no-display", "there is no display to open a window on: %s", why).
		Fix("run with --headless, or set DISPLAY")
}

// GPU returns the window's context. Closing that closes the window.
func (w *Window) GPU() platform.GPU { return w.context }

// comfortableSize enlarges a small surface by a whole number, and shrinks one
// that the desktop cannot hold.
func comfortableSize(surface, desktop image.Point) image.Point {
	if surface.X > desktop.X || surface.Y > desktop.Y {
		return platform.Viewport(surface, desktop, scene.ScaleFit).Size()
	}
	return surface.Mul(max(1, min(desktop.X*3/4/surface.X, desktop.Y*3/4/surface.Y)))
}

// Apply makes whichever settings have changed take effect. What the platform
// cannot do, such as capturing the mouse, is left undone.
func (w *Window) Apply(s platform.Settings) {
	old := w.settings
	w.settings = s
	w.Surface = s.Surface
	w.Scaling = s.Scaling
	if s.Title != old.Title {
		w.window.SetTitle(s.Title)
	}
	if s.Icon != old.Icon && s.Icon != nil {
		w.setIcon(s.Icon)
	}
	if s.Fullscreen != old.Fullscreen {
		w.setFullscreen(s.Fullscreen)
	}
	if s.Cursor != old.Cursor {
		sdl.SetRelativeMouseMode(s.Cursor == scene.CursorCaptured)
		shown := sdl.DISABLE
		if s.Cursor == scene.CursorVisible {
			shown = sdl.ENABLE
		}
		_, _ = sdl.ShowCursor(shown)
	}
	if s.Caret != old.Caret {
		w.setCaret(s.Caret)
	}
}

func (w *Window) setIcon(icon *image.NRGBA) {
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(icon.Rect.Dx()), int32(icon.Rect.Dy()), 32,
		uint32(sdl.PIXELFORMAT_RGBA32))
	if err != nil {
		return
	}
	defer surface.Free()
	copy(unsafe.Slice((*byte)(surface.Data()), surface.Pitch*surface.H), icon.Pix)
	w.window.SetIcon(surface)
}

func (w *Window) setFullscreen(on bool) {
	var flags uint32
	if on {
		flags = sdl.WINDOW_FULLSCREEN_DESKTOP
	}
	if w.window.SetFullscreen(flags) == nil {
		w.fullscreen = on
	}
}

// setCaret turns text input on or off, and tells an input method where to show its candidates.
func (w *Window) setCaret(caret geom.Rect) {
	if caret == (geom.Rect{}) {
		sdl.StopTextInput()
		return
	}
	left, top := w.ToPoints(caret.Min.X, caret.Min.Y)
	right, bottom := w.ToPoints(caret.Max.X, caret.Max.Y)
	place := sdl.Rect{X: int32(left), Y: int32(top), W: int32(right - left), H: int32(bottom - top)}
	if !sdl.IsTextInputActive() {
		sdl.SetTextInputRect(&place) // some systems read it as they start, and others forget it then
		sdl.StartTextInput()
	}
	sdl.SetTextInputRect(&place)
}

// measure reads the window's size.
func (w *Window) measure() {
	x, y := w.window.GetSize()
	w.Points = image.Pt(max(1, int(x)), max(1, int(y)))
	x, y = w.window.GLGetDrawableSize()
	w.Pixels = image.Pt(max(1, int(x)), max(1, int(y)))
}

// Minimised reports whether the player has put the window away.
func (w *Window) Minimised() bool { return w.window.GetFlags()&sdl.WINDOW_MINIMIZED != 0 }

// Damaged reports whether the window has been resized or uncovered since the last Present.
func (w *Window) Damaged() bool { return w.damaged }

// RefreshInterval is the time between frames of the display that the window is on.
func (w *Window) RefreshInterval() time.Duration {
	rate := int32(60)
	if display, err := w.window.GetDisplayIndex(); err == nil {
		if mode, err := sdl.GetCurrentDisplayMode(display); err == nil && mode.RefreshRate > 0 {
			rate = mode.RefreshRate
		}
	}
	return time.Second / time.Duration(rate)
}

// Present shows a picture in the viewport. It is to be of that size, or else
// one that is enlarged by a whole number.
func (w *Window) Present(picture device.View) {
	w.context.Present(picture, w.Viewport(), device.Nearest)
	w.damaged = false
}

// Rumble runs a pad's low and high motors, each from 0 to 1.
func (w *Window) Rumble(pad int, low, high float32, length time.Duration) {
	w.pads.rumble(pad, low, high, length)
}
