package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// options is a menu with one of each control.
type options struct {
	music, asking, closed bool
	volume                float32
	lives, mode           int32
	name                  world.Text
	erased, submitted     int
	bound                 input.Event
}

func (o *options) declare(f *Frame) {
	f.Menu("options", func() {
		f.Panel("panel", func() {
			f.Toggle("music", "Music", &o.music)
			f.Slider("volume", "Volume", &o.volume, 0, 1, 0.1)
			f.Disabled(true).Button("locked", "Locked")
			f.Stepper("lives", "Lives", &o.lives, 0, 3)
			f.Select("mode", "Mode", &o.mode, "Easy", "Fair", "Hard")
			if event, ok := f.capture("jump", "Jump", "Space"); ok {
				o.bound = event
			}
			if f.Field("name", "Your name", &o.name) {
				o.submitted++
			}
			o.asking = f.ButtonWith("erase", func() { f.Icon("close"); f.Label("Erase") }) || o.asking
		})
		o.closed = o.closed || f.Back()
	})
	if o.asking {
		f.Dialog("sure", "Are you sure?", func() {
			f.Row(func() {
				if f.Button("yes", "Yes") {
					o.erased++
				}
				o.asking = !f.Preferred().Button("no", "No") && !f.Back()
			})
		})
	}
}

func optionsRig(t failer) (*rig, *options) {
	o := new(options)
	return newRig(t, "", o.declare), o
}

func TestTheTreeHasRolesNamesValuesAndStates(t *testing.T) {
	r, o := optionsRig(t)
	o.music = true
	o.volume = 0.5
	o.mode = 1
	r.tick()
	var got []string
	for _, e := range r.tree() {
		got = append(got, fmt.Sprintf("%s %s %q %q %v",
			strings.TrimPrefix(e.ID, "options/panel/"), e.Role, e.Name, e.Value, e.States))
	}
	want(t, "the tree", "\n"+strings.Join(got, "\n"), `
options menu "options" "" []
options/panel group "panel" "" []
music switch "Music" "" [focused focusable checked]
volume slider "Volume" "0.5" [focusable]
locked button "Locked" "" [disabled]
lives spinbutton "Lives" "0" [focusable]
lives/decrease button "Decrease" "" [disabled]
lives/increase button "Increase" "" []
mode combobox "Mode" "Fair" [focusable]
jump button "Jump" "Space" [focusable]
name textbox "Your name" "" [focusable]
erase button "close Erase" "" [focusable]
erase/icon img "close" "" []
erase/label text "Erase" "" []`)
	want(t, "the panel's opaque", r.get("panel").Opaque, true)
	want(t, "the menu's opaque", r.get("options").Opaque, false)
	want(t, "the disabled button's opaque", r.get("locked").Opaque, false)
}

func TestKeysAndPadsWorkEveryControl(t *testing.T) {
	keys := map[input.PadButton]input.Key{
		input.PadUp: input.ArrowUp, input.PadDown: input.ArrowDown, input.PadLeft: input.ArrowLeft,
		input.PadRight: input.ArrowRight, input.PadA: input.Enter, input.PadB: input.Escape,
	}
	for _, device := range []string{"pad", "keys"} {
		t.Run(device, func(t *testing.T) {
			r, o := optionsRig(t)
			do := func(buttons ...input.PadButton) {
				for _, b := range buttons {
					if device == "pad" {
						r.tap(b)
					} else {
						r.tick(press(keys[b]))
						r.tick()
					}
				}
			}
			do(input.PadA, input.PadDown)
			do(slices.Repeat([]input.PadButton{input.PadRight}, 7)...)
			do(input.PadDown, input.PadRight, input.PadRight, input.PadRight, input.PadRight, input.PadLeft)
			do(input.PadDown, input.PadLeft, input.PadA)
			r.wantFocus("options/2")
			do(input.PadUp, input.PadA)
			r.wantFocus("mode")
			want(t, "the settings", fmt.Sprint(o.music, o.volume, o.lives, o.mode), "true 0.7 2 1")

			do(input.PadUp, input.PadUp, input.PadUp, input.PadUp) // past the top
			r.wantFocus("erase")
			do(input.PadA)
			r.wantFocus("no")
			do(input.PadLeft, input.PadA, input.PadB)
			r.wantFocus("erase")
			want(t, "erased, closed", fmt.Sprint(o.erased, o.closed), "1 false")
			do(input.PadB)
			want(t, "closed", o.closed, true)
		})
	}
}

func TestAHeldStickRepeats(t *testing.T) {
	r, o := optionsRig(t)
	r.tap(input.PadDown)
	r.tick(input.Event{Kind: input.KindGamepad, Axes: [4]float32{0.9}})
	for range 20 {
		r.tick()
	}
	want(t, "the volume before the delay", o.volume, 0.1)
	for range 14 {
		r.tick()
	}
	want(t, "the volume after it", o.volume, 0.3)
}

