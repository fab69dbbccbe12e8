package ui

import (
	"fmt"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// ledger has rows that are 50 apart, four of which show.
type ledger struct {
	count, calls, clicked, scrollTo int
}

func rowsRig(t failer, count int) (*rig, *ledger) {
	l := &ledger{count: count, scrollTo: -1}
	return newRig(t, "list = {height = 196, gap = 4}", func(f *Frame) {
		l.calls = 0
		f.Menu("m", func() {
			if l.scrollTo >= 0 {
				f.ScrollTo(l.scrollTo)
				l.scrollTo = -1
			}
			f.Rows("rows", l.count, 46, func(i int) {
				l.calls++
				if f.Button("go", "Go") {
					l.clicked = i
				}
			})
		})
	}), l
}

func TestRowsAreExactAtAnyLength(t *testing.T) {
	for _, count := range []int{100_000, 100_000_000} {
		r, l := rowsRig(t, count)
		top := r.box("rows").Min.Y
		row := func(i int) string { return fmt.Sprintf("rows/%d/go", i) }
		r.send(press(input.ArrowUp), press(input.End), press(input.Enter))
		want(t, "clicked", l.clicked, count-1)
		want(t, "the last row's bottom", r.box(row(count-1)).Max.Y, top+196)
		for range 9 {
			r.send(press(input.ArrowUp))
		}
		r.wantFocus(row(count - 10))
		r.tick(input.Event{Kind: input.KindWheel, X: 400, Y: 300, DeltaY: -1})
		want(t, "the row after a scroll of a pixel", r.box(row(count-10)).Min.Y, top+1)
		want(t, "few rows are declared", l.calls <= 5+2*spareRows, true)

		r.tick(input.Event{Kind: input.KindWheel, X: 400, Y: 300, DeltaY: -49 - 50*999})
		r.wantFocus(row(count - 1010 + 3))
		want(t, "the row after a long scroll", r.box(row(count-1010)).Min.Y, top)
		r.tap(input.PadLeftTrigger)
		r.wantFocus(row(count - 1010))

		l.scrollTo = 500
		r.tick()
		want(t, "the row that the game asked for", r.box(row(500)).Min.Y, top)
		l.count = 2
		r.wait(0.1)
		want(t, "the first row once the list has shrunk", r.box(row(0)).Min.Y, top)
		l.count = 0
		r.send(press(input.End))
		want(t, "the calls for no rows", l.calls, 0)
	}
}

func TestUndo(t *testing.T) {
	var text world.Text
	r := newRig(t, "", func(f *Frame) { f.Menu("m", func() { f.Field("name", "", &text) }) })
	undo := chord(input.KeyZ, input.Modifiers{Control: true})
	redo := chord(input.KeyZ, input.Modifiers{Platform: true, Shift: true})
	after := func(expected string, events ...input.Event) {
		t.Helper()
		r.send(events...)
		want(t, "the text", text.In(r.world), expected)
	}
	for _, c := range "one two" {
		r.send(press(input.KeyO), typed(string(c)))
	}
	after("one t", press(input.Backspace), press(input.Backspace))
	after("one two", undo)
	after("one ", undo)
	after("", undo, undo)
	after("one two", redo, chord(input.KeyY, input.Modifiers{Control: true}))
	after("x", chord(input.KeyA, input.Modifiers{Control: true}), typed("x"), redo)
	after("y", undo, typed("y")) // undoing brought the selection back

	text = r.world.Text("the game's")
	after("the game's", undo, press(input.End))
	for range maxUndo + 5 {
		r.send(typed("ab"))
	}
	for range 2 * maxUndo {
		r.send(undo)
	}
	after("the game'sababababab")
}

func BenchmarkRows(b *testing.B) {
	for _, count := range []int{100, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r, _ := rowsRig(b, count)
			for b.Loop() {
				r.tick(input.Event{Kind: input.KindWheel, X: 400, Y: 300, DeltaY: 1})
			}
		})
	}
}
