package ui

import (
	"cmp"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Field edits one line of text, and reports whether the player pressed Enter in
// it. The hint shows while it is empty.
func (f *Frame) Field(id, hint string, text *world.Text) (submitted bool) {
	return f.field(kindField, id, hint, text)
}

// TextArea edits several lines of text, and reports whether they changed.
func (f *Frame) TextArea(id, hint string, text *world.Text) (changed bool) {
	was := *text
	f.field(kindTextArea, id, hint, text)
	return *text != was
}

func (f *Frame) field(k kind, id, hint string, text *world.Text) (submitted bool) {
	n := f.add(k, "", id)
	s := f.state
	f.keepScroll(n)
	e := editor{text: text.In(f.world), multiline: k == kindTextArea}
	e.caret, e.anchor = len(e.text), len(e.text)
	if s.Focus == n.key {
		e.caret = e.boundary(int(s.Caret))
		e.anchor = e.boundary(int(s.Anchor))
	}
	touched := false
	for i := range f.intents {
		if in := &f.intents[i]; in.target == n.key && n.flags&disabled == 0 {
			touched = true
			submitted = f.applyUndoably(&e, in) || submitted
		}
	}
	if touched {
		*text = f.world.Text(e.text)
		f.copied = cmp.Or(e.copied, f.copied)
	}
	n.value = e.text
	n.caption = hint
	n.show(e.text)
	if s.Focus != n.key {
		return submitted
	}
	s.Caret = int32(e.caret)
	s.Anchor = int32(e.anchor)
	s.Blink = geom.Wrap(s.Blink+f.dt, 1)
	if touched {
		s.Blink = 0
		f.reveal = true
	}
	if draft := s.Draft.In(f.world); draft != "" {
		from, to := e.selection()
		n.label = e.text[:from] + draft + e.text[to:]
		n.draft = [2]int{from, from + len(draft)}
	}
	return submitted
}

// applyUndoably is applyEdit, but keeps the field's history, and answers the keys that go through that.
func (f *Frame) applyUndoably(e *editor, in *intent) bool {
	h := &f.state.History
	h.follow(f.world, e)
	in.event.Key = f.devices.Shortcut(in.event.Key)
	if steps := undoSteps(in.event.Key, in.event.Modifiers); steps != 0 && f.state.Draft == 0 {
		h.travel(f.world, e, steps)
		return false
	}
	before := *e
	submits := f.applyEdit(e, in)
	h.record(f.world, &before, e, &in.event)
	return submits
}

// applyEdit reports whether the intent submits the field.
func (f *Frame) applyEdit(e *editor, in *intent) bool {
	last := f.last.find(in.target)
	layout := f.fonts.Layout(e.text, font.Options{
		Font: last.Font.In(f.world), Size: last.FontSize, LineHeight: last.LineHeight, Width: last.Width,
		Align: last.Align,
	})
	switch {
	case in.verb == activate:
		return !e.multiline
	case in.verb == point, in.verb == dragTo:
		at := in.at.Sub(last.Inner.Min).Add(last.Scroll)
		e.moveTo(e.boundary(layout.Offset(at.X, geom.FloorInt(at.Y/layout.LineHeight))), in.verb == dragTo)
		f.state.Draft = 0
	case in.verb != edit:
	case in.event.Kind == input.KindText && in.event.Composing:
		f.state.Draft = f.world.Text(strings.ReplaceAll(in.event.Text, "\n", " "))
	case in.event.Kind == input.KindText:
		f.state.Draft = 0
		e.insert(in.event.Text)
	case f.state.Draft != 0:
	case !e.multiline && (in.event.Key == input.Enter || in.event.Key == input.NumpadEnter):
		return !in.event.Repeat
	default:
		e.key(in.event.Key, in.event.Modifiers, layout)
	}
	return false
}