func TestPointers(t *testing.T) {
	r, o := optionsRig(t)
	r.click("increase")
	r.click("locked")
	r.wantFocus("lives")
	r.click("mode")
	r.wantBox("mode/options", r.box("mode").Min.X, r.box("mode").Max.Y+2, r.box("mode").Width(),
		r.box("mode/options").Height())
	r.click("options/2")
	r.click("mode")
	r.click("music") // only closes the list
	want(t, "lives, mode, music", fmt.Sprint(o.lives, o.mode, o.music), "1 2 false")
	r.tick()

	music := r.box("music").Center()
	r.tick(pointer(1, input.Down, music))
	want(t, "pressed", slices.Contains(r.get("music").States, "pressed"), true)
	r.send(pointer(1, input.Move, geom.V2(1, 1)), pointer(1, input.Up, geom.V2(1, 1)))
	want(t, "music after sliding off", o.music, false)

	// The track is 180 wide, and ends at the control's padding of 16.
	middle := geom.V2(r.box("volume").Max.X-16-90, r.box("volume").Center().Y)
	r.send(pointer(1, input.Down, middle), pointer(2, input.Click, music))
	want(t, "volume, music", fmt.Sprint(o.volume, o.music), "0.5 true")
	r.send(pointer(1, input.Move, geom.V2(799, 0)))
	want(t, "the volume dragged past its end", o.volume, 1)

	r.click("erase")
	r.click("music")
	want(t, "music under a dialog", o.music, true)
}

func TestAccessibilityActions(t *testing.T) {
	r, o := optionsRig(t)
	do := func(action input.Action, path string) {
		r.tick(input.Event{Kind: input.KindA11y, Action: action, Path: path})
	}
	do(input.Increment, "panel/volume")
	do(input.Increment, "nel/volume")
	do(input.Activate, "lives/increase")
	do(input.Increment, "lives")
	do(input.Decrement, "mode")
	do(input.Focus, "name")
	r.wantFocus("name")
	want(t, "volume, lives, mode", fmt.Sprint(o.volume, o.lives, o.mode), "0.1 2 2")
}

func TestCapturingAKey(t *testing.T) {
	r, o := optionsRig(t)
	r.click("jump")
	r.send(press(input.Escape))
	want(t, "closed or bound by Escape", o.closed || o.bound.Kind != "", false)
	r.send(press(input.Enter), press(input.ArrowDown))
	want(t, "the key", o.bound.Key, input.ArrowDown)
	r.wantFocus("jump")
	r.tap(input.PadA, input.PadY)
	want(t, "the button", o.bound.Buttons, input.PadButtons(0).With(input.PadY))
}

func TestAListScrolls(t *testing.T) {
	clicked := ""
	r := newRig(t, "list = {height = 100, gap = 0}\nbutton = {height = 50}", func(f *Frame) {
		f.Menu("m", func() {
			f.List("list", func() {
				for i := range 10 {
					if id := strconv.Itoa(i); f.Button(id, "Item "+id) {
						clicked = id
					}
				}
			})
		})
	})
	list := r.box("list")
	scrolled := func() float32 { return list.Min.Y - r.box("0").Min.Y }
	want(t, "the third's clipped", r.get("2").Clipped, true)
	r.click("2")
	r.tap(input.PadDown, input.PadDown, input.PadDown)
	want(t, "the scroll to the fourth", scrolled(), 100)
	r.tick(input.Event{Kind: input.KindWheel, X: 400, Y: 300, DeltaY: 9999})
	want(t, "the scroll at the end", scrolled(), 400)
	at := list.Center().Sub(geom.V2(0, 40))
	r.send(pointer(1, input.Down, at), pointer(1, input.Move, at.Add(geom.V2(0, 30))),
		pointer(1, input.Up, at.Add(geom.V2(0, 30))))
	want(t, "the scroll after a drag", scrolled(), 370)
	want(t, "clicked", clicked, "")
	r.click("8")
	want(t, "clicked", clicked, "8")
}

