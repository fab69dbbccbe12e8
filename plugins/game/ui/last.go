package ui

import (
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Widget is how a widget stands. All of it is zero in the tick that first declares it.
type Widget struct {
	Box     geom.Rect // where it was last drawn, in surface pixels
	Hovered bool      // the mouse or a finger is over it, or over something in it
	Focused bool      // it has the focus, or something in it has
	Pressed bool      // the mouse or a finger is holding it down
}

// Last describes the widget just declared. After a container's body, that is the container.
func (f *Frame) Last() Widget {
	n := f.lastDeclared("Last")
	if n == nil {
		return Widget{}
	}
	e := f.last.find(n.key)
	if e == nil {
		return Widget{}
	}
	w := Widget{Box: e.Box, Hovered: f.state.Pointing && f.last.touches(e, f.state.Pointer)}
	if focus := f.last.find(f.state.Focus); focus != nil && (f.state.Modal != 0 || focus.Kind.edits()) {
		w.Focused = f.last.holds(e, focus)
	}
	for _, t := range f.state.Touches {
		w.Pressed = w.Pressed || t.On == e.Key
	}
	return w
}

// lastDeclared returns the widget that a call is about, or nil with a warning.
func (f *Frame) lastDeclared(call string) *node {
	if n := &f.nodes[f.latest]; n.kind != kindPart {
		return n
	}
	f.warn(fault.New("ui-no-widget", "%s follows no widget", call).
		Fix("call it just after one; a row or a column needs an ID"))
	return nil
}
