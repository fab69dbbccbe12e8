package ui

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// bag is a menu with tabs, and a grid of things that can be dragged, each with a tooltip and a popup.
type bag struct {
	slots         [6]byte
	page          int32
	open, used    int
	binned        byte
	closed        bool
	first, around Widget
}

func (b *bag) declare(f *Frame) {
	f.Menu("bag", func() {
		f.Tabs("pages", &b.page, "Things", "Map", "Notes")
		f.Grid("slots", 3, func() {
			for i := range b.slots {
				b.slot(f, i)
			}
		})
		b.around = f.Last()
		f.Size(200, 60).Panel("bin", func() { f.Label("Bin") })
		if from, ok := f.Drop("thing"); ok {
			b.binned, b.slots[from] = b.slots[from], '-'
		}
		f.Button("quest", "Quest")
		if _, ok := f.Drop("letter"); ok {
			b.binned = '!'
		}
		b.closed = b.closed || f.Back()
	})
}

func (b *bag) slot(f *Frame, i int) {
	if f.With("inventory-slot").ButtonWith(strconv.Itoa(i), func() { f.Labelf("%c", b.slots[i]) }) {
		b.open = i + 1
	}
	if i == 0 {
		b.first = f.Last()
	}
	if from, ok := f.Drop("thing"); ok {
		b.slots[i], b.slots[from] = b.slots[from], b.slots[i]
	}
	if b.slots[i] != '-' {
		f.Drag("thing", i)
		f.Tooltip(func() { f.Richf("The [b]%c[/b] [color=good][icon=star/][/color]", b.slots[i]) })
	}
	if b.open == i+1 {
		f.Popup("actions", func() {
			if f.Button("use", "Use") {
				b.used++
			}
			if f.Back() {
				b.open = 0
			}
		})
	}
}

func bagRig(t failer) (*rig, *bag) {
	b := &bag{slots: [6]byte([]byte("abc---"))}
	return newRig(t, "", b.declare), b
}

func (r *rig) has(id, state string) bool { return slices.Contains(r.get(id).States, state) }

func (r *rig) wait(seconds float32) {
	for range int(seconds * 60) {
		r.tick()
	}
}

func (r *rig) tooltips() (names []string) {
	for _, e := range r.tree() {
		if e.Role == "tooltip" {
			names = append(names, e.Name)
		}
	}
	return names
}

func TestAGridHasEqualColumns(t *testing.T) {
	r := newRig(t, bare+"grid.gap = 10", func(f *Frame) {
		f.Size(320, 0).Grid("grid", 3, func() {
			f.block("a", 0, 20)
			f.block("b", 0, 0)
			f.block("c", 40, 10)
			f.block("d", 0, 30)
		})
	})
	r.wantBox("a", 0, 0, 100, 20)
	r.wantBox("b", 110, 0, 100, 20)
	r.wantBox("c", 250, 5, 40, 10)
	r.wantBox("d", 0, 30, 100, 30)
	r.wantBox("grid", 0, 0, 320, 60)
}

func TestTabs(t *testing.T) {
	r, b := bagRig(t)
	r.tap(input.PadRight, input.PadDown, input.PadRightBumper)
	want(t, "the page", fmt.Sprint(b.page, r.get("pages").Value, r.has("pages/2", "selected")), "2Notestrue")
	r.send(chord(input.Tab, input.Modifiers{Control: true}))
	want(t, "the page past the last", b.page, 0)
	r.click("pages/1")
	want(t, "the page that was clicked", b.page, 1)
}

func TestDraggingByPointer(t *testing.T) {
	r, b := bagRig(t)
	drag := func(id int, from, to string) {
		r.send(pointer(id, input.Down, r.box(from).Center()), pointer(id, input.Move, r.box(to).Center()))
		want(t, "dragged, droppable", fmt.Sprint(r.has(from, "dragged"), r.has("bin", "droppable"),
			r.has("quest", "droppable")), "true true false")
		shapes := r.shown.Read().Shapes.Items(r.world)
		want(t, "the copy is at the pointer", shapes[len(shapes)-2].Box.Contains(r.box(to).Center()), true)
		r.send(pointer(id, input.Up, r.box(to).Center()))
	}
	drag(0, "slots/0", "slots/4")
	drag(1, "slots/1", "bin")
	drag(0, "slots/2", "quest")
	drag(0, "slots/2", "pages")
	r.tick(pointer(0, input.Down, r.box("slots/2").Center()), pointer(0, input.Up, r.box("slots/5").Center()))
	want(t, "the slots, the bin, the popup", fmt.Sprintf("%s %c %d", b.slots, b.binned, b.open), "----ac b 0")
}