func TestEditingALine(t *testing.T) {
	r, o := optionsRig(t)
	shift := input.Modifiers{Shift: true}
	control := input.Modifiers{Control: true}
	is := func(text string) { t.Helper(); want(t, "the text", o.name.In(r.world), text) }
	r.click("name")
	r.send(typed("one\ttwo cafe\u0301"), press(input.Space), press(input.Backspace))
	is("one two caf")
	r.send(chord(input.Backspace, control), press(input.Home), chord(input.ArrowRight, shift),
		chord(input.ArrowRight, shift), typed("th"))
	is("the two ")
	r.send(chord(input.Home, shift), chord(input.KeyX, control))
	want(t, "what was cut", r.frame.copied, "th")
	is("e two ")
	r.send(typed("th"))

	r.send(input.Event{Kind: input.KindText, Text: "にほ", Composing: true}, press(input.Backspace), press(input.Enter))
	is("the two ")
	want(t, "what shows", r.get("name").Text, "thにほe two ")
	want(t, "the caret is in the field", r.box("name").Contains(r.shown.Read().Caret.Center()), true)
	r.send(typed("日本"), press(input.Enter))
	is("th日本e two ")
	want(t, "submitted", o.submitted, 1)

	r.send(chord(input.KeyA, control), typed(strings.Repeat("é", maxFieldBytes/2-1)), typed("aé"))
	is(strings.Repeat("é", maxFieldBytes/2-1) + "a")
	want(t, "the caret is still in the field", r.box("name").Contains(r.shown.Read().Caret.Center()), true)
}

func TestEditingSeveralLines(t *testing.T) {
	var text world.Text
	r := newRig(t, bare+"field.padding = 0", func(f *Frame) { f.TextArea("notes", "", &text) })
	r.send(typed("ignored"), pointer(0, input.Click, geom.V2(5, 5)))
	want(t, "the field has the keys", r.state.Read().holder(r.frame.painter.elements) != nil, true)
	r.send(typed("abcd"), press(input.Enter), typed("ef"), press(input.ArrowUp), typed("-"))
	want(t, "the text", text.In(r.world), "ab-cd\nef")
	// Characters are 6 wide, and lines 20 tall.
	r.send(pointer(0, input.Down, geom.V2(7, 10)), pointer(0, input.Move, geom.V2(5, 30)),
		pointer(0, input.Up, geom.V2(5, 30)), press(input.Delete))
	want(t, "the text", text.In(r.world), "af")
	r.send(press(input.Escape))
	want(t, "the field has the keys", r.state.Read().holder(r.frame.painter.elements) != nil, false)
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	r, o := optionsRig(t)
	o.asking = true
	r.tick()
	want(t, "allocations", testing.AllocsPerRun(20, func() { r.tick() }), 0)
}

func TestAllStateIsInTheWorld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, o := optionsRig(t)
		checkStateIsInTheWorld(t, r, o)
		want(t, "valid text", utf8.ValidString(o.name.In(r.world)), true)
	})
}

func anyEvent() *rapid.Generator[input.Event] {
	point := rapid.Custom(func(t *rapid.T) geom.Vec2 {
		return geom.V2(rapid.Float32Range(230, 570).Draw(t, "x"), rapid.Float32Range(60, 540).Draw(t, "y"))
	})
	return rapid.OneOf(
		rapid.Map(rapid.SampledFrom([]input.Key{
			input.ArrowUp, input.ArrowDown, input.ArrowLeft, input.ArrowRight, input.Enter, input.Escape, input.Tab,
			input.Backspace, input.End, input.Space,
		}), press),
		rapid.Just(chord(input.KeyZ, input.Modifiers{Control: true})),
		rapid.Custom(func(t *rapid.T) input.Event {
			action := rapid.SampledFrom([]input.Action{input.Click, input.Down, input.Move, input.Up}).Draw(t, "action")
			return pointer(rapid.IntRange(0, 1).Draw(t, "id"), action, point.Draw(t, "at"))
		}),
		rapid.Custom(func(t *rapid.T) input.Event {
			return input.Event{
				Kind:      input.KindText,
				Text:      rapid.StringN(0, 4, -1).Draw(t, "text"),
				Composing: rapid.Bool().Draw(t, "composing"),
			}
		}),
		rapid.Map(rapid.Uint16(), func(b uint16) input.Event {
			return input.Event{Kind: input.KindGamepad, Buttons: input.PadButtons(b)}
		}),
	)
}

// A new Frame on a restored world must carry on exactly as the old one did, or the UI has state outside the world.
// The game's own is in model.
func checkStateIsInTheWorld[T any](t *rapid.T, r *rig, model *T) {
	ticks := rapid.SliceOfN(rapid.SliceOfN(anyEvent(), 0, 3), 8, 30).Draw(t, "ticks")
	play := func(ticks [][]input.Event) uint64 {
		for _, events := range ticks {
			r.tick(events...)
		}
		return r.world.Hash()
	}
	half := len(ticks) / 2
	play(ticks[:half])
	snapshot := r.world.Snapshot(nil)
	saved := *model
	first := play(ticks[half:])
	want(t, "the error", r.world.Restore(snapshot), nil)
	*model = saved
	r.frame = r.freshFrame(nil)
	want(t, "the hash", play(ticks[half:]), first)
}
