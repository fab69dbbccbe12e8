package ui

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// spareRows is how many rows are declared beyond each end of what shows, for the focus to move on to.
const spareRows = 3

// Rows is a [Frame.List] of any length. Its rows have one height, in the theme's pixels, and it calls row only for
// those that are in sight or nearly so. Home, End, Page Up, Page Down and a pad's triggers jump through it.
func (f *Frame) Rows(id string, count int, height float32, row func(index int)) {
	n := f.add(kindRows, "", id)
	gap := f.styles.styleOf(n.styles, n.classes, 0).Gap
	if !(height >= 1) {
		height = 1
	}
	height = geom.Ceil(min(height, maxLength) * f.scale)
	w := window{count: min(max(count, 0), math.MaxInt32), height: float64(height), gap: float64(max(gap, 0))}
	sought := f.scrollRows(n, &w)

	first, end := w.declared()
	n.value = f.number(float64(w.count), 64)
	n.row = int32(first)
	n.scroll.Y = float32(w.top - w.offset(first))
	n.above = float32(w.offset(first))
	n.rest = float32(max(w.offset(w.count-first)-w.gap, 0))
	f.inside(func() {
		for i := first; i < end; i++ {
			item := f.add(kindItem, "", f.number(float64(i), 64))
			item.row = int32(i)
			item.length[down] = length{height, pixels}
			if i == sought {
				f.sought = f.latest
			}
			f.inside(func() { row(i) })
		}
	})
}

// ScrollTo brings a row of the next [Frame.Rows] into sight. Call it in the tick that should scroll, not in all.
func (f *Frame) ScrollTo(row int) *Frame {
	f.pending.scrollTo = max(row, 0)
	f.pending.scrolls = true
	return f
}

// window is the part of some rows that shows. Its lengths are exact, where a float32 would be pixels out.
type window struct {
	count       int
	height, gap float64 // of a row, and between two
	top, depth  float64 // from the first row to what shows; how much does
}

func (w *window) offset(row int) float64 { return float64(row) * (w.height + w.gap) }
func (w *window) rowAt(offset float64) int {
	return min(max(int(offset/(w.height+w.gap)), 0), w.count-1)
}

func (w *window) show(row int) {
	w.top = min(max(w.top, w.offset(row)+w.height-w.depth), w.offset(row))
}

func (w *window) declared() (first, end int) {
	return max(w.rowAt(w.top)-spareRows, 0), min(w.rowAt(w.top+w.depth)+1+spareRows, w.count)
}

// scrollRows moves the window to where the player or the game wants it. It returns the row that should take the
// focus, or -1.
func (f *Frame) scrollRows(n *node, w *window) (sought int) {
	sought = -1
	focusRow := -1
	w.depth = float64(f.surface.Y)
	if last := f.last.find(n.key); last != nil {
		w.top = w.offset(int(last.Row)) + float64(last.Scroll.Y)
		w.depth = float64(last.Inner.Height())
		focusRow = f.last.rowOf(f.last.find(f.state.Focus), last)
	} else if n.scrolls {
		w.depth = w.height // how much will show is not yet known
	}
	for i := range f.intents {
		if in := &f.intents[i]; in.is(n, jump) && w.count > 0 {
			sought = w.jump(focusRow, in.steps)
			focusRow = sought
		}
	}
	if n.scrolls {
		w.show(min(n.scrollTo, w.count-1))
	}
	w.top = max(min(w.top, w.offset(w.count)-w.gap-w.depth), 0)
	if first, end := w.declared(); focusRow >= 0 && (focusRow < first || focusRow >= end) {
		// The focus has been scrolled away, so it moves to the nearest row that shows whole.
		sought = min(max(focusRow, w.rowAt(w.top+w.height)), w.rowAt(w.top+w.depth-w.height))
	}
	if f.last.find(n.key) == nil {
		w.depth = float64(f.surface.Y)
	}
	return sought
}

// toTheEnd is more pages than any list has.
const toTheEnd = math.MaxInt32

// jump moves by whole pages from a row, or from the top of the window if that is -1, and returns the row reached.
func (w *window) jump(from, pages int) int {
	if from < 0 {
		from = w.rowAt(w.top)
	}
	page := max(int64(w.depth/(w.height+w.gap)), 1)
	to := int(min(max(int64(from)+int64(pages)*page, 0), int64(w.count-1)))
	w.top += w.offset(to - from)
	w.show(to)
	return to
}

// rowOf returns the row of a list that holds an element, or -1.
func (st *shownTree) rowOf(e, list *element) int {
	for ; e != nil && e.Parent >= 0; e = &st.elements[e.Parent] {
		if &st.elements[e.Parent] == list && e.Kind == kindItem {
			return int(e.Row)
		}
	}
	return -1
}

var pagesOfKeys = map[input.Key]int{input.PageUp: -1, input.PageDown: 1, input.Home: -toTheEnd, input.End: toTheEnd}

// jump moves through the rows that have the focus, by pages.
func (r *router) jump(pages int) {
	rows := r.last.enclosing(r.last.find(r.state.Focus), func(e *element) bool { return e.Kind == kindRows })
	if r.state.Modal != 0 {
		r.intend(rows, intent{verb: jump, steps: pages})
	}
}
