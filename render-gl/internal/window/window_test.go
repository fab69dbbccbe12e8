package window

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/render-gl/internal/platform"
)

func TestViewport(t *testing.T) {
	surface := image.Pt(320, 180)
	for _, c := range []struct {
		name    string
		pixels  image.Point
		scaling scene.Scaling
		want    image.Rectangle
	}{
		{"bars above and below", image.Pt(800, 600), scene.ScaleFit, image.Rect(0, 75, 800, 525)},
		{"bars at the sides", image.Pt(1000, 360), scene.ScaleFit, image.Rect(180, 0, 820, 360)},
		{"whole rounds 2.5 down", image.Pt(800, 600), scene.ScaleWhole, image.Rect(80, 120, 720, 480)},
		{"whole shrinks when it must", image.Pt(160, 160), scene.ScaleWhole, image.Rect(0, 35, 160, 125)},
		{"stretch", image.Pt(800, 600), scene.ScaleStretch, image.Rect(0, 0, 800, 600)},
	} {
		if got := platform.Viewport(surface, c.pixels, c.scaling); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestClicksLandOnTheSameCornersAtEveryDensity(t *testing.T) {
	w := Window{Geometry: platform.Geometry{Surface: image.Pt(320, 180), Points: image.Pt(640, 480)}}
	corners := map[image.Point][2]float32{
		{0, 60}:    {0, 0},
		{640, 60}:  {320, 0},
		{0, 420}:   {0, 180},
		{640, 420}: {320, 180},
	}
	for _, density := range []float64{1, 1.5, 2} {
		w.Pixels = image.Pt(int(640*density), int(480*density))
		if view := w.Viewport(); view.Dx() != w.Pixels.X {
			t.Errorf("density %v: the picture covers %v of %v", density, view, w.Pixels)
		}
		for at, want := range corners {
			click := &sdl.MouseButtonEvent{Button: sdl.BUTTON_LEFT, State: sdl.PRESSED, X: int32(at.X), Y: int32(at.Y)}
			got := w.translate(nil, click)[0]
			if got.X != want[0] || got.Y != want[1] || got.Button != input.ButtonLeft || got.Action != input.Down {
				t.Errorf("density %v: a click at %v is %+v, want it at %v", density, at, got, want)
			}
			if x, y := w.ToPoints(got.X, got.Y); math.Hypot(float64(x)-float64(at.X), float64(y)-float64(at.Y)) > 1e-3 {
				t.Errorf("density %v: %v comes back as %v,%v", density, at, x, y)
			}
		}
	}
}

func TestFingersKeepTheirPointerIDs(t *testing.T) {
	size := image.Pt(200, 200)
	w := Window{Geometry: platform.Geometry{Surface: image.Pt(100, 100), Points: size, Pixels: size}}
	var events []input.Event
	for _, e := range []sdl.TouchFingerEvent{
		{Type: sdl.FINGERDOWN, FingerID: 0}, {Type: sdl.FINGERDOWN, FingerID: 71},
		{Type: sdl.FINGERUP, FingerID: 0}, {Type: sdl.FINGERMOTION, FingerID: 71, X: 0.5, Y: 0.25},
	} {
		events = w.translate(events, &e)
	}
	want := input.Event{Kind: input.KindPointer, Action: input.Move, ID: 2, X: 50, Y: 25, Button: input.ButtonLeft}
	if len(events) != 4 || events[2].ID != 1 || events[2].Action != input.Up || events[3] != want {
		t.Errorf("got %+v", events)
	}
}

type fakePad struct {
	holdsA, closed bool
	vendor         int
	rumbled        [3]uint32
}

func (f *fakePad) Axis(sdl.GameControllerAxis) int16 { return 0 }
func (f *fakePad) Vendor() int                       { return f.vendor }
func (f *fakePad) Close()                            { f.closed = true }

func (f *fakePad) Button(b sdl.GameControllerButton) byte {
	if f.holdsA && b == sdl.CONTROLLER_BUTTON_A {
		return 1
	}
	return 0
}

func (f *fakePad) Rumble(low, high uint16, ms uint32) error {
	f.rumbled = [3]uint32{uint32(low), uint32(high), ms}
	return nil
}

func TestReplugLeavesTheOtherPlayersPadAlone(t *testing.T) {
	state := func(pad int, buttons input.PadButtons) input.Event {
		return input.Event{Kind: input.KindGamepad, Pad: pad, Buttons: buttons}
	}
	expect := func(step string, got []input.Event, want ...input.Event) {
		t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%s: %s", step, diff)
		}
	}
	a := input.PadButtons(0).With(input.PadA)
	var p pads
	first := &fakePad{holdsA: true}
	second := &fakePad{}
	p.plug(10, first)
	p.plug(11, second)
	expect("both plugged", p.poll(nil), state(0, a), state(1, 0))
	expect("first unplugged", p.poll(p.unplug(nil, 10)), input.Event{Kind: input.KindGamepad, Disconnected: true})
	second.holdsA = true
	p.plug(12, &fakePad{})
	expect("first back", p.poll(nil), state(0, 0), state(1, a))
	expect("a tap between polls", p.poll(p.tapped(nil, 12, sdl.CONTROLLER_BUTTON_A)), state(0, a), state(0, 0))

	p.rumble(1, 1, 0, 250*time.Millisecond)
	if !first.closed || second.rumbled != [3]uint32{0xffff, 0, 250} {
		t.Errorf("first closed: %v; second rumbled %v", first.closed, second.rumbled)
	}
}
