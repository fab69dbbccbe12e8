// Package canvas is the window of a game in a browser: the page's canvas, and the devices that the page hears.
package canvas

import (
	"encoding/json"
	"image"
	"syscall/js"
	"time"

	"github.com/ogkernel/ogkernel/internal/browser"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/render-gl/internal/device"
	"github.com/ogkernel/ogkernel/render-gl/internal/device/webgl"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
)

// hasNews reports whether the screen's takeNews has anything to say.
//
//go:wasmimport screen hasNews
func hasNews() bool

// requestFrame has the screen call back when the browser wants the next picture.
//
//go:wasmimport screen requestFrame
func requestFrame()

// Canvas is a [platform.Page].
type Canvas struct {
	platform.Geometry
	gpu      *webgl.Device
	screen   js.Value
	frames   <-chan struct{}
	settings platform.Settings

	hidden, damaged, restored bool
}

var _ platform.Page = (*Canvas)(nil)

// Open starts to listen to the page.
func Open(gpu *webgl.Device, o platform.WindowOptions) *Canvas {
	onFrame, frames := browser.Signal()
	c := &Canvas{
		Geometry: platform.Geometry{Surface: o.Surface, Points: o.Surface, Pixels: o.Surface},
		gpu:      gpu,
		screen:   browser.Page.Get("screen"),
		frames:   frames,
		settings: platform.Settings{Title: o.Title},
	}
	c.screen.Call("open", onFrame)
	return c
}

// GPU implements [platform.Window].
func (c *Canvas) GPU() platform.GPU { return c.gpu }

// Apply implements [platform.Window]. What a browser allows only after a gesture waits for the next one.
func (c *Canvas) Apply(s platform.Settings) {
	old := c.settings
	c.settings = s
	c.Surface = s.Surface
	c.Scaling = s.Scaling
	if s.Title != old.Title {
		c.screen.Call("setTitle", s.Title)
	}
	if s.Icon != old.Icon && s.Icon != nil {
		c.screen.Call("setIcon", browser.Array(s.Icon.Pix), s.Icon.Rect.Dx())
	}
	if s.Fullscreen != old.Fullscreen {
		c.screen.Call("setFullscreen", s.Fullscreen)
	}
	if s.Cursor != old.Cursor {
		names := s.Cursor.EnumNames()
		c.screen.Call("setCursor", names[min(int(s.Cursor), len(names)-1)])
	}
	if s.Caret != old.Caret {
		c.setCaret(s.Caret)
	}
}

func (c *Canvas) setCaret(caret geom.Rect) {
	keyboard := c.screen.Get("keyboard")
	if caret == (geom.Rect{}) {
		keyboard.Call("stopTyping")
		return
	}
	left, top := c.ToPoints(caret.Min.X, caret.Min.Y)
	_, bottom := c.ToPoints(caret.Max.X, caret.Max.Y)
	keyboard.Call("typeAt", left, top, bottom-top)
}

// Present implements [platform.Window]. As with vertical sync, it returns when the next picture is wanted.
func (c *Canvas) Present(picture device.View) {
	c.gpu.Present(picture, c.Pixels, c.Viewport())
	c.damaged = false
	requestFrame()
	<-c.frames
}

// RefreshInterval is zero, since Present always keeps to the display.
func (*Canvas) RefreshInterval() time.Duration { return 0 }

// Damaged implements [platform.Window].
func (c *Canvas) Damaged() bool { return c.damaged }

// Minimised reports whether the tab is hidden.
func (c *Canvas) Minimised() bool { return c.hidden }

// Restored implements [platform.Page].
func (c *Canvas) Restored() bool {
	restored := c.restored
	c.restored = false
	return restored
}

// news is what has happened in the page.
type news struct {
	Points, Pixels image.Point
	Hidden         bool
	Events         []json.RawMessage // whose positions are in points
}

// Poll implements [platform.Window].
func (c *Canvas) Poll(events []input.Event) []input.Event {
	if !hasNews() {
		return events
	}
	var n news
	if browser.Decode(c.screen.Call("takeNews"), &n) != nil {
		return events
	}
	c.damaged = c.damaged || n.Pixels != c.Pixels || n.Hidden != c.hidden
	c.Points, c.Pixels, c.hidden = n.Points, n.Pixels, n.Hidden
	c.restored = c.restored || c.gpu.Restored()
	for _, data := range n.Events {
		var e input.Event
		if json.Unmarshal(data, &e) != nil {
			continue // a key that has no name
		}
		if e.Kind == input.KindPointer || e.Kind == input.KindWheel {
			e.X, e.Y = c.ToSurface(e.X, e.Y)
		}
		events = append(events, e)
	}
	return events
}

// Rumble implements [platform.Window].
func (c *Canvas) Rumble(pad int, low, high float32, length time.Duration) {
	c.screen.Get("pads").Call("rumble", pad, low, high, length.Milliseconds())
}

// Copy implements [platform.Window].
func (c *Canvas) Copy(text string) error {
	c.screen.Get("keyboard").Call("copy", text)
	return nil
}

// ShowControls implements [platform.Page].
func (c *Canvas) ShowControls(controls []byte) {
	c.screen.Get("controls").Call("show", string(controls))
}
