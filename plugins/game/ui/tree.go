package ui

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/drawn"
)

// record lists a node that is about to be painted, for input and for the probe.
func (f *Frame) record(n *node) {
	w := f.world
	text, alpha := cmp.Or(n.label, n.caption), n.style.Fill.A*n.opacity
	name := cmp.Or(n.name, n.caption, n.label)
	if name == "" && n.kind.presses() {
		from := len(f.scratch)
		f.gatherNames(n, from)
		name = f.since(from)
	}
	e := element{
		Key: n.key, Parent: f.nodes[n.owner].element, Kind: n.kind,
		Flags: n.flags | flagIf(alpha > 0 || n.style.Image != "", filled),
		ID:    w.Text(n.id), Box: n.box, Clip: n.clip, Inner: f.innerBox(n), Scroll: n.scroll,
	}
	f.tree = append(f.tree, drawn.UIElement{
		ID: e.ID, Kind: w.Text(kinds[n.kind].name), Role: w.Text(kinds[n.kind].role),
		Text: w.Text(text), Name: w.Text(cmp.Or(name, n.id)), Value: w.Text(n.value),
		Box: n.box, Clip: n.clip, Parent: e.Parent, States: drawn.UIStates(n.flags), Opaque: alpha >= 1,
	})
	if n.kind.scrolls() {
		e.Overflow = n.overflow()
	}
	if track := f.at(n.track); track != nil {
		knob := f.next(f.first(track)).box.Width() // whose middle stops short of the ends
		e.Inner = track.box.Grow(-knob / 2)
	}
	if n.kind.edits() {
		o := f.textOptions(n)
		e.Font, e.FontSize, e.LineHeight, e.Width, e.Align = w.Text(o.Font), o.Size, o.LineHeight, o.Width, o.Align
		e.Inner.Min = f.textOrigin(n)
	}
	n.element = int32(len(f.elements))
	f.elements = append(f.elements, e)
}

// gatherNames appends the text of all that is in n to the scratch bytes.
func (f *Frame) gatherNames(n *node, from int) {
	for c := f.first(n); c != nil; c = f.next(c) {
		if name := cmp.Or(c.name, c.label); name != "" {
			if len(f.scratch) > from {
				f.scratch = append(f.scratch, ' ')
			}
			f.scratch = append(f.scratch, name...)
		}
		f.gatherNames(c, from)
	}
}

// store writes the painted UI into the world.
func (f *Frame) store(shown *drawn.UI) {
	f.state.Elements.Set(f.world, f.elements...)
	shown.Elements.Set(f.world, f.tree...)
	shown.Shapes.Set(f.world, f.shapes...)
	shown.Caret = f.caret
	fonts := shown.Fonts.Resize(f.world, len(f.theme.fonts))
	for i, list := range f.theme.fonts {
		fonts[i] = f.world.Text(list)
	}
}
