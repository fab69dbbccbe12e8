package ui

import (
	"cmp"
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// state is all that the UI remembers from one tick to the next. It is a local
// resource, so a snapshot holds an open menu, its focus and its caret.
type state struct {
	_ struct{} `og:"name=og.UIState"`

	Elements world.List[element] // as last drawn, in that order
	Modal    key                 // the menu, dialog or popup that has the input
	Focus    key
	Hover    key
	Open     key // the select whose options are showing
	Binding  key // the control that is waiting for a key or a button
	Carry    carry
	Tip      key     // the widget with a tooltip that the player is resting on
	TipAge   float32 // seconds for which they have

	Pointer      geom.Vec2 // where the mouse or a finger last was
	Pointing     bool      // and still is
	UsingPointer bool      // it has been used since the keys or a pad were

	// Returns holds where the focus was in recent menus, for coming back to them.
	Returns [8]struct{ Modal, Focus key }
	Touches [input.MaxPointers]touch
	Pads    [input.MaxPads]input.PadButtons // with the left stick counted as the d-pad
	Held    float32                         // seconds until a held direction repeats

	Caret, Anchor int32      // the focused field's selection, as byte offsets
	Draft         world.Text // an input method's unfinished text
	Blink         float32    // seconds into the caret's cycle
	History       history
}

// key stands for an element's path from tick to tick. Zero is no element.
type key uint64

// touch is a finger, or the mouse, while it is down.
type touch struct {
	On, List   key // what it went down on, and the list round that
	Payload    key // what it would drag
	From, Last geom.Vec2
	Drag       drag
	Taken      bool // it went down on the UI, so it is not the game's
}

type drag uint8

const (
	notDragging drag = iota
	dragContent
	dragThumb
	dragPayload
)

// element is what input needs to know of a node that has an id.
type element struct {
	Key       key
	Parent    int32 // an index, or -1
	Kind      kind
	Flags     flags
	ID        world.Text
	Box, Clip geom.Rect
	Inner     geom.Rect // inside its padding; a slider's track
	Scroll    geom.Vec2
	Overflow  float32 // the most that Scroll.Y can be
	Above     float32 // how far below 0 it can be: the height of the rows that are not declared
	Row       int32   // an item's index; that of the first declared, in rows
	Payload   payload

	// How a field's text is laid out.
	Font                 world.Text
	FontSize, LineHeight float32
	Width                float32
	Align                font.Align
}

func (e *element) visible() geom.Rect { return e.Box.Intersect(e.Clip) }

// flags are an element's states. Saves hold them, so each keeps its bit.
type flags uint32

const (
	disabled  = flags(drawn.UIDisabled)
	focused   = flags(drawn.UIFocused)
	focusable = flags(drawn.UIFocusable)
	checked   = flags(drawn.UIChecked)
	selected  = flags(drawn.UISelected)
	expanded  = flags(drawn.UIExpanded)
	pressed   = flags(drawn.UIPressed)
	busy      = flags(drawn.UIBusy)
	hovered   = flags(drawn.UIHovered)

	reachable  flags = 1 << 9  // no menu or dialog is over it
	filled     flags = 1 << 10 // it has a background, which stops the pointer
	takesDrops flags = 1 << 11 // of some sort

	dragShift = 3 // past those three, which the probe does not list
	draggable = flags(drawn.UIDraggable) << dragShift
	dragged   = flags(drawn.UIDragged) << dragShift
	droppable = flags(drawn.UIDroppable) << dragShift

	styleFlags = disabled | focused | checked | selected | pressed | hovered | droppable
)

// listed returns the states that the probe lists.
func (f flags) listed() drawn.UIStates {
	plain, dragging := f&(reachable-1), f&(draggable|dragged|droppable)
	return drawn.UIStates(plain | dragging>>dragShift)
}

func flagIf(set bool, f flags) flags {
	if set {
		return f
	}
	return 0
}

// holder returns the element that keeps keys and pads from the game, or nil.
func (s *state) holder(elements []element) *element {
	k := cmp.Or(s.Modal, s.Focus)
	for i := range elements {
		if e := &elements[i]; e.Key == k && (k == s.Modal || e.Kind.edits()) {
			return e
		}
	}
	return nil
}

// focus moves the focus. A field starts with its caret at the end.
func (s *state) focus(k key) {
	if s.Focus == k {
		return
	}
	s.Focus = k
	s.Caret, s.Anchor = math.MaxInt32, math.MaxInt32
	s.Draft = 0
	s.Blink = 0
	s.History.clear()
}

// remember puts the top menu first among those whose focus is kept; place is where it was, or -1. All are
// forgotten when the last menu closes.
func (s *state) remember(place int) {
	if s.Modal == 0 {
		clear(s.Returns[:])
		return
	}
	if place < 0 {
		place = len(s.Returns) - 1
	}
	copy(s.Returns[1:], s.Returns[:place])
	s.Returns[0].Modal = s.Modal
	s.Returns[0].Focus = s.Focus
}