func TestCarryingByPadAndKeys(t *testing.T) {
	r, b := bagRig(t)
	r.tick(input.Event{Kind: input.KindA11y, Action: input.Focus, Path: "slots/0"})
	r.tap(input.PadX, input.PadDown, input.PadRight, input.PadA)
	want(t, "the slots", string(b.slots[:]), "-bc-a-")
	r.tap(input.PadX, input.PadUp, input.PadB)
	want(t, "the slots and closed, after giving up", fmt.Sprint(string(b.slots[:]), b.closed), "-bc-a-false")
	r.send(press(input.Space), press(input.ArrowDown), press(input.ArrowDown))
	r.wantFocus("bin")
	r.send(press(input.ArrowDown), press(input.Enter), press(input.ArrowUp), press(input.Space))
	want(t, "the slots, the bin, the popup", fmt.Sprintf("%s %c %d", b.slots, b.binned, b.open), "--c-a- b 0")
	r.wantFocus("slots/1")
}

func TestTooltipsAndLast(t *testing.T) {
	r, b := bagRig(t)
	r.tick(pointer(0, input.Move, r.box("slots/0").Center()))
	want(t, "the first slot", b.first, Widget{Box: r.box("slots/0"), Hovered: true, Focused: true})
	want(t, "the grid", b.around, Widget{Box: r.box("slots"), Hovered: true, Focused: true})
	r.wait(0.3)
	want(t, "the tooltips too soon", len(r.tooltips()), 0)
	r.wait(0.2)
	want(t, "the tooltips", fmt.Sprint(r.tooltips()), "[The a star]")
	want(t, "its bottom", r.box("0/tooltip").Max.Y, r.box("slots/0").Min.Y-6)
	r.tap(input.PadRight)
	r.wait(0.5)
	want(t, "the tooltips that follow the focus", fmt.Sprint(r.tooltips(), b.first.Hovered), "[The b star] false")
	r.tick(pointer(0, input.Move, geom.V2(1, 1)))
	want(t, "the tooltips with the mouse away", len(r.tooltips()), 0)
}

func TestAPopupTakesTheInputUntilAPressOutside(t *testing.T) {
	r, b := bagRig(t)
	r.click("slots/1")
	r.wantFocus("slots/1/actions/use")
	r.click("use")
	r.click("pages/2")
	r.tick()
	want(t, "used, open, page, closed", fmt.Sprint(b.used, b.open, b.page, b.closed), "1 0 0 false")
	r.wantFocus("slots/1")
}

func TestWhatHangsStaysOnTheSurface(t *testing.T) {
	var at, size geom.Vec2
	var pinned bool
	r := newRig(t, "", func(f *Frame) {
		f.At(at).Button("button", "B")
		if pinned {
			f.At(at)
		}
		f.Popup("popup", func() { f.Size(size.X, size.Y).Panel("inside", func() {}) })
	})
	rapid.Check(t, func(t *rapid.T) {
		at = geom.V2(rapid.Float32Range(-50, 850).Draw(t, "x"), rapid.Float32Range(-50, 650).Draw(t, "y"))
		size = geom.V2(rapid.Float32Range(1, 700).Draw(t, "width"), rapid.Float32Range(1, 2000).Draw(t, "height"))
		pinned = rapid.Bool().Draw(t, "pinned")
		r.frame.mirrored = rapid.Bool().Draw(t, "mirrored")
		r.tick()
		box := r.box("popup")
		want(t, "what is on the surface", box.Intersect(geom.RectXYWH(0, 0, 800, 600)), box)
	})
}

func TestLayers(t *testing.T) {
	clicked := ""
	button := func(f *Frame, id string) {
		if f.With("center").Button(id, id) {
			clicked = id
		}
	}
	r := newRig(t, "", func(f *Frame) {
		f.Layer(2).ID("toast").Label("Saved")
		f.Layer(1).Dialog("over", "Over", func() {
			button(f.Layer(1), "high")
			button(f, "low")
		})
		f.Menu("under", func() { button(f, "buried") })
		f.ID("hud").Label("Score")
	})
	var order []string
	for _, e := range r.tree() {
		order = append(order, e.ID)
	}
	want(t, "the order", fmt.Sprint(order), "[hud under under/buried over over/title over/low over/high toast]")
	r.click("low")
	want(t, "clicked", clicked, "high")
}

func TestTheNewWidgetsAllocateNothing(t *testing.T) {
	r, _ := bagRig(t)
	r.tick(pointer(0, input.Move, r.box("slots/0").Center()))
	r.wait(0.5)
	want(t, "allocations", testing.AllocsPerRun(10, func() { r.tick() }), 0)
}

func TestACarryIsInTheWorld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, b := bagRig(t)
		checkStateIsInTheWorld(t, r, b)
	})
}
