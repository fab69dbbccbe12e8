package ui

import (
	"slices"
	"strings"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

var fonts = font.NewLibrary(nil, nil)

// failer is what [testing.T] and rapid's T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig runs a UI on a world of its own, on a surface of 800 by 600.
type rig struct {
	t        failer
	world    world.Driver
	state    world.Resource[state]
	shown    world.Resource[drawn.UI]
	frame    *Frame
	theme    *theme
	build    func(*Frame)
	warnings []string
}

func newRig(t failer, theme string, build func(*Frame)) *rig {
	t.Helper()
	return newRigWithMemory(t, 2<<20, theme, build)
}

func newRigWithMemory(t failer, bytes int, theme string, build func(*Frame)) *rig {
	t.Helper()
	r := &rig{t: t, world: world.New(), build: build}
	r.state = world.RegisterResource[state](r.world, world.Local)
	r.shown = world.RegisterResource[drawn.UI](r.world, world.Local)
	r.frame = r.freshFrame(nil)
	err := r.world.Format(make([]byte, bytes))
	if err == nil {
		r.theme, err = parseTheme("theme.toml", []byte(theme), defaultTheme())
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	r.tick()
	return r
}

func (r *rig) freshFrame(files fstest.MapFS) *Frame {
	warned := map[string]bool{}
	f := newFrame(asset.NewStore(files), func(err error) { // each once, as a tick does
		if !warned[err.Error()] {
			warned[err.Error()] = true
			r.warnings = append(r.warnings, fault.Code(err))
		}
	})
	f.fonts = fonts
	f.devices = new(game.Devices)
	return f
}

func (r *rig) tick(events ...input.Event) {
	r.frame.begin(r.world.World, r.state.Get(), r.theme, geom.V2(800, 600), 1.0/60, events)
	r.build(r.frame)
	r.frame.finish(r.shown.Get())
}

// send gives each event a tick of its own.
func (r *rig) send(events ...input.Event) {
	for _, event := range events {
		r.tick(event)
	}
}

func (r *rig) tree() []inspect.UIElement { return r.shown.Read().Tree(r.world) }

func (r *rig) get(id string) inspect.UIElement {
	r.t.Helper()
	for _, e := range r.tree() {
		if e.ID == id || strings.HasSuffix(e.ID, "/"+id) {
			return e
		}
	}
	r.t.Fatalf("no element %q in %+v", id, r.tree())
	return inspect.UIElement{}
}

func (r *rig) box(id string) geom.Rect {
	r.t.Helper()
	e := r.get(id)
	return geom.RectXYWH(e.X, e.Y, e.Width, e.Height)
}

func (r *rig) wantBox(id string, x, y, width, height float32) {
	r.t.Helper()
	if got, want := r.box(id), geom.RectXYWH(x, y, width, height); got != want {
		r.t.Fatalf("%s is at %v, want %v", id, got, want)
	}
}

func (r *rig) wantFocus(id string) {
	r.t.Helper()
	var all []string
	for _, e := range r.tree() {
		if slices.Contains(e.States, "focused") {
			all = append(all, e.ID)
		}
	}
	if !slices.Equal(all, []string{r.get(id).ID}) {
		r.t.Fatalf("the focus is on %q, want %s", all, id)
	}
}

func want[T comparable](t failer, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func press(k input.Key) input.Event {
	return input.Event{Kind: input.KindKey, Action: input.Press, Key: k}
}

func chord(k input.Key, held input.Modifiers) input.Event {
	return input.Event{Kind: input.KindKey, Action: input.Press, Key: k, Modifiers: held}
}

func pointer(id int, action input.Action, at geom.Vec2) input.Event {
	return input.Event{Kind: input.KindPointer, ID: id, Action: action, X: at.X, Y: at.Y, Button: input.ButtonLeft}
}

func (r *rig) click(id string) { r.tick(pointer(0, input.Click, r.box(id).Center())) }

func (r *rig) tap(buttons ...input.PadButton) {
	for _, b := range buttons {
		r.send(input.Event{Kind: input.KindGamepad, Buttons: input.PadButtons(0).With(b)},
			input.Event{Kind: input.KindGamepad})
	}
}

func typed(text string) input.Event { return input.Event{Kind: input.KindText, Text: text} }
